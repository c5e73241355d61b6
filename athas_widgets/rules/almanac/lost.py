"""Finding the way, and the miles that a lost group believes it has made."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import TypeVar

from ..amounts import ZERO
from ..atlas.whereabouts import move_along
from ..course import Course
from ..turn import Turn
from ..world import Group, Holder, M, W, World
from .effects import among

H = TypeVar("H", bound=Holder)


def way_dc(world: World, group: str, usual: int) -> int:
    """Return today's DC to find the way, or 0 if there is no check.

    `usual` is for when no ground is picked.
    """
    party, ground = world.group(group), world.ground(group)
    # The way is found once a day, as the group sets out.
    if party.lost is not None or party.marched.hours or not party.conditions.guide:
        return 0
    if among(world.effects(group), "never lost"):
        return 0
    return ground.way_dc if ground else usual


def guides(world: World[M], group: str, skill: Callable[[M], int]) -> list[M]:
    """List who could guide, in the order that they lead: the one named, then the most skilled."""
    named = world.group(group).conditions.guide
    able = (member for member in world.present(group) if member.id == named or not member.beast)
    return sorted(able, key=lambda member: (member.id != named, -skill(member)))


def guide(world: World[M], group: str, skill: Callable[[M], int]) -> M | None:
    return next((member for member in guides(world, group, skill) if member.awake), None)


def with_miles_strayed(group: Group, miles: Fraction, course: Course | None, turn: Turn) -> Group:
    """Add miles that a lost group has marched.

    It only believes that it gains them, until it believes that it has arrived.
    """
    has_learnt = group.marched.strayed and not group.astray
    today = replace(group.marched, strayed=group.marched.strayed + miles)
    if has_learnt:
        return replace(group, marched=today)
    astray = min(group.astray + miles, course.miles) if course else group.astray + miles
    group = replace(group, marched=today, astray=astray)
    return with_bearings(group, turn) if course and astray == course.miles else group


def with_bearings(group: Group, turn: Turn) -> Group:
    """Let a lost group learn where it really is."""
    if not group.astray:
        return group
    turn.tell("way_found", group=group.name, miles=group.astray)
    return replace(group, astray=ZERO)


def group_as_believed(world: World, group: Group) -> Group:
    """Return the group as it thinks that it is."""
    today = replace(group.marched, strayed=ZERO)
    course, calm = world.course_of(group), replace(group, astray=ZERO, lost=None, marched=today)
    return replace(move_along(calm, course, group.astray), marched=today) if group.astray else calm


def left_by(world: World, group: str, holder: H) -> H:
    """Put a holder where that group is."""
    party = world.group(group)
    thought = group_as_believed(world, party).position if party.astray else None
    return replace(holder, position=party.position, believed=thought)


def as_believed(world: W) -> W:
    misplaced = (h for h in world.holders if h.believed and world.group(h.group).astray)
    return world.put(
        *(group_as_believed(world, group) for group in world.groups),
        *(replace(holder, believed=None) for holder in world.holders if holder.believed),
        *(replace(holder, position=holder.believed, believed=None) for holder in misplaced),
    )
