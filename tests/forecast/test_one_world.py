"""Over random maps, edits and journeys: play, Camp, the map and the planner tell one story."""

import random
import re
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

import pytest

import athas_widgets as aw
from athas_widgets.rules.atlas.lines import HEADINGS
from athas_widgets.widgets.core.templating import tenths
from athas_widgets.widgets.march import march_view
from tests.parties import walker, way_left

GROUNDS = ["none", "none", "Sandy wastes", "Salt flats", "Road"]
both_rules = pytest.mark.parametrize("rules", ["5e", "saga"])


def random_map(c, rng):
    c.reset_map(empty=True)
    for number in range(7):
        kind = rng.choice(["water", "ruin", "village"])
        x, y = rng.randrange(0, 60, 4), number * 8
        c.add_place(f"P{number}", x, y, kind=kind, hidden=rng.random() < 0.2)
    for _ in range(7):
        c.set_road(*rng.sample(list(c.places), 2), rng.randint(5, 50), ground=rng.choice(GROUNDS))
    c.place_group("P0")


def do_something(c, rng):
    place, other = rng.sample(list(c.places), 2)
    typed = {
        "miles": rng.randint(3, 40),
        "oasis": rng.random() < 0.5,
        "ground": rng.choice(GROUNDS),
    }
    steps = [
        lambda: c.start_route(to=place),
        lambda: c.start_route(to=place, via=[other]),
        lambda: c.start_route(to=(rng.randrange(60), rng.randrange(60))),
        lambda: c.start_route(legs=[typed, {"miles": 9, "to": place}]),
        lambda: c.start_route(heading=rng.choice(HEADINGS)),
        lambda: c.march(hours=rng.choice([1, "2 2/3", 5])),
        lambda: c.march(),
        lambda: c.make_camp(),
        lambda: c.end_day(),
        lambda: c.set_conditions(ground=rng.choice(GROUNDS)),
        lambda: c.edit_place(place, water=rng.random() < 0.5),
        lambda: c.edit_place(place, x=rng.randrange(60), name=f"Q{rng.randrange(999)}"),
        lambda: c.set_road(place, other, rng.randint(5, 50)),
        lambda: c.remove_road(place, other),
        lambda: len(c.places) > 3 and c.remove_place(place),
    ]
    with suppress(aw.AthasError):
        rng.choice(steps)()


def sure_party(rules, seed):
    """It needs a little water, so that a refill shows, and no dice bear on its way."""
    c = aw.Campaign.create(None, rules, seed=seed)
    if rules == "5e":
        walker(c, water=0, food=0, water_need="1/16", food_need=0, ignores_heat=True)
    else:
        c.add_member("A", water_need="1/16")
    c.add_container("A", gallons=9)
    return c


def played_out(c):
    """By day: the miles made so far, and the water left."""
    with c.fork() as copy:
        days = []
        while way_left(copy):
            copy.end_day()
            days.append((copy.miles - c.miles, copy.water))
        return days, copy.whereabouts


@pytest.mark.slow
@both_rules
@pytest.mark.parametrize("seed", range(4))
def test_every_screen_agrees_with_play(rules, seed, closing):
    c, rng, journeys = closing(sure_party(rules, seed)), random.Random(seed), 0
    random_map(c, rng)
    for _ in range(40):
        do_something(c, rng)
        c.set_supplies("A", water=5)
        group = c.world.groups[0]
        march, camp = march_view(c.world, group.id, c.repo.rules), aw.Camp(c)
        (drawn := aw.Map(c)).wait()
        assert f"<bdi>{c.whereabouts}</bdi>" in drawn.html
        with c.fork() as copy:
            copy.end_day()
            assert march.rest.miles == copy.miles - c.miles
            assert f"leaves {tenths(copy.water)} gal packed" in camp.html
            assert copy.water == c.forecast(days=1, runs=2).supplies[1]["mean"]
            assert copy.water == 9 or not any(each.water for each in march.today)
        if group.journey and not group.journey.heading:
            (days, end), journeys = played_out(c), journeys + 1
            planner = aw.JourneyPlanner(c, plan={"runs": 2}).wait()
            odds, last = planner.value, way_left(c).legs[-1]
            assert days[-1][0] == odds.miles == march.course.miles
            assert re.search(f">{tenths(odds.miles)} miles? left", camp.html)
            assert (odds.arrival_day, end == last.place.name if last.place else True) == (
                len(days),
                True,
            )
            foreseen = [row["mean"] for row in odds.supplies if row["supply"] == "water"]
            assert foreseen[1:] == [water for _, water in days]
            planner.close()
        camp.close()
        drawn.close()
    assert journeys > 5


@both_rules
@pytest.mark.parametrize("seed", range(12))
def test_any_division_of_a_march_gives_the_same_day(rules, seed, closing):
    c, rng = closing(aw.Campaign.demo(rules, seed=seed)), random.Random(seed)
    random_map(c, rng)
    c.split(["Sefa", "Ilyra"])
    for name, guide in (("Party", "Tchak"), ("Scouts", "Sefa")):
        forced = {"hours": rng.choice([8, 11])} if rules == "5e" else {}
        first, second = rng.sample(list(c.places)[1:], 2)
        legs = [
            {"miles": 7, "ground": rng.choice(GROUNDS)},
            {"miles": 9, "to": first},
            {"to": second},
        ]
        c.start_route(legs=legs, group=name, guide=guide, weather_table="Tablelands", **forced)
    for _ in range(3):
        whole = closing(c.fork())
        for _ in range(rng.randint(1, 4)):
            how = rng.choice([{}, {"hours": rng.choice([1, "2/3"])}, {"miles": rng.randint(1, 9)}])
            with suppress(aw.AthasError):
                c.march(**how, group=rng.choice([None, "Party", "Scouts"]))
        for campaign in (c, whole):
            campaign.end_day()
            with suppress(aw.AthasError):
                campaign.play_all()
        assert settled(c.world) == settled(whole.world)


def settled(world):
    """A trail also keeps where a group turned aside."""
    return world.put(*(replace(group, trail=()) for group in world.groups))


def test_the_maps_range_is_where_play_runs_dry(c, closing):
    walker(c, water=5)
    c.start_route(start="Tyr", to="Urik")
    drawn = closing(aw.Map(c))
    c.edit_place("Silver Spring", water=False)
    miles = Fraction(0)
    with c.fork() as copy:
        while "drinks 2 of 2" in str(copy.end_day()):
            miles = copy.miles
    assert miles == 96
    assert "runs out on the way,</strong> after about 96 miles" in drawn.wait().html
    c.edit_place("Silver Spring", water=True)
    assert "lasts the way" in drawn.wait().html


@pytest.mark.parametrize("source", ["Well", "Inn"])
def test_a_source_stays_behind_when_a_held_group_gets_away(source, c):
    """The sick man holds them until a night's rest has mended him."""
    walker(c, water=0, food=0, exhaustion=5)
    c.add_container("A", gallons=6)
    c.add_source("Manna", food=1, daily=True)
    c.add_source(source, daily=True)
    c.start_route(legs=[{"miles": 200}])
    foreseen = c.forecast(days=4, runs=2).supplies
    played = []
    for _ in range(4):
        c.end_day()
        played.append(c.water)
    assert played[0] > played[-1]
    assert [row["mean"] for row in foreseen if row["supply"] == "water"][1:] == played
