"""What reads a whole journal reports damage in it, and follows every change to it."""

import sqlite3
from contextlib import closing as closed

import pytest

import athas_widgets as aw
from athas_widgets.charts.history import History
from athas_widgets.storage.compression import compress


def test_a_damaged_day_is_reported(tmp_path, closing):
    with aw.Campaign.demo("5e", path := tmp_path / "c.athas") as c:
        day = next(outcome.id for outcome in c.journal if outcome.command == "end_day")
    with closed(sqlite3.connect(path, isolation_level=None)) as sql:
        sql.execute("UPDATE entries SET state = ? WHERE id = ?", [compress(b'{"day": "x"}'), day])
    with pytest.raises(aw.AthasError, match=f"at entry {day}"):
        closing(aw.Campaign.open(path)).history("miles")


@pytest.mark.parametrize(
    "record",
    [
        b"torn",
        b'{"format":2,"facts":[{"kind":"meal","day":"x"}]}',
        b'{"format":2,"facts":[{"kind":"meal","day":0}]}',
        b'{"format":2,"facts":[{"kind":"meal","day":1,"rolls":[{"sides":6,"face":7}]}]}',
    ],
)
def test_a_damaged_entry_is_reported_by_an_export(record, tmp_path, closing):
    aw.Campaign.demo("5e", path := tmp_path / "c.athas").close()
    with closed(sqlite3.connect(path, isolation_level=None)) as sql:
        sql.execute("UPDATE entries SET record = ? WHERE id = 2", [compress(record)])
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
