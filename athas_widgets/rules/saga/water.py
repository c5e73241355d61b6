"""A hero's need for water."""

import math
from fractions import Fraction

from ..almanac.effects import need_under
from ..amounts import HALF
from ..rations import Mouth
from .state import Hero, SagaWorld, Travel

WEEK = 7


def need_factors(hero: Hero, travel: Travel) -> dict[str, Fraction]:
    """Return what changes the usual need, by cause."""
    factors: dict[str, Fraction] = {} if travel == "day" else {travel: HALF}  # S4
    if hero.armor_scene or ((hero.armor_on or hero.armor_worn) and travel != "night"):
        factors["armor"] = Fraction(2)
    return factors


def daily_need(world: SagaWorld, hero: Hero) -> Fraction:
    need = world.house.water_needs[hero.build] if hero.water_need is None else hero.water_need
    need = need_under(need, world.effects_on(hero), "water")
    need = math.prod(need_factors(hero, world.travel(hero)).values(), start=need)
    return need / WEEK if hero.weekly else need


def reckoned_weekly(hero: Hero) -> bool:
    """S5: a thri-kreen's water is counted by the week, unless it is dehydrated or overheated."""
    return hero.weekly and not hero.penalty and not hero.overheated


def mouth(world: SagaWorld, hero: Hero) -> Mouth:
    """Return a hero's claim on the water. S5: a thri-kreen's claim is for its week so far."""
    need, had = daily_need(world, hero), hero.drunk
    if reckoned_weekly(hero):
        need, had = need + hero.week.needed, had + hero.week.drunk
    return Mouth.of(world, hero, "water", need, had)
