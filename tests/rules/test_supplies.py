from fractions import Fraction

import pytest

from tests.parties import fact, kinds, refused, walker


def drunk(outcome):
    return {f.data["name"]: f.data["drunk"] for f in outcome.facts if f.kind == "meal"}


def test_one_empty_skin_and_twenty_full(c):
    walker(c, water=0)
    c.add_container("A", "waterskin")
    c.add_container("A", "waterskin", count=20, full=True)
    assert c.water == 10
    c.end_day()
    assert c.water == 8


def test_water_never_exceeds_container_room(c):
    c.add_member("A")
    c.add_container("A", gallons=4)
    with refused(c, "room for only 4 gal"):
        c.add_supplies("A", water=4.5)
    c.add_supplies("A", water=4)
    with refused(c, "no container"):
        c.edit_item("A", "Skin of 4 gal", gallons=3)


@pytest.mark.parametrize(
    ("gallons", "served"),
    [(3, "1 1 1 0"), (4, "2 1 1 0"), (2.5, "1 1 0 0"), (7, "2 2 2 1"), (8, "2 2 2 2")],
)
def test_short_stock_goes_by_halves_and_people_first(c, gallons, served):
    c.add_member("K", race="kank", water=gallons)
    for name in "ABC":
        c.add_member(name)
    assert drunk(c.end_day()) == dict(zip("ABCK", served.split(), strict=True))


def test_a_portion_that_does_not_fit_is_skipped(c):
    c.add_member("Giant", size="large", water=3)
    c.add_member("A")
    assert drunk(c.end_day()) == {"Giant": "0", "A": "2"}


def test_exact_amounts_come_first_and_never_exceed_the_stock(c):
    c.add_member("A", water=3)
    c.add_member("B")
    with refused(c, "only 3 gal"):
        c.end_day(water={"B": 4})
    assert drunk(c.end_day(water={"B": 2})) == {"A": "1", "B": "2"}


def test_what_drains_first(c):
    c.set_conditions(pace="halted")
    walker(c, water=4)
    walker(c, "Other", water=2, water_need=0)
    c.add_member("K", race="kank", water=2, water_need=0, food_need=0)
    c.leave_pile("A", "Pile", water=2)
    c.add_vehicle("Cart")
    c.add_container("Cart", gallons=2, full=True)
    c.add_source("Spring", water=2)
    emptied = []
    for _ in range(6):
        c.end_day()
        emptied += [h.name for h in c.world.holders if not h.pack.water and h.name not in emptied]
    assert emptied == ["Pile", "Cart", "K", "A", "Other"]


def test_a_private_hoard_serves_only_its_owner(c):
    c.add_member("A")
    c.add_member("Miser", water=5)
    c.mark_supplies("Miser", private=True)
    assert drunk(c.end_day()) == {"A": "0", "Miser": "2"}
    c.balance_loads()
    assert c.party["Miser"].water == 3


def test_a_source_needs_no_container_and_what_is_left_fills_them(c):
    walker(c, water=0)
    c.add_container("A", gallons=12)
    c.add_source("Create Water", daily=True)
    assert c.water == 0
    assert [(c.end_day(), c.water)[1] for _ in range(2)] == [8, 12]
    c.remove_source("create water")
    c.end_day()
    assert (c.water, c.party["A"].exhaustion) == (10, 0)


def test_a_source_for_one_day(c):
    walker(c, water=0, food=0)
    c.add_source("Create Food and Water")
    c.consume("A", water=29)
    c.add_member("B")
    assert drunk(c.end_day()) == {"A": "29", "B": "1"}
    assert (c.food, c.world.sources) == (0, ())


def test_leftover_food_is_packed_as_far_as_nobody_is_encumbered(c):
    c.add_member("A", gear_lb=40)
    c.add_source("Hunt", food=30)
    assert fact(c.end_day(), "source_emptied").data["lost_food"] == "18"
    assert c.food == 10


def test_goodberry_feeds_ten_whatever_their_size(c):
    for n in range(11):
        c.add_member(f"M{n}", size="large")
    c.add_source("Goodberry")
    c.end_day()
    assert [m.days_without_food for m in c.party.values()] == [0] * 10 + [1]


def test_a_well_fills_every_container(c):
    walker(c, water=1)
    c.add_container("A", "barrel")
    c.add_source("Well")
    c.end_day()
    assert c.water == 41


@pytest.mark.parametrize(("how", "room"), [("spilled", 6), ("destroyed", 4), ("stolen", 4)])
def test_water_is_lost_with_its_container(c, how, room):
    c.add_member("A")
    c.add_container("A", "Skin", gallons=2, count=3)
    c.add_supplies("A", water=5)
    c.lose("A", "skin", how=how)
    assert (c.water, c.party["A"].pack.gallons) == (3, room)


def test_a_container_is_handed_over_with_its_water(c):
    c.add_member("A", water=3, coins=10)
    c.add_member("B")
    with refused(c, "room for only 0"):
        c.hand_over("A", "B", water=1)
    c.hand_over("A", "B", item="Canteen", count=2, coins=4)
    assert (c.party["B"].water, c.party["B"].coins, c.party["A"].water) == (2, 4, 1)


def test_the_goods_of_the_dead_pass_to_the_strongest_and_then_a_pile(c):
    c.add_member("Dead", water=20, food=30)
    c.add_member("Weak", strength=5)
    c.add_member("Strong", strength=12)
    c.kill("Dead")
    assert [m.carried_lb for m in c.party.values()] == [0, 50, 120]
    (pile,) = c.world.stores
    assert (pile.pack.water, pile.pack.food, c.water) == (3, 30, 20)
    c.revive("Dead")
    assert (c.party["Dead"].alive, c.party["Dead"].hp) == (True, 1)


def test_a_cache_stays_where_it_is_left_until_picked_up(c):
    walker(c)
    c.leave_pile("A", "Cache", water=6, food=4)
    assert "left_behind" in kinds(c.end_day())
    assert (c.water, c.food) == (12, 24)
    c.pick_up("Cache")
    assert (c.water, c.food, c.world.stores) == (18, 28, ())


def test_groups_have_their_own_stock_conditions_and_miles(c):
    walker(c)
    walker(c, "Scout", water=1)
    walker(c, "Absent", off_screen=True)
    c.split(["Scout"], "Scouts")
    c.set_conditions(group="Scouts", pace="fast")
    assert drunk(c.end_day()) == {"A": "2", "Scout": "1"}
    with refused(c, "not together"):
        c.hand_over("A", "Scout", water=1)
    assert [group.miles for group in c.world.groups] == [24, 30]
    assert c.party["Absent"].water == 20
    c.rejoin("Scouts")
    assert drunk(c.end_day()) == {"A": "2", "Scout": "2"}


def test_passing_days_stops_when_someone_worsens_and_is_one_undo(c):
    walker(c, water=6)
    passed = c.pass_days(10)
    assert "Stopped early: A reached exhaustion 1" in repr(passed)
    assert c.day == 5
    c.undo()
    assert (c.day, c.water) == (1, 6)


def test_a_week_in_town(c):
    walker(c, water=4, food=3, exhaustion=4, hp=1)
    c.set_conditions(rations="half", shelter="none")
    c.set_supplies("A", water=0)
    c.pass_days(7, town=True)
    a = c.party["A"]
    assert (c.day, c.miles, a.exhaustion, a.hp, a.water, a.food) == (8, 0, 0, 8, 4, 3)
    assert c.world.groups[0].conditions.shelter == "none"


def test_the_gms_own_gear_is_remembered(c):
    c.add_member("A")
    c.add_member("B")
    with refused(c, "not on the list"):
        c.add_gear("A", "Gythka")
    c.add_gear("A", "Gythka", 8)
    c.add_gear("B", "gythka", count=2)
    assert c.party["B"].gear_lb == 16


def test_a_cache_that_is_left_behind_cannot_be_reached(c):
    walker(c)
    c.leave_pile("A", "Cache", water=4)
    c.end_day()
    with refused(c, "not with the party"):
        c.leave_pile("Cache", everything=True)


def test_nothing_stays_on_the_dead(c):
    walker(c)
    walker(c, "Away", off_screen=True)
    c.kill("Away")
    assert c.water == 40
    with refused(c, "Away is dead"):
        c.add_container("Away", "barrel", full=True)


def test_a_group_with_nobody_alive_is_out_of_reach(c):
    walker(c)
    walker(c, "Scout", water=2)
    c.split("Scout")
    c.kill("A")
    c.add_source("Create Water")
    c.end_day()
    assert (c.water, c.miles, c.party["Scout"].group) == (2, 24, "Scouts")
    c.add_vehicle("Cart")
    with refused(c, "needs a member"):
        c.split("Cart", "Carts")


def test_passing_days_names_an_arrival_and_a_standstill_beside_any_harm(c):
    walker(c, water=2)
    c.start_route("Near", legs=[{"miles": 30}])
    assert "Party arrived, A reached exhaustion 1" in repr(c.pass_days(9))
    c.undo()
    c.edit_member("A", exhaustion=3)
    c.leave_route()
    c.set_supplies("A", water=0)
    c.set_conditions(long_rest=False)
    assert "Party can go no farther" in repr(c.pass_days(9))


def test_portions_finer_than_the_stock_are_served_exactly(c):
    walker(c, water=1)
    walker(c, "B", water=1)
    c.end_day(water={"A": "1/3", "B": "8/7"})
    assert (c.party["A"].water, c.party["B"].water) == (Fraction(11, 21), 0)
