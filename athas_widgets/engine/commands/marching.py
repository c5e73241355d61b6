"""Marching part of a day, making camp, and settling tolls."""

from abc import abstractmethod
from dataclasses import replace
from typing import Any

from ...rules.amounts import ZERO, show
from ...rules.atlas.secrets import where_told
from ...rules.errors import AthasError
from ...rules.facts import GM_ONLY
from ...rules.goods import in_cp
from ...rules.marching import Goal, Goals, Stretch, advance, is_staying
from ...rules.money import pay_from, rounded_up
from ...rules.nightfall import groups_to_reckon
from ...rules.turn import PreviewTurn, Turn
from ...rules.wells import tolls_due
from ...rules.world import Group, World
from ..command import Command, Daily
from ..fields import Amount, GroupId
from ..rulebook import AnyRulebook
from ..speech import plural
from ..spots import PlaceId


class MarchBase(Daily):
    """March some of today's `hours`, so many `miles`, or `to` a place on the way, and halt there.

    With none, it goes to the next stop, or for the rest of the day. It is for one `group`, or for
    all that are on the move. End day marches whatever is left.
    """

    rearranges = False

    hours: Amount | None = None
    """How long to march."""
    miles: Amount | None = None
    """How far to march."""
    to: PlaceId | None = None
    """A place on the way, to march as far as."""
    group: GroupId | None = None
    """A group's name."""

    @abstractmethod
    def march(self, world: Any, goals: Goals, turn: Turn) -> World: ...

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        said = [name for name in ("hours", "miles", "to") if getattr(self, name) is not None]
        if said[1:]:
            raise AthasError(f"Give either {said[0]} or {said[1]}, not both.", said[1])
        if said and not getattr(self, said[0]):
            raise AthasError(f"{said[0].capitalize()} must be more than 0.", said[0])
        asked = [id for id in groups_to_reckon(world) if self.group in (None, id)]
        if not asked:
            raise AthasError("That group has nobody alive and on screen.", "group")
        # A group that has made camp breaks it when it is named, or when all have.
        going = [id for id in asked if not world.group(id).marched.camped] or asked
        groups = [world.group(id) for id in going]
        world = world.put(*(replace(g, marched=replace(g.marched, camped=False)) for g in groups))
        goals, refusals = {}, []
        for id in going:
            try:
                goals[id] = self._goal(world, world.group(id), rules.rest_of_march(world, id), turn)
            except AthasError as refusal:
                refusals.append(refusal)
        if not goals:
            raise refusals[0]
        return self.march(world, goals, turn)

    def _goal(self, world: World, group: Group, rest: Stretch, turn: Turn) -> Goal:
        course = world.course(group.id)
        miles = self.miles
        if self.to:
            ahead = (
                end for end, place, _ in (course.places() if course else ()) if place.id == self.to
            )
            if not (miles := next(ahead, None)):
                name = world.atlas.name(self.to)
                raise AthasError(
                    f"{name} is not on {group.name}’s way. Set out for it first.", "to"
                )
        goal = Goal(self.hours or ZERO, miles or ZERO)
        # A rerun goes as far as it can, even if an amendment has slowed the group.
        if turn.is_rerun:
            return goal
        if not rest.miles:
            raise AthasError(why_no_march(world, group), "group")
        too_far = goal.hours > rest.hours or goal.miles > rest.miles
        if too_far and not (course and course.miles == rest.miles):
            left = (
                f"{plural(round(rest.hours, 2), 'hour')}, or {plural(round(rest.miles, 1), 'mile')}"
            )
            far = (
                f"{world.atlas.name(self.to)} is {show(round(miles, 1))} miles on. "
                if self.to and miles
                else ""
            )
            field = "to" if self.to else "hours" if self.hours else "miles"
            raise AthasError(f"{far}{group.name} has only {left}, left today.", field)
        return goal


def why_no_march(world: World, group: Group) -> str:
    if is_staying(group) or group.marched.arrived:
        return f"{group.name} has nowhere to go. Give it a place or a heading first."
    if group.marched.hours:
        return f"{group.name} can march no farther today."
    return f"{group.name} is not moving today."


class MakeCamp(Daily):
    """No more miles today, for one `group` or for all. `march` breaks camp again."""

    rearranges = False

    group: GroupId | None = None
    """A group's name."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        asked = (world.group(id) for id in groups_to_reckon(world) if self.group in (None, id))
        if not (groups := [group for group in asked if not group.marched.camped]):
            raise AthasError("Camp is made already.")
        for group in groups:
            turn.tell("camped", group=group.name, **where_told(world, group.id))
        return world.put(*(replace(g, marched=replace(g.marched, camped=True)) for g in groups))


class PayToll(Command):
    """Pay what a place asks for its water, from the group's purse, or `waive` it.

    That is what is owed from earlier days, and today's if today's march ends or passes there.
    """

    positional = ("place",)

    place: PlaceId
    """Which place."""
    waive: bool = False
    """Whether it is let go unpaid."""
    group: GroupId | None = None
    """A group's name."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        group, place = world.group(self.group or world.main_group.id), world.atlas.by_id[self.place]
        tonight = at_dusk(world, group.id, rules)
        if not (due := tolls_due(tonight, group.id).get(place.id)):
            raise AthasError(f"{group.name} owes nothing at {place.name}.", "place")
        drawn_today = due != group.tolls.get(place.id)
        if self.waive:
            turn.tell("toll_waived", place=place.name, price=in_cp(due), audience=GM_ONLY)
        else:
            due = rounded_up(due)
            world = pay_from(world, world.within_reach(group.id), due, group.name)
            reason = "water" if place.hidden else f"water at {place.name}"
            turn.tell("paid", purse=group.name, price=in_cp(due), reason=reason)
        owed = {at: amount for at, amount in group.tolls.items() if at != place.id}
        today = replace(group.marched, tolls_settled=(*group.marched.tolls_settled, place.id))
        return world.put(
            replace(group, tolls=owed, marched=today if drawn_today else group.marched)
        )


def at_dusk(world: World, group: str, rules: AnyRulebook) -> World:
    """Return the world once a group has marched the rest of today, if it keeps to its way."""
    turn = PreviewTurn(world.chance, world.day)
    return advance(world, group, rules.rest_of_march(world, group), turn)
