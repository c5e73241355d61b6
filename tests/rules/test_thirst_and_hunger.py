from fractions import Fraction as F

import icepool
import pytest

from athas_widgets.rules.dnd5e.day import preview
from athas_widgets.rules.dnd5e.orders import Orders
from tests.parties import days, fact, kinds, refused, walker


def test_no_water_kills_on_day_4(c):
    walker(c, water=0)
    assert days(c, 4) == [1, 3, 5, "dead"]
    assert c.party["A"].cause_of_death == "thirst"


def test_no_food_kills_on_day_9(c):
    walker(c, food=0)
    assert days(c, 9) == [0, 0, 0, 1, 2, 3, 4, 5, "dead"]
    assert c.party["A"].cause_of_death == "starvation"


def test_half_water_with_every_save_failed(c):
    walker(c)
    assert days(c, 5, water={"A": 1}, rolls={"A": [1, 1]}) == [1, 2, 3, 4, "dead"]


def test_a_save_succeeds_on_meeting_the_dc(c):
    walker(c, con_save=2)
    assert days(c, 1, water={"A": 1}, rolls={"A": [13]}) == [0]
    assert days(c, 1, water={"A": 1.99}, rolls={"A": [12]}) == [1]


def test_a_natural_20_or_1_is_nothing_special(c):
    walker(c, con_save=-6)
    walker(c, "B", con_save=14)
    c.end_day(water_ration="half", rolls={"A": [20], "B": [1]})
    assert (c.party["A"].exhaustion, c.party["B"].exhaustion) == (1, 0)


def test_half_food_holds_at_exhaustion_1(c):
    walker(c, water=40)
    assert days(c, 7, food_ration="half") == [0, 0, 0, 0, 0, 0, 1]
    assert c.party["A"].days_without_food == 3.5
    assert days(c, 5) == [1] * 5


def test_five_days_unfed_then_full_meals(c):
    walker(c)
    days(c, 4, food={"A": 0})
    seen = []
    for food in (0, 2, 2, 2):
        c.end_day(food={"A": food})
        seen.append(
            (c.party["A"].days_without_food, c.party["A"].exhaustion, c.party["A"].starving)
        )
    assert seen == [(5, 2, True), (3, 1, True), (1, 1, True), (0, 0, False)]


def test_a_full_meal_takes_off_two_days_before_starving(c):
    walker(c)
    days(c, 3, food={"A": 0})
    assert days(c, 1, "days_without_food") == [1]


def test_already_exhausted_is_judged_before_the_night(c):
    walker(c, water=0, food=0, days_without_food=3)
    assert days(c, 1) == [2]


def test_the_limit_is_at_least_one_day(c):
    walker(c, food=0, constitution=3)
    assert days(c, 2) == [0, 1]


@pytest.mark.parametrize(
    ("orders", "after"),
    [({"food": {"A": 1}}, 1), ({"food": {"A": 0}}, 2), ({"long_rest": False}, 2)],
)
def test_a_rest_needs_half_food_and_half_water(c, orders, after):
    walker(c, exhaustion=2)
    assert days(c, 1, **orders) == [after]


def test_what_was_drunk_at_noon_counts_once(c):
    walker(c)
    c.consume("A", water=1)
    assert "thirst_save" not in kinds(c.end_day())
    assert c.water == 18


def test_exact_amounts_add_to_what_was_drunk(c):
    walker(c)
    c.consume("A", water=1)
    assert "thirst_save" not in kinds(c.end_day(water={"A": 1}))
    assert (c.water, c.party["A"].drunk) == (18, 0)


def test_needs_by_size(c):
    for size in ("tiny", "small", "medium", "large"):
        c.add_member(size, size=size, water=20, food=20)
    c.end_day()
    assert (80 - c.food, 80 - c.water) == (7.25, 12.5)


@pytest.mark.parametrize(
    ("sheet", "hot", "gallons"),
    [
        ({}, False, 1),
        ({"size": "huge"}, False, 16),
        ({"size": "gargantuan"}, True, 128),
        ({"water_need": 3}, True, 6),
        ({"water_need": 3, "ignores_heat": True}, True, 3),
        ({"race": "Thri-Kreen"}, True, F(1, 7)),
        ({"race": "half-giant"}, True, 8),
        ({"race": "kank"}, True, 2),
        ({"race": "inix"}, True, 8),
        ({"race": "mekillot"}, True, 16),
    ],
)
def test_a_days_water(c, sheet, hot, gallons):
    c.add_member("A", water=200, **sheet)
    c.end_day(hot=hot)
    assert 200 - c.water == gallons


def test_sevenths_never_drift(c):
    c.add_member("A", race="thri-kreen", water=1, food=14)
    assert days(c, 7) == [0] * 7
    assert c.water == 0


def test_one_ration_is_half_for_a_large_member(c):
    walker(c, size="large")
    assert days(c, 1, "days_without_food", food={"A": 2}) == [0.5]


@pytest.mark.parametrize(
    ("sheet", "orders", "dice"),
    [
        ({"exhaustion": 2}, {}, 1),
        ({"exhaustion": 3}, {}, 2),
        ({"exhaustion": 3}, {"advantage": ["A"]}, 1),
        # 101 lb before drinking, and 89 after.
        ({"gear_lb": 79}, {}, 2),
        ({"gear_lb": 78}, {}, 1),
    ],
)
def test_disadvantage_on_the_save(c, sheet, orders, dice):
    c.add_member("A", water=2, food=2, **sheet)
    assert len(fact(c.end_day(water={"A": 1}, **orders), "thirst_save").rolls) == dice


def test_advantage_and_a_bonus_for_the_occasion(c):
    walker(c)
    c.end_day(water={"A": 1}, rolls={"A": [2, 12]}, advantage=["A"], bonus={"A": 3})
    assert c.party["A"].exhaustion == 0


def test_starving_holds_a_level_against_the_gm_too(c):
    walker(c, days_without_food=5, starving=True)
    with refused(c, "starving"):
        c.edit_member("A", exhaustion=0)
    c.edit_member("A", days_without_food=0, exhaustion=0)
    assert not c.party["A"].starving


@pytest.mark.parametrize(("bonus", "alive"), [(0, 0.2158), (2, 0.4314)])
def test_ten_days_of_half_water(c, bonus, alive):
    """The preview's own chances, chained by icepool."""
    walker(c, con_save=bonus)
    c.set_conditions(water_ration="half")

    def night(level):
        if level == 6:
            return 6
        c.edit_member("A", exhaustion=level)
        (outlook,) = preview(c.world, Orders()).outlooks["#0"]
        return icepool.Die({after: int(p * 400) for after, p in outlook.chances.items()})

    assert float(icepool.Die([0]).map(night, repeat=10).probability("<", 6)) == pytest.approx(
        alive, abs=5e-5
    )


def test_the_preview_of_a_forced_march_agrees_with_icepool(c):
    walker(c, exhaustion=2, con_save=1)
    c.set_conditions(hours=10, long_rest=False)
    (outlook,) = preview(c.world, Orders()).outlooks["#0"]

    def hour(level, dc):
        roll = icepool.d20.lowest(2) if level >= 3 else icepool.d20
        return level + (roll + 1 < dc)

    exact = icepool.Die([2]).map(lambda level: hour(level, 11)).map(lambda level: hour(level, 12))
    assert outlook.chances == {level: exact.probability(level) for level in exact}


@pytest.mark.parametrize(
    ("level", "days", "cause"), [(3, 3, "thirst"), (4, 4, "thirst"), (4, 7, "starvation")]
)
def test_one_who_dies_thirsty_dies_of_thirst_unless_hunger_gave_most(c, level, days, cause):
    c.add_member("A", exhaustion=level, days_without_food=days)
    c.end_day()
    assert c.party["A"].cause_of_death == cause
