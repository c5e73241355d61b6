"""What is asked of a forecast."""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Annotated, Any, ClassVar, NamedTuple, TypeVar, cast

from ..engine.commands.conditions import Conditioned
from ..engine.commands.provision import Outfit
from ..engine.fields import Amount, whole
from ..engine.legs import JourneyForm
from ..engine.rulebook import AnyRulebook
from ..rules.amounts import MOST
from ..rules.atlas.places import TOWNS
from ..rules.course import Course, Stage
from ..rules.errors import AthasError
from ..rules.route import Journey, Leg
from ..rules.turn import Turn
from ..rules.world import World

MOST_DAYS = 1_000
MOST_MEMBER_DAYS = 2_000_000_000
"""Runs × members × days: about a minute's work."""
STRANDED_AFTER = 10
"""Days without moving."""
STRANDED_ON = 365
_SLOW_DAY = 12
"""Miles, for guessing how many days a route will take."""
RUNS = 10_000
"""Enough for ±1 point, 95 times in 100."""


T = TypeVar("T")


class Answers:
    """What the rules have said so far, for all the trips that are variations of one."""

    def __init__(self) -> None:
        self._known: dict[Hashable, object] = {}

    def to(self, question: Hashable, ask: Callable[[], T]) -> T:
        if (answer := self._known.get(question)) is None:
            answer = self._known[question] = ask()
        return cast(T, answer)


@dataclass(frozen=True)
class Trip:
    """A plan, checked against a campaign. `world` is a copy, with the plan's conditions set."""

    plan: "Plan"
    world: Any
    rules: AnyRulebook
    group: str
    route: Course
    """A journey by days ends with a leg of no miles, for the days after any route is over."""
    answers: Answers = field(default_factory=Answers, compare=False)

    @property
    def at_water(self) -> bool:
        """Whether the group has water for as long as it stands where it is."""
        at = self.world.group(self.group).position
        return bool(at.oasis or ((place := at.place(self.world.atlas)) and place.water))

    @property
    def at_market(self) -> bool:
        """Whether it is in a town. Off the map, it is until it is some way along a route."""
        party = self.world.group(self.group)
        if not party.position.is_mapped:
            return not (party.journey and party.journey.made)
        place = party.position.place(self.world.atlas)
        return bool(place and place.kind in TOWNS)

    @property
    def by_miles(self) -> bool:
        return self.plan.days is None

    @property
    def comes_to_rest(self) -> bool:
        """Whether the days after its route are spent at a place."""
        return not self.by_miles and self.route.legs[-1].origin.is_at_spot

    @property
    def last_day(self) -> int:
        return self.plan.days + self.plan.late if self.plan.days else STRANDED_ON

    @property
    def member_days(self) -> int:
        """A guess at the work of one run."""
        days = self.plan.days or min(STRANDED_ON, self.route.miles // _SLOW_DAY + 1)
        return len(self.world.present(self.group)) * days

    def with_runs(self, runs: int) -> "Trip":
        """Return the trip with no more than so many runs."""
        return replace(self, plan=self.plan.model_copy(update={"runs": min(runs, self.plan.runs)}))


class Order(NamedTuple):
    """Another way to march. Two that set the same condition do not go together."""

    name: str
    gives_up: str
    conditions: Mapping[str, object]
    is_hardship: bool = False
    """Nobody who follows it for long arrives fit."""


SupplyDays = tuple[Fraction, Fraction]
"""For which water must be carried, and food."""


class Plan(Conditioned, JourneyForm):
    """The arguments of a forecast, which are read like a command's and applied to a copy."""

    game: ClassVar[Any]
    """The `Game` that plays it."""

    days: Annotated[int, whole(1, MOST_DAYS)] | None = None
    """How many days."""
    miles: Amount | None = None
    """How far to go."""
    runs: Annotated[int, whole(1, MOST)] = RUNS
    """How many journeys to play."""
    seed: Annotated[int, whole(0, MOST)] = 0
    """For the forecast's own dice."""
    late: Annotated[int, whole(0, STRANDED_AFTER - 1)] = 0
    """Days that the group is held up, a day short of the end."""

    @classmethod
    def called(cls) -> str:
        return "forecast"

    def apply(self, world: Any, turn: Turn, rules: AnyRulebook) -> World:
        group = self.group or world.main_group.id
        planned = self.for_journey(world, turn, group, self._journey(world, group, rules))
        after: World = rules.after_rearranging(world, planned)
        return after

    @abstractmethod
    def other_orders(self, trip: Trip) -> Iterator[Order]:
        """Yield the marching orders that the group is not following already."""

    @abstractmethod
    def outfits(self, trip: Trip, days: SupplyDays) -> list[Outfit]:
        """List what a budget might be spent on, the cheapest first."""

    def carried(self, trip: Trip) -> Fraction | None:
        """Return the pounds of supplies that do not slow the group, or None if nothing weighs."""
        return None

    def more_carriers(
        self, trip: Trip, days: SupplyDays, pounds: Fraction
    ) -> Iterator[list[tuple[str, Outfit]]]:
        """Yield each kind of carrier for so many `pounds`, in rising numbers, by name."""
        return iter(())

    def trip(self, world: World, rules: AnyRulebook) -> Trip:
        group = self.group or world.main_group.id
        if not world.present(group):
            raise AthasError(f"{world.group(group).name} has nobody alive and on screen.", "group")
        world = self.apply(world, Turn(world.chance, world.day), rules)
        trip = Trip(self, world, rules, group, self._route(world, group))
        if self.runs * trip.member_days > MOST_MEMBER_DAYS:
            raise AthasError(
                f"Runs × members × days can come to at most {MOST_MEMBER_DAYS:,}. Use fewer runs.",
                "runs",
            )
        return trip

    def _journey(self, world: World, group: str, rules: AnyRulebook) -> Journey | None:
        said = ("days", "miles", "legs" if self.legs else "route", "to")
        ways = [way for way in said if getattr(self, way) is not None]
        if len(ways) > 1:
            raise AthasError(f"Give either {ways[0]} or {ways[1]}, not both.", ways[1])
        if self.miles == 0:
            raise AthasError("Miles must be more than 0.", "miles")
        if self.miles and self.heading:
            raise AthasError("A heading takes days, and not miles.", "miles")
        if self.miles:
            return Journey((Leg(self.miles),), origin=self.start or "")
        return self.journey(world, group, rules)

    def _route(self, world: World, group: str) -> Course:
        party, course = world.group(group), world.course(group)
        if self.days:
            end = course.legs[-1].end if course else party.position
            after = Stage(given=Leg(), origin=end, road=None, place=None)
            return Course(course.name if course else "", (*(course.legs if course else ()), after))
        if not (course and party.journey and not party.journey.heading):
            raise AthasError(
                "Say how far: give days, miles, legs, a route or a place to go to.", "days"
            )
        return course

    def varied(self, trip: Trip, world: World | None = None, **changes: object) -> Trip:
        """Return the trip with other conditions or another party."""
        other = self.model_copy(update=changes).trip(world or trip.world, trip.rules)
        return replace(other, answers=trip.answers)
