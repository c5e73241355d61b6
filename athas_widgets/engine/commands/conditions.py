"""The conditions of a day, which carry over until changed."""

from dataclasses import fields, replace
from typing import Any, ClassVar

from ...rules.errors import AthasError
from ...rules.facts import GM_ONLY
from ...rules.turn import Turn
from ...rules.world import AnyWorld, W
from ..command import Command, label
from ..fields import GroupId, MemberId, RationName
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

    def prepare(self, world: AnyWorld, turn: Turn, group: str) -> AnyWorld:
        """Whatever else a journey's plan sets, such as who forages."""
        return world

    def for_journey(self, world: AnyWorld, turn: Turn, group: str) -> AnyWorld:
        """Set the conditions, and all the rest of a plan, for one group."""
        world = self.model_copy(update={"group": group}).for_groups(world, turn)
        return self.prepare(world, turn, group)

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


class SetConditionsBase(Conditioned):
    """Set conditions for every group, one `group`, or one `member` (None is "as the group")."""

    member: MemberId | None = None

    def apply(self, world: AnyWorld, turn: Turn, rules: AnyRuleset) -> AnyWorld:
        if not self.member:
            return self.for_groups(world, turn)
        member = world.member(self.member)
        asked = self.asked(member.own)
        for name in self.asked(world.group(member.group).conditions).keys() - asked.keys():
            raise AthasError(f"{label(name)} goes by group, not by member.", name)
        if changes := differences(vars(member.own), asked):
            turn.tell("conditions", whose=member.name, changes=changes, audience=GM_ONLY)
        return world.put(replace(member, own=replace(member.own, **asked)))
