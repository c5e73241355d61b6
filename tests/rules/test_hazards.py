"""Hazards, roll tables, and SAGA's search for water."""

from fractions import Fraction

import pytest

import athas_widgets as aw
from athas_widgets.engine.actors import Actor, facts_for
from tests.parties import kinds, refused, stacked, walker


@pytest.fixture
def three(c):
    for name in "ABC":
        walker(c, name, max_hp=30, water=3, food=5)
    return c


def hit_points(c):
    return [member.hp for member in c.party.values()]


def test_real_dice_and_damage_rolled_once_for_all(three):
    rolls = {"A": [13], "B": [12], "C": [1]}
    outcome = three.hazard("Rockfall", dc=13, damage="2d6", half=True, rolls=rolls)
    (rolled,) = (fact for fact in outcome.facts if fact.kind == "damage_rolled")
    damage = sum(roll.face for roll in rolled.rolls)
    assert hit_points(three) == [30 - damage // 2, 30 - damage, 30 - damage]


def test_the_gm_says_who_failed(three):
    outcome = three.hazard("Rockfall", dc=13, damage=9, exhaustion=1, failed=["B"])
    assert not any(fact.rolls for fact in outcome.facts)
    assert hit_points(three) == [30, 21, 30] and three.party["B"].exhaustion == 1


def test_with_no_dc_it_is_damage_to_several(three):
    three.hazard(members=["A", "C"], damage=40)
    assert hit_points(three) == [0, 30, 0] and three.party["A"].alive


def test_it_meets_one_group(three):
    three.split(["C"])
    three.hazard(damage=1)
    three.hazard(damage=2, group="Scouts")
    assert hit_points(three) == [29, 29, 28]


def test_a_share_is_lost_from_each_pack_and_the_books_balance(three):
    outcome = three.hazard("Thieves", water="25%", food=0.5, members="A")
    assert (three.party["A"].water, three.party["A"].food) == (Fraction(23, 10), 3)
    assert sum(fact.water for fact in outcome.facts) == three.water - 9


def test_the_sixth_level_kills(three):
    three.hazard("Silt", exhaustion=6, members="A")
    assert three.party["A"].cause_of_death == "silt" and three.water == 9


def test_one_from_the_almanac_with_a_figure_changed(three):
    three.hazard("sinking sand", dc=30, rolls={"A": [19]}, members="A")
    assert three.party["A"].exhaustion == 1
    three.end_day()
    three.end_day(water_ration="none")
    assert three.miles == 12 + 24


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"dc": 13}, "say what failure costs"),
        ({"damage": "2d7"}, "must be like 7, 2d6"),
        ({"water": 2}, "must be from 0 to 1"),
        ({"dc": 5, "damage": 1, "rolls": {"A": [21]}}, "A d20 cannot show 21"),
        ({"damage": 1, "failed": ["Z"]}, "no member named"),
    ],
)
def test_a_bad_hazard_changes_nothing(three, arguments, cause):
    with refused(three, cause):
        three.hazard("Rockfall", **arguments)


def test_amending_a_hazard_keeps_its_dice(three):
    first = three.hazard("Rockfall", dc=30, damage="3d6")
    before = hit_points(three)
    three.amend(first, members=["A", "B"])
    assert hit_points(three) == [*before[:2], 30]


def test_a_table_of_encounters(three):
    effects = [{"effect": "hazard", "damage": 2}, {"effect": "miles", "times": 0}]
    three.define("table", "Met", die=6, rows=[{"roll": "1-2", "text": "Gith", "effects": effects}])
    assert str(three.roll_table("met", roll=3)) == "Met: nothing"
    met = three.roll_table("met", roll=2)
    assert "Gith" not in str([fact.data for fact in facts_for(met.facts, Actor("screen"))])
    three.end_day()
    assert (hit_points(three), three.miles) == ([28] * 3, 0)
    with refused(three, "needs a kind of weather in every row"):
        three.set_conditions(weather_table="Met")


def test_saga_calls_an_action_for_each(s, closing):
    s.add_member("A", water=4, agility=5)
    s.add_member("B", water=4, agility=5)
    s = closing(stacked(s, A="9 of swords", B="1 of swords, 7 of moons"))
    s.hazard("Slide", ability="agility", difficulty="challenging", endurance=2, damage=6, water=1)
    assert [action.purpose for action in s.world.actions] == ["hazard"] * 2
    s.play("A", "9 of swords")
    s.play("B", "1 of swords")
    found = [(hero.current_endurance, hero.wounds, hero.water) for hero in s.party.values()]
    assert found == [(5, 0, 4), (3, 1, 0)]


def test_saga_with_no_cards_played(s):
    s.add_member("A")
    s.add_member("B", wounds=4)
    s.hazard("Heat", difficulty=8, endurance=1, failed=["A"])
    assert [hero.current_endurance for hero in s.party.values()] == [4, 5]
    assert "failed_unconscious" in kinds(s.hazard("Heat", difficulty=8, endurance=5))
    assert s.party["B"].cause_of_death == "heat"
    s.play_all()
    assert not s.world.actions


def test_a_search_adds_what_it_finds_in_the_same_step(s, closing):
    s.add_member("A", perception=5)
    s.add_container("A", "jug")
    s = closing(stacked(s, A="7 of swords"))
    with refused(s, "no water to find"):
        s.search("A")
    s.set_conditions(ground="scrub plains")
    s.set_house_rules(search_gallons={"limited": 3})
    assert "2 gal has no container" in str(s.search("A", "7 of swords")) and s.water == 1
    with refused(s, "already looked"):
        s.search_all()
    s.end_day()
    assert (s.water, s.party["A"].current_endurance) == (1, 5)
    assert "acted" in kinds(s.pass_days(1))


def test_other_damage_for_a_listed_hazard_is_still_halved_by_a_save(c):
    walker(c, max_hp=30)
    c.hazard("Rock slide", damage=8, rolls={"A": [20]})
    assert c.party["A"].hp == 26


def test_a_hazard_slows_every_group_that_meets_it(c):
    walker(c)
    walker(c, "B")
    c.split(["B"])
    c.hazard("Sinking sand", members=["A", "B"], failed=[])
    c.end_day()
    assert [group.miles for group in c.world.groups] == [12, 12]


def test_no_real_die_or_tick_is_dropped_unsaid(c):
    walker(c)
    walker(c, "B")
    assert "spare_dice" in kinds(c.hazard(dc=10, damage=1, members=["A"], rolls={"B": [1]}))
    with refused(c, "both a die and"):
        c.hazard(dc=10, damage=3, failed=["A"], rolls={"A": [19]})


def test_players_do_not_hear_the_name_of_a_table(c):
    walker(c)
    effects = [{"effect": "hazard", "dc": 9, "damage": 1}, {"effect": "miles", "times": 0.5}]
    c.define("table", "Templar ambushes", die=2, rows=[{"roll": "1-2", "effects": effects}])
    facts = (*c.roll_table("Templar ambushes").facts, *c.end_day().facts)
    assert "Templar" not in repr(facts_for(facts, Actor("screen")))


def test_a_hazard_of_ones_own_does_not_borrow_from_a_listed_name(c, closing):
    walker(c)
    form = {"name": "sinking sand", "damage": "5", "members": ["A"]}
    with refused(c, "is in the list"):
        closing(aw.Camp(c)).answer({"kind": "do", "name": "hazard", "id": "1", "args": form})
