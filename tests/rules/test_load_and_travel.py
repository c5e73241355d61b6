from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import athas_widgets as aw
from athas_widgets.rules.dnd5e.balance import strain
from athas_widgets.rules.goods import Lot
from tests.parties import days, kinds, refused, walker

NO_NEEDS = {"water_need": 0, "food_need": 0}


@pytest.mark.parametrize(
    ("pounds", "speed"), [(50, 30), (51, 20), (100, 20), (101, 10), (200, 10), (201, 0)]
)
def test_speed_under_load(c, pounds, speed):
    c.add_member("A", gear_lb=pounds)
    assert c.party["A"].speed == speed


def test_common_weights(c):
    c.add_member("A", water=1, food=2, coins=50)
    c.add_container("A", "jug")
    c.add_gear("A", "rope, HEMPEN (50 ft)")
    assert c.party["A"].carried_lb == 10 + 2 + 1 + 4 + 10


@pytest.mark.parametrize(
    ("size", "build", "capacity"),
    [
        ("tiny", False, 100),
        ("small", False, 200),
        ("small", True, 200),
        ("medium", True, 400),
        ("large", False, 400),
        ("huge", False, 800),
        ("gargantuan", True, 3200),
    ],
)
def test_capacity_by_size(c, size, build, capacity):
    c.add_member("A", size=size, strength=20, powerful_build=build, gear_lb=capacity / 2)
    assert (c.party["A"].capacity, c.party["A"].push_drag_lift) == (capacity, capacity * 2)
    assert c.party["A"].burden == "unencumbered"
    c.add_supplies("A", coins=1)
    assert c.party["A"].burden == "encumbered"


@pytest.mark.parametrize(
    ("sheet", "today", "speed", "miles"),
    [
        ({"gear_lb": 60, "exhaustion": 2}, {}, 10, 8),
        ({"speed": 40, "gear_lb": 60}, {}, 30, 24),
        ({"speed": 25}, {}, 25, 24),
        ({"speed": 25, "exhaustion": 2}, {}, 12, 11.52),
        ({"exhaustion": 5}, {}, 0, 0),
        ({}, {"pace": "slow"}, 30, 18),
        ({}, {"pace": "fast", "terrain": "difficult"}, 30, 15),
        ({}, {"hours": 4}, 30, 12),
    ],
)
def test_miles(c, sheet, today, speed, miles):
    c.add_member("A", **sheet, **NO_NEEDS)
    assert c.party["A"].speed == speed
    c.end_day(**today)
    assert float(c.miles) == miles


def test_miles_are_as_of_the_morning(c):
    c.add_member("A", gear_lb=50, **NO_NEEDS)
    c.forage("A", "food", "abundant", rolls=[20, 4])
    assert c.party["A"].speed == 20
    c.end_day()
    c.end_day()
    assert c.miles == 24 + 16


def test_a_forced_march_is_a_save_an_hour(c):
    walker(c)
    assert days(c, 1, hours=11, long_rest=False, march_rolls={"A": [11, 11, 12]}) == [2]
    assert c.miles == 33


def test_a_forced_march_counts_as_already_exhausted(c):
    walker(c, water=0)
    assert days(c, 1, hours=9, march_rolls={"A": [1]}) == [3]


def test_a_forced_march_can_kill(c):
    walker(c, exhaustion=4)
    assert days(c, 1, hours=12, march_rolls={"A": [1] * 4}) == ["dead"]


@pytest.mark.parametrize(("pounds", "speed"), [(100, 30), (101, 5), (200, 5), (201, 0)])
def test_dragging(c, pounds, speed):
    c.add_member("A", food=pounds)
    c.leave_pile("A", "Carcass", food=pounds)
    c.drag("A", "Carcass")
    assert c.party["A"].speed == speed


def test_a_team_pulls_five_times_its_capacity_vehicle_included(c):
    c.add_member("A", **NO_NEEDS)
    c.add_vehicle("Wagon")
    c.hitch("A", "Wagon")
    c.add_supplies("Wagon", food=100)
    assert c.party["A"].speed == 30
    c.add_supplies("Wagon", food=1)
    assert c.party["A"].speed == 0
    c.add_member("B", **NO_NEEDS)
    c.hitch("B", "Wagon")
    c.end_day()
    assert (c.miles, c.food) == (24, 101)


def test_riders_weigh_on_their_mount_and_do_not_set_the_pace(c):
    c.add_member("A", exhaustion=4, gear_lb=10, body_lb=150, **NO_NEEDS)
    c.add_member("B", **NO_NEEDS)
    c.add_member("K", race="kank", **NO_NEEDS)
    c.ride("A", "K")
    assert c.party["K"].carried_lb == 160
    with refused(c, "riders cannot be ridden"):
        c.ride("B", "A")
    with refused(c, "riders cannot be ridden"):
        c.ride("K", "B")
    marched = c.end_day(hours=9)
    assert c.miles == 27
    assert [f.data["name"] for f in marched.facts if f.kind == "forced_march"] == ["B", "K"]
    assert "dismounted" in kinds(c.kill("K"))
    assert c.party["A"].rides is None


def test_a_wagon_with_passengers_and_no_team_stays_put(c):
    c.add_member("A", **NO_NEEDS)
    c.add_member("B", **NO_NEEDS)
    c.add_vehicle("Cart")
    c.ride("A", "Cart")
    c.end_day()
    assert c.miles == 0


def test_balancing_frees_the_slowest(c):
    c.add_member("Weak", strength=8, water=8, food=10, gear_lb=20)
    c.add_member("Strong", strength=20)
    c.add_container("Strong", gallons=10)
    c.balance_loads()
    assert [m.speed for m in c.party.values()] == [30, 30]
    assert (c.water, c.food, c.party["Weak"].gear_lb) == (8, 10, 20)


CARRIER = st.tuples(
    st.integers(4, 18), st.integers(0, 60), st.integers(0, 6), st.sampled_from([25, 30, 40])
)


@given(st.lists(CARRIER, min_size=2, max_size=3))
def test_no_split_of_whole_gallons_is_faster_than_balancing(carriers):
    with aw.Campaign.create(None) as c:
        for n, (strength, gear, water, speed) in enumerate(carriers):
            c.add_member(f"M{n}", strength=strength, gear_lb=gear, water=water, speed=speed)
            c.add_container(f"M{n}", gallons=3)
        before = c.world
        c.balance_loads()
        assert c.water == before.stock("water")
        assert strain(c.world, "#0") <= strain(before, "#0")
        for split in product(*(range(int(m.pack.gallons) + 1) for m in before.members)):
            if sum(split) == c.water:
                pairs = zip(before.members, split, strict=True)
                other = before.repacked(
                    {m.id: m.pack.with_lots([Lot("water", n)]) for m, n in pairs}
                )
                assert strain(c.world, "#0")[0] <= strain(other, "#0")[0]


def test_only_what_changes_the_pace_makes_the_party_set_out_afresh(c):
    c.add_member("A", gear_lb=49, **NO_NEEDS)
    c.forage("A", "food", "abundant", rolls=[20, 4])
    c.edit_member("A", name="Zed", coins=1)
    c.end_day()
    assert c.miles == 24
    c.forage("Zed", "food", "abundant", rolls=[1])
    c.damage("Zed", 8)
    assert "held back by Zed" in repr(c.end_day())
    assert c.miles == 24
