"""`athas backup`."""

import threading

import pytest
from typer.testing import CliRunner

import athas_widgets as aw
from athas_widgets.access import home as folders
from athas_widgets.access import keys
from athas_widgets.app.cli import athas


def back_up(to):
    return CliRunner().invoke(athas, ["backup", str(to)])


def test_copies_taken_during_play_are_whole_and_their_links_work(tmp_path, closing, monkeypatch):
    game = closing(aw.Campaign.demo("5e", folders.new_campaign_file("tyr"), seed=7))
    key, done = keys.issue(keys.Grant("gm", game.path)), threading.Event()
    (folders.folder("notebooks") / "mine.ipynb").write_text("{}")

    def play():
        while not done.wait(0.002):
            game.note("On and on")

    (playing := threading.Thread(target=play)).start()
    try:
        results = [back_up(tmp_path / "copies" / str(number)) for number in range(8)]
    finally:
        done.set()
        playing.join()
    assert [result.exit_code for result in results] == [0] * 8
    lengths = []
    for copy in sorted((tmp_path / "copies").iterdir()):
        monkeypatch.setenv("ATHAS_HOME", str(copy))
        assert (copy / "notebooks" / "mine.ipynb").exists()
        file = keys.look_up(key).campaign
        assert file.is_relative_to(copy)
        lengths.append(len(closing(aw.Campaign.open(file)).journal))
    assert lengths == sorted(lengths) and lengths[0] < lengths[-1]


def test_a_damaged_campaign_is_named_and_copied_as_it_is(tmp_path):
    (file := folders.new_campaign_file("torn")).write_bytes(b"torn" * 400)
    result = back_up(tmp_path / "copy")
    assert f"“{file.name}” is damaged" in result.output
    assert (tmp_path / "copy" / "campaigns" / file.name).read_bytes() == b"torn" * 400


@pytest.mark.parametrize(
    ("to", "why"), [(".", "already exists"), ("home/copy", "outside"), ("file/copy", "No backup")]
)
def test_a_bad_place_is_refused(tmp_path, to, why):
    folders.folder("campaigns")
    (tmp_path / "file").touch()
    before = set(tmp_path.rglob("*"))
    result = back_up(tmp_path / to)
    assert result.exit_code == 1 and why in result.output
    assert set(tmp_path.rglob("*")) == before


def test_a_data_folder_that_is_not_there_is_no_empty_backup(tmp_path):
    assert "There is no data folder" in back_up(tmp_path / "copy").output


def test_what_is_linked_from_another_disk_is_copied(tmp_path, home):
    (far := tmp_path / "far").mkdir()
    aw.Campaign.create(far / "tyr.athas", "5e").close()
    (folders.folder("notebooks") / "cache").write_text("Mine")
    (folders.folder("cache") / "vega.js").touch()
    (home / "campaigns").symlink_to(far)
    (home / "dangling").symlink_to(tmp_path / "nothing")
    copy = tmp_path / "copy"
    assert back_up(copy).exit_code == 0
    far.rename(tmp_path / "gone")
    assert {file.name for file in copy.rglob("*") if file.is_file()} == {"tyr.athas", "cache"}
