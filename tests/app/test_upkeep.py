"""Places, expiry, deleting and links on a public site."""

import time
from pathlib import Path

import pytest

import athas_widgets as aw
from athas_widgets.access import home as folders
from athas_widgets.access import keys, marks
from athas_widgets.access.hosting import Hosting
from athas_widgets.campaign import catalog, upkeep
from tests.browser.servers import until
from tests.widgets.test_widgets import send

SITE, DAY = Hosting("hosted", most_campaigns=2), 86_400


@pytest.fixture(autouse=True)
def site(served):
    served(SITE)


@pytest.fixture
def later(monkeypatch):
    def pass_by(seconds):
        then = time.time() + seconds
        monkeypatch.setattr(time, "time", lambda: then)
        upkeep.expire(SITE)

    return pass_by


@pytest.fixture
def page(closing):
    def open_with(kind, key):
        widget = closing(kind(aw.Table()))
        widget.table.connect(key, "")
        if widget.table.campaign:
            closing(widget.table.campaign)
        return widget

    return open_with


def ready():
    return catalog.make_ready_party("5e", SITE)


def made():
    return catalog.make("own", SITE, lambda path: aw.Campaign.create(path, "5e").close(), None)


def key_to(file):
    return keys.issue(catalog.grant(file))


def test_a_ready_party_takes_a_place_once_it_is_played():
    looked_at = [ready() for _ in range(3)]
    made()
    assert upkeep.places_taken() == 1
    with aw.Campaign.open(looked_at[0]) as campaign:
        campaign.end_day()
    with pytest.raises(aw.AthasError, match="as many campaigns as it can"):
        made()


def test_only_what_nobody_played_linked_or_looks_at_expires(later, page):
    left, undone, linked, watched = (ready() for _ in range(4))
    key = key_to(left)
    with aw.Campaign.open(undone) as campaign:
        campaign.note("Taken back")
        campaign.undo()
    send(page(aw.PlayerLinks, key_to(linked)), "do", "make", member="Sefa", address="http://site/")
    banner = page(aw.Banner, key_to(watched))
    upkeep.places_taken()
    later(DAY - 600)
    send(banner, "ping", "")
    assert left.exists()
    later(1200)
    assert set(folders.campaign_files()) == {undone, linked, watched}
    assert keys.look_up(key) is None
    later(1000 * DAY)
    assert set(folders.campaign_files()) == {undone, linked}


def test_a_party_that_was_played_a_moment_ago_or_cannot_be_read_is_kept(later):
    played, damaged = ready(), ready()
    with aw.Campaign.open(played) as campaign:
        campaign.end_day()
    damaged.write_bytes(b"torn" * 400)
    later(2 * DAY)
    assert played.exists() and damaged.exists()


def test_idle_clicks_cannot_fill_the_disk(later):
    files = [ready() for _ in range(4)]
    later(60)
    assert len(folders.campaign_files()) == 4
    later(600)
    assert set(folders.campaign_files()) == set(files[2:])


def test_a_deleted_campaign_frees_its_place_and_goes_after_a_month(later):
    first, second = made(), made()
    catalog.delete(first, SITE)
    catalog.delete(second, Hosting("local"))
    third, _ = made(), made()
    with pytest.raises(aw.AthasError, match="Download your campaign"):
        catalog.bring_back(first, SITE)
    catalog.delete(third, SITE)
    catalog.bring_back(third, SITE)
    later(29 * DAY)
    assert first.exists()
    later(2 * DAY)
    assert [file.exists() for file in (first, second, third)] == [False, True, True]


def test_deleting_works_with_a_page_open_where_files_cannot_be_moved(page, monkeypatch):
    def in_use(*_, **__):
        raise PermissionError(13, "The file is being used by another process")

    for action in ("rename", "replace", "unlink"):
        monkeypatch.setattr(Path, action, in_use)
    key = key_to(file := made())
    chronicle, start = page(aw.Chronicle, key), page(aw.StartPage, key)
    send(start, "do", "delete", campaign=file.stem)
    with pytest.raises(aw.AthasError, match="has been deleted"):
        send(chronicle, "command", "note", text="Too late")
    assert "has been deleted" in chronicle.html
    assert "has been deleted" in page(aw.Banner, key).html
    send(start, "do", "bring_back", campaign=file.stem)
    send(chronicle, "command", "note", text="Back again")
    assert "Back again" in chronicle.html and "Too late" not in chronicle.html


@pytest.mark.parametrize("action", ["delete", "bring_back", "download", "replace_link"])
def test_only_its_gm_manages_a_campaign(page, action):
    own, other = ready(), made()
    player = keys.issue(keys.Grant("player", other, "#1"))
    for key in ("", key_to(own), player):
        start = page(aw.StartPage, key)
        assert other.stem not in start.html
        with pytest.raises(aw.AthasError, match="Only the owner"):
            send(start, "do", action, campaign=other.stem)


def test_the_old_link_works_until_the_new_one_is_opened(page):
    old = key_to(file := made())
    reply = send(page(aw.StartPage, old), "do", "replace_link", campaign=file.stem)
    assert "Day 1" in page(aw.Banner, old).html
    assert "Day 1" in page(aw.Banner, reply["go"].partition("key=")[2]).html
    assert "not valid" in page(aw.Banner, old).html


def test_a_campaign_that_the_first_release_deleted_can_be_brought_back(page, later):
    key = key_to(file := made())
    file.rename(folders.folder("deleted") / file.name)
    assert [listing.file for listing in catalog.listings(deleted=True)] == [file]
    later(1000 * DAY)
    assert marks.kind_of(file) == "deleted" and not list(catalog.listings())
    catalog.bring_back(file, SITE)
    assert "Day 1" in page(aw.Banner, key).html


def test_what_is_brought_back_during_a_sweep_is_kept():
    catalog.delete(file := made(), SITE)
    seen = marks.campaigns_marked("deleted")[file]
    catalog.bring_back(file, SITE)
    marks.remove(file, seen)
    assert file.exists()


def test_a_replaced_link_is_sent_nothing_more(page):
    old = page(aw.Chronicle, key_to(file := made()))
    send(page(aw.Chronicle, key_to(file)), "command", "note", text="A secret")
    until(lambda: "not valid" in old.html, 5)
    assert "A secret" not in old.html


def test_a_campaign_that_is_a_link_to_another_disk_can_be_brought_back(tmp_path):
    aw.Campaign.create(tmp_path / "far.athas", "5e").close()
    (file := folders.new_campaign_file("far")).symlink_to(tmp_path / "far.athas")
    catalog.delete(file, Hosting("local"))
    assert [listing.file for listing in catalog.listings(deleted=True)] == [file]
