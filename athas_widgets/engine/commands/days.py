"""Letting many days pass."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any, ClassVar

from ...rules.errors import AthasError
from ...rules.nightfall import as_usual, groups_to_reckon
from ...rules.road.weather import becalmed, roll_tomorrows_weather
from ...rules.turn import Turn
from ...rules.world import SOURCES, AnyWorld
from .. import limits
from ..command import Daily
from ..fields import GroupId, whole
from ..rulebook import AnyRulebook


class PassDaysBase(Daily):
    """Let days pass as one entry, on the road or in `town`.

    On the road, conditions stay as they are. In town everyone rests under a roof with all that
    they can eat and drink; with `group`, only that one does. It stops early when someone worsens,
    a decision is owed, a route ends or a group comes to a standstill, and says why.
    """

    positional = ("days",)
    town_conditions: ClassVar[Mapping[str, Any]]

    days: Annotated[int, whole(1, limits.DAYS_TO_PASS)]
    town: bool = False
    group: GroupId | None = None

    @abstractmethod
    def one_day(self, world: Any, turn: Turn) -> AnyWorld:
        """End one day, with no choices from the GM."""

    @abstractmethod
    def reasons_to_stop(self, before: Any, after: Any) -> list[str]:
        """Who has worsened, or what decision is owed."""

    def remark_on(self, world: Any, turn: Turn) -> None:
        """Add facts about what the days did not fix, such as wounds that could not heal."""

    def apply(self, world: AnyWorld, turn: Turn, rules: AnyRulebook) -> AnyWorld:
        if self.group and not self.town:
            raise AthasError("Days pass for everyone. Name a group only with town=True.", "group")
        done, reason = 0, ""
        while done < self.days and not reason:
            before = world
            world = self._in_town(world, turn) if self.town else self.one_day(world, turn)
            reasons = [*_arrivals(before, world), *self.reasons_to_stop(before, world)]
            if not self.town or self.group:
                reasons += _standstills(before, world, rules)
            done, reason = done + 1, ", ".join(reasons)
        turn.day -= 1
        world = roll_tomorrows_weather(world, turn)
        self.remark_on(self._to_town(world) if self.town else world, turn)
        turn.tell("passed", done=done, asked=self.days, town=self.town, reason=reason)
        return world

    def _stays(self, group: str) -> bool:
        return self.group in (None, group)

    def _to_town(self, world: AnyWorld) -> AnyWorld:
        in_town = {**self.town_conditions, "ground": "", "weather_table": ""}
        return world.put(
            *(
                replace(
                    group, conditions=replace(group.conditions, **in_town), weather=None, events=()
                )
                for group in world.groups
                if self._stays(group.id)
            ),
            *(replace(m, own=type(m.own)()) for m in world.members if self._stays(m.group)),
        )

    def _in_town(self, world: AnyWorld, turn: Turn) -> AnyWorld:
        """The road's conditions are kept for when the party leaves."""
        usual = as_usual(world)
        staying = filter(self._stays, groups_to_reckon(world))
        inns = (replace(SOURCES["inn"], id=f"inn{id}", group=id) for id in staying)
        after = self.one_day(self._to_town(replace(world, sources=(*world.sources, *inns))), turn)
        return after.put(
            *(
                replace(group, conditions=usual.group(group.id).conditions)
                for group in after.groups
                if self._stays(group.id)
            ),
            *(replace(member, own=usual.member(member.id).own) for member in after.members),
        )


def _standstills(before: AnyWorld, after: AnyWorld, rules: AnyRulebook) -> list[str]:
    moved = [group for group in after.peopled if group.miles > before.group(group.id).miles]
    calm = becalmed(after)
    return [f"{g.name} can go no farther" for g in moved if not rules.miles_today(calm, g.id)]


def _arrivals(before: AnyWorld, after: AnyWorld) -> list[str]:
    ended = [g for g in before.groups if g.journey and not after.group(g.id).journey]
    return [f"{group.name} arrived" for group in ended]
