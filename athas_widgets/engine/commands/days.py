"""Letting many days pass."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Any, ClassVar

from ...rules.amounts import ZERO, total
from ...rules.errors import AthasError
from ...rules.goods import in_cp
from ...rules.money import bill, paid
from ...rules.nightfall import as_usual, groups_to_reckon
from ...rules.road.lost import with_bearings
from ...rules.road.weather import becalmed, roll_tomorrows_weather
from ...rules.turn import Turn
from ...rules.world import SOURCES, AnyWorld
from .. import limits
from ..command import Daily
from ..fields import GroupId, Name, whole
from ..rulebook import AnyRulebook
from .buying import ware_named


class PassDaysBase(Daily):
    """Let days pass as one entry, on the road or in `town`.

    On the road, conditions stay as they are. In town everyone rests under a roof with all that
    they can eat and drink; with `group`, only that one does, and with `lodging` it is paid for.
    It stops early when someone worsens, a decision is owed, a route ends or a group comes to a
    standstill, and says why.
    """

    positional = ("days",)
    town_conditions: ClassVar[Mapping[str, Any]]

    days: Annotated[int, whole(1, limits.DAYS_TO_PASS)]
    town: bool = False
    group: GroupId | None = None
    lodging: Name | None = None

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
        if self.lodging and not self.town:
            raise AthasError("Lodging is for days in town.", "lodging")
        done, reason, spent = 0, "", dict[str, Fraction]()
        while done < self.days and not reason:
            before = world
            try:
                world = self._lodged(world, spent, rules)
            except AthasError:
                if not done:
                    raise
                reason = "the purse could not pay for another day"
                break
            world = self._in_town(world, turn) if self.town else self.one_day(world, turn)
            reasons = [*_arrivals(before, world), *self.reasons_to_stop(before, world)]
            if not self.town or self.group:
                reasons += _standstills(before, world, rules)
            done, reason = done + 1, ", ".join(reasons)
        turn.day -= 1
        world = roll_tomorrows_weather(world, turn)
        self.remark_on(self._to_town(world) if self.town else world, turn)
        for name, amount in spent.items():
            turn.tell("paid", purse=name, price=in_cp(amount), reason="board, lodging and water")
        turn.tell("passed", done=done, asked=self.days, town=self.town, reason=reason)
        return world

    def _lodged(self, world: AnyWorld, spent: dict[str, Fraction], rules: AnyRulebook) -> AnyWorld:
        """Pay for a day: a bed for each person, the food and water, and filling the containers."""
        if not self.lodging:
            return world
        if (inn := ware_named(world, self.lodging)).kind != "lodging":
            raise AthasError(f"{inn.name} is not a lodging.", "lodging")
        town, bills = self._to_town(world), {}
        for group in (group for group in world.peopled if self._stays(group.id)):
            near = world.within_reach(group.id)
            counts: dict[str, Fraction | int] = {
                supply: rules.daily_need(town, supply, group.id) for supply in rules.supplies
            }
            counts["water"] += total([holder.pack.room for holder in near])
            beds = sum(not member.beast for member in world.present(group.id))
            bills[group.name] = bill(world, group.id, counts | {inn.id: beds})
            world = paid(world, near, bills[group.name], group.name)
        spent |= {name: spent.get(name, ZERO) + cost for name, cost in bills.items()}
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
        world = world.put(*(with_bearings(g, turn) for g in world.groups if self._stays(g.id)))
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
