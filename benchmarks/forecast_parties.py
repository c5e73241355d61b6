"""The parties that the forecast is timed with."""

import random
from itertools import cycle, islice

import athas_widgets as aw
from benchmarks.baselines import journey_loop as loop
from benchmarks.parties import RACES

REFERENCE = {"days": loop.DAYS, "forage_food": "limited", "forage_water": "limited"}


def reference_party(members=6):
    """The plain loop's walkers, over and over."""
    c = aw.Campaign.create(None, "5e", seed=1)
    walkers = zip(loop.CON_MODS, loop.WIS_MODS, loop.SURVIVAL, strict=True)
    for number, (con, wis, survival) in enumerate(islice(cycle(walkers), members)):
        c.add_member(
            f"Walker {number + 1}", strength=18, constitution=10 + 2 * con, wisdom=10 + 2 * wis,
            survival=survival, water=loop.GALLONS // 6, food=loop.POUNDS // 6,
        )  # fmt: skip
    return c


def gifted_party():
    """The same walkers, four of them with a feature."""
    c = reference_party()
    for name, feature in zip(
        c.party, ("Natural Explorer", "Goodberry", "Elf run", "Tireless"), strict=False
    ):
        c.add_feature(name, feature)
    return c


def weaklings():
    """Six whom no load gets across 131 miles of difficult ground, so that remedies are tried."""
    c = aw.Campaign.create(None, "5e", seed=1)
    for n in range(6):
        c.add_member(f"Pilgrim {n}", survival=n, gear_lb=20, water=4, food=10)
    c.set_conditions(terrain="difficult", abundance="limited")
    return c


def caravan():
    """Forty members: 30 people, 4 of them mounted; 8 kanks; and 2 inixes that haul wagons."""
    c = aw.Campaign.create(None, "5e", seed=1)
    for n in range(30):
        c.add_member(f"Hand {n}", strength=10 + n % 7, survival=n % 5, gear_lb=20, water=2, food=4)
    for n in range(8):
        c.add_member(f"Kank {n}", race="kank", water=6, food=20)
    for n in range(4):
        c.ride(f"Hand {n}", f"Kank {n}")
    for n in range(2):
        c.add_member(f"Inix {n}", race="inix")
        c.add_vehicle(f"Wagon {n}", kind="wagon")
        c.hitch(f"Inix {n}", f"Wagon {n}")
        c.add_container(f"Wagon {n}", name="Barrel", count=3, full=True)
        c.add_supplies(f"Wagon {n}", food=200)
    return c


def mixed(members, seed, *, source):
    """Races, loads and mounts drawn from a seed, six at a time, so that a large party is alike."""
    c = aw.Campaign.create(None, "5e", seed=seed)
    for first in range(0, members, 6):
        rng = random.Random(seed)
        for n in range(first, first + 6):
            race = rng.choice(RACES) if n % 6 < 5 else "kank"
            sheet = {"survival": rng.randint(0, 5), "gear_lb": rng.randint(0, 30)}
            c.add_member(f"M{n}", race=race, water=rng.randint(0, 5), food=4, **sheet)
        if rng.random() < 0.5 and c.party[f"M{first}"].body_lb < 200:
            c.ride(f"M{first}", f"M{first + 5}")
    c.set_conditions(abundance="limited", land=rng.choice(["clean", "clean", "defiled"]))
    if source:
        c.add_source("Caster", water=members, food=members * 3, daily=True)
    return c
