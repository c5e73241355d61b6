"""The parts of a day that both rule sets share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Generic, TypeVar

from .almanac.gifts import with_casts_restored
from .almanac.weather import roll_tomorrows_weather
from .amounts import ZERO
from .atlas.secrets import where_told
from .conditions import with_all_conditions_in_force
from .copies import replace
from .due_notes import bring_up_notes
from .errors import AthasError
from .facts import GM_ONLY
from .marching import Goal, Goals, Stretch, advance, next_stop
from .route import Marched
from .turn import Turn
from .wages import with_a_days_wages
from .world import W, World


class Time(IntEnum):
    """A time of day, which every group goes through before any begins the next.

    So the same dice fall, in the same order, however the march is divided.
    """

    DAWN = 0
    MARCH = 1
    EVENING = 2
    NIGHT = 3


@dataclass
class Day(ABC, Generic[W]):
    """A day that is being played. Each step acts on `group`, and replaces `world`."""

    world: W
    turn: Turn
    group: str = ""
    goals: Goals | None = None
    """Where the groups halt. With any, the day does not end."""
    heeds_stops: bool = False
    """Whether the first stop that any group reaches becomes the goal of all."""

    @abstractmethod
    def rest_of_march(self, group: str) -> Stretch: ...

    def march(self, tell_day: Callable[[Stretch], None]) -> None:
        """March the group to its goal, or for the rest of the day.

        `tell_day` is given the last stretch of a day that ends.
        """
        world, group = self.world, self.group
        rest = self.rest_of_march(group)
        if not self.goals:
            tell_day(rest)
            self.world = advance(world, group, rest, self.turn)
        elif group in self.goals and (part := self.goals[group].part_of(rest, world, group)).miles:
            place = len(self.turn.facts)
            self.world = world = advance(world, group, part, self.turn)
            party, facts = world.group(group), self.turn.facts
            # The halt names the place that it is at.
            here = ("place_reached", (at := party.position.place(world.atlas)) and at.name)
            facts[place:] = (f for f in facts[place:] if (f.kind, f.data.get("place")) != here)
            self.turn.tell(
                "halted", group=party.name, miles=part.miles, hours=part.hours,
                place=at.name if at and not at.hidden else "", **where_told(world, group),
            )  # fmt: skip
            # It is known last, and read first.
            facts.insert(place, facts.pop())


D = TypeVar("D", bound=Day[Any])


@dataclass(frozen=True)
class Step(Generic[D]):
    """One part of a day. The forecast's `Game` has a method of its name."""

    time: Time
    play: Callable[[D], None]
    foresee: Callable[[D], None] | None = None
    """For a step that rolls or draws: what a preview does in its place."""

    @property
    def name(self) -> str:
        return self.play.__name__


def follow(steps: Sequence[Step[D]], day: D, *, previewing: bool = False) -> None:
    groups = [g.id for g in day.world.peopled] if previewing else groups_to_reckon(day.world)
    for time in Time:
        if time is Time.MARCH and day.heeds_stops:
            stops = (next_stop(day.world, id, day.rest_of_march(id)) for id in groups)
            hours = min((march.hours for march, _ in filter(None, stops)), default=None)
            day.goals = dict.fromkeys(groups, Goal(hours)) if hours else None
        if time > Time.MARCH and day.goals:
            return
        for day.group in groups:
            for step in steps:
                if step.time is time:
                    (step.foresee if previewing and step.foresee else step.play)(day)


def groups_to_reckon(world: World) -> list[str]:
    if world.peopled:
        return [group.id for group in world.peopled]
    if any(member.alive for member in world.members):
        raise AthasError("No day can end: everyone alive is off-screen.")
    raise AthasError("No day can end with nobody alive in the party. Add a member first.")


def with_usual_conditions(world: W) -> W:
    """Put back each member's usual conditions, where an amendment changed them for today only."""
    amended = [replace(m, own=m.own_usual, own_usual=None) for m in world.members if m.own_usual]
    return world.put(*amended) if amended else world


def next_morning(world: W, health: dict[str, int], turn: Turn) -> W:
    """Start the next day. `health` is each member's exhaustion or Endurance, for the charts."""
    world = roll_tomorrows_weather(new_day(with_a_days_wages(with_usual_conditions(world))), turn)
    world = bring_up_notes(world, turn)
    stock = [world.stock("water"), world.stock("food")]
    # For the GM only, since the stock includes private supplies.
    turn.tell("day_ended", stock=stock, health=health, audience=GM_ONLY)
    turn.day = world.day
    return world


def new_day(world: W) -> W:
    """Return the world with today's march, weather, events and sources cleared."""
    world = with_casts_restored(world)
    fresh: dict[str, Any] = {"excess": (), "morning_pace": None, "weather": None, "events": ()}
    fresh |= {"lost": None, "marched": Marched(), "for_today": {}}
    world = replace(
        world,
        day=world.day + 1,
        members=tuple(replace(m, drunk=ZERO, eaten=ZERO, had_defiled=False) for m in world.members),
        groups=tuple(replace(group, **fresh) for group in world.groups),
        sources=tuple(
            replace(s, used_water=ZERO, used_food=ZERO) for s in world.sources if s.daily
        ),
    )
    return with_all_conditions_in_force(world)
