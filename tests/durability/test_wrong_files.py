"""A file that cannot be opened is explained, and left exactly as it is."""

import secrets
import sqlite3
from contextlib import closing

import pytest

import athas_widgets as aw


def run(statement):
    def change(path):
        with closing(sqlite3.connect(path, isolation_level=None)) as sql:
            sql.execute(statement)

    return change


def rewrite(change):
    return lambda path: path.write_bytes(change(path.read_bytes()))


def short_campaign(path):
    return aw.Campaign.demo("5e", path)


def long_campaign(path):
    campaign = short_campaign(path)
    while path.stat().st_size < 300_000:
        campaign.note(secrets.token_urlsafe(7000))
    return campaign


def another_database(path):
    path.unlink()
    run("CREATE TABLE recipes (name)")(path)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (run("PRAGMA user_version = 99"), "saved by a newer release"),
        (another_database, "not an Athas campaign"),
        (rewrite(lambda _: b""), "not an Athas campaign"),
        (rewrite(lambda _: b"Name,Strength\nKorgan,18\n" * 50), "not an Athas campaign"),
        (rewrite(lambda data: data[: len(data) // 2]), "damaged"),
        (rewrite(lambda data: data[:-4096] + bytes(4096)), "damaged"),
        (run("UPDATE bases SET state = CAST(substr(state, 1, 99) AS BLOB)"), "damaged"),
        (run("DELETE FROM entries WHERE id = 2"), "damaged"),
        (run("CREATE TRIGGER t AFTER INSERT ON entries BEGIN DELETE FROM bases; END"), "damaged"),
    ],
)
@pytest.mark.parametrize("make", [short_campaign, long_campaign])
def test_it_is_explained_and_untouched(tmp_path, make, spoil, cause):
    (folder := tmp_path / "games").mkdir()
    make(path := folder / "tyr.athas").close()
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(aw.AthasError, match=f"“tyr.athas” .*{cause}"):
        aw.Campaign.open(path)
    assert (path.read_bytes(), list(folder.iterdir())) == (before, [path])


def test_playing_on_does_not_hide_damage_done_meanwhile(tmp_path):
    with long_campaign(path := tmp_path / "tyr.athas") as campaign:
        run("DELETE FROM entries WHERE id = 2")(path)
        campaign.note("Nothing seems amiss.")
    with pytest.raises(aw.AthasError, match="damaged"):
        aw.Campaign.open(path)


@pytest.mark.parametrize(
    "given",
    [{"seed": "tyr"}, {"seed": 1.5}, {"seed": 10**5000}, {"name": 5}],
    ids=["text", "fraction", "huge", "name"],
)
def test_no_campaign_is_made_that_would_not_open_again(tmp_path, given):
    with pytest.raises(aw.AthasError, match="must be"):
        aw.Campaign.create(tmp_path / "tyr.athas", **given)
    assert not list(tmp_path.iterdir())
