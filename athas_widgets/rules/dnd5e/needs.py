"""Food and water a day."""

from fractions import Fraction

from ..almanac.effects import USUAL_HEAT, among, need_under
from ..almanac.kinds import note, notes_on_need
from ..goods import Supply
from ..rations import Mouth
from .state import Character, Conditions, Dnd5eWorld


def heat(world: Dnd5eWorld, member: Character, today: Conditions) -> tuple[Fraction, str]:
    """Return what heat multiplies water by, and a note for the arithmetic if that is unusual."""
    effects = world.effects_on(member)
    fiercest = max(among(effects, "heat"), key=lambda effect: effect.by, default=None)
    if member.ignores_heat or not today.hot:
        return Fraction(1), ""
    for effect in among(effects, "ignore heat"):
        return Fraction(1), f"not doubled, {effect.name}"
    if world.group(member.group).travel_today == "night" and today.shelter != "none":
        return Fraction(1), "not doubled, by night"
    unusual = fiercest and fiercest.by not in (1, USUAL_HEAT)
    return (fiercest.by, note(fiercest)) if fiercest and unusual else (USUAL_HEAT, "")


def daily_need(world: Dnd5eWorld, member: Character, supply: Supply, today: Conditions) -> Fraction:
    """Return a member's need: by size (R9), unless it has a figure of its own.

    Heat doubles water.
    """
    own = member.food_need if supply == "food" else member.water_need
    by_size = world.house.food_needs if supply == "food" else world.house.water_needs
    need = need_under(
        by_size[member.size] if own is None else own, world.effects_on(member), supply
    )
    return need * heat(world, member, today)[0] if supply == "water" else need


def need_notes(world: Dnd5eWorld, member: Character, supply: Supply) -> list[str]:
    effects, today = world.effects_on(member), world.conditions(member)
    if not effects and world.group(member.group).travel_today == "day":
        return []
    hot = heat(world, member, today)[1] if supply == "water" else ""
    return [f"{supply} {note}" for note in (*notes_on_need(effects, supply), hot) if note]


def mouth(world: Dnd5eWorld, member: Character, supply: Supply) -> Mouth:
    need = daily_need(world, member, supply, world.conditions(member))
    return Mouth.of(world, member, supply, need, member.had(supply))
