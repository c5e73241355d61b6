"""The forecast against exact odds from icepool, and against journeys played through `Campaign`."""

import math
import os
from dataclasses import replace
from statistics import fmean, median, pstdev

import icepool
import pytest
from icepool import d

import athas_widgets as aw
from athas_widgets.campaign.api import campaign_of
from athas_widgets.rules.saga.deck import shuffle
from athas_widgets.rules.turn import Chance, Turn
from athas_widgets.storage.repository import Repository
from benchmarks.baselines import journey_loop
from benchmarks.forecast_parties import REFERENCE, reference_party
from tests.forecast.parties import attempt, play_armor_scene

pytestmark = pytest.mark.slow

RUNS = 100_000
PLAYED = int(os.environ.get("ATHAS_JOURNEYS", 150))


def near(exact, runs=RUNS):
    """Within four standard errors."""
    return pytest.approx(float(exact), abs=4 * math.sqrt(exact * (1 - exact) / runs) + 1e-9)


@pytest.mark.parametrize(("bonus", "worked"), [(0, 0.2158), (2, 0.4314)])
def test_half_water_for_ten_days(c, bonus, worked):
    def night(level):
        if level >= 6:
            return 6
        saved = (d(20).lowest(2) if level >= 3 else d(20)) + bonus >= 15
        failed = 1 if not level else 6 if level >= 4 else level + 1
        return saved.if_else(max(0, level - 1), failed)

    exact = icepool.Die([0]).map(night, repeat=10).probability("<", 6)
    assert round(float(exact), 4) == worked
    c.add_member("Korgan", strength=30, con_save=bonus, water=10, food=20)
    assert c.forecast(days=10, water_ration="half", runs=RUNS).all_survive == near(exact)


@pytest.mark.parametrize(
    ("water", "food", "levels", "cause"),
    [(0, 40, [1, 3, 5, 6], "thirst"), (18, 0, [0, 0, 0, 1, 2, 3, 4, 5, 6], "starvation")],
)
def test_worked_cases_with_no_dice(c, water, food, levels, cause):
    c.add_member("Korgan", water=water, food=food)
    odds = c.forecast(days=len(levels), runs=5)
    assert [row["exhaustion"] for row in odds.members[1:]] == levels
    assert (odds.all_survive, odds.cause_of_death) == (0, cause)


def test_a_forced_march(c):
    level = icepool.Die([0])
    for dc in range(11, 19):
        level = level.map(
            lambda n, dc=dc: 6 if n == 6 else n + ((d(20).lowest(2) if n >= 3 else d(20)) < dc)
        )
    c.add_member("Korgan", water=2, food=2)
    odds = c.forecast(days=1, hours=16, runs=RUNS)
    assert odds.deaths == {"a forced march": near(level.probability(6))}


def test_a_day_of_foraging_under_house_rules(c):
    c.set_house_rules(yield_die=6, food_dc={"limited": 13})
    c.add_member("Sefa", wisdom=6, survival=4, exhaustion=1, water=2)
    found = (d(20).lowest(2) + 4 >= 13).if_else((d(6) - 2).clip(0, None), 0)
    odds = c.forecast(days=1, forage_food="limited", food_ration="none", runs=RUNS)
    error = found.sd() / math.sqrt(RUNS)
    assert odds.supplies[-1]["mean"] == pytest.approx(float(found.mean()), abs=4 * error)


@pytest.mark.parametrize(("days", "worked"), [(2, 0.5854), (3, 0.0977)])
def test_saga_with_no_water(s, days, worked):
    exact = icepool.Deck({1: 24, 2: 24, 3: 34}).deal(days).sum().probability("<", 5)
    assert round(float(exact), 4) == worked
    s.add_member("Sefa", endurance=5, hand_size=0)
    assert s.forecast(days=days, runs=RUNS).all_survive == near(exact)


def test_saga_dragons_by_value(s):
    s.set_house_rules(dragons_by_value=True)
    s.add_member("Sefa", endurance=5, hand_size=0)
    exact = icepool.Deck({1: 27, 2: 27, 3: 28}).deal(2).sum().probability("<", 5)
    assert s.forecast(days=2, runs=RUNS).all_survive == near(exact)


def test_a_desperation_check_owed_after_a_sip_changes_no_odds(s):
    s.set_house_rules(desperate_under_half=True)
    s.add_member("Sefa", endurance=5, hand_size=0, water=1)
    s.consume("Sefa", water="1/4")
    exact = icepool.Deck({1: 24, 2: 24, 3: 34}).deal(2).sum().probability("<", 5)
    assert s.forecast(days=2, water_ration="none", runs=RUNS).all_survive == near(exact)
    s.end_day(water_ration="none")
    assert [action.purpose for action in s.world.actions] == ["desperation"]


def test_the_reference_journey_agrees_with_the_plain_loop(closing):
    odds = closing(reference_party()).forecast(**REFERENCE, runs=RUNS)
    assert journey_loop.survival(4_000) == [near(p, 4_000) for p in odds.survival.values()]


def journeys_from(start):
    """Copies of a campaign, each with dice of its own. In SAGA the hands stay, and not the pile."""
    for seed in range(PLAYED):
        world = (
            shuffle(start.world, Turn(Chance(seed), 1)) if start.rules == "saga" else start.world
        )
        world = replace(world, chance=replace(world.chance, seed=seed))
        with campaign_of(Repository.create(None, start.repo.rules, world)) as campaign:
            yield campaign


def caravan():
    c = aw.Campaign.create(None, "5e", seed=0)
    c.add_member("Korgan", strength=16, constitution=14, gear_lb=40, water=4, food=6)
    c.add_member("Pell", race="halfling", wisdom=16, survival=5, water=2, food=2)
    c.add_member("Dust", race="kank", water=7, food=12)
    c.ride("Pell", "Dust")
    c.add_source("Seep", water=1, daily=True)
    legs = [
        {"miles": 50, "forage_water": "limited", "land": "defiled"},
        {"miles": 60, "terrain": "difficult", "abundance": "limited", "hours": 9},
    ]
    c.start_route("The long way", legs=legs)
    return c


def a_5e_day(c):
    attempt(c.forage_all)
    c.end_day()


def unsheltered_caravan():
    c = caravan()
    c.set_house_rules(unsheltered_hit_dice=True)
    c.set_conditions(shelter="none")
    c.edit_member("Korgan", hp=1)
    return c


def a_day_passed(c):
    c.pass_days(1)


def ready_party_with_the_least():
    """Its foragers' finds would slow it, if it did not share them out."""
    c = aw.Campaign.demo("5e", seed=0)
    c.provision(**c.packing_advice(0.6, aim="alive", miles=220).provisions)
    c.start_route(legs=[{"miles": 220}])
    return c


def wagon_train():
    c = aw.Campaign.create(None, "5e", seed=0)
    c.add_member("Weak", strength=7, survival=6, wisdom=18, water=5, food=30)
    c.add_member("Strong", strength=17, gear_lb=50)
    c.add_member("Dust", race="kank")
    c.add_vehicle("Cart")
    c.hitch("Dust", "Cart")
    c.add_container("Cart", gallons=9, full=True)
    legs = [
        {"miles": 7},
        {"miles": 40, "terrain": "difficult", "oasis": True, "rations": "half"},
        {"miles": 131, "hours": 9},
    ]
    c.start_route("Way", legs=legs, abundance="limited")
    return c


def stormy_crossing():
    c = aw.Campaign.create(None, "5e", seed=0)
    c.add_member("Rikard", strength=18, survival=4, water=11, features="Natural Explorer")
    c.add_member("Sela", strength=16, water=10, features=["Goodberry", "Tireless"])
    legs = [{"miles": 50, "ground": "sandy wastes"}, {"miles": 40, "ground": "mountains"}]
    c.start_route("Way", legs=legs, shelter="none", guide="Rikard", weather_table="Tablelands")
    return c


def lost_warband():
    s = warband()
    s.edit_member("Brannoc", armor_on=False)
    s.set_conditions(weather_table="Tablelands", guide="Sefa", forage_water="very little")
    s.add_container("Brannoc", gallons=1, full=True)
    return s


def a_saga_day_on_the_road(s):
    attempt(s.search_all)
    s.end_day()
    attempt(s.waive_desperation)
    attempt(s.play_all)


def warband():
    s = aw.Campaign.create(None, "saga", seed=0)
    s.add_member("Brannoc", endurance=8, armor="medium", armor_on=True, edge=3, water=8)
    s.add_member("Sefa", endurance=6, water=3)
    s.add_member("Tchak", race="thri-kreen", endurance=4)
    s.start_route("Salt", legs=[{"miles": 40}, {"miles": 60, "terrain": "hills"}])
    return s


def a_saga_day(s):
    def issue(name, **arguments):
        s.run(name, **arguments)
        return s.world

    if play_armor_scene(issue, s.world).present():
        s.end_day()
    attempt(s.waive_desperation)


@pytest.mark.parametrize(
    ("party", "play_day", "plan", "health"),
    [
        (caravan, a_5e_day, {}, "exhaustion"),
        (unsheltered_caravan, a_day_passed, {}, "exhaustion"),
        (ready_party_with_the_least, a_5e_day, {}, "exhaustion"),
        (wagon_train, a_5e_day, {}, "exhaustion"),
        (warband, a_saga_day, {"armor_scenes": 1}, "current_endurance"),
        (stormy_crossing, a_5e_day, {}, "exhaustion"),
        (lost_warband, a_saga_day_on_the_road, {}, "current_endurance"),
    ],
)
def test_journeys_played_command_by_command(party, play_day, plan, health, closing):
    start, played = closing(party()), []
    for c in journeys_from(start):
        stalled = 0
        while c.world.groups[0].journey and c.world.present() and stalled < 10:
            before = c.miles, c.world.groups[0].astray
            play_day(c)
            stalled = (stalled + 1) * ((c.miles, c.world.groups[0].astray) == before)
        alive = [member.alive for member in c.party.values()]
        arrived = all(alive) and not c.world.groups[0].journey
        played.append([arrived, *alive, *(getattr(m, health) for m in c.party.values())])
    odds = start.forecast(**plan, runs=RUNS)
    last = {row["member"]: row[health.removeprefix("current_")] for row in odds.members}
    expected = [odds.all_arrive, *odds.survival.values(), *last.values()]
    assert 0.2 < odds.all_arrive < 0.8, "the journey must be in doubt, or this shows little"
    for figure, sample in zip(expected, zip(*played, strict=True), strict=True):
        error = max(pstdev(sample), 0.1) / math.sqrt(PLAYED)
        assert fmean(sample) == pytest.approx(figure, abs=4 * error)


def test_the_advised_load_for_draj_arrives_fit_as_often_as_it_says(closing):
    start, fit, days = closing(aw.Campaign.demo("5e", seed=0)), [], []
    advice = start.packing_advice(route="Tyr to Draj")
    start.provision(**advice.provisions)
    start.start_route("Tyr to Draj")
    for c in journeys_from(start):
        fed = True
        while c.world.groups[0].journey:
            a_5e_day(c)
            meals = [f.data for f in c.repo.head.entry.facts if f.kind == "meal"]
            fed &= all(
                (meal["drunk"], meal["eaten"]) == (meal["water_need"], meal["food_need"])
                for meal in meals
            )
        assert all(member.alive for member in c.party.values())
        no_worse = (m.exhaustion <= start.party[name].exhaustion for name, m in c.party.items())
        fit.append(fed and all(no_worse))
        days.append(c.day - start.day)
    assert fmean(fit) == near(advice.fit, PLAYED)
    assert median(days) == advice.days
