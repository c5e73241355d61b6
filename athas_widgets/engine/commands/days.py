"""Letting many days pass."""

from dataclasses import replace
from typing import Annotated

from ...rules.nightfall import groups_to_reckon
from ...rules.turn import Turn
from ...rules.world import SOURCES, AnyWorld
from .. import limits
from ..command import Daily
from ..fields import whole
from ..ruleset import AnyRuleset


class PassDays(Daily):
    """Let days pass as one entry, on the road or in `town`.

    On the road, conditions stay as they are and everyone forages who can. In town everyone rests
    under a roof with all that they can eat and drink. It stops early when someone worsens, a
    decision is owed, a route ends or a group comes to a standstill, and says why.
    """

    positional = ("days",)

    days: Annotated[int, whole(1, limits.DAYS_TO_PASS)]
    town: bool = False

    def apply(self, world: AnyWorld, turn: Turn, rules: AnyRuleset) -> AnyWorld:
        done, reason = 0, ""
        while done < self.days and not reason:
            before = world
            world = _in_town(world, turn, rules) if self.town else rules.pass_day(world, turn)
            reasons = [*_arrivals(before, world), *rules.reasons_to_stop(before, world)]
            if not self.town:
                reasons += _standstills(before, world, rules)
            done, reason = done + 1, ", ".join(reasons)
        turn.day -= 1
        turn.tell("passed", done=done, asked=self.days, town=self.town, reason=reason)
        return world


def _standstills(before: AnyWorld, after: AnyWorld, rules: AnyRuleset) -> list[str]:
    moved = [group for group in after.peopled if group.miles > before.group(group.id).miles]
    return [f"{g.name} can go no farther" for g in moved if not rules.miles_today(after, g.id)]


def _arrivals(before: AnyWorld, after: AnyWorld) -> list[str]:
    ended = [g for g in before.groups if g.journey and not after.group(g.id).journey]
    return [f"{group.name} arrived" for group in ended]


def _in_town(world: AnyWorld, turn: Turn, rules: AnyRuleset) -> AnyWorld:
    """The road's conditions are kept for when the party leaves."""
    inns = (replace(SOURCES["inn"], id=f"inn{id}", group=id) for id in groups_to_reckon(world))
    town = replace(world, sources=(*world.sources, *inns)).put(
        *(replace(g, conditions=replace(g.conditions, **rules.town)) for g in world.groups),
        *(replace(member, own=type(member.own)()) for member in world.members),
    )
    after: AnyWorld = rules.pass_day(town, turn)
    return after.put(
        *(replace(g, conditions=world.group(g.id).conditions) for g in after.groups),
        *(replace(member, own=world.member(member.id).own) for member in after.members),
    )
