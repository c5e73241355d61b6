"""What each feature of the 5e almanac does."""

from fractions import Fraction

import pytest

from tests.parties import days, fact, kinds, refused, walker


def test_a_ranger_on_favoured_ground(c):
    walker(c, "Rikard", wisdom=14)
    c.add_feature("Rikard", "natural explorer")
    c.set_conditions(ground="sandy wastes", guide="Rikard")
    found = c.forage("Rikard", "food", rolls=[20, 3])
    assert "Finds 10 lb (3 + 2; ×2, Natural Explorer)" in str(found)
    assert "way_check" not in kinds(c.end_day()) and c.miles == 24
    c.set_conditions(ground="forest")
    assert fact(c.forage("Rikard", "food", rolls=[20, 3]), "foraged").data["found"] == "5"
    assert "way_check" in kinds(c.end_day(way_rolls={"Rikard": [20]})) and c.miles == 36


@pytest.mark.parametrize(
    "loss",
    [
        lambda c: c.kill("Sela"),
        lambda c: c.edit_member("Sela", off_screen=True),
        lambda c: c.split(["Sela"]),
        lambda c: c.remove_feature("Sela", "Goodberry"),
        lambda c: c.remove_member("Sela"),
    ],
    ids=["dead", "off-screen", "in another group", "taken off", "removed"],
)
def test_a_spell_ends_with_its_caster(c, loss):
    walker(c)
    c.add_member("Sela", features="Goodberry")
    c.end_day(water={"Sela": 2})
    assert c.party["A"].food == 30
    loss(c)
    c.end_day()
    assert c.party["A"].food < 30


def test_casts_add_up_and_other_effects_count_once(c):
    c.define("feature", "Swift", effects=[{"effect": "more miles", "amount": 4}])
    walker(c, water=0, features=["Create Water ×2", "Swift"])
    walker(c, "B", water=0, features=["Create Water", "Swift"])
    c.add_container("A", "barrel")
    c.end_day()
    assert (c.water, c.miles) == (26, 28)
    assert c.party["A"].features == ("Create Water ×2", "Swift")
    with refused(c, "Swift counts only once"):
        c.add_feature("A", "Swift", casts=2)


def test_a_wanderer_provides_for_six_people_where_the_land_has_any(c):
    c.add_member("Dust", race="kank", food=40)
    for name in "ABCDEFG":
        walker(c, name)
    c.add_feature("G", "Wanderer")

    def used(**conditions):
        water, food = c.water, c.food
        c.end_day(**conditions)
        return water - c.water, food - c.food

    assert used() == (16, 18)
    assert used(forage_food="very little") == (16, 6)
    assert used(forage_water="limited") == (4, 6)
    assert used(weather="sandstorm") == used(pace="fast") == (16, 18)


def test_a_hut_holds_ten_people_before_any_beast(c):
    c.add_member("Dust", race="kank", hp=1)
    for n in range(11):
        walker(c, f"P{n}", hp=1)
    c.add_feature("P10", "Tiny Hut")
    c.end_day(shelter="none")
    assert [member.hp for member in c.party.values()] == [1, *[8] * 10, 1]


def test_a_hut_is_for_medium_and_smaller_creatures(c):
    for size in ("huge", "large", "medium", "small"):
        walker(c, size, size=size, hp=1, water=0, food=0)
    c.add_source("Inn")
    c.add_feature("large", "Tiny Hut")
    c.end_day(shelter="none", pace="halted")
    assert [member.hp for member in c.party.values()] == [1, 1, 8, 8]


def test_the_small_take_the_hut_and_leave_a_shelter_of_your_own_to_the_large(c):
    c.define("feature", "Yurt", effects=[{"effect": "shelter", "of": "permanent", "count": 1}])
    walker(c, "Sela", hp=1, features=["Yurt", "Tiny Hut"])
    for name in ("Grak", "Hurg"):
        walker(c, name, size="huge", hp=1)
    c.add_source("Inn")
    c.end_day(shelter="none", pace="halted")
    assert [member.hp for member in c.party.values()] == [8, 8, 1]


def test_a_lesser_shelter_is_for_those_whom_the_hut_does_not_admit(c):
    c.define("feature", "Awning", effects=[{"effect": "shelter", "of": "temporary", "count": 1}])
    walker(c, "Sela", features=["Awning", "Tiny Hut"])
    walker(c, "Grak", size="large")
    c.set_conditions(shelter="none")
    assert [c.world.conditions(m).shelter for m in c.world.members] == ["permanent", "temporary"]


def test_a_decanter_and_a_stone(c):
    walker(c, water=0, food=0, features="Ioun Stone of Sustenance")
    assert days(c, 9) == [0] * 9
    walker(c, "B", water=0, features="Decanter of Endless Water")
    c.add_container("B", "jug", count=3)
    assert days(c, 2, name="B") == [0, 0] and c.water == 3


def test_tireless_sheds_a_level_but_does_not_cure_thirst(c):
    walker(c, exhaustion=5, features="Tireless")
    assert "Tireless" in str(c.short_rest({"A": 0})) and c.party["A"].exhaustion == 4
    assert days(c, 1) == [2]
    assert days(c, 1, long_rest=False) == [1]
    assert days(c, 3, water_ration="none") == [3, 5, "dead"]


def test_durable(c):
    walker(c, constitution=16, hit_dice="2d8", max_hp=30, hp=1, features="Durable")
    rest = c.short_rest({"A": 2}, rolls={"A": [1, 8]})
    assert c.party["A"].hp == 1 + 6 + 11 and "at least 6 each, Durable" in str(rest)


def test_elves_run_only_when_all_on_foot_can(c):
    walker(c, race="elf", constitution=14)
    walker(c, "B", race="elf", constitution=11)
    assert "(+11, Elf run)" in str(c.end_day()) and c.miles == 35
    walker(c, "C", race="mul")
    march = c.end_day(hours=9, march_rolls={"A": [1, 20], "B": [1, 20], "C": [1, 20]})
    assert c.miles == 35 + 27 and not any(member.exhaustion for member in c.party.values())
    assert "with advantage (Mul’s endurance)" in str(march)
    c.end_day(pace="halted")
    assert c.miles == 62


def test_a_race_brings_features_only_to_a_new_member_who_is_given_none(c):
    c.add_member("A", race="elf", features=[])
    c.add_member("B")
    c.edit_member("B", race="mul")
    c.add_member("C", race="mul")
    assert [m.features for m in c.party.values()] == [(), (), ("Mul’s endurance",)]
    c.remove_feature("C", "mul's endurance")
    with refused(c, "Did you mean Goodberry"):
        c.add_feature("C", "Good berry")


def test_a_feature_of_the_gms_own_follows_the_almanac(c):
    c.define("feature", "Porter", effects=[{"effect": "capacity", "times": 1.5}])
    c.add_member("A", features="Porter")
    assert c.party["A"].capacity == 150
    c.define("feature", "porter", effects=[{"effect": "need", "of": "water", "times": "1/4"}])
    c.add_source("Well")
    assert c.party["A"].capacity == 100
    assert fact(c.end_day(), "meal").data["water_need"] == str(Fraction(1, 2))
    with refused(c, "A has Porter. Take it off"):
        c.forget("feature", "Porter")
