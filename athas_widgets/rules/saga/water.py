"""A hero's need for water."""

from fractions import Fraction

from ..rations import Mouth
from .state import Hero, HouseRules, Saga, Travel

WEEK = 7


def daily_need(hero: Hero, travel: Travel, house: HouseRules) -> Fraction:
    need = house.water_needs[hero.build] if hero.water_need is None else hero.water_need
    if travel != "day":  # S4
        need /= 2
    if hero.armor_scene or (hero.armor_on and travel != "night"):
        need *= 2
    return need / WEEK if hero.weekly else need


def reckoned_weekly(hero: Hero) -> bool:
    """S5: a thri-kreen is, except while below normal Endurance or overheated."""
    return hero.weekly and not hero.penalty and not hero.overheated


def mouth(world: Saga, hero: Hero) -> Mouth:
    """S5: a thri-kreen's claim is for its week so far."""
    need, had = daily_need(hero, world.travel(hero), world.house), hero.drunk
    if reckoned_weekly(hero):
        need, had = need + hero.week.needed, had + hero.week.drunk
    return Mouth(hero, need, world.ration(hero), had)
