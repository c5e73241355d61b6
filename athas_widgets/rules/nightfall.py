"""The parts of ending a day that both rule sets share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Generic, TypeVar

from .amounts import ZERO
from .caravan import leave_behind
from .errors import AthasError
from .facts import GM_ONLY
from .road.gifts import uncast
from .road.lost import gone
from .road.weather import roll_tomorrows_weather
from .turn import Turn
from .wayfaring import follow_routes, reach_oasis
from .world import AnyWorld, W


@dataclass
class Day(Generic[W]):
    """A day that is being ended. Each step acts on `group`, and replaces `world`."""

    world: W
    turn: Turn
    group: str = ""


D = TypeVar("D", bound=Day[Any])


@dataclass(frozen=True)
class Step(Generic[D]):
    """One part of ending a day. The forecast's `Game` has a method of its name."""

    play: Callable[[D], None]
    foresee: Callable[[D], None] | None = None
    """For a step that rolls or draws: what a preview does in its place."""
    after_all: bool = False
    """It waits until every group has been through the other steps."""

    @property
    def name(self) -> str:
        return self.play.__name__


def follow(steps: Sequence[Step[D]], day: D, *, previewing: bool = False) -> None:
    groups = [g.id for g in day.world.peopled] if previewing else groups_to_reckon(day.world)
    for after_all in (False, True):
        for group in groups:
            day.group = group
            for step in steps:
                if step.after_all == after_all:
                    (step.foresee if previewing and step.foresee else step.play)(day)


def groups_to_reckon(world: AnyWorld) -> list[str]:
    if world.peopled:
        return [group.id for group in world.peopled]
    if any(member.alive for member in world.members):
        raise AthasError("No day can end: everyone alive is off-screen.")
    raise AthasError("No day can end with nobody alive in the party. Add a member first.")


def travel(world: W, group: str, miles: Fraction, turn: Turn) -> W:
    """Set out, leaving what nobody hauls, and add the day's miles."""
    if not miles:
        return world
    world = gone(leave_behind(world, group, turn), group, miles, turn)
    return world if world.group(group).lost else reach_oasis(world, group, miles, turn)


def as_usual(world: W) -> W:
    """Put back the usual conditions, where an amendment changed them for today only."""
    amended = [
        *(replace(g, conditions=g.usual, usual=None) for g in world.groups if g.usual),
        *(replace(m, own=m.own_usual, own_usual=None) for m in world.members if m.own_usual),
    ]
    return world.put(*amended) if amended else world


def next_morning(world: W, health: dict[str, int], turn: Turn) -> W:
    """Start the next day. `health` is each member's exhaustion or Endurance, for the charts."""
    world = roll_tomorrows_weather(new_day(follow_routes(as_usual(world), turn)), turn)
    stock = [world.stock("water"), world.stock("food")]
    # For the GM only, since the stock includes private supplies.
    turn.tell("day_ended", stock=stock, health=health, audience=GM_ONLY)
    turn.day = world.day
    return world


def new_day(world: W) -> W:
    """Without all that lasts one day."""
    world = uncast(world)
    return replace(
        world,
        day=world.day + 1,
        members=tuple(replace(m, drunk=ZERO, eaten=ZERO, had_defiled=False) for m in world.members),
        groups=tuple(
            replace(group, excess=(), morning_pace=None, weather=None, events=(), lost=None)
            for group in world.groups
        ),
        sources=tuple(
            replace(s, used_water=ZERO, used_food=ZERO) for s in world.sources if s.daily
        ),
    )
