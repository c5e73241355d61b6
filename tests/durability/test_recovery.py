"""A damaged campaign gives a copy at its last good entry, which says what is missing."""

import random
import secrets

import pytest
import zstandard

import athas_widgets as aw
from athas_widgets.files.recovery import recover_upload
from tests.durability.test_wrong_files import rewrite, run

NOT_A_STATE = zstandard.compress(b'{"format":3,"day":0}').hex()


@pytest.fixture(params=["5e", "saga"])
def played(request, tmp_path):
    """A file, and the world after each of its entries."""
    with aw.Campaign.demo(request.param, path := tmp_path / "tyr.athas", seed=1) as c:
        worlds = {c.journal[-1].id: c.world}
        for play in (lambda: c.rename("Salt"), c.end_day, lambda: c.note("A templar waits.")):
            id = play().id
            worlds[id] = c.world
    return path, worlds


def test_unreadable_states_are_told_in_their_own_words(played, tmp_path):
    path, worlds = played
    good = sorted(worlds)[1]
    run(f"UPDATE entries SET state = x'{NOT_A_STATE}' WHERE id > {good}")(path)
    damaged = path.read_bytes()
    with pytest.raises(aw.AthasError, match=r"Campaign\.recover"):
        aw.Campaign.open(path)
    with aw.Campaign.recover(path, tmp_path / "copy.athas") as c:
        assert c.world == worlds[good]
        said = str(c.journal[-1])
        assert "as it stood on day 4" in said
        assert "Day 4, End day" in said and "Day 5, Note: A templar waits." in said
        c.end_day()
        while c.repo.head.undo_to:
            c.undo()
    assert path.read_bytes() == damaged


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE entries SET record = x'00' WHERE id = (SELECT max(id) FROM entries)",
        "UPDATE entries SET day = 'dawn' WHERE id = (SELECT max(id) FROM entries)",
        "UPDATE entries SET name = 'dance' WHERE id = (SELECT max(id) FROM entries)",
        "DELETE FROM entries WHERE id = (SELECT max(id) FROM entries)",
    ],
)
def test_an_entry_that_cannot_be_told_is_counted(played, statement, tmp_path):
    path, worlds = played
    run(statement)(path)
    with aw.Campaign.recover(path, tmp_path / "copy.athas") as c:
        assert c.world == worlds[sorted(worlds)[-2]]
        assert "Missing from the chronicle: 1 entry." in str(c.journal[-1])


def test_damage_in_the_middle_loses_no_later_day(played, tmp_path):
    path, worlds = played
    run("DELETE FROM entries WHERE id = 2")(path)
    with aw.Campaign.recover(path, tmp_path / "copy.athas") as c:
        assert c.world == worlds[max(worlds)]
        assert "1 entry" in str(c.journal[-1])
        assert len(c.journal) == max(worlds)


def test_a_damaged_entry_that_was_undone_does_not_stop_play(played):
    path, worlds = played
    with aw.Campaign.open(path) as c:
        c.undo()
    run(f"UPDATE entries SET state = x'{NOT_A_STATE}' WHERE id = {max(worlds)}")(path)
    with aw.Campaign.open(path) as c:
        assert c.end_day().day == 5


@pytest.fixture(scope="module")
def long_file(tmp_path_factory):
    with aw.Campaign.demo("5e", path := tmp_path_factory.mktemp("long") / "tyr.athas") as c:
        c.repo.database.sql.execute("PRAGMA synchronous = OFF")
        for number in range(100):
            c.rename(str(number))
            c.note(secrets.token_urlsafe(1500))
    return path.read_bytes()


@pytest.mark.parametrize(
    ("spoil", "at_least"),
    [
        (lambda data: data[: len(data) // 2], 30),
        (lambda data: data[:-5000], 95),
        (lambda data: data[:-8192] + bytes(8192), 95),
    ],
)
def test_a_file_cut_short_or_blanked_keeps_what_came_before(long_file, spoil, at_least, tmp_path):
    (path := tmp_path / "tyr.athas").write_bytes(long_file)
    rewrite(spoil)(path)
    with aw.Campaign.recover(path, tmp_path / "copy.athas") as c:
        assert at_least <= int(c.name) < 100
        assert "Missing from the chronicle" in str(c.journal[-1])


def test_any_damage_gives_a_copy_that_plays_on_or_a_refusal(long_file, tmp_path):
    rng, copies = random.Random(1), 0
    for number in range(40):
        data = bytearray(long_file)
        for _ in range(rng.choice([1, 5])):
            place, length = rng.randrange(len(data)), rng.choice([1, 20, 3000])
            data[place : place + length] = rng.randbytes(length)
        try:
            recover_upload(bytes(data), "tyr.athas", copy := tmp_path / f"{number}.athas")
        except aw.AthasError:
            assert not copy.exists()
            continue
        with aw.Campaign.open(copy) as c:
            c.end_day()
            assert c.journal
        copies += 1
    assert copies > 25


def test_a_copy_never_replaces_a_file_and_what_is_no_campaign_is_refused(played, tmp_path):
    path, _ = played
    with pytest.raises(aw.AthasError, match="already exists"):
        aw.Campaign.recover(path, path)
    (tmp_path / "party.csv").write_text("Name\nKorgan\n")
    with pytest.raises(aw.AthasError, match="not an Athas campaign"):
        aw.Campaign.recover(tmp_path / "party.csv", tmp_path / "copy.athas")
