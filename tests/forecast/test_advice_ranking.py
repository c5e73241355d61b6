"""More money never gives a worse load, and what is said of a load is true of it."""

import math
import random
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import athas_widgets as aw
from athas_widgets.forecast.journeys import read_trip
from athas_widgets.forecast.packer import Load, LoadsToTry, Packer
from athas_widgets.forecast.situations import Situations
from tests.parties import walker

RUNS = 2_000
SEEDS = st.integers(0, 10**6)
RULES = st.sampled_from(["5e", "5e", "saga"])


def made_up(rules, seed):
    """A party with coins to spare, on its way."""
    rng, c = random.Random(seed), aw.Campaign.create(None, rules, seed=1)
    for n in range(rng.randint(2, 5)):
        race = rng.choice(["human", "human", "elf", "mul", "halfling", "thri-kreen"])
        sheet = {"survival": rng.randint(0, 5), "gear_lb": rng.choice([0, 15, 30])}
        c.add_member(f"M{n}", race=race, water=rng.randint(0, 3), **sheet if rules == "5e" else {})
    c.set_conditions(forage_water=rng.choice(["none", "none", "very little"]))
    if rules == "5e":
        c.set_conditions(forage_food=rng.choice(["none", "limited"]))
    legs = [{"miles": rng.randint(20, 60), "oasis": rng.random() < 0.6} for _ in range(2)]
    c.start_route(legs=[*legs, {"miles": rng.randint(10, 40)}])
    return c


def standing(advice):
    """In the order of the ranking, each with the difference that is more than noise and slack."""
    mishaps = (odds.all_arrive for odds in (advice.if_late, advice.if_dry) if odds)
    return [
        (advice.chance, 0.04),
        (advice.fit, 0.06),
        (-1 if advice.in_hand is None else advice.in_hand, 0),
        (sum(min(chance, advice.target) for chance in mishaps), 0.15),
    ]


def is_worse(one, other):
    pairs = zip(standing(one), standing(other), strict=True)
    return next((a < b for (a, noise), (b, _) in pairs if abs(a - b) > noise), False)


@pytest.mark.slow
@settings(max_examples=12)
@given(RULES, SEEDS, st.lists(st.integers(1, 60), min_size=2, max_size=2), st.integers(60, 400))
def test_more_money_never_gives_a_worse_answer(rules, seed, small, large):
    with made_up(rules, seed) as c:
        budgets = [0, *sorted(small), large]
        answers = [c.packing_advice(budget=budget, runs=RUNS) for budget in budgets]
        free = c.packing_advice(runs=RUNS)
        enough = c.packing_advice(budget=math.ceil(free.total), runs=RUNS)
    assert all(advice.total <= budget for advice, budget in zip(answers, budgets, strict=True))
    assert not [pair for pair in [*pairwise(answers), (free, enough)] if is_worse(*pair[::-1])]


@pytest.mark.slow
@settings(max_examples=20)
@given(RULES, SEEDS, st.sampled_from([None, 12, 30, 300]), st.integers(1, 3))
def test_every_label_is_true_of_its_load(rules, seed, budget, spare_days):
    with made_up(rules, seed) as c:
        advice = c.packing_advice(budget=budget, spare_days=spare_days, runs=RUNS)
        c.add_supplies("M0", coins=advice.cost or 1)
        c.buy_load(**advice.purchase)
        assert c.coins == (not advice.cost)
        odds = c.forecast(runs=RUNS, seed=9)
        needs = {s: c.repo.rules.daily_need(c.world, s) for s in c.repo.rules.supplies}
    assert odds.all_arrive == pytest.approx(advice.chance, abs=0.05)
    assert odds.all_fit == pytest.approx(advice.fit, abs=0.05)
    assert advice.label.startswith("fit") == (advice.fit >= 0.9)
    assert (advice.label == "not enough") == (advice.chance < 0.9)
    said = int(advice.label.split()[2]) if "spare day" in advice.label else 0
    assert said == (advice.in_hand or 0) and advice.reaches <= (said == spare_days)
    # Nine journeys in ten keep the days that it claims, every night.
    nights = (row for row in odds.supplies if row["day"])
    assert all(row["low"] >= (said - 0.3) * needs[row["supply"]] for row in nights)


@pytest.fixture
def travellers(c):
    for name in "ABCD":
        c.add_member(name, gear_lb=30)
    c.place_group("Tyr")
    return c


def test_four_travellers_to_nibenay_on_three_budgets(travellers):
    poor, modest, rich = (
        travellers.packing_advice(budget=budget, to="Nibenay", runs=RUNS)
        for budget in (10, 40, 300)
    )
    assert (poor.chance, poor.label) == (1, "alive, but not fit")
    assert (modest.fit, modest.reaches, modest.label) == (1, False, "fit, with nothing to spare")
    assert (rich.reaches, rich.label, rich.if_dry.all_arrive) == (True, "fit, with 2 spare days", 1)
    assert rich.outfit.count == 1 and rich.days < modest.days


def test_tolls_and_wages_are_in_the_budget(travellers):
    travellers.edit_member("D", hired=True, wage=2)
    advice = travellers.packing_advice(budget="75 cp", to="Urik", runs=RUNS)
    assert (advice.tolls, advice.wages) == (40, 2 * advice.days)
    assert 0 < advice.cost <= 75 - 40 - advice.wages
    nothing = travellers.packing_advice(budget=45, to="Urik", runs=RUNS)
    assert nothing.packed and "over, before anything is bought" in str(nothing)


@pytest.mark.parametrize(("typed", "budget"), [("300cp", 300), ("1,200 ceramic pieces", 1200)])
def test_a_budget_may_name_its_coin(s, typed, budget):
    s.add_member("Sefa")
    assert s.packing_advice(budget=typed, miles=10, runs=10).wish.budget == budget


def test_what_nobody_hauls_is_named_and_not_counted(c):
    c.add_member("Korgan", strength=18)
    bare = c.packing_advice(miles=48, runs=100)
    c.add_vehicle("Wagon")
    c.add_container("Wagon", "barrel", full=True)
    advice = c.packing_advice(miles=48, runs=100)
    assert (advice.water, advice.cost, advice.unhauled) == (bare.water, bare.cost, ["Wagon"])
    assert "Wagon stays behind" in str(advice)


def test_a_party_that_can_buy_nothing_keeps_its_defiled_water(c):
    walker(c, water=0)
    c.add_container("A", "canteen", count=5)
    c.add_supplies("A", water=5, taint="defiled")
    advice, before = c.packing_advice(budget=0, miles=48, runs=100), c.world.members
    c.buy_load(**advice.purchase)
    assert advice.packed and c.world.members == before


@pytest.mark.parametrize("rules", ["5e", "saga"])
def test_a_load_meets_the_same_dice_whatever_it_is_played_with(rules):
    plan = {"miles": 100, "weather_table": "Tablelands", "guide": "Sefa"}
    with aw.Campaign.demo(rules, seed=1) as c:
        packer = Packer(read_trip(c.world, c.repo.rules, plan), 2)
    load = Load(55, 30 * (rules == "5e"))
    (alone,), (_, among) = (
        packer.try_out([LoadsToTry(loads, 300)], lambda: None)[0]
        for loads in ([load], [load._replace(gallons=90), load])
    )
    assert 0 < alone.showing.fed < 1
    assert replace(alone.showing, lowest=0).__dict__ == replace(among.showing, lowest=0).__dict__


def test_the_mishaps_of_the_search_are_those_of_a_forecast(c):
    walker(c, water=0, food=0)
    legs = [{"miles": 48, "oasis": True}, {"miles": 72}]
    packer = Packer(read_trip(c.world, c.repo.rules, {"legs": legs}), 0)
    (tried,) = packer.try_out([LoadsToTry([Load(3, 10)], 4_000, wary=True)], lambda: None)[0]
    c.provision(water={"A": 3}, food={"A": 10})
    late = c.forecast(legs=legs, late=2)
    dry = c.forecast(legs=[{"miles": 48}, {"miles": 72}])
    played = [each.all_arrive for each in tried.mishaps]
    assert played == pytest.approx([late.all_arrive, dry.all_arrive], abs=0.05)
    assert max(played) < tried.showing.all_arrive


def test_features_that_give_make_no_more_situations(c, monkeypatch):
    for n in range(16):
        c.define("feature", f"Gift {n}", effects=[{"effect": "source", "of": "water", "amount": 1}])
        c.add_member(f"M{n}", water=2, food=12, strength=20)
        c.add_feature(f"M{n}", f"Gift {n}")
    counts, of = [], Situations.of
    monkeypatch.setattr(
        Situations, "of", lambda *a, **k: counts.append(len((days := of(*a, **k)).each)) or days
    )
    odds = c.forecast(days=9, runs=500)
    assert any(0 < chance < 1 for chance in odds.survival.values()) and max(counts) == 1


def test_a_forecast_by_days_drinks_at_the_wells_ahead(c):
    walker(c, water=4, food=30)
    c.start_route(legs=[{"miles": 48, "oasis": True}] * 5)
    assert c.forecast(days=9, runs=100).all_fit == 1


def heroes(s, *sheets):
    for n, (race, endurance, water) in enumerate(sheets):
        s.add_member(f"M{n}", race=race, endurance=endurance, water=water)
    return s


def test_a_load_that_was_lucky_at_a_dry_well_is_not_the_one_advised(s):
    heroes(
        s,
        ("dwarf", 7, 6),
        ("human", 7, 2),
        ("elf", 5, 7),
        ("half-giant", 5, 7),
        ("human", 5, 3),
        ("kank", 7, 4),
    )
    advice = s.packing_advice(legs=[{"miles": 67, "oasis": True}, {"miles": 77}])
    assert advice.if_dry.all_arrive > 0.85


def test_the_bare_minimum_goes_thirsty_to_a_well_with_empty_containers(s):
    heroes(
        s, ("human", 8, 3), ("half-giant", 6, 6), ("elf", 4, 4), ("half-giant", 6, 2),
        ("halfling", 8, 6), ("kank", 5, 2),
    ).set_conditions(forage_water="limited")  # fmt: skip
    least = s.packing_advice(legs=[{"miles": 59, "oasis": True}, {"miles": 76}]).minimum
    assert least.water <= 11 and least.chance >= 0.9
