"""Choosing the cards that pay for a hazard's damage."""

import pytest

import athas_widgets as aw
from athas_widgets.saga.forecast.deck import Decks
from tests.parties import cards, refused, stacked
from tests.rules.tables import player
from tests.widgets.test_widgets import send

SLIDE = {"name": "Slide", "ability": "agility", "difficulty": 24, "damage": 6}


@pytest.fixture
def table(s, closing):
    s.add_member("A", water=9)
    return closing(stacked(s, "9 moons", A="1 swords, 2 orbs, 4 orbs, 7 moons"))


@pytest.fixture
def owing(table):
    table.hazard(**SLIDE, failed=["A"], ask=True)
    return table


def test_a_player_pays_with_the_cards_of_their_choice_before_their_next_action(table):
    table.hazard(**SLIDE)
    table.call_action("A", "strength")
    press = player(table, "A")
    press("play", member="A", card="1 swords", ask=True)
    with refused(table, "in the order"):
        press("play", member="A", card="7 moons")
    with refused(table, "worth 4, and the damage is 6"):
        press("pay_wound", member="A", cards=["4 orbs"])
    press("pay_wound", member="A", cards=["2 orbs", "4 orbs"])
    assert table.party["A"].hand == cards("7 moons, 9 moons")
    assert [action.purpose for action in table.world.actions] == ["action"]


def test_no_card_comes_or_goes_until_it_is_paid(owing):
    for attempt in (
        lambda: owing.act("A", "strength", 8, "7 moons"),
        lambda: owing.wound("A", 1),
        lambda: owing.heal("A"),
        owing.deal,
    ):
        with refused(owing, "must first give up cards for 6 damage"):
            attempt()


@pytest.mark.parametrize(
    ("command", "given"),
    [
        ("pay_wound", {"member": "A"}),
        ("play_all", {}),
        ("end_day", {}),
        ("pass_days", {"days": 2}),
        ("edit_member", {"member": "A", "off_screen": True}),
    ],
)
def test_the_cheapest_pay_for_one_who_does_not_choose(owing, command, given):
    owing.run(command, **given)
    assert (owing.party["A"].hand, owing.world.actions) == (cards("1 swords, 2 orbs, 4 orbs"), ())


def test_a_forecast_takes_it_as_paid(owing):
    assert Decks(owing.world, owing.world.present()).hands == [slice(0, 3)]


def test_nobody_is_asked_from_python_or_with_no_choice_to_make(table):
    table.hazard(**SLIDE, failed=["A"])
    assert (table.party["A"].wounds, table.world.actions) == (1, ())
    table.hazard(**SLIDE | {"damage": 7}, failed=["A"], ask=True)
    assert (table.party["A"].wounds, table.world.actions) == (4, ())


def test_a_page_asks_whatever_brings_the_hazard(table, closing):
    rows = [{"roll": "1-2", "effects": [{"effect": "hazard", "damage": 1}]}]
    table.define("table", "Rocks", die=2, rows=rows)
    deck = closing(aw.DeckDrawer(table))
    for id in "12":
        send(deck, "command", "roll_table", id=id, table="Rocks")
    assert (table.party["A"].wounds, len(table.world.actions)) == (1, 1)
    assert "Give up these cards" in deck.html
