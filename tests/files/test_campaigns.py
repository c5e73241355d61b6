"""A whole campaign going out, and a stranger's coming in."""

import json
import random
import sqlite3
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
import zstandard
from hypothesis import given, settings
from hypothesis import strategies as st

import athas_widgets as aw
from athas_widgets.access import keys
from athas_widgets.engine import limits
from athas_widgets.files.campaigns import adopt_campaign, export_campaign
from athas_widgets.files.exports import EXPORTS
from athas_widgets.storage.migrations import FORMAT_VERSION
from tests.engine.random_play import any_command
from tests.files.test_fuzz import JSON, slots

squeeze = zstandard.compress


@cache
def download(rules="5e"):
    with aw.Campaign.demo(rules, seed=7) as campaign:
        return export_campaign(campaign.repo)


def after(statement, *values, rules="5e"):
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as sql:
        sql.deserialize(download(rules))
        sql.execute(statement, values)
        return sql.serialize()


@cache
def first_state(rules):
    with closing(sqlite3.connect(":memory:")) as sql:
        sql.deserialize(download(rules))
        return zstandard.decompress(sql.execute("SELECT state FROM bases").fetchone()[0])


def with_state(state, rules="5e"):
    """In the first entry, which only Undo would reach."""
    blob = squeeze(json.dumps(state).encode())
    return after("UPDATE entries SET state = ? WHERE id = 1", blob, rules=rules)


def with_record(**record):
    return after("UPDATE entries SET record = ? WHERE id = 2", squeeze(json.dumps(record).encode()))


@pytest.fixture
def turned_away(tmp_path):
    def refusal(data):
        with pytest.raises(aw.AthasError) as error:
            adopt_campaign(data, tmp_path / "new.athas")
        assert not list(tmp_path.iterdir())
        return str(error.value)

    return refusal


@pytest.fixture(
    params=[adopt_campaign, lambda data, path: path.write_bytes(data)], ids=["upload", "disk"]
)
def found(request, tmp_path):
    """The refusal that comes on opening a campaign or reading back through it."""

    def refusal(data):
        with pytest.raises(aw.AthasError) as error:
            request.param(data, tmp_path / "new.athas")
            read_all(tmp_path / "new.athas")
        return str(error.value)

    return refusal


def read_all(path):
    with aw.Campaign.open(path) as campaign:
        campaign.repo.database.sql.execute("PRAGMA synchronous = OFF")
        assert campaign.journal
        while campaign.repo.head.undo_to:
            campaign.undo()


@pytest.mark.parametrize("rules", ["5e", "saga"])
def test_a_download_opens_elsewhere_with_its_journal_and_its_dice(rules, tmp_path):
    with aw.Campaign.demo(rules) as here:
        here.note("Undone")
        here.undo()
        adopt_campaign(export_campaign(here.repo), tmp_path / "there.athas")
        with aw.Campaign.open(tmp_path / "there.athas") as there:
            for campaign in (here, there):
                campaign.redo()
                campaign.end_day(rations="half")
            assert (there.world, there.journal) == (here.world, here.journal)


@pytest.mark.parametrize("rules", ["5e", "saga"])
@pytest.mark.parametrize("seed", range(3))
def test_whatever_play_makes_is_taken(rules, seed, tmp_path):
    with aw.Campaign.demo(rules, seed=seed) as here:
        chance = random.Random(seed)
        for _ in range(200):
            with suppress(aw.AthasError):
                here.repo.submit(*any_command(chance, here))
        adopt_campaign(export_campaign(here.repo), tmp_path / "there.athas")
        with aw.Campaign.open(tmp_path / "there.athas") as there:
            assert there.world == here.world


def test_a_download_carries_no_key_and_no_command_id(tmp_path):
    with aw.Campaign.demo("5e", tmp_path / "tyr.athas") as campaign:
        key = keys.issue(keys.Grant("gm", campaign.path))
        campaign.repo.submit("note", {"text": "x"}, id="a-page’s-own-id")
        data = campaign.export_campaign(tmp_path / "copy.athas").read_bytes()
    assert b"own-id" in (tmp_path / "tyr.athas").read_bytes()
    assert b"own-id" not in data
    assert key.encode() not in data


def test_an_upload_never_replaces_a_file(tmp_path):
    (kept := tmp_path / "tyr.athas").write_text("mine")
    with pytest.raises(aw.AthasError, match="already exists"):
        adopt_campaign(download(), kept)
    assert kept.read_text() == "mine"


@pytest.mark.parametrize(
    "statement",
    [
        "CREATE TRIGGER t AFTER INSERT ON entries BEGIN DELETE FROM bases; END",
        "CREATE VIEW v AS WITH RECURSIVE c(n) AS (SELECT 1 UNION SELECT n + 1 FROM c) SELECT 1",
        "DROP TABLE receipts",
        "UPDATE campaign SET head = 999",
        "UPDATE campaign SET rules = 'gurps'",
        "INSERT INTO campaign VALUES ('5e', 1)",
        "UPDATE entries SET parent = id WHERE id = 3",
        "UPDATE entries SET redo_to = 999 WHERE id = 3",
        "UPDATE entries SET base = 999 WHERE id = 3",
        "UPDATE entries SET state = 'text' WHERE id = 3",
        "UPDATE entries SET record = x'00' WHERE id = 3",
        "UPDATE entries SET name = 'rm' WHERE id = 3",
        "UPDATE entries SET actor = '<b>' WHERE id = 3",
        "UPDATE entries SET id = 9223372036854775807 WHERE id = (SELECT head FROM campaign)",
    ],
)
def test_a_tampered_database(found, statement):
    assert "damaged" in found(after(statement))


def test_other_files(turned_away, monkeypatch):
    assert "not an Athas campaign" in turned_away(b"")
    assert "not an Athas campaign" in turned_away(after("PRAGMA application_id = 1"))
    assert "newer release" in turned_away(after("PRAGMA user_version = 99"))
    assert "damaged" in turned_away(download()[:-4096])
    monkeypatch.setattr(limits, "CAMPAIGN_BYTES", limits.MB)
    assert "the most for a campaign is 1 MB" in turned_away(bytes(limits.MB + 1))


def test_a_state_that_unpacks_to_too_much_or_will_not_say(turned_away):
    large = bytes(limits.UNPACKED_FREE_BYTES * 2)
    assert "unpacks to more" in turned_away(after("UPDATE bases SET state = ?", squeeze(large)))
    silent = zstandard.ZstdCompressor(write_content_size=False).compress(large)
    assert "damaged" in turned_away(after("UPDATE bases SET state = ?", silent))


def test_a_journal_that_unpacks_to_too_much_in_all(turned_away):
    more = """INSERT INTO entries (parent, undo_to, day, name, actor, base, state, record)
        WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < 50)
        SELECT 1, 1, 1, 'note', 'gm', 1, ?1, ?1 FROM n"""
    assert "unpacks to more" in turned_away(after(more, squeeze(bytes(7 * limits.MB))))


@pytest.mark.parametrize(
    ("rules", "path", "value"),
    [
        ("5e", "groups.0.miles", "1e999999999"),
        ("5e", "groups.0.miles", "1e400"),
        ("5e", "groups.0.miles", "-1"),
        ("5e", "groups", []),
        ("5e", "day", 0),
        ("5e", "members.0.exhaustion", 7),
        ("5e", "members.0.strength", 0),
        ("5e", "members.0.name", "x" * 1000),
        ("5e", "members.0.id", '"><b>'),
        ("5e", "members.0.id", "#2"),
        ("5e", "members.0.group", "#9"),
        ("5e", "members.0.rides", "#1"),
        ("5e", "members.0.hauls", "#2"),
        ("5e", "members.0.hit_dice.0.count", 10**12),
        ("5e", "members.0.hit_dice.0.spent", 10**12),
        ("5e", "members.0.hit_dice.0.sides", 0),
        ("5e", "members.0.pack.containers", []),
        ("5e", "house.yield_die", 0),
        ("5e", "house.food_needs", {}),
        ("saga", "pile", []),
        ("saga", "last_drawn", [[99, "swords"]]),
        ("saga", "members.0.penalty", 11),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_state_that_play_could_not_have_made(found, rules, path, value):
    holder = state = json.loads(first_state(rules))
    *keys, last = (int(key) if key.isdecimal() else key for key in path.split("."))
    for key in keys:
        holder = holder[key]
    holder[last] = value
    assert "damaged at entry 1" in found(with_state(state, rules))


def test_a_field_that_is_renamed_never_loads_as_its_default(found):
    state = json.loads(first_state("5e"))
    state["members"][0]["fatigue"] = state["members"][0].pop("exhaustion")
    assert "the field “fatigue” is unknown" in found(with_state(state))


@pytest.mark.parametrize("path", ["day", "members.0.exhaustion", "groups.0.conditions.hot"])
def test_a_field_that_is_missing(found, path):
    holder = state = json.loads(first_state("5e"))
    *keys, last = (int(key) if key.isdecimal() else key for key in path.split("."))
    for key in keys:
        holder = holder[key]
    del holder[last]
    assert f"the field “{last}” is missing" in found(with_state(state))


def test_a_state_of_many_huge_exponents_is_refused_unread(found):
    state = json.loads(first_state("5e")) | {"own_items": [{"weight": "1e4000"}] * 20_000}
    assert "numbers out of range" in found(with_state(state))


def test_a_state_rewritten_unchanged_is_taken(tmp_path):
    adopt_campaign(with_state(json.loads(first_state("5e"))), tmp_path / "new.athas")
    assert (tmp_path / "new.athas").exists()


@pytest.mark.parametrize(
    "record",
    [
        {"facts": [{"kind": "note", "day": 1, "mood": "grim"}]},
        {"events": []},
        {"facts": [{"kind": "note", "day": 1, "rolls": [{"sides": 6, "face": 7}]}]},
        {"facts": [{"kind": "note", "day": 1, "cards": ["11 of cups"]}]},
        {"facts": [{"kind": "day_ended", "day": 1, "data": {"stock": [1, 1]}}]},
        {"tape": {"0/id/": ["<b>"]}},
    ],
)
def test_an_entry_that_play_could_not_have_made(found, record):
    assert "damaged at entry 2" in found(with_record(format=FORMAT_VERSION, **record))


@pytest.mark.parametrize(
    "fact", [{"kind": "unheard_of"}, {"kind": "meal", "data": {"drunk": "1/0"}}]
)
def test_a_line_that_cannot_be_told_says_so(fact, tmp_path, caplog):
    (path := tmp_path / "c.athas").write_bytes(
        with_record(format=FORMAT_VERSION, facts=[{"day": 1, **fact}])
    )
    with aw.Campaign.open(path) as campaign:
        assert str(campaign.journal[1]) == "This line of the chronicle is damaged."
    caplog.clear()


def play_if_taken(data):
    """Whatever is read without a refusal can be exported and played on, from its first entry."""
    with TemporaryDirectory() as folder:
        try:
            adopt_campaign(data, path := Path(folder, "new.athas"))
            read_all(path)
        except aw.AthasError:
            return False
        with aw.Campaign.open(path) as campaign:
            campaign.repo.database.sql.execute("PRAGMA synchronous = OFF")
            assert all(export.make(campaign.repo) for export in EXPORTS.values())
            day = campaign.day
            campaign.add_member("Newcomer")
            campaign.end_day(rations="half")
            assert campaign.day == day + 1
    return True


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["5e", "saga"])
@settings(max_examples=120)
@given(data=st.data())
def test_any_value_anywhere_in_a_state(accepted, rules, data):
    state = json.loads(first_state(rules))
    places = list(slots(state))
    holder, key = places[data.draw(st.integers(0, len(places) - 1))]
    holder[key] = data.draw(st.integers(-1, 100) | JSON)
    accepted.append(play_if_taken(with_state(state, rules)))


@settings(max_examples=60)
@given(st.lists(st.tuples(st.floats(0, 1, exclude_max=True), st.integers(0, 255)), min_size=1))
def test_any_bytes_changed(accepted, changes):
    data = bytearray(download())
    for where, byte in changes:
        data[int(where * len(data))] = byte
    accepted.append(play_if_taken(bytes(data)))
