"""Finding the way, and the miles that a lost group believes it has made."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import Any

from ..amounts import ZERO
from ..atlas.whereabouts import moved
from ..facts import GM_ONLY
from ..turn import Turn
from ..world import AnyWorld, Group, Holder, M, W, World
from .effects import among


def way_dc(world: AnyWorld, group: str, usual: int) -> int:
    """Today's, or 0 if there is no check. `usual` is for when no ground is picked."""
    party, ground = world.group(group), world.ground(group)
    if party.lost is not None or not party.conditions.guide:
        return 0
    if among(world.effects(group), "never lost"):
        return 0
    return ground.way_dc if ground else usual


def guides(world: World[M, Any], group: str, skill: Callable[[M], int]) -> list[M]:
    """In the order that they lead: the one named, and then the most skilled person."""
    named = world.group(group).conditions.guide
    able = (member for member in world.present(group) if member.id == named or not member.beast)
    return sorted(able, key=lambda member: (member.id != named, -skill(member)))


def guide(world: World[M, Any], group: str, skill: Callable[[M], int]) -> M | None:
    return next((member for member in guides(world, group, skill) if member.awake), None)


def gone(world: W, group: str, miles: Fraction, turn: Turn) -> W:
    """The day's miles are gained or, if the group is lost, only believed."""
    party = world.group(group)
    if party.lost:
        turn.tell("strayed", group=party.name, miles=miles, audience=GM_ONLY)
        world = _with_supposed(world, party)
        return world.put(replace(party, astray=party.astray + miles))
    return world.put(moved(world.atlas, with_bearings(party, turn), miles))


def with_bearings(group: Group[Any], turn: Turn) -> Group[Any]:
    """It learns where it really is."""
    if not group.astray:
        return group
    turn.tell("way_found", group=group.name, miles=group.astray)
    return replace(group, astray=ZERO)


def _left_here(world: AnyWorld, group: Group[Any]) -> list[Holder]:
    """A lost group's spot stands still, so all that it leaves meanwhile is there."""
    return [h for h in world.holders if h.spot and (h.group, h.spot) == (group.id, group.spot)]


def _with_supposed(world: W, group: Group[Any]) -> W:
    here = moved(world.atlas, group, group.astray).spot
    new = (h for h in _left_here(world, group) if not (group.astray and h.supposed))
    return world.put(*(replace(holder, supposed=here) for holder in new))


def as_believed(world: W) -> W:
    for group in (group for group in world.groups if group.astray):
        left = _left_here(_with_supposed(world, group), group)
        world = world.put(*(replace(holder, spot=holder.supposed) for holder in left))
    believed = (
        moved(world.atlas, replace(group, astray=ZERO, lost=None), group.astray)
        for group in world.groups
        if group.astray or group.lost is not None
    )
    return world.put(*believed)
