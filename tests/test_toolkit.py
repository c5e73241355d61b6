"""Forks, records, observers, displays and widgets of one's own."""

import logging
from fractions import Fraction

import pytest
from bs4 import BeautifulSoup

import athas_widgets as aw
from athas_widgets.engine.actors import Actor
from athas_widgets.rules import dnd5e, saga
from tests.browser.servers import until
from tests.formats.samples import play_every_command
from tests.parties import walker


@pytest.fixture
def filed(tmp_path, closing):
    walker(c := closing(aw.Campaign.create(tmp_path / "c.athas", seed=1)))
    return c


def test_a_fork_is_independent_and_has_the_journal_and_the_dice(filed, closing):
    fork, before = closing(filed.fork()), filed.world
    rolled = fork.forage("A", "food", "abundant")
    assert (filed.world, fork.path, type(fork)) == (before, None, type(filed))
    assert str(filed.forage("A", "food", "abundant")) == str(rolled)
    fork.undo()
    fork.undo()
    assert (len(fork.party), len(filed.party)) == (0, 1)


def test_plans_compare_in_a_table_and_a_chart(filed):
    odds = {"Near": filed.forecast(miles=20, runs=99), "Far": filed.forecast(miles=900, runs=99)}
    plans = aw.compare(odds)
    assert [(row["plan"], row["all_arrive"]) for row in plans.records] == [("Near", 1), ("Far", 0)]
    assert "Far" in plans.chart()._repr_mimebundle_()[0]["image/svg+xml"]
    with pytest.raises(aw.AthasError, match="by name"):
        aw.compare(list(odds.values()))


@pytest.mark.parametrize("rules", ["5e", "saga"])
def test_every_column_of_records_has_one_plain_type(rules, closing):
    play_every_command(c := closing(aw.Campaign.demo(rules, seed=7)))
    tracks = ("miles", "coins", *c.repo.rules.tracked)
    for rows in (*map(c.records, ("party", "journal", "rolls", "goods")), *map(c.history, tracks)):
        assert len({frozenset(row) for row in rows}) == 1
        for name in rows[0]:
            assert {type(row[name]) for row in rows} in ({int}, {float}, {str}, {bool}), name


def test_records_and_histories_hold_what_happened(c):
    walker(c, max_hp=20)
    c.add_supplies("A", coins=5)
    c.damage("A", 3)
    c.forage("A", "food", "abundant", rolls=[1])
    c.end_day()
    assert [(r["member"], r["face"], r["typed"]) for r in c.records("rolls")] == [("A", 1, True)]
    assert [r["amount"] for r in c.records("goods") if r["kind"] == "water"] == [c.water]
    last = [c.history(of)[-1][of] for of in ("miles", "coins", "hp", "load")]
    assert last == [24, 5, 17, float(c.party["A"].carried_lb)]
    with pytest.raises(aw.AthasError, match="miles, coins, hp, load"):
        c.history("mood")


def test_results_display_as_html_in_which_users_text_stays_text(c):
    name = "<img src=x>"
    joined = c.add_member(name, water=9, food=9)
    odds = c.forecast(miles=20, runs=99)
    advice = c.packing_advice(miles=20, runs=99)
    for result in (c, c.party, c.party[name], joined, odds, advice, aw.compare({name: odds})):
        page = BeautifulSoup(result._repr_html_(), "html.parser")
        assert name in page.text and not page.img


def test_an_observer_gets_each_outcome_once_whoever_caused_it(filed, closing):
    seen, other = [], closing(aw.Campaign.open(filed.path))
    filed.observe(seen.append)
    note = filed.note("One")
    with filed.repo.lock:
        other.end_day()
        other.note("Two")
    until(lambda: len(seen) == 3)
    filed.amend(note, text="Uno")
    filed.undo()
    filed.redo()
    filed.unobserve(seen.append)
    filed.note("Unseen")
    assert [outcome.command for outcome in seen] == ["note", "end_day", "note", "amend"]


def test_a_callback_may_fail_or_issue_a_command(filed, caplog):
    seen = []
    filed.observe(lambda outcome: outcome.command == "end_day" and filed.note("Dawn"))
    filed.observe(lambda outcome: 1 / 0)
    filed.observe(seen.append)
    filed.end_day()
    assert ([outcome.command for outcome in seen], filed.day) == (["end_day", "note"], 2)
    assert [record.levelno for record in caplog.records] == [logging.ERROR] * 2
    caplog.clear()


class Hoard(aw.Widget):
    template = "<p>{{ campaign.name }} has {{ campaign.water|n }}</p>"


def seated(c, actor):
    (table := aw.Table.of(c)).actor = actor
    return table


def test_a_widget_of_ones_own_is_escaped_in_step_and_the_gms_alone(filed, closing):
    hoard = closing(Hoard(filed))
    filed.rename("<b>")
    assert "&lt;b&gt; has 20" in hoard.html
    assert "has 20" not in closing(Hoard(seated(filed, Actor("screen")))).html


def test_one_for_players_is_given_no_secrets(filed, closing):
    class Shared(Hoard):
        for_players = True

    filed.mark_supplies("A", private=True)
    shared = closing(Shared(seated(filed, Actor("screen"))))
    assert "has 0" in shared.html
    with pytest.raises(aw.AthasError, match="Only the GM"):
        shared.answer({"kind": "command", "name": "end_day", "id": "1"})


def test_a_template_and_a_style_can_be_files_and_their_faults_are_named(
    c, tmp_path, closing, caplog
):
    (tmp_path / "mine.html").write_text("Día {{ campaign.day + more }}", "utf-8-sig")
    (tmp_path / "mine.css").write_text("p { color: red }")

    class Mine(aw.Widget):
        template, css = tmp_path / "mine.html", str(tmp_path / "mine.css")

        def view_model(self, world):
            return {"more": 1}

    assert "Día 2" in closing(Mine(c)).html
    assert Mine.stylesheets()[-1][1] == ".aw .aw-own-mine { p { color: red } }"
    for template, cause in (
        ("{% if %}", "Line 1"),
        ("gone.html", "cannot be read"),
        ("", "needs a"),
    ):
        with pytest.raises(aw.AthasError, match=cause):
            type("Bad", (aw.Widget,), {"template": template})(c)
    misspelt = type("Bad", (aw.Widget,), {"template": "{{ campain }}"})
    assert "campain" in closing(misspelt(c)).html
    caplog.clear()


def test_the_rules_alone_agree_with_play(c, s):
    c.add_member("A", size="large", strength=12, survival=3)
    assert dnd5e.water_need("large") == c.records("party")[0]["water_need"]
    assert dnd5e.load_limits(12, "large")[1] == c.party["A"].capacity
    assert dnd5e.forage_chance("water", "very little", 3) == Fraction(2, 20)
    s.add_member("A")
    assert saga.water_need() == s.records("party")[0]["water_need"]
    assert [saga.action_chance("spirit", 5, n, "3 of swords") for n in (8, 9)] == [1, 0]
    for call in (lambda: dnd5e.water_need("vast"), lambda: saga.card("11 of cups")):
        with pytest.raises(aw.AthasError):
            call()
