"""What is asked of a forecast."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from typing import Annotated, Any, ClassVar

from ..engine.commands.conditions import Conditioned
from ..engine.fields import Amount, Name, find, whole
from ..engine.legs import Legs, read_legs, routes_on_offer
from ..engine.ruleset import AnyRuleset
from ..rules.amounts import MOST, ZERO
from ..rules.errors import AthasError
from ..rules.route import Leg, Route
from ..rules.turn import Turn
from ..rules.world import AnyWorld

MOST_DAYS = 1_000
MOST_MEMBER_DAYS = 2_000_000_000
"""Runs × members × days: about a minute's work."""
STRANDED_AFTER = 10
"""Days without progress."""
STRANDED_ON = 365
_SLOW_DAY = 12
"""Miles, for guessing how many days a route will take."""
RUNS = 10_000
"""Enough for ±1 point, 95 times in 100."""


@dataclass(frozen=True)
class Trip:
    """A plan, checked against a campaign. `world` is a copy, with the plan's conditions set."""

    plan: "Plan"
    world: Any
    rules: AnyRuleset
    group: str
    route: Route
    """For a journey by days, one leg of no miles."""

    @property
    def by_miles(self) -> bool:
        return self.plan.days is None

    @property
    def last_day(self) -> int:
        return self.plan.days or STRANDED_ON


class Plan(Conditioned):
    """Read like a command, and applied only to a copy. Each rule set adds its own conditions."""

    game: ClassVar[Any]
    """The `Game` that plays it."""

    days: Annotated[int, whole(1, MOST_DAYS)] | None = None
    miles: Amount | None = None
    legs: Legs | None = None
    route: Name | None = None
    runs: Annotated[int, whole(1, MOST)] = RUNS
    seed: Annotated[int, whole(0, MOST)] = 0

    @classmethod
    def called(cls) -> str:
        return "forecast"

    def apply(self, world: Any, turn: Turn, rules: AnyRuleset) -> AnyWorld:
        group = self.group or world.main_group.id
        return self.prepare(self.for_groups(world, turn), turn, group)

    @abstractmethod
    def remedies(self, trip: Trip) -> dict[str, Trip]:
        """Other ways to go, by what one would tell the party."""

    def trip(self, world: AnyWorld, rules: AnyRuleset) -> Trip:
        group = self.group or world.main_group.id
        if not (members := world.present(group)):
            raise AthasError(f"{world.group(group).name} has nobody alive and on screen.", "group")
        route = self._route(world, group, rules)
        days = self.days or min(STRANDED_ON, route.miles // _SLOW_DAY + 1)
        if self.runs * len(members) * days > MOST_MEMBER_DAYS:
            raise AthasError(
                f"Runs × members × days can come to at most {MOST_MEMBER_DAYS:,}. Use fewer runs.",
                "runs",
            )
        world = self.apply(world, Turn(world.chance, world.day), rules)
        return Trip(self, world, rules, group, route.settled(world.group(group).conditions))

    def _route(self, world: AnyWorld, group: str, rules: AnyRuleset) -> Route:
        ways = [way for way in ("days", "miles", "legs", "route") if getattr(self, way) is not None]
        if len(ways) > 1:
            raise AthasError(f"Give either {ways[0]} or {ways[1]}, not both.", ways[1])
        if self.miles == 0:
            raise AthasError("Miles must be more than 0.", "miles")
        if self.days or self.miles:
            return Route("", (Leg(self.miles or ZERO),))
        if self.legs:
            return read_legs(self.legs, world, rules)
        if self.route:
            return find(routes_on_offer(world), self.route, "route", "route")
        left = world.group(group).way_left
        if not left or not left.legs:
            raise AthasError("Say how far: give days, miles, legs or a route.", "days")
        # The leg under way has set its conditions already, and the GM may have changed them.
        return replace(left, legs=(replace(left.legs[0], conditions={}), *left.legs[1:]))

    def varied(self, trip: Trip, world: AnyWorld | None = None, **changes: object) -> Trip:
        """The trip with other conditions or another party."""
        return self.model_copy(update=changes).trip(world or trip.world, trip.rules)
