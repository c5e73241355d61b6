"""Histories take short cuts through a long journal, and must find what the long way does."""

import sqlite3
from contextlib import closing as closed

import pytest

import athas_widgets as aw
from athas_widgets.charts.history import History
from athas_widgets.storage.packing import pack
from athas_widgets.storage.skimming import skim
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


def test_charts_that_are_kept_follow_every_change(closing):
    c, kept = closing(aw.Campaign.demo(seed=7)), History()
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
