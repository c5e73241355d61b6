"""A file that is replaced or moved under an open page."""

import shutil
import sqlite3
from contextlib import closing as closed

import pytest

import athas_widgets as aw
from athas_widgets.access import home as folders
from athas_widgets.access import keys
from athas_widgets.access.hosting import Hosting
from tests.browser.servers import until
from tests.widgets.test_widgets import send


@pytest.fixture
def game(closing, served):
    served(Hosting("local"))
    return closing(aw.Campaign.demo("5e", folders.new_campaign_file("tyr"), seed=7))


@pytest.fixture
def page(closing):
    def open_with(key):
        sheet = closing(aw.PlayerSheet(aw.Table()))
        sheet.table.connect(key, "")
        if sheet.table.campaign:
            closing(sheet.table.campaign)
        return sheet

    return open_with


def link(game):
    return keys.issue(keys.Grant("player", game.path, "#1", game.repo.origin))


@pytest.mark.parametrize("put", [shutil.move, shutil.copyfile], ids=["renamed", "copied"])
def test_pages_follow_another_copy_of_the_campaign(game, page, tmp_path, put, closing):
    sheet, chronicle = page(link(game)), closing(aw.Chronicle(game))
    # Each makes one change, so that the two files count the same number of them.
    with aw.Campaign.open(shutil.copy(game.path, tmp_path / "laptop.athas")) as laptop:
        laptop.end_day()
    game.note("Only here.")
    until(lambda: "Only here." in chronicle.html)
    with game.repo.lock, sheet.table.lock:
        put(tmp_path / "laptop.athas", game.path)
    until(lambda: "Day 5" in sheet.html and "Only here." not in chronicle.html, 5)
    game.end_day()
    until(lambda: "Day 6" in sheet.html, 5)


def test_a_link_opens_no_other_campaign_of_the_same_name(game, page, tmp_path):
    sheet = page(key := link(game))
    aw.Campaign.demo("5e", tmp_path / "other.athas", seed=8).close()
    (tmp_path / "other.athas").replace(game.path)
    until(lambda: "Another campaign has taken the place" in sheet.html, 5)
    assert "another has since replaced" in page(key).html


def test_a_file_that_goes_and_comes_back(game, page):
    sheet = page(link(game))
    moved = game.path.rename(game.path.with_suffix(".away"))
    until(lambda: "has been moved or deleted" in sheet.html, 5)
    moved.rename(game.path)
    until(lambda: "Day 4" in sheet.html, 5)


def test_a_data_folder_that_is_moved_is_not_made_again(game, page, home, monkeypatch):
    sheet = page(key := link(game))
    moved = home.rename(home.with_name("elsewhere"))
    until(lambda: "The data folder has been moved" in sheet.html, 5)
    with pytest.raises(aw.AthasError, match="data folder has been moved"):
        send(sheet, "command", "forage", member="#1", supply="food")
    assert "The data folder has been moved" in page(key).html
    assert not home.exists()
    moved.rename(home)
    until(lambda: "Day 4" in sheet.html, 5)
    sheet.close()
    monkeypatch.setenv("ATHAS_HOME", str(home.rename(moved)))
    assert "Day 4" in page(key).html


def first_release_link(key, path):
    with closed(sqlite3.connect(folders.folder("keys") / "keys.sqlite")) as sql, sql:
        sql.execute(
            """CREATE TABLE keys (hash TEXT PRIMARY KEY, role TEXT NOT NULL,
            campaign TEXT NOT NULL, member TEXT NOT NULL)"""
        )
        row = [keys.hash_of(key), "player", path, "#1"]
        sql.execute("INSERT INTO keys VALUES (?, ?, ?, ?)", row)


@pytest.mark.parametrize("was", [None, "/srv/old/campaigns/{}", r"C:\Users\gm\athas\campaigns\{}"])
def test_a_link_of_the_first_release_still_opens_wherever_the_folder_was(game, page, was):
    path = was.format(game.path.name) if was else str(game.path.resolve())
    first_release_link("old", path)
    assert game.world.members[0].name in page("old").html
    assert keys.revoke(keys.Grant("player", game.path, "#1"))
    assert "not valid" in page("old").html


def test_an_old_link_is_not_turned_to_a_namesake_in_the_data_folder(served, tmp_path):
    served(Hosting("local"))
    (own := tmp_path / "campaigns" / "tyr.athas").parent.mkdir()
    aw.Campaign.demo("5e", own).close()
    aw.Campaign.demo("saga", folders.folder("campaigns") / own.name).close()
    first_release_link("old", str(own))
    assert keys.look_up("old").campaign == own
