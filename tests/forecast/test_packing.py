"""Packing advice, checked by packing it and forecasting afresh."""

import os

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

import athas_widgets as aw
from athas_widgets.engine import limits
from athas_widgets.forecast.advice import Wish
from athas_widgets.forecast.journeys import read_trip
from athas_widgets.forecast.packing import advice_by_stages
from tests.forecast.parties import campaigns, routes

pytestmark = pytest.mark.slow

WILDS = {"miles": 131, "abundance": "limited"}


@pytest.fixture
def walkers(c):
    for number in range(3):
        c.add_member(f"W{number}", strength=10 + 2 * number, gear_lb=20, survival=number)
    return c


def chance_with(c, water, food, **plan):
    """Shared out evenly, with canteens to spare: the forecast balances it."""
    for name in c.party:
        c.add_container(name, name="Canteen", count=water + 1)
    c.provision(water={"W0": water}, food={"W0": food})
    chance = c.forecast(**plan, runs=3_000, seed=5).all_arrive
    for _ in range(len(c.party) + 1):
        c.undo()
    return chance


def test_the_load_reaches_the_target_and_lighter_ones_do_not(walkers):
    advice = walkers.packing_advice(0.9, aim="alive", **WILDS)
    assert advice.reaches
    for food in range(0, advice.pounds - 10, 6)[:6]:
        lighter = (advice.pounds - 10 - food) // 10
        assert chance_with(walkers, lighter, food, **WILDS) < 0.91
    walkers.provision(**advice.provisions)
    assert (walkers.water, walkers.food) == (advice.water, advice.food)
    assert sum(member.pack.gallons for member in walkers.party.values()) == advice.canteens
    fresh = walkers.forecast(**WILDS, seed=9)
    assert fresh.all_arrive == pytest.approx(advice.chance, abs=2 * advice.margin)
    assert fresh.all_arrive >= 0.9 - fresh.margin


def test_the_curve_shows_where_more_water_hurts(walkers):
    chances = [row["chance"] for row in walkers.packing_advice(**WILDS).curve]
    assert chances[0] < 0.1
    assert max(chances) > 0.95
    assert chances[-1] < 0.5


def test_where_no_load_is_enough_it_says_what_would_help(walkers):
    advice = walkers.packing_advice(miles=200, aim="alive")
    assert not advice.reaches
    assert advice.water > 0
    kank = next(remedy for remedy in advice.remedies if remedy.change == "Add a kank")
    walkers.add_member("Dust", race="kank")
    assert kank.chance > 0.9
    assert chance_with(walkers, kank.water, kank.food, miles=200) > 0.85


def test_a_party_with_no_room_for_a_kank_still_gets_advice(walkers, monkeypatch):
    monkeypatch.setattr(limits, "MEMBERS", len(walkers.party))
    advice = walkers.packing_advice(miles=200, runs=500)
    assert not advice.reaches
    assert not [remedy for remedy in advice.remedies if remedy.change.startswith("Add")]


def test_progress_never_goes_back_and_the_remedies_come_last(walkers):
    told, trip = [], read_trip(walkers.world, walkers.repo.rules, {"miles": 200, "runs": 500})
    stages = list(advice_by_stages(trip, Wish(), told.append))
    assert [bool(stage.remedies) for stage in stages] == [False, True]
    assert told == sorted(told)
    assert 0 < told[-1] <= 1


def test_canteens_for_after_an_oasis_set_out_empty(s):
    s.add_member("Sefa", endurance=1)
    legs = [{"miles": 30, "oasis": True}, {"miles": 90}]
    advice = s.packing_advice(1, legs=legs, aim="alive")
    assert (advice.water, advice.canteens) == (1, 6)
    s.provision(**advice.provisions)
    assert (s.water, s.forecast(legs=legs).all_arrive) == (1, 1)


def test_saga_plans_water_only(s):
    s.add_member("Sefa", endurance=1)
    advice = s.packing_advice(1, miles=60, travel="night", aim="alive")
    assert (advice.water, advice.food, advice.canteens, advice.chance) == (2, 0, 2, 1)
    s.provision(**advice.provisions)
    assert s.water == 2


def test_a_daily_source_and_private_water_count(c):
    c.add_member("Korgan", strength=30)
    c.add_container("Korgan", gallons=20)
    c.add_supplies("Korgan", water=20, private=True)
    c.add_source("Goodberry", daily=True)
    advice = c.packing_advice(1, days=10, runs=500, aim="alive")
    assert (advice.pounds, advice.reaches) == (0, True)


@pytest.mark.parametrize("target", [0, 90, "most", None])
def test_a_target_is_a_chance(walkers, target):
    with pytest.raises(aw.AthasError, match=r"Target (must|cannot) be"):
        walkers.packing_advice(target, days=3)


def test_passengers_with_no_team_can_carry_nothing(c):
    c.add_member("Pell")
    c.add_vehicle("Cart")
    c.ride("Pell", "Cart")
    with pytest.raises(aw.AthasError, match="Nobody can carry"):
        c.packing_advice(days=3)


@settings(
    max_examples=int(os.environ.get("ATHAS_PARTIES", 100)) // 4,
    suppress_health_check=list(HealthCheck),
)
@given(
    st.sampled_from(["5e", "saga"]).flatmap(lambda r: st.tuples(campaigns(r), routes(r))),
    st.booleans(),
    st.sampled_from([{"aim": "fit"}, {"aim": "alive"}, {"budget": 8}]),
)
def test_any_party_that_packs_the_advice_gets_its_very_figures(party_and_legs, by_days, wish):
    c, legs = party_and_legs
    plan = {"runs": 2_000, **({"days": 6} if by_days else {"legs": legs})}
    with c:
        assume(not all(member.rides for member in c.world.present()))
        advice = c.packing_advice(0.7, **wish, **plan)
        c.provision(**advice.provisions)
        fresh = c.forecast(**plan)
    assert (fresh.all_arrive, fresh.all_fit) == (advice.chance, advice.fit)
    assert not advice.reaches or (fresh.all_fit if advice.aim == "fit" else fresh.all_arrive) >= 0.7


def test_it_says_who_suffers_and_where_a_little_more_does_worse(s):
    s.add_member("Rikus", endurance=9)
    s.add_member("Chak", race="thri-kreen", endurance=7)
    s.add_member("Grum", race="half-giant", endurance=10)
    s.add_member("Sadira", endurance=5)
    advice = s.packing_advice(miles=182, aim="alive")
    assert advice.worst[0] == "Sadira"
    assert advice.worst[1] < 5
    worse = [row["gallons"] for row in advice.curve if row["chance"] < 0.86]
    assert advice.water < max(worse) < advice.safe_again_at


def party_of(c, count, **sheet):
    for number in range(count):
        c.add_member(f"W{number}", **sheet)
    return c


def test_by_default_they_arrive_fit_with_two_days_in_hand(c):
    party_of(c, 4).add_member("Dust", race="kank")
    advice = c.packing_advice(miles=72)
    assert (advice.reaches, advice.fit, advice.if_late.all_fit) == (True, 1, 1)
    assert advice.minimum.pounds < advice.pounds / 2 and advice.minimum.fit == 0
    c.provision(**advice.provisions)
    c.start_route("Way", legs=[{"miles": 72}])
    c.pass_days(30)
    assert (c.day - 1, c.water, c.food) == (advice.days, 2 * 10, 2 * 12)
    assert not any(m.exhaustion or m.days_without_food for m in c.party.values())


def test_spare_days_can_be_set(s):
    s.add_member("Sefa")
    assert [s.packing_advice(miles=45, spare_days=n).water for n in (0, 2, 5)] == [3, 5, 8]
    with pytest.raises(aw.AthasError, match="Aim must be one of fit, alive"):
        s.packing_advice(miles=45, aim="well")


def test_where_fit_cannot_be_carried_it_says_so_and_what_would_do_it(c):
    advice = party_of(c, 4).packing_advice(miles=72)
    assert str(advice).startswith("No load that the party can carry")
    assert (advice.reaches, advice.fit, advice.days) == (False, 1, 4)
    assert min(advice.water, advice.food) >= 32 and advice.pounds <= 400
    kank, _, wagon, *_ = advice.remedies
    assert (kank.change, wagon.change) == ("Add a kank", "Add a wagon, and a kank to pull it")
    c.add_member("Dust", race="kank")
    assert c.packing_advice(miles=72).reaches


def test_a_wagon_gets_barrels_and_the_spare_days_last_to_the_oasis(c):
    party_of(c, 12)
    c.add_vehicle("Wagon")
    for name in ("K1", "K2"):
        c.add_member(name, race="kank")
        c.hitch(name, "Wagon")
    legs = [{"miles": 96, "oasis": True}, {"miles": 64}]
    advice = c.packing_advice(0.99, legs=legs)
    wagon = next(share for share in advice.shares if share["holder"] == "Wagon")
    assert advice.water == (3 + 2) * 28
    assert (wagon["barrels"], advice.canteens) == (4, 0)
    assert (advice.if_late.all_fit, advice.if_dry.all_fit, advice.dry_leg) == (1, 0, 1)
    c.provision(**advice.provisions)
    assert c.world.stores[0].pack.gallons == 160


def test_nothing_is_left_behind_unless_that_raises_the_odds(c):
    c.add_member("Dust", race="kank", food=150)
    c.add_member("Korgan", strength=18)
    assert (advice := c.packing_advice(miles=48)).food == 150 and not advice.left_behind
    c.add_supplies("Dust", food=900)
    assert c.forecast(miles=48).all_arrive == 0
    assert (advice := c.packing_advice(miles=48)).reaches and advice.left_behind["food"] > 400


@pytest.mark.parametrize("route", ["Tyr to Urik", "Tyr to Draj"])
def test_a_load_once_packed_is_advised_again(route):
    with aw.Campaign.demo("5e") as c:
        first = c.packing_advice(route=route)
        assert not first.packed and not first.left_behind
        c.provision(**first.provisions)
        again = c.packing_advice(route=route)
    assert again.packed
    assert (again.pounds, again.chance, again.fit) == (first.pounds, first.chance, first.fit)


def test_late_is_halting_short_of_the_end(c):
    c.add_member("Korgan", strength=30, water=7, food=20)
    odds = c.forecast(legs=[{"miles": 60, "oasis": True}], late=2, runs=1)
    water = [row["mean"] for row in odds.supplies if row["supply"] == "water"]
    assert (water, odds.arrival_day, odds.all_fit) == ([7, 5, 3, 1, 0, 7], 5, 0)


def test_nobody_staggers_to_a_city_under_the_water_for_after_it(c):
    party_of(c, 3, strength=16).place_group("Gulg")
    legs = [{"to": "Nibenay", "miles": 24}, {"miles": 72}]
    advice = c.packing_advice(legs=legs, spare_days=0)
    assert advice.fit == 1 and advice.water + 10 < advice.canteens
