"""Letting many days pass."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Any, ClassVar

from ...rules.almanac.lost import with_bearings
from ...rules.almanac.weather import roll_tomorrows_weather, without_todays_effects
from ...rules.amounts import ZERO
from ...rules.conditions import with_all_conditions_in_force
from ...rules.due_notes import due_notes
from ...rules.errors import AthasError
from ...rules.goods import SUPPLIES, in_cp
from ...rules.marching import is_staying
from ...rules.meal import gallons_to_fill
from ...rules.money import bill, pay_from, share_coins
from ...rules.nightfall import groups_to_reckon, with_usual_conditions
from ...rules.turn import Turn
from ...rules.world import Group, Source, World
from .. import limits
from ..command import Daily
from ..fields import GroupId, Name, whole
from ..rulebook import AnyRulebook
from .buying import ware_named


class PassDaysBase(Daily):
    """Let days pass as one entry, on the road or in `town`.

    On the road, conditions stay as they are, and with `stay` nobody marches. In town everyone rests
    under a roof with all that they can eat and drink, and with `lodging` it is paid for. With
    `group`, only that one stays or is in town. It stops early when someone worsens, a decision is
    owed, a prepared note comes up, or a group arrives, comes to a stop or can go no farther,
    and says why.
    """

    positional = ("days",)
    town_conditions: ClassVar[Mapping[str, Any]]

    days: Annotated[int, whole(1, limits.DAYS_TO_PASS)]
    """How many days."""
    town: bool = False
    """Whether the days pass in a town."""
    stay: bool = False
    """Whether they stay where they are, in camp."""
    group: GroupId | None = None
    """A group's name."""
    lodging: Name | None = None
    """To charge for the days: "poor inn", "modest inn" or one of your own."""

    @abstractmethod
    def one_day(self, world: Any, turn: Turn) -> World:
        """End one day with no choices from the GM, unless a group comes to a stop on the way."""

    @abstractmethod
    def reasons_to_stop(self, before: Any, after: Any) -> list[str]:
        """List who has worsened, or what decision is owed."""

    def remark_on(self, world: Any, turn: Turn) -> None:
        """Add facts about what the days did not fix, such as wounds that could not heal."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        if self.group and not (self.town or self.stay):
            raise AthasError(
                "Days pass for everyone. Name a group only with town=True or stay=True.", "group"
            )
        if self.lodging and not self.town:
            raise AthasError("Lodging is for days in town.", "lodging")
        start = world
        done, reason, spent, halted = 0, "", dict[str, Fraction](), False
        came_up = False
        while done < self.days and not (reason or came_up):
            before = world
            bills: dict[str, Fraction] = {}
            try:
                world = self._lodged(world, bills, rules)
            except AthasError:
                if not done:
                    raise
                reason = "the purse could not pay for another day"
                break
            world = (
                self._in_town(world, turn) if self.town else self.one_day(self._camped(world), turn)
            )
            came_up = len(due_notes(world)) > len(due_notes(before))
            if world.day == before.day:
                # The day is not over, so its beds are not yet paid for.
                world, reason, halted = _refunded(world, bills), _why_halted(world), True
                turn.day += 1
                break
            spent |= {id: spent.get(id, ZERO) + cost for id, cost in bills.items()}
            reasons = [*_arrivals(before, world), *self.reasons_to_stop(before, world)]
            if not self.town or self.group:
                reasons += _standstills(before, world, rules)
            done, reason = done + 1, ", ".join(reasons)
        turn.day -= 1
        world = world if halted else roll_tomorrows_weather(world, turn)
        self.remark_on(self._to_town(world) if self.town else world, turn)
        prices = [(world.group(id).name, in_cp(amount)) for id, amount in spent.items()]
        turn.tell(
            "passed", done=done, asked=self.days, town=self.town, reason=reason,
            bills=prices, hidden={"came_up": True} if came_up else None,
            **self._stayed(start, world),
        )  # fmt: skip
        return world

    def _stayed(self, before: World, after: World) -> dict[str, Any]:
        """Return a fact's data if nobody moved, with the place if the players know it."""
        now, then = ({g.id: (g.position, g.astray) for g in w.peopled} for w in (after, before))
        if now != then:
            return {}
        place, *others = {at.place(after.atlas) for at, _ in now.values()} or [None]
        return {"place": place.name} if place and not (others or place.hidden) else {"still": True}

    def _lodged(self, world: World, bills: dict[str, Fraction], rules: AnyRulebook) -> World:
        """Pay for a day, and note in `bills` what each group paid."""
        for group in (group for group in world.peopled if self.lodging and self._stays(group.id)):
            bills[group.id] = self.days_bill(world, group.id, rules)
            world = pay_from(world, world.within_reach(group.id), bills[group.id], group.name)
        return world

    def days_bill(self, world: World, group: str, rules: AnyRulebook) -> Fraction:
        """Price a day in town: a bed for each person, food and water, and full containers."""
        if (inn := ware_named(world, self.lodging or "")).kind != "lodging":
            raise AthasError(f"{inn.name} is not a lodging.", "lodging")
        town = self._to_town(world)
        counts: dict[str, Fraction | int] = {
            supply: rules.daily_need(town, supply, group) for supply in rules.supplies
        }
        counts["water"] += gallons_to_fill(town, group, rules.room_at_a_source)
        beds = sum(not member.beast for member in world.present(group))
        return bill(world, group, counts | {inn.id: beds})

    def _camped(self, world: World) -> World:
        staying = [group for group in world.groups if self.stay and self._stays(group.id)]
        return world.put(*(replace(g, marched=replace(g.marched, camped=True)) for g in staying))

    def _stays(self, group: str) -> bool:
        return self.group in (None, group)

    def _to_town(self, world: World) -> World:
        def in_town(group: Group) -> Group:
            said = {**self.town_conditions, "ground": "", "weather_table": ""}
            town, today = replace(group.conditions, **said), replace(group.marched, conditions=None)
            group = replace(group, conditions=town, standing=town, overrides={}, for_today={})
            return replace(group, journey=None, marched=today, weather=None, events=())

        return world.put(
            *(in_town(group) for group in world.groups if self._stays(group.id)),
            *(replace(m, own=type(m.own)()) for m in world.members if self._stays(m.group)),
        )

    def _in_town(self, world: World, turn: Turn) -> World:
        """Pass a day in town. The road's conditions are kept for when the party leaves."""
        world = world.put(*(with_bearings(g, turn) for g in world.groups if self._stays(g.id)))
        usual = with_usual_conditions(world)
        staying = filter(self._stays, groups_to_reckon(world))
        inns = [Source(id=f"inn{id}", name="Inn", group=id, unlimited=SUPPLIES) for id in staying]
        after = self.one_day(self._to_town(replace(world, sources=(*world.sources, *inns))), turn)
        after = after.put(
            *(
                replace(
                    after.group(g.id), standing=g.standing, overrides=g.overrides, journey=g.journey
                )
                for g in world.groups
                if self._stays(g.id)
            ),
            *(replace(member, own=usual.member(member.id).own) for member in after.members),
        )
        sources = tuple(source for source in after.sources if source not in inns)
        return with_all_conditions_in_force(replace(after, sources=sources))


def _refunded(world: World, bills: Mapping[str, Fraction]) -> World:
    for group, amount in bills.items():
        world = share_coins(world, world.within_reach(group), amount)
    return world


def _why_halted(world: World) -> str:
    """Say where each group has halted, in words that players may read."""
    halted = (group for group in world.peopled if group.marched.miles)
    at = ((group.name, group.position.place(world.atlas)) for group in halted)
    return ", ".join(
        f"{name} came to {place.name}" if place and not place.hidden else f"{name} halted"
        for name, place in at
    )


def _standstills(before: World, after: World, rules: AnyRulebook) -> list[str]:
    moved = [group for group in after.peopled if group.miles > before.group(group.id).miles]
    calm = without_todays_effects(after)
    held = (g for g in moved if not (is_staying(g) or rules.rest_of_march(calm, g.id).miles))
    return [f"{group.name} can go no farther" for group in held]


def _arrivals(before: World, after: World) -> list[str]:
    ended = [g for g in before.groups if g.journey and not after.group(g.id).journey]
    return [f"{group.name} arrived" for group in ended]
