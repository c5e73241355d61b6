"""What playing a day has in common under either rule set."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np

from ..rules.almanac.effects import Effect, hazards_in, is_harsh
from ..rules.almanac.gifts import gift
from ..rules.almanac.weather import without_todays_effects
from ..rules.amounts import ZERO, total
from ..rules.caravan import unhauled_stores
from ..rules.conditions import on_leg
from ..rules.errors import AthasError
from ..rules.goods import POUNDS_PER, SUPPLIES, Supply, Taint
from ..rules.marching import Footing
from ..rules.nightfall import new_day
from ..rules.route import Marched
from ..rules.wells import well_water
from ..rules.world import Source, World
from .arrays import Array, Runs, added
from .larder import Larders, Loose
from .luck import Luck
from .packs import BARREL, Packs
from .plan import Trip
from .situations import Gifts, Situations

_FARTHEST, _FINEST, _FINEST_LEG = 1 << 60, 10**6, 3_600
_MOST_CAUSES = 120
R = TypeVar("R", bound=Runs)
Rates = Sequence[tuple[int, Array | int]]
"""For each leg from today's on: how many times as far as usual an effort goes on it."""


def _alike(one: World, other: World) -> bool:
    return (one.members, one.sources, one.groups) == (other.members, other.sources, other.groups)


def _first_of_its_kind(trip: Trip) -> list[int]:
    """For each leg, find the first leg of the row that has the same conditions."""
    world, legs = trip.world, trip.route.legs
    kinds = [(on_leg(world, world.group(trip.group), x.sets), bool(x.road)) for x in legs]
    rest = None if trip.by_miles else len(legs) - 1
    firsts = [0]
    for leg, (before, kind) in enumerate(pairwise(kinds), 1):
        firsts.append(firsts[-1] if kind == before and leg != rest else leg)
    return firsts


class Game(ABC, Generic[R]):
    """One trip's tables, and how a day changes a batch of its runs.

    `most_provided` gives the most pounds that `provide` will be given, if it is to be called. A
    rule set's subclass reads from `mornings` which amounts can arise, and calls `lay_out`.
    """

    runs_type: type[R]
    usual_causes: ClassVar[tuple[str, ...]]
    """Of death, in the rules' words. `causes` has the trip's hazards too."""

    ends_at_a_death = False
    """Set where all that is asked is whether everyone arrives."""

    ends_when_dry = False
    """Set where all that is asked is how far the water goes. Runs then have `dry`."""

    def __init__(self, trip: Trip, most_provided: "MostProvided | None" = None) -> None:
        self.trip, self._most_provided = trip, most_provided
        for step in trip.rules.steps:
            if not hasattr(self, step.name):
                raise NotImplementedError(f"{type(self).__name__} has no step “{step.name}”.")
        party, legs = trip.world.group(trip.group), trip.route.legs
        self.marched: Marched = party.marched
        self._reached_water = bool(well_water(trip.world, trip.group, at_nightfall=False))
        self._at_source = any(source.stays for source in self.sources(trip.world))
        by_water = trip.at_water or self._reached_water or self._at_source
        self.follows_way = trip.by_miles or bool(legs[1:]) or by_water
        """Whether it matters how far a run has come."""
        today = trip.world.put(replace(party, journey=None))
        tomorrow = new_day(today)
        self.played_as = np.array(_first_of_its_kind(trip))
        """By leg, the leg whose day it plays. Like legs in a row share their tables and batch."""
        self.mornings: dict[tuple[int, bool], Any] = {
            (0, True): self.morning(today, first=True),
            **{
                (leg, False): self.morning(self._on_leg(tomorrow, leg), first=False)
                for leg in sorted(set(self.played_as.tolist()))
            },
        }
        """The world by (leg, is first day). The first day may be partly played already."""
        self.footings = [
            Footing.of(self.conditions(leg), road=bool(stage.road))
            for leg, stage in enumerate(legs)
        ]
        self.situations: dict[tuple[int, bool], Situations[Any]] = {}
        for (leg, first), world in sorted(self.mornings.items()):
            # Most first days are like the later ones, and can share their tables.
            later = self.situations.get((leg, False))
            if later and len(later.weathers) == 1 and _alike(world, later.extremes[0]):
                self.situations[leg, first] = later
            else:
                self.situations[leg, first] = Situations(
                    world, trip.group, self.tabulate, rolled=not first
                )
        every = (effect for each in self.situations.values() for effect in each.possible())
        self.possible: list[Effect] = list(dict.fromkeys(every))
        """Every effect that some run may meet."""
        self.dangers = hazards_in(self.possible)
        self.causes = tuple(dict.fromkeys([*self.usual_causes, *(h.cause for h in self.dangers)]))
        if len(self.causes) > _MOST_CAUSES:
            raise AthasError(f"A forecast can follow at most {_MOST_CAUSES} hazards.")

    @abstractmethod
    def tabulate(self, world: Any, /) -> object:
        """Ask the rules about the world of one situation, and return their answers as tables."""

    def may_meet(self, *kinds: str) -> list[Effect]:
        return [effect for effect in self.possible if effect.kind in kinds]

    def extremes(self) -> list[Any]:
        """List each morning's world, in each of its weathers."""
        return [world for each in set(self.situations.values()) for world in each.extremes]

    @cached_property
    def has_setbacks(self) -> bool:
        """Whether the journey may take more time or water than its plain days would."""
        group = self.trip.world.group(self.trip.group)
        return bool(group.conditions.guide or group.lost or any(map(is_harsh, self.possible)))

    @abstractmethod
    def morning(self, world: Any, *, first: bool) -> World:
        """Return the world as a day finds it: after the first, without today's marks."""

    def _on_leg(self, world: World, leg: int) -> World:
        group = world.group(self.trip.group)
        conditions = on_leg(world, group, self.trip.route.legs[leg].sets)
        return world.put(replace(group, conditions=conditions))

    @abstractmethod
    def hours(self, world: Any) -> int:
        """Return the hours of a whole day's march."""

    def _share_left(self) -> Fraction:
        """Return the share of today's march that is still to be made."""
        hours, done = self.hours(self.trip.world), self.marched
        if done.camped or done.arrived or done.hours >= hours:
            return ZERO
        return (1 - done.hours / hours).limit_denominator(_FINEST_LEG)

    def lay_out(
        self, taints: Iterable[Taint], pounds: list[Fraction], most: Fraction, steps: list[Fraction]
    ) -> None:
        """Choose the units of packs (see `Packs`) and of the way, which keep `steps` exact.

        The way is measured in effort, and not in miles. Bad ground is then just longer, and a day
        is spent leg by leg (R20) by adding its effort.
        """
        trip = self.trip
        self.lengths = [leg.miles / self.going(n) for n, leg in enumerate(trip.route.legs)]
        """Of each leg, in effort."""
        gifts = [
            amount * POUNDS_PER[supply]
            for source in self.sources(trip.world)
            for supply, whole in zip(SUPPLIES, (source.water, source.food), strict=True)
            for amount in (whole, source.left(supply))
        ]
        given = {gift(world.effects(trip.group)) for world in self.extremes()}
        gifts += [
            amount * POUNDS_PER[supply]
            for supply in SUPPLIES
            for amount in (
                max((each.left(supply) for each in given if each), default=ZERO),
                *(Fraction(1, e.by.denominator) for e in self.may_meet("source") if e.of == supply),
            )
        ]
        excess = total([lot.amount for lot in trip.world.group(trip.group).excess])
        most += total(gifts) + excess * POUNDS_PER["water"]
        on_sale = () if self._most_provided is None else (BARREL,)
        # Barrels weigh less than the water that they are bought for.
        most += 2 * self._most_provided(self) if self._most_provided else 0
        self.packs = Packs(trip, taints, pounds + gifts, most, on_sale)
        self.larder = Larders(self.packs)
        finer = math.prod(effect.by.denominator for effect in self.may_meet("miles"))
        legs = trip.route.legs
        # `mostly_on` compares legs, so they are kept exact too, unless their miles are very odd.
        parts = min(_FINEST_LEG, math.lcm(*(length.denominator for length in self.lengths)))
        self.left_today = self._share_left()
        self.effort = math.lcm(parts, *(step.denominator for step in steps)) * min(finer, _FINEST)
        """`Runs.way` counts effort in units of 1/`effort`, to stay in integers."""
        self.effort *= self.left_today.denominator
        ends = (min(_FARTHEST, math.ceil(end * self.effort)) for end in accumulate(self.lengths))
        self.ends = np.array(list(ends), np.int64)
        self.oases = self.ends[[leg.oasis for leg in legs]]
        self._waters = np.array([*[0] * trip.at_water, *self.oases], np.int64)
        """Where a group that stands still has water."""
        if not trip.by_miles:
            self.ends[-1] = _FARTHEST

    def legs_today(self, leg: int) -> range:
        """Return the legs that a day which begins on `leg` can reach (R20)."""
        last = len(self.ends) - (not self.trip.by_miles)
        return range(leg, max(last, leg + 1))

    def morning_on(self, leg: int) -> Any:
        """Return the world of any day but the first that begins on a leg."""
        return self.mornings[int(self.played_as[leg]), False]

    def conditions(self, leg: int) -> Any:
        return self.morning_on(leg).group(self.trip.group).conditions

    def cause(self, words: str) -> np.int8:
        """Return the number that `Runs.cause` has for a cause of death. 0 is for the living."""
        return np.int8(self.causes.index(words) + 1)

    def sources(self, world: World) -> list[Source]:
        return world.sources_of(self.trip.group)

    def start(self) -> R:
        """Make one run, as the party stands."""
        members = (len(self.packs.members), 1)
        return self.runs_type(
            number=np.zeros(1, np.int32),
            way=np.zeros(1, np.int64),
            late=np.full(1, self.trip.plan.late, np.int8),
            short=np.zeros(1, bool),
            **({"dry": np.zeros(1, bool)} if self.ends_when_dry else {}),
            **({"gone": np.zeros(1, bool)} if self._at_source else {}),
            stalled=np.zeros(1, np.int16),
            alive=np.ones(members, bool),
            cause=np.zeros(members, np.int8),
            **self.packs.start(),
        )

    def deal(self, runs: R, luck: Luck) -> None:
        """Draw whatever differs between runs before their first day."""

    @abstractmethod
    def dawn(self, runs: R, leg: int, first: bool, luck: Luck) -> Any:
        """Make the object that is passed to each of the day's step methods."""

    def play_day(self, runs: R, leg: int, first: bool, luck: Luck) -> None:
        """Play one day in every run, in place. `first` says that it is today."""
        day = self.dawn(runs, leg, first, luck)
        for place, step in enumerate(sorted(self.trip.rules.steps, key=lambda step: step.time)):
            luck.begin_step(place)
            getattr(self, step.name)(day)

    @abstractmethod
    def health(self, runs: R) -> Array:
        """Return each member's exhaustion or Endurance."""

    @abstractmethod
    def harm(self, runs: R) -> Array:
        """Return how much more exhausted or dehydrated each member is than at the start."""

    def fit(self, runs: R) -> Array:
        """Mark the runs where nobody has gone short, or is the worse for the journey."""
        fit: Array = ~runs.short & (runs.alive & (self.harm(runs) <= 0)).all(axis=0)
        return fit

    @abstractmethod
    def provide(self, runs: R, water: Array, food: Array) -> Array:
        """Put these in place of the shared supplies, and mark the holders that travel."""

    @abstractmethod
    def going(self, leg: int) -> Fraction:
        """Return the miles that a unit of effort makes on a leg's terrain."""

    @abstractmethod
    def most_effort(self, leg: int) -> Fraction:
        """Return a day's effort on a leg, with no weather and nothing to slow the group."""

    def most_carried(self) -> Fraction | None:
        """Return the pounds of supplies past which the group cannot move."""
        return None

    def most_borne(self) -> Fraction | None:
        """Return the most pounds of supplies that are `bearable`."""
        return None

    def bearable(self, runs: R) -> Array:
        """Mark the runs whose supplies are within what the group can carry."""
        return np.ones(len(runs), bool)

    def reach(self, runs: Runs, leg: int, effort: Array, rates: Rates = ()) -> tuple[Array, Array]:
        """Return where this effort would bring each run, and how much of the effort that takes."""
        way = runs.way + effort
        if not self.follows_way:
            return way, effort
        if not rates:
            return np.minimum(way, self.ends[self.legs_today(leg)[-1]], out=way), way - runs.way
        gone, spent = zip(*self._by_leg(runs, effort, rates), strict=True)
        return sum(gone, runs.way), sum(spent[1:], spent[0])

    def _by_leg(self, runs: Runs, effort: Array, rates: Rates) -> Iterator[tuple[Array, Array]]:
        """Yield the way that is made on each leg, and the effort that it takes."""
        way, left = runs.way, effort
        for leg, rate in rates:
            gone = np.clip(self.ends[leg] - way, 0, left * rate)
            yield gone, (spent := gone // rate)
            way, left = way + gone, left - spent

    def mostly_on(
        self, runs: Runs, leg: int, effort: Array, rates: Rates = ()
    ) -> list[tuple[Footing, Array]]:
        """Twin of `Stretch.mostly`: each footing, and the runs that spend most of the day on it."""
        ahead = [self.footings[each] for each in self.legs_today(leg)]
        spent: dict[Footing, Any] = dict.fromkeys(ahead, 0)
        if len(spent) == 1:
            return [(ahead[0], np.ones(len(runs), bool))]
        rates = rates or [(later, 1) for later in self.legs_today(leg)]
        for footing, (_, more) in zip(ahead, self._by_leg(runs, effort, rates), strict=True):
            spent[footing] = spent[footing] + more
        most = np.argmax(list(spent.values()), axis=0)
        return [(footing, on) for n, footing in enumerate(spent) if (on := most == n).any()]

    def marching(
        self, runs: Runs, leg: int, first: bool, effort: Array, rates: Rates = ()
    ) -> Array:
        """Return the part of a whole day's effort that is still to be made.

        A group that is to be late halts on the day that it would arrive.
        """
        if self.trip.comes_to_rest and leg == len(self.ends) - 1:
            return effort * 0
        if first and self.left_today < 1:
            effort = effort // self.left_today.denominator * self.left_today.numerator
        if not (self.trip.by_miles and runs.late.any()):
            return effort
        halted = (runs.late > 0) & (self.reach(runs, leg, effort, rates)[0] >= self.ends[-1])
        runs.late = runs.late - halted
        made: Array = effort * ~halted
        return made

    def travel(
        self, runs: Runs, first: bool, effort: Array, way: Array, lost: Array | None
    ) -> Array | None:
        """Twin of `advance` and `well_water`. Gives the runs that have water tonight, if any do."""
        self.packs.leave_behind(runs, effort > 0)
        if self._at_source:
            runs.gone |= effort > 0
        runs.stalled = (runs.stalled + 1) * (still := effort == 0)
        before, runs.way = runs.way, way if lost is None else np.where(lost, runs.way, way)
        if first and self._reached_water:
            return np.ones(len(runs), bool)
        if not len(self._waters):
            return None
        passed = [self.oases.searchsorted(way, "right") for way in (before, runs.way)]
        if may_be_dry := hasattr(runs, "dry_well"):
            passed[0] += (before < runs.dry_well) & (runs.dry_well <= runs.way)
        reached: Array = passed[1] > passed[0]
        if still.any() and not (first and self.marched.strayed):
            still = still & (runs.way != runs.dry_well) if may_be_dry else still
            reached |= still & np.isin(runs.way, self._waters)
        return reached if reached.any() else None

    def note_thirst(self, runs: Runs, got: Array, claims: Array) -> None:
        if self.ends_when_dry:
            runs.dry |= (got < claims).any(axis=0)

    def gifts(
        self,
        runs: Runs,
        sources: list[Source],
        gifts: Gifts,
        supply: Supply,
        claims: Array,
        oasis: Array | None,
    ) -> Loose:
        """Return what each source gives tonight. An unlimited one fills every mouth and skin.

        If effects give anything, that comes first, as one source.
        """
        packs, given = self.packs, np.zeros(1, bool)
        endless = [supply in source.unlimited for source in sources]
        for times in (times for each, times in gifts if supply in each.unlimited):
            given = given | (times > 0)
        plenty: Any = 0
        if any(endless) or oasis is not None or given.any():
            plenty = added(claims) + added(runs.room)
        amounts, served = [], given
        for source, is_endless in zip(sources, endless, strict=True):
            amount = np.full(len(runs), packs.units(source.left(supply), supply), packs.dtype)
            if is_endless:
                # Only the first endless source gives, so that no sum can overflow.
                there = ~runs.gone if source.stays else np.True_
                amount[:], served = plenty * (there & ~served), served | there
            amounts.append(amount)
        if gifts:
            giving = ((each.left(supply), times) for each, times in gifts)
            units = sum(packs.units(amount, supply) * times for amount, times in giving if amount)
            amounts.insert(0, np.empty(len(runs), packs.dtype))
            amounts[0][:] = np.where(given, plenty, units)
        if oasis is not None and supply == "water":
            amounts.append(plenty * (oasis & ~served))
        return [(packs.clean, amount) for amount in amounts]

    def excess(self, runs: Runs, world: World) -> Array:
        """R13: return the found water that no container holds, by shared kind."""
        packs, lots = self.packs, world.group(self.trip.group).excess
        excess = np.zeros((packs.shared_kinds, len(runs)), packs.dtype)
        for lot in lots:
            excess[packs.kinds.index((lot.taint, False))] = packs.units(lot.amount, "water")
        return excess

    def daily_need(self, supply: Supply) -> Fraction:
        """Return the group's need on its most demanding leg, with no weather."""
        trip = self.trip
        calm = map(without_todays_effects, self.mornings.values())
        needs = (trip.rules.daily_need(w, supply, trip.group) for w in calm)
        return max(needs, default=ZERO)

    def shared_stock(self) -> list[Fraction]:
        """Return the water and the food that `provide` would replace."""
        world, group = self.trip.world, self.trip.group
        staying = {store.id for store in unhauled_stores(world, group)}
        lots = [
            lot
            for holder in world.within_reach(group)
            if not staying & {holder.id, getattr(holder, "rides", None)}
            for lot in holder.pack.lots
            if not lot.private
        ]
        return [total([x.amount for x in lots if x.supply == supply]) for supply in SUPPLIES]

    def unpack(self, runs: Runs, travelling: Array) -> None:
        runs.lots[:, : self.packs.shared_kinds] *= ~travelling


AnyGame = Game[Any]
MostProvided = Callable[[AnyGame], int]
