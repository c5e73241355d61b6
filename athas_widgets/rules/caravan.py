"""Who rides and hauls what, and what stays behind when a group moves."""

from dataclasses import replace
from typing import Any

from .turn import Turn
from .world import AnyWorld, M, Store, W, World


def untangled(world: W, turn: Turn) -> W:
    """End every ride and haul whose two ends are no longer alive and together."""
    reach = {holder.id: holder.group for holder in world.within_reach()}
    changed = []
    for member in world.members:
        here = reach.get(member.id)
        if member.rides and (not here or reach.get(member.rides) != here):
            changed.append(replace(member, rides=None))
            if here:
                turn.tell("dismounted", member)
        elif member.hauls and (not here or reach.get(member.hauls) != here):
            changed.append(replace(member, hauls=None))
    return world.put(*changed) if changed else world


def fallen(world: World[M, Any], who: str, cause: str) -> M:
    member = world.member(who)
    return replace(member, alive=False, cause_of_death=cause, spot=world.group(member.group).spot)


def walkers(world: World[M, Any], group: str) -> list[M]:
    return [member for member in world.present(group) if not member.rides]


def unhauled(world: AnyWorld, group: str) -> list[Store]:
    return [store for store in world.at_hand(group) if not world.haulers(store)]


def stuck(world: AnyWorld, group: str) -> Store | None:
    """A vehicle with passengers and nobody to pull it holds its group where it is."""
    return next((store for store in unhauled(world, group) if world.riders(store)), None)


def leave_behind(world: W, group: str, turn: Turn) -> W:
    """A group that sets out leaves whatever nobody hauls."""
    left = unhauled(world, group)
    for store in left:
        turn.tell("left_behind", store, goods=store.pack.listed())
    party = world.group(group)
    return world.put(
        *(replace(s, left_on=world.day, left_at=party.miles, spot=party.spot) for s in left)
    )
