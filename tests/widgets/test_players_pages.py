"""What a phone, the table screen and the Fate Deck say, and where."""

import pytest
from bs4 import BeautifulSoup

import athas_widgets as aw
from athas_widgets.engine.actors import Actor
from athas_widgets.widgets.core.table import Table
from tests.parties import stacked, walker
from tests.rules.tables import player


@pytest.fixture
def phone(closing):
    def sit(c, name):
        (table := Table()).sit(c, Actor("player", c.party[name].id))
        return closing(aw.PlayerSheet(table))

    return sit


def texts(widget, selector):
    found = BeautifulSoup(widget.html, "html.parser").select(selector)
    return [" ".join(each.get_text().split()) for each in found]


def text(widget, selector):
    (only,) = texts(widget, selector)
    return only


def test_like_troubles_are_told_once_and_the_worst_figure_is_kept(c, closing):
    for name in "ABCDEFGH":
        walker(c, name, max_hp=20)
    c.end_day(food_ration="none")
    screen = closing(aw.PlayerSheet(c))
    assert texts(screen, ".troubles li") == ["Everyone is going hungry"]
    for hp, name in enumerate("ABCDEF", 1):
        c.edit_member(name, hp=hp)
    c.edit_member("G", exhaustion=3)
    c.kill("H")
    assert texts(screen, ".troubles li") == [
        "H is dead",
        "A is down to 1 of 20 hit points",
        "B, C, D, E and F are badly hurt",
        "G is at exhaustion 3",
        "A, B, C and 4 others are going hungry",
    ]


def test_each_result_is_where_its_press_was_until_the_day_ends(c, phone):
    walker(c, max_hp=20, hp=5, hit_dice="2d8")
    c.add_feature("A", "Create Water")
    c.set_conditions(abundance="limited", water_ration="half")
    sheet, press = phone(c, "A"), player(c, "A")
    press("forage", member="A", supply="food", rolls=[1])
    press("short_rest", hit_dice={"A": 1}, rolls={"A": [6]})
    press("cast", member="A", feature="Create Water")
    press("consume", member="A", own=True, water=0.5)
    for number in range(10):
        c.note(f"Drums, {number}.", public=True)
    assert "looks for food: 1" in text(sheet, '[aria-label="Forage for food"]')
    assert "Heals 6" in text(sheet, '[aria-label="Short rest"] + .outcome')
    cast, drank = texts(sheet, '[aria-label="Tonight"] .outcome')
    assert "Create Water" in cast and "drinks ½ gal" in drank
    c.end_day()
    assert not texts(sheet, '[aria-label="Tonight"] .outcome, [data-key="forage"] .outcome')


def test_tonights_roll_and_what_came_of_it_are_at_the_top(c, phone):
    walker(c)
    c.set_conditions(water_ration="half")
    c.call_rolls()
    sheet = phone(c, "A")
    player(c, "A")("roll_saves", member="A", rolls=[3])
    assert "You have rolled 3." in text(sheet, '[data-key="called"]')
    c.end_day()
    assert "saves against thirst: 3" in text(sheet, '[aria-label="Last night"]')
    assert sheet.html.count("saves against thirst") == 1


def test_anothers_card_wipes_no_result(s, closing, phone):
    s.add_member("A")
    s.add_member("B")
    s = closing(stacked(s, A="9 orbs", B="1 orbs"))
    sheet, deck = phone(s, "A"), closing(aw.DeckDrawer(s))
    deck.do_only("#1", since=s.journal[-1].id)
    s.act("A", "strength", 8, "9 orbs")
    s.act("B", "strength", 8, "1 orbs")
    s.draw()
    assert text(sheet, ".sum") == text(deck, ".sum") == "5 + 9 = 14 Success"


@pytest.mark.parametrize(
    ("endurance", "ration", "said"),
    [
        (1, "none", ["Certain death tonight, unless you get more water."]),
        (1, "half", ["Risk of death tonight: a red or black card kills you."]),
        (3, "none", ["Risk of death tonight: a black card kills you."]),
        (3, "half", []),
    ],
)
def test_death_reads_as_death(s, phone, endurance, ration, said):
    s.add_member("A", current_endurance=endurance, water=5)
    s.set_conditions(water_ration=ration)
    sheet = phone(s, "A")
    assert texts(sheet, '[data-key="death"]') == said
    assert ("a draw for dehydration" in sheet.html) != bool(said)


def test_a_hazard_that_could_kill_says_so(s, phone):
    s.add_member("A", current_endurance=2, water=5)
    s.define("weather", "Grit", effects=[{"effect": "hazard", "difficulty": 8, "endurance": 3}])
    s.set_conditions(weather="Grit")
    assert "if you fail against Grit" in text(phone(s, "A"), '[data-key="death"]')


def test_the_deck_lists_a_crew_once_and_turns_to_whoever_owes_a_check(s, closing):
    s.add_member("A")
    s.add_member("B")
    s.add_member("12 guards")
    deck = closing(aw.DeckDrawer(s))
    assert texts(deck, '[data-field="hero"] option') == ["A", "B", "Guards ×12"]
    s.call_desperation("B")
    assert text(deck, ".waiting .about").startswith("B: desperation")
    assert texts(deck, ".hands button") == ["A"]
    deck.do_choose("Guard 7")
    assert texts(deck, '[data-field="hero"] [selected]') == ["Guards ×12", "Guard 7"]
    assert text(deck, ".then") == "Waiting: B."


def test_a_phone_names_its_group_tells_its_takings_and_is_silent_on_bare_land(c, phone):
    walker(c)
    walker(c, "B")
    c.add_gear("B", "Idol", 1)
    c.sell("B", "Idol", price=200, purse="party")
    assert "for 200 cp" in text(sheet := phone(c, "A"), '[aria-label="Lately"]')
    c.split(["A"], "Scouts")
    assert "Scouts’ water" in texts(sheet, "small") and "to find" not in sheet.html


def test_a_phone_says_why_the_need_is_what_it_is(s, phone):
    s.add_member("A", water=5)
    s.set_conditions(travel="night", weather="Scorching")
    tonight = text(phone(s, "A"), '[aria-label="Tonight"]')
    assert "You drink ¾ gal (×½, night; ×1½, Scorching)." in tonight
