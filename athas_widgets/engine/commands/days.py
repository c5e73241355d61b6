"""The conditions of a day, and letting many days pass."""

from dataclasses import fields, replace
from typing import Annotated, Any, ClassVar

from ...rules.errors import AthasError
from ...rules.facts import GM_ONLY
from ...rules.nightfall import groups_to_reckon
from ...rules.turn import Turn
from ...rules.world import SOURCES, AnyWorld, W
from .. import limits
from ..command import Command, Daily, label
from ..fields import GroupId, MemberId, RationName, whole
from ..ruleset import AnyRuleset
from .edits import differences


class Conditioned(Command):
    """Arguments that set conditions, which carry over. Each rule set adds its own."""

    shorthands: ClassVar[dict[str, tuple[str, ...]]] = {"rations": ("water_ration", "food_ration")}

    group: GroupId | None = None
    rations: RationName | None = None
    water_ration: RationName | None = None

    def asked(self, conditions: Any) -> dict[str, Any]:
        """Those of these conditions that it names, with the shorthands spelled out."""
        given = self.given()
        spread = {
            one: given[many]
            for many, each in self.shorthands.items()
            if many in given
            for one in each
        }
        known = {field.name for field in fields(conditions)}
        return {name: value for name, value in {**spread, **given}.items() if name in known}

    def for_groups(self, world: W, turn: Turn) -> W:
        """Set them for the group named, or for every group."""
        for group in world.groups:
            asked = {k: v for k, v in self.asked(group.conditions).items() if v is not None}
            if self.group in (None, group.id) and (
                new := differences(vars(group.conditions), asked)
            ):
                turn.tell("conditions", whose=group.name, changes=new, audience=GM_ONLY)
                world = world.put(replace(group, conditions=replace(group.conditions, **asked)))
        return world


class SettingConditions(Conditioned):
    member: MemberId | None = None

    def set(self, world: AnyWorld, turn: Turn) -> AnyWorld:
        if not self.member:
            return self.for_groups(world, turn)
        member = world.member(self.member)
        asked = self.asked(member.own)
        for name in self.asked(world.group(member.group).conditions).keys() - asked.keys():
            raise AthasError(f"{label(name)} goes by group, not by member.", name)
        if changes := differences(vars(member.own), asked):
            turn.tell("conditions", whose=member.name, changes=changes, audience=GM_ONLY)
        return world.put(replace(member, own=replace(member.own, **asked)))


class PassDays(Daily):
    """Let days pass as one entry, on the road or in `town`.

    On the road, conditions stay as they are and everyone forages who can. In town everyone rests
    under a roof with all that they can eat and drink. It stops early when someone worsens, a
    decision is owed or a route ends, and says why.
    """

    positional = ("days",)

    days: Annotated[int, whole(1, limits.DAYS_TO_PASS)]
    town: bool = False

    def apply(self, world: AnyWorld, turn: Turn, rules: AnyRuleset) -> AnyWorld:
        done, reason = 0, ""
        while done < self.days and not reason:
            before = world
            world = _in_town(world, turn, rules) if self.town else rules.pass_day(world, turn)
            done, reason = done + 1, rules.reason_to_stop(before, world) or _news(before, world)
        turn.day -= 1
        turn.tell("passed", done=done, asked=self.days, town=self.town, reason=reason)
        return world


def _news(before: AnyWorld, after: AnyWorld) -> str:
    ended = [g for g in before.groups if g.journey and not after.group(g.id).journey]
    return ", ".join(f"{group.name} arrived" for group in ended)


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
