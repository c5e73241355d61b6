"""Dying, and what becomes of the goods."""

from collections.abc import Mapping
from dataclasses import replace

from ..caravan import as_dead, end_parted_rides_and_hauls, tell_death
from ..stowing import pass_on
from ..turn import Turn
from .load import allowance, capacity
from .state import Character, Dnd5eWorld


def heirs(world: Dnd5eWorld, group: str) -> list[Character]:
    """List who inherits: the greatest capacity first, and ties in sheet order."""
    return sorted(world.present(group), key=capacity, reverse=True)


def die(world: Dnd5eWorld, causes: Mapping[str, str], turn: Turn) -> Dnd5eWorld:
    """Kill these members all at once, so that none inherits from another.

    `causes` is by member id.
    """
    if not causes:
        return world
    dead = [replace(as_dead(world, id, cause), hp=0) for id, cause in causes.items()]
    for member in dead:
        tell_death(world, member, turn)
    world = end_parted_rides_and_hauls(world.put(*dead), turn)
    for member in dead:
        world = pass_on(world, world.member(member.id), heirs(world, member.group), allowance, turn)
    return world
