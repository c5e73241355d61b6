"""Histories take short cuts through a long journal, and must find what the long way does."""

import shutil
import sqlite3
import tomllib
from contextlib import closing as closed
from pathlib import Path

import pytest

import athas_widgets as aw
from athas_widgets.charts.history import History
from athas_widgets.engine.prose import Line
from athas_widgets.storage.packing import pack
from athas_widgets.storage.skimming import skim, skim_facts
from tests.formats.samples import play_every_command


@pytest.mark.parametrize("rules", ["5e", "saga"])
def test_a_skimmed_state_is_the_one_that_is_read_in_full(rules, closing, monkeypatch):
    play_every_command(c := closing(aw.Campaign.demo(rules, seed=7)))
    ids = [outcome.id for outcome in c.journal]
    with c.repo.reading() as store:
        whole = list(map(store.world, ids))
        monkeypatch.delattr(type(store), "world")
        assert list(skim(store, ids, lambda world: world)) == whole


def test_a_damaged_day_is_reported(tmp_path, closing):
    with aw.Campaign.demo("5e", path := tmp_path / "c.athas") as c:
        day = next(outcome.id for outcome in c.journal if outcome.command == "end_day")
    with closed(sqlite3.connect(path, isolation_level=None)) as sql:
        sql.execute("UPDATE entries SET state = ? WHERE id = ?", [pack(b'{"day": "x"}'), day])
    with pytest.raises(aw.AthasError, match=f"at entry {day}"):
        closing(aw.Campaign.open(path)).history("miles")


@pytest.mark.parametrize("sample", sorted(Path(__file__).with_name("formats").glob("*.athas")))
def test_skimmed_facts_are_told_as_those_read_in_full(sample, tmp_path, closing, monkeypatch):
    c = closing(aw.Campaign.open(shutil.copy(sample, tmp_path)))

    def told(fact):
        line = Line(fact, c.repo.rules)
        return line.text, line.aloud, line.tone, fact.rolls, fact.cards, fact.audience

    whole = [(e.id, [(fact.day, told(fact)) for fact in e.facts]) for e in c.repo.story()]
    with c.repo.reading() as store:
        story = store.stored_story(c.repo.head.entry.id)
        monkeypatch.delattr(type(store), "entry")
        assert [(e.id, found) for e, found in skim_facts(store, story, told)] == whole


def test_only_a_days_end_tells_its_day():
    """A skimmed fact of any other kind does not have it."""
    books = [
        tomllib.loads(f.read_text("utf-8")) for f in Path(aw.__file__).parent.rglob("*prose.toml")
    ]
    assert [k for book in books for k, said in book.items() if "fact.day" in str(said)] == [
        "day_ended"
    ]


@pytest.mark.parametrize(
    "record",
    [
        b"torn",
        b'{"format":2,"facts":[{"kind":"meal","day":"x"}]}',
        b'{"format":2,"facts":[{"kind":"meal","day":0}]}',
        b'{"format":2,"facts":[{"kind":"meal","day":1,"rolls":[{"sides":6,"face":7}]}]}',
    ],
)
def test_a_damaged_entry_is_reported_by_what_skims_it(record, tmp_path, closing):
    aw.Campaign.demo("5e", path := tmp_path / "c.athas").close()
    with closed(sqlite3.connect(path, isolation_level=None)) as sql:
        sql.execute("UPDATE entries SET record = ? WHERE id = 2", [pack(record)])
    with pytest.raises(aw.AthasError, match="at entry 2"):
        closing(aw.Campaign.open(path)).export_chronicle(tmp_path / "log.md")


def test_charts_that_are_kept_follow_every_change(closing):
    c, kept = closing(aw.Campaign.demo(seed=7)), History()
    c.leave_route()
    for change in (
        c.end_day,
        c.undo,
        lambda: c.end_day(water_ration="none"),
        lambda: c.amend(c.journal[-1], water_ration="half"),
        lambda: c.edit_member("Pell", name="Pella"),
        lambda: c.remove_member("Sefa"),
        lambda: c.pass_days(3, town=True),
    ):
        before = kept.figures(c.repo)
        change()
        assert before != kept.figures(c.repo) == History().figures(c.repo)
    before = kept.figures(c.repo)
    c.note("Nothing that a chart shows.")
    assert kept.figures(c.repo) is before
