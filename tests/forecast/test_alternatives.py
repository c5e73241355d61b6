"""What a group in trouble is told to do, and that following it gives what was said."""

import re
from dataclasses import replace
from statistics import fmean

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

import athas_widgets as aw
from athas_widgets.widgets import peril
from tests.forecast.parties import MORNINGS, attempt, campaigns, routes
from tests.forecast.test_planner import do
from tests.forecast.test_twins import an_ordinary_day

QUICK = {"runs": 1_000}


def names(c, **plan):
    return [each.name for each in c.alternatives(**QUICK, **plan)]


def walkers(c, **sheet):
    for name in "AB":
        c.add_member(name, **sheet)
    return c


@pytest.mark.slow
@settings(max_examples=30, suppress_health_check=list(HealthCheck))
@given(
    st.sampled_from(["5e", "saga"]).flatmap(lambda r: st.tuples(campaigns(r), routes(r))), MORNINGS
)
def test_following_any_of_them_gives_its_very_odds_and_one_undo_takes_it_back(party, morning):
    c, legs = party
    with c:
        for command, arguments in [("start_route", {"legs": legs}), *morning]:
            attempt(c.run, command, **arguments)
        assume(c.world.present())
        before, found = c.world, c.alternatives(runs=300)
        assert c.world == before and "Carry on" in [each.name for each in found]
        for each in found:
            done = c.follow(each)
            odds = c.forecast(runs=300, **{} if each.odds.miles else {"days": 10})
            assert (odds.members, odds.all_fit) == (each.odds.members, each.odds.all_fit)
            if done:
                c.undo()
            assert c.world == before


@pytest.mark.slow
def test_the_best_comes_true_in_play(c):
    walkers(c, strength=16, water=3, food=12, constitution=18).start_route(legs=[{"miles": 170}])
    best, *_, carry_on = c.alternatives()
    assert carry_on.odds.all_arrive + 0.2 < best.odds.all_arrive < 0.9
    c.follow(best)
    arrived = []
    for seed in range(100):
        world = replace(c.world, chance=replace(c.world.chance, seed=seed))
        while world.main_group.journey and len(world.present()) == 2:
            world = an_ordinary_day(world, c.repo.rules, at_once=False)
        arrived.append(len(world.present()) == 2)
    assert fmean(arrived) == pytest.approx(best.odds.all_arrive, abs=0.15)


def test_a_group_that_lacks_nothing_carries_on(c):
    walkers(c, strength=20, water=8, food=8).start_route(legs=[{"miles": 48}])
    (only,) = c.alternatives()
    assert (only.name, only.days, only.gives_up, c.follow(only)) == ("Carry on", 2, "", [])


@pytest.mark.parametrize("rules", ["5e", "saga"])
def test_half_the_water_is_enough_by_night(rules, closing):
    c = closing(aw.Campaign.create(None, rules, seed=1))
    walkers(c, water=4, **{"food": 8} if rules == "5e" else {})
    c.start_route(legs=[{"miles": 96 if rules == "5e" else 120}])
    best = c.alternatives(**QUICK)[0]
    assert best.name.endswith("by night") and best.odds.all_fit == 1 and not best.abandons


def test_going_round_by_a_well_keeps_the_destination_and_shuns_hidden_ones(s):
    walkers(s, water=2, endurance=2).set_conditions(travel="night")
    for name, x, y, water in (("Home", 0, 0, True), ("Far", 118, 0, True), ("Pool", 59, 9, True)):
        s.add_place(name, x=x - 1000, y=y, water=water, kind="water")
    s.start_route(start="Home", legs=[{"to": "Far", "across": True, "miles": 150}])
    s.end_day()
    best = s.alternatives(**QUICK)[0]
    assert best.name == "Go round by Pool" and not best.abandons
    s.follow(best)
    assert [stage.place.name for stage in s.world.course("#0").legs] == ["Pool", "Far"]
    s.undo()
    s.edit_place("Pool", hidden=True)
    assert not [name for name in names(s) if "Pool" in name]


def test_turning_back_says_what_it_abandons(c):
    walkers(c, water=3, food=6).place_group("Celik")
    c.start_route(legs=[{"miles": 400}])
    c.end_day()
    best = c.alternatives(**QUICK)[0]
    assert (best.name, best.abandons, best.gives_up) == ("Turn back to Celik", True, "the journey")
    c.follow(best)
    c.end_day()
    assert c.whereabouts == "Celik"


def test_heavy_gear_is_left_in_one_pile(c):
    walkers(c, water=3, food=4).set_conditions(travel="night")
    for name in "AB":
        c.add_gear(name, "Idol", 150)
        c.add_gear(name, "Knife", 1)
    c.start_route(legs=[{"miles": 72}])
    best = c.alternatives(**QUICK)[0]
    assert (best.name, best.gives_up) == ("Leave the heaviest gear", "300 lb of gear (Idol)")
    c.follow(best)
    assert [item.name for item in c.party["A"].pack.gear] == ["Knife"]
    assert [store.pack.gear_lb for store in c.world.stores] == [300]


def test_a_wagon_whose_team_is_dead_is_left_and_its_water_taken(c):
    walkers(c, strength=16, food=6).add_vehicle("Wagon")
    c.add_container("Wagon", "canteen", count=12, full=True)
    c.add_gear("Wagon", "Silk", 2000)
    c.ride("A", "Wagon")
    c.start_route(legs=[{"miles": 72}])
    best, *_ = c.alternatives(**QUICK)
    assert (best.name, best.odds.all_fit) == ("Leave Wagon", 1)
    assert best.gives_up == "Wagon"
    c.follow(best)
    assert (c.party["A"].rides, c.world.stores[0].pack.listed()) == (None, ["Silk"])
    with pytest.raises(aw.AthasError, match="no such vehicle or gear"):
        c.travel_light(vehicles=True, pounds=50)


def test_one_who_cannot_walk_is_not_dragged_on(c):
    walkers(c, strength=20, water=8, food=10).set_conditions(hours=14)
    c.edit_member("A", exhaustion=4)
    c.start_route(legs=[{"miles": 40}])
    best = c.alternatives(**QUICK)[0]
    assert re.match("Rest a day|March 8 hours", best.name) and best.odds.all_arrive == 1


def test_an_answer_is_for_the_moment_and_the_group_that_it_was_asked_of(c):
    walkers(c, water=4, food=8).split("B")
    c.start_route(legs=[{"miles": 96}], group="Scouts")
    best = c.alternatives(group="Scouts", **QUICK)[0]
    c.note("A word between.")
    c.follow(best)
    assert [group.conditions.travel for group in c.world.groups] == ["day", "night"]
    with pytest.raises(aw.AthasError, match="Things have changed"):
        c.follow(best)
    with pytest.raises(aw.AthasError, match="Give one of the alternatives"):
        c.follow("March by night")
    with pytest.raises(aw.AthasError, match="Set pace first"):
        c.alternatives(pace="fast")


def test_on_the_road_the_planner_leads_with_what_to_do(c, closing):
    walkers(c, water=6, food=8).start_route(legs=[{"miles": 120}])
    planner = closing(aw.JourneyPlanner(c, plan=QUICK)).wait()
    assert "What should we pack?" in planner.html
    c.end_day()
    do(planner, "plan", food_ration="half")
    assert "What should we do?" in planner.html and "this load" not in planner.html
    before, best = c.world, planner.alternatives[0]
    assert do(planner, "follow", name=best.name).value.members == best.odds.members
    assert c.world.main_group.conditions.food_ration == "half" and "food_ration" not in planner.plan
    do(planner, "undo")
    assert c.world == before and planner.plan["food_ration"] == "half"


def test_camp_warns_of_a_low_chance_only_after_the_click(c, closing, monkeypatch):
    monkeypatch.setattr(peril, "QUIET_SECONDS", 0)
    walkers(c, strength=20, water=8, food=8).start_route(legs=[{"miles": 96}])
    camp = closing(aw.Camp(c))
    camp.perils.job.wait()
    assert "What should we do?" not in camp.html
    with camp.table.lock:
        for name in "AB":
            c.set_supplies(name, water=0)
        assert "What should we do?" not in camp.html
    camp.perils.job.wait()
    assert "Under 5% that all arrive" in camp.html
    table = aw.Table.of(c)
    table.actor = type(table.actor)("player", c.party["A"].id)
    assert "arrive" not in closing(aw.Camp(table)).html
    c.leave_route()
    assert "What should we do?" not in camp.html


def test_a_short_detour_by_night_is_preferred_to_a_long_one(s):
    walkers(s, water=2, endurance=2)
    for name, x, y in (("Home", 0, 0), ("Far", 118, 0), ("Near", 59, 9), ("Wide", 40, 55)):
        s.add_place(name, x=x - 1000, y=y, water=True, kind="water")
    s.start_route(start="Home", legs=[{"to": "Far", "across": True, "miles": 150}])
    best = s.alternatives(**QUICK)[0]
    assert best.name == "Go round by Near, and travel by night" and best.odds.all_arrive == 1


def with_a_cart_of_water(c):
    walkers(c, strength=8, food=8).add_member("Brug", race="half-giant", strength=20, food=40)
    c.add_vehicle("Cart")
    c.add_container("Cart", "barrel", count=2, full=True)
    c.start_route(legs=[{"miles": 72}])
    return c


def test_someone_is_hitched_to_a_cart_whose_beast_is_gone(c):
    best = with_a_cart_of_water(c).alternatives(**QUICK)[0]
    assert (best.name, best.gives_up, best.odds.all_fit) == ("Hitch Brug to Cart", "", 1)
    c.follow(best)
    assert c.party["Brug"].hauls == c.world.stores[0].id


def test_the_banner_and_the_planner_say_that_an_unhitched_carts_water_stays(c, closing):
    banner = closing(aw.Banner(with_a_cart_of_water(c)))
    assert ">0</b> days of" in banner.html and "more would be left behind" in banner.html
    planner = closing(aw.JourneyPlanner(c, plan=QUICK)).wait()
    assert "Hitch Brug to Cart" in planner.html
    assert do(planner, "hitch").value.all_fit == 1 and "left behind" not in banner.html
    do(planner, "undo")
    assert c.party["Brug"].hauls is None


def test_a_players_forgotten_half_ration_is_named_and_ended(c, closing):
    walkers(c, strength=20, water=10, food=10).start_route(legs=[{"miles": 110}])
    c.set_conditions(member="A", water_ration="half", own=True)
    planner = closing(aw.JourneyPlanner(c, plan=QUICK)).wait()
    assert "is on less than the group’s rations" in " ".join(planner.html.split())
    best = c.alternatives(**QUICK)[0]
    assert (best.name, best.odds.all_fit) == ("Put A on the group’s rations", 1)


def test_in_peril_at_a_market_the_planner_also_says_what_else_to_do(c, closing):
    walkers(c, strength=20, food=10).place_group("Tyr")
    c.start_route(legs=[{"to": "Urik", "across": True}])
    planner = closing(aw.JourneyPlanner(c, plan=QUICK)).wait()
    assert "What should we do?" in planner.html and "What should we pack?" in planner.html
    do(planner, "pack")
    assert "What should we do?" not in planner.html and planner.alternatives is None


@pytest.mark.parametrize("rules", ["5e", "saga"])
@pytest.mark.parametrize(("first", "then"), [("day", "night"), ("night", "day")])
def test_a_day_mostly_marched_keeps_its_need_for_water(rules, first, then, closing):
    c = closing(aw.Campaign.create(None, rules, seed=1))
    walkers(c, water=4).start_route(legs=[{"miles": 100}], travel=first)
    unchanged = closing(c.fork())
    unchanged.end_day()
    c.march(hours=7)
    c.set_conditions(travel=then)
    assert f"today’s march was by {first}" in closing(aw.Camp(c)).html
    (_, tonight, *_) = (x for x in c.forecast(runs=10).supplies if x["supply"] == "water")
    c.end_day()
    assert c.water == unchanged.water == tonight["mean"]
    assert c.world.main_group.travel_today == then


def test_camps_warning_goes_at_once_when_the_group_has_new_orders(c, closing, monkeypatch):
    monkeypatch.setattr(peril, "QUIET_SECONDS", 0)
    walkers(c, water=4, food=8).start_route(legs=[{"miles": 150}])
    planner, camp = closing(aw.JourneyPlanner(c, plan=QUICK)).wait(), closing(aw.Camp(c))
    camp.perils.job.wait()
    assert "What should we do?" in camp.html and camp.table.planner is planner
    with camp.table.lock:
        c.set_conditions(travel="night")
        assert "that all arrive" not in camp.html


def test_what_costs_nothing_is_added_to_the_best_though_it_is_no_help_alone(c):
    with_a_cart_of_water(c).start_route(legs=[{"miles": 144}])
    c.set_conditions(member="A", water_ration="half", own=True)
    best = c.alternatives(**QUICK)[0]
    assert best.name == "Hitch Brug to Cart, and put A on the group’s rations"
