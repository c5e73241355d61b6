"""The water of the places that a group reaches, and their tolls."""

from dataclasses import replace
from fractions import Fraction

from .amounts import ZERO
from .atlas.places import Place, Spot
from .world import Source, W, World

_OASIS = "Oasis"


def _spots(world: World, group: str, *, at_nightfall: bool) -> list[Spot]:
    """List the spots whose water a group has reached today.

    Where a group is counts only if it ends the day there, or has not yet left.
    """
    party = world.group(group)
    at, today = party.position, party.marched
    place = at.place(world.atlas)
    here = []
    if not today.strayed and (place or at.oasis):
        here.append(place.id if place else "")
    return list(dict.fromkeys([*today.waters, *(here if at_nightfall else ())]))


def wells(world: World, group: str, *, at_nightfall: bool = True) -> list[Place]:
    """List today's wells from the present map, so that one marked dry gives nothing."""
    spots = _spots(world, group, at_nightfall=at_nightfall)
    return [place for spot in spots if spot and (place := world.atlas.by_id[spot]).water]


def well_water(world: World, group: str, *, at_nightfall: bool = True) -> Source | None:
    """Return today's wells as a source, if there are any.

    Players read its name, so a hidden place is just an oasis.
    """
    found = wells(world, group, at_nightfall=at_nightfall)
    if not (found or "" in _spots(world, group, at_nightfall=at_nightfall)):
        return None
    name = next((place.name for place in reversed(found) if not place.hidden), _OASIS)
    return Source(id=_id(group), name=name, group=group, unlimited=("water",))


def true_name(world: World, source: Source) -> str:
    """Name a source for the GM, who knows the hidden place that players hear of as an oasis."""
    found = wells(world, source.group) if source.id == _id(source.group) else []
    return found[-1].name if found and source.name == _OASIS else source.name


def _id(group: str) -> str:
    return f"well{group}"


def with_well_water(world: W, group: str, *, at_nightfall: bool = True) -> W:
    source = well_water(world, group, at_nightfall=at_nightfall)
    return replace(world, sources=(*world.sources, source)) if source else world


def tolls_due(world: World, group: str) -> dict[Spot, Fraction]:
    """Return what is owed by place: from before, and for today's water if the day ends now."""
    party, heads = world.group(group), len(world.present(group))
    due = dict(party.tolls)
    for place in wells(world, group):
        if place.toll and heads and place.id not in party.marched.tolls_settled:
            due[place.id] = due.get(place.id, ZERO) + place.toll * heads
    return due


def with_tolls_owed(world: W, group: str) -> W:
    """Add today's tolls to what a group owes.

    They stay on offer until they are paid or waived, and are never taken unasked.
    """
    party, due = world.group(group), tolls_due(world, group)
    settled = replace(party.marched, tolls_settled=(*party.marched.tolls_settled, *due))
    return world if due == party.tolls else world.put(replace(party, tolls=due, marched=settled))
