"""The conditions of a day, which carry over until changed."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, fields, replace
from typing import Any, ClassVar, Self

from ...rules.almanac.weather import set_weather
from ...rules.conditions import with_conditions, with_conditions_in_force
from ...rules.errors import AthasError
from ...rules.facts import GM_ONLY
from ...rules.goods import SUPPLIES
from ...rules.rationing import asks_for_more, set_by_gm, with_choices
from ...rules.route import Journey
from ...rules.turn import Turn
from ...rules.wayfaring import begin_journey, end_journey, on_ground
from ...rules.world import ConditionsBase, Group, Member, OwnConditionsBase, W, World
from ..article_fields import GroundName, GuideId, WeatherName, WeatherTableName
from ..command import Command, PlayerAccess
from ..fields import GroupId, MemberId, RationName
from ..forms import label
from ..journal import Record
from ..rulebook import AnyRulebook
from .edits import differences

FOR_TODAY = ("weather", "lost")
"""The arguments that do not carry over."""


def _in_words(conditions: ConditionsBase, world: World) -> dict[str, Any]:
    named = {**vars(conditions), "guide": conditions.guide and world.names.get(conditions.guide)}
    return {name: "none" if value == "" else value for name, value in named.items()}


class Conditioned(Command):
    """Arguments that set conditions, which carry over. Each rule set adds its own."""

    shorthands: ClassVar[dict[str, tuple[str, ...]]] = {"rations": ("water_ration", "food_ration")}

    group: GroupId | None = None
    """A group's name."""
    rations: RationName | None = None
    """How much of every need is served."""
    water_ration: RationName | None = None
    """How much of the need for water is served."""
    ground: GroundName | None = None
    """Its name in the almanac, or "none"."""
    guide: GuideId | None = None
    """Who finds the way, or "none" for no checks."""
    weather_table: WeatherTableName | None = None
    """The table to roll the weather on each morning, or "none"."""
    weather: WeatherName | None = None
    """Today’s, by its name in the almanac, or "none"."""
    lost: bool | None = None
    """Whether the way is lost today, in place of a check."""

    _that_day: tuple["Conditioned", ...] = ()
    _lasting: tuple["Conditioned", ...] | None = None

    def as_amended(self, record: Record, world: World) -> Self:
        """Return a copy with what amendments have said of its own day, and of the days after it."""
        copy = self.model_copy()
        copy._that_day = tuple(self.read(said, world) for said in record.that_day)
        if record.lasting is not None:
            copy._lasting = tuple(self.read(said, world) for said in record.lasting)
        return copy

    def _conditioned(self, world: World, group: Group) -> Group:
        """Return the group with its conditions for today, and for the days after."""

        def set_by(commands: Iterable[Conditioned]) -> Group:
            after = group
            for command in (each for each in commands if each.group in (None, group.id)):
                asked = command.asked(group.conditions)
                if said := {name: value for name, value in asked.items() if value is not None}:
                    after = with_conditions(world, after, said)
            return after

        today = set_by((self, *self._that_day))
        if self._lasting is None:
            return today
        later = with_conditions_in_force(world, replace(set_by(self._lasting), for_today={}))
        wanted, usual = vars(today.conditions), vars(later.conditions)
        only_today = {name: value for name, value in wanted.items() if value != usual[name]}
        return with_conditions_in_force(world, replace(later, for_today=only_today))

    @classmethod
    def spelled(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        """Expand shorthands, such as `rations` into `water_ration` and `food_ration`."""
        parts = ((many, one) for many, each in cls.shorthands.items() for one in each)
        spread = {
            one: given[many] for many, one in parts if many in given and one in cls.model_fields
        }
        return spread | {name: v for name, v in given.items() if name not in cls.shorthands}

    def asked(self, conditions: ConditionsBase | OwnConditionsBase) -> dict[str, Any]:
        """Return the arguments given that are fields of `conditions`."""
        known = {field.name for field in fields(conditions)}
        asked = self.spelled(self.given())
        return {name: value for name, value in asked.items() if name in known}

    def prepare(self, world: World, turn: Turn, group: str) -> World:
        """Set whatever else a journey's plan sets, such as who forages."""
        return world

    def for_journey(
        self, world: World, turn: Turn, group: str, journey: Journey | None = None
    ) -> World:
        """Set the conditions, and all the rest of a plan, for one group. It may begin a journey."""
        world = end_journey(world, group) if journey else world
        world = self.model_copy(update={"group": group}).for_groups(world, turn)
        world = begin_journey(world, group, journey) if journey else world
        world = on_ground(world, group, self.ground) if self.ground else world
        return self.prepare(world, turn, group)

    def for_groups(self, world: W, turn: Turn) -> W:
        """Set the conditions for the group named, or for every group."""
        for group in world.groups:
            if (after := self._conditioned(world, group)) is group:
                continue
            if new := differences(*(_in_words(each.conditions, world) for each in (group, after))):
                turn.tell("conditions", whose=group.name, changes=new, audience=GM_ONLY)
            world = world.put(after)
        return self._for_today(world, turn)

    def _for_today(self, world: W, turn: Turn) -> W:
        def groups() -> list[Group]:
            return [group for group in world.groups if self.group in (None, group.id)]

        if self.weather is not None:
            weather = world.almanac.get("weather", self.weather)
            if any(group.weather != weather for group in groups()):
                world = set_weather(world, groups(), weather, turn)
        for group in groups() if "lost" in self.model_fields_set else ():
            if group.lost != self.lost:
                turn.tell("lost_said", group=group.name, lost=self.lost, audience=GM_ONLY)
                world = world.put(replace(group, lost=self.lost))
        return world

    def in_effect(self, before: World, after: World, rules: AnyRulebook) -> dict[str, Any]:
        """Return the conditions that had the same value in every group that it applied to."""
        groups = [before.group(self.group)] if self.group else before.peopled or before.groups
        first, *others = (
            vars(self._conditioned(before, group).conditions)
            | {"weather": group.weather.name if group.weather else ""}
            for group in groups
        )
        return {k: v for k, v in first.items() if all(other[k] == v for other in others)}


class SetConditionsBase(Conditioned):
    """Set conditions for every group, one `group`, or one `member` (None is "as the group").

    `weather` and `lost` are for today only. A `ground` gives the terrain and what there is to find.
    With `own`, a ration is the member's own choice: any more than the GM's comes from their hoard.
    """

    player_access = PlayerAccess(
        "pack", "member", "rations water_ration food_ration", always={"own": True}
    )

    member: MemberId | None = None
    """A member's name."""
    own: bool = False
    """Whether the ration is the member's own choice."""

    def _of_member(self, asked: dict[str, Any], member: Member) -> dict[str, Any]:
        """Return the conditions asked for one member.

        A player who withdraws a choice goes back to whatever the GM set for them.
        """
        fields = {f"{supply}_ration": supply for supply in SUPPLIES if self.own}
        return {
            name: value or set_by_gm(member, fields[name]) if name in fields else value
            for name, value in asked.items()
        }

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        if self.own and not self.member:
            raise AthasError("Name the member whose own choice it is.", "member")
        if not self.member:
            return self.for_groups(world, turn)
        member = world.member(self.member)
        asked = self.asked(member.own)
        shared = [*self.asked(world.group(member.group).conditions), *FOR_TODAY]
        for name in (name for name in shared if name in self.spelled(self.given()).keys() - asked):
            raise AthasError(f"{label(name)} goes by group, not by member.", name)
        today = self._of_member(asked, member)
        if changes := differences(vars(member.own), today):
            turn.tell(
                "conditions", member, whose=member.name, changes=changes, audience=member.id,
                beyond=self.own and asks_for_more(world, member, asked),
            )  # fmt: skip
        own = replace(member.own, **today)
        (lasting,) = self._lasting or (self,)
        usual = replace(
            member.own_usual or member.own, **self._of_member(lasting.asked(own), member)
        )
        member = with_choices(member, asked, by_player=self.own)
        return world.put(replace(member, own=own, own_usual=None if usual == own else usual))

    def in_effect(self, before: World, after: World, rules: AnyRulebook) -> dict[str, Any]:
        if self.member:
            return asdict(after.member(self.member).own)
        return super().in_effect(before, after, rules)
