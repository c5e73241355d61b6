import pytest

import athas_widgets as aw
from athas_widgets.engine import limits
from athas_widgets.engine.actors import Actor
from tests.files.samples import ROSTER

DATA = ROSTER.encode()


@pytest.fixture
def files(c, closing):
    return closing(aw.Files(c))


def send(widget, action, data=None, id="1", **arguments):
    message = {"kind": "do", "name": action, "args": arguments, "id": id}
    return widget.answer(message, [memoryview(data)] if data else [])


def upload(widget, data=DATA, **changed):
    whole = {"name": "party.csv", "size": len(data), "offset": 0, "place": 0, "files": 1}
    return send(widget, "upload", data, **whole | changed)


def test_a_file_in_pieces_is_previewed_and_then_imported(c, files):
    upload(files, DATA[:50], size=len(DATA))
    assert files.value == ()
    upload(files, DATA[50:], size=len(DATA), offset=50)
    assert (files.value, len(c.party)) == (("Korgan", "Zoë"), 0)
    assert send(files, "import") == {"say": "Imported from party.csv: 2 new members."}
    assert (files.value, len(c.party)) == ((), 2)


def test_the_preview_follows_the_campaign(c, files):
    upload(files)
    c.add_member("Korgan")
    assert ">Update<" in files.html
    c.add_vehicle("Zoë", kind="cart")
    assert "row 3, column “Name”: The name “Zoë” is taken" in files.html


def test_one_refused_file_stops_those_chosen_with_it(c, files):
    upload(files, files=2)
    upload(files, b"", name="blank.csv", place=1, files=2)
    assert "“blank.csv” is empty" in files.html
    with pytest.raises(aw.AthasError, match="is empty"):
        send(files, "import")
    assert not c.party


@pytest.mark.parametrize(
    ("changed", "cause"),
    [
        ({"size": limits.IMPORT_BYTES + 1}, "too large"),
        ({"size": 5}, "lost on the way"),
        ({"offset": 5, "size": 999}, "lost on the way"),
        ({"files": 21}, "at most 20"),
        ({"size": "9"}, "makes no sense"),
    ],
)
def test_the_kernel_does_not_rely_on_the_page_s_checks(files, changed, cause):
    with pytest.raises(aw.AthasError, match=cause):
        upload(files, **changed)


@pytest.mark.parametrize("actor", [Actor("player", "#1"), Actor("screen")])
def test_only_the_gm_uploads_or_downloads(files, actor):
    files.table.actor = actor
    with pytest.raises(aw.AthasError, match="the GM’s"):
        send(files, "download", what="campaign")
    with pytest.raises(aw.AthasError, match="the GM’s"):
        upload(files)


def test_what_is_unlikely_is_marked_until_it_is_corrected(c, files):
    upload(files, b"Name,Speed,Max HP\nTavi,9,20")
    assert 'class="field unlikely"><span>Speed' in files.html
    with pytest.raises(aw.AthasError, match="Speed must be"):
        send(files, "correct", member="Tavi", speed="brisk")
    send(files, "correct", member="Tavi", speed="30")
    assert "unlikely" not in files.html
    send(files, "import")
    assert c.party["Tavi"].speed == 30
