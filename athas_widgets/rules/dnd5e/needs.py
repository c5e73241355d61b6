"""Food and water a day."""

from fractions import Fraction

from ..goods import Supply
from ..rations import Mouth
from .house import HouseRules
from .state import Character, Dnd5eWorld


def daily_need(member: Character, supply: Supply, house: HouseRules, *, hot: bool) -> Fraction:
    """By size (R9), unless the member has a figure of its own. Heat doubles water."""
    if supply == "food":
        return house.food_needs[member.size] if member.food_need is None else member.food_need
    water = house.water_needs[member.size] if member.water_need is None else member.water_need
    return water * 2 if hot and not member.ignores_heat else water


def mouth(world: Dnd5eWorld, member: Character, supply: Supply) -> Mouth:
    today = world.conditions(member)
    need = daily_need(member, supply, world.house, hot=today.hot)
    own = f"{supply}_ration" in member.own.said
    return Mouth(member, need, today.ration(supply), member.had(supply), own)
