"""Saves that are rolled, and sources that are cast, ahead of End day."""

import pytest

from tests.parties import fact, kinds, refused, walker


@pytest.fixture
def thirsty(c):
    walker(c, max_hp=20)
    walker(c, "B")
    c.set_conditions(water_ration="half")
    return c


def test_end_day_uses_a_players_die_and_waits_for_nobody(thirsty):
    thirsty.call_rolls()
    thirsty.roll_saves("A", rolls=[3])
    with refused(thirsty, "already"):
        thirsty.roll_saves("A", rolls=[20])
    saves = [f for f in thirsty.end_day().facts if f.kind == "thirst_save"]
    assert [(f.data["name"], f.rolls[0].typed) for f in saves] == [("A", True), ("B", False)]
    assert (saves[0].rolls[0].face, thirsty.world.rolls_called) == (3, False)
    thirsty.roll_saves("A")


def test_the_gms_die_comes_before_the_players(thirsty):
    thirsty.roll_saves("A", rolls=[3])
    assert fact(thirsty.end_day(rolls={"A": [19]}), "thirst_save").rolls[0].face == 19


def test_the_dice_go_to_the_march_then_hazards_then_thirst(thirsty):
    thirsty.define("weather", "Grit", effects=[{"effect": "hazard", "dc": 5, "exhaustion": 1}])
    thirsty.set_conditions(hours=9, weather="Grit")
    with refused(thirsty, "Type 3 d20s"):
        thirsty.roll_saves("A", rolls=[20])
    thirsty.roll_saves("A", rolls=[18, 19, 20])
    night = thirsty.end_day()
    made = [
        fact(night, kind).rolls[0].face for kind in ("forced_march", "hazard_save", "thirst_save")
    ]
    assert made == [18, 19, 20]


def test_a_die_that_is_no_longer_needed_becomes_no_hit_die(thirsty):
    thirsty.damage("A", 9)
    thirsty.roll_saves("A", rolls=[20])
    night = thirsty.end_day(water_ration="full", hit_dice={"A": 1})
    assert "thirst_save" not in kinds(night)
    assert not fact(night, "hit_dice").rolls[0].typed
    with refused(thirsty, "no save to make"):
        thirsty.roll_saves("A")


def test_a_cast_can_be_drunk_now_and_is_not_given_twice(c):
    walker(c, water=0, features=["Create Water ×2"])
    c.add_container("A", "barrel")
    before = c.forecast(days=3, runs=1).supplies
    c.cast("A", "Create Water")
    assert c.forecast(days=3, runs=1).supplies == before
    c.consume("A", water=2, own=True)
    c.cast("A", "create water")
    with refused(c, "no cast"):
        c.cast("A", "Create Water")
    c.end_day()
    assert c.water == 18
    c.end_day()
    assert c.water == 36
