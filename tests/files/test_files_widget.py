import json

import pytest

import athas_widgets as aw
from athas_widgets.engine import limits
from athas_widgets.engine.actors import Actor
from tests.files.samples import FILLABLE_PDF, ROSTER, foundry, item, pdf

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


def test_another_file_joins_the_preview_and_its_corrections(c, files):
    upload(files)
    send(files, "correct", member="Zoë", speed="45")
    upload(files, b"Name\nTavi")
    upload(files, b"Name,STR\nPell,99", name="bad.csv")
    assert "Nothing was added" in files.html and files.value == ("Korgan", "Zoë", "Tavi")
    send(files, "leave_out", member="Korgan")
    send(files, "import")
    assert (list(c.party), c.party["Zoë"].base_speed) == (["Zoë", "Tavi"], 45)


def test_a_mended_file_takes_its_own_place_and_says_so(c, files):
    upload(files)
    send(files, "correct", member="Zoë", speed="45")
    upload(files, "Name,Speed\nZoë,40".encode())
    assert "corrected for <bdi>Korgan and Zoë" in " ".join(files.html.split())
    send(files, "import")
    assert {name: m.base_speed for name, m in c.party.items()} == {"Zoë": 40}


@pytest.mark.parametrize(
    ("data", "line", "value", "remark"),
    [
        (b"Name\nNessa", "strength", "15", "Strength 10 (1 row)"),
        (b"Name,Water\nNessa,3", "water", "0", "put in canteens"),
        (pdf(FILLABLE_PDF), "size", "small", "No size was found"),
        (pdf(FILLABLE_PDF), "con_save", "4", "No Constitution save"),
        (pdf(FILLABLE_PDF), "water", "0", "so it is full"),
        (pdf(FILLABLE_PDF), "coins", "15", "Coins go by value"),
        (pdf(FILLABLE_PDF | {"Speed": "fast"}), "speed", "40", "not understood"),
        (pdf(FILLABLE_PDF | {"Equipment": "Idol 900 lb"}), "gear_lb", "9", "more than can be"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_remark_goes_when_its_figure_is_corrected(c, files, data, line, value, remark):
    upload(files, data)
    send(files, "correct", member="Nessa", wisdom="11")
    assert remark in files.html
    send(files, "correct", member="Nessa", **{line: value})
    assert remark not in files.html


def test_a_feature_in_doubt_comes_only_if_it_is_ticked(c, files):
    feats = [item(name, "feat") for name in ("Tireless", "Durable", "Natural Explorer")]
    upload(files, json.dumps(foundry(*feats)).encode())
    for feature, taken in (("Natural Explorer", True), ("Durable", True), ("Durable", False)):
        send(files, "feature", member="Rikka", feature=feature, taken=taken)
    send(files, "import")
    assert c.party["Rikka"].features == ("Tireless", "Natural Explorer")
