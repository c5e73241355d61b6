"""Trying loads on one party, and what each would cost."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..engine.commands.provision import Outfit, with_outfit
from ..rules.amounts import total
from ..rules.goods import BITS, SUPPLIES
from ..rules.money import bill, local_price, tolls
from ..rules.prices import price_list
from ..rules.turn import Turn
from .arrays import Array, Runs, added, column
from .game import AnyGame
from .packs import BARREL, CANTEEN, GALLON
from .plan import STRANDED_ON, Trip
from .trials import Heat, Mishap, Showing, Tick, days_by_leg, trials

DAYS_LATE = 2
_SLOWED = 3
"""A heavy load, storms or wrong turnings make a journey up to so many times as long."""
_WELLS_TRIED = 3
_MISHAP_SHARE = 4
"""A mishap counts for less than the journey itself, and gets one run for so many of those."""


class Load(NamedTuple):
    gallons: int
    food: int
    empty: int = 0
    """Gallons of containers that set out empty, to be filled on the way."""

    @property
    def pounds(self) -> int:
        return self.gallons * GALLON + self.food

    def at_least(self, other: "Load") -> "Load":
        room, gallons = self.gallons + self.empty, max(self.gallons, other.gallons)
        return Load(gallons, max(self.food, other.food), max(0, room - gallons))


AS_IT_IS = Load(-1, -1)
"""What the party has, where it lies."""


@dataclass(frozen=True, eq=False)
class Tried:
    packer: "Packer"
    load: Load
    showing: Showing
    mishaps: tuple[Showing, ...]
    """For each of the packer's, if they were played."""
    price: float
    """Of the supplies and containers."""
    bearable: bool
    doubt: float = 0
    """The standard errors by which a chance must clear its target."""

    @property
    def amounts(self) -> Load:
        return self.packer.have if self.load == AS_IT_IS else self.load

    @property
    def cost(self) -> float:
        """The cost of the whole crossing, with its beasts, tolls and wages."""
        return self.price + float(self.packer.overheads(self.showing.likely_days))

    @property
    def dumped(self) -> int:
        """The pounds that the party has now, and would not keep."""
        return self.amounts.at_least(self.packer.have).pounds - self.amounts.pounds

    def may_fail(self, target: float) -> int:
        """Return how many of the runs may fail, with the target still met."""
        runs = self.showing.runs
        spread = self.doubt * math.sqrt(runs * target * (1 - target))
        return min(runs - 1, max(0, math.floor(runs * (1 - target) - spread + 1e-9)))

    @cached_property
    def _days_in_hand(self) -> Array:
        """Each run's spare days, the fewest first."""
        lowest, needs = self.showing.lowest, self.packer.daily
        days = np.where(needs > 0, lowest // np.maximum(needs, 1), STRANDED_ON).min(axis=0)
        return np.sort(np.where(lowest[0] < 0, -1, days))

    def in_hand(self, target: float) -> int:
        """Return the spare days with which all arrive fit at that chance, or -1 if they do not."""
        if self.showing.all_fit == 0:
            return -1
        return int(self._days_in_hand[self.may_fail(target)])


class LoadsToTry(NamedTuple):
    """Loads to try, and with how many runs each."""

    loads: Sequence[Load]
    runs: int
    wary: bool = False
    """Whether to play the mishaps too."""


class Packer:
    """Packs, prices and plays loads for one trip, which has the `outfit` bought."""

    have: Load
    """What the party has now, rounded up."""
    most: Load
    """The largest load that is worth trying."""

    def __init__(self, trip: Trip, spare_days: int, outfit: Outfit | None = None) -> None:
        world, self.outfit = trip.world, outfit or Outfit()
        self.outlay = bill(world, trip.group, self.outfit.wares(world))
        if outfit:
            bought = with_outfit(
                world, outfit, trip.group, Turn(world.chance, world.day), trip.rules
            )
            trip = trip.plan.varied(trip, trip.rules.after_rearranging(world, bought))
        self.trip, self.spare_days, self.carried = trip, spare_days, trip.plan.carried(trip)
        self.game: AnyGame = trip.plan.game(trip, self._size_up)
        if (carried := self.game.most_carried()) is not None and trip.by_miles:
            movable = Load(
                min(self.most.gallons, carried // GALLON), min(self.most.food, carried // 1)
            )
            self.most = movable.at_least(self.have)
        packs, self._start = self.game.packs, self.game.start()
        self.daily = column(map(packs.units, self.needs, packs.supplies))
        """The needs, in units."""
        self.tolls = tolls(trip.world, trip.route, trip.group)
        self._wages = total([m.wage for m in trip.world.present(trip.group) if m.hired])
        wares = price_list(world.wares)
        self.prices = {
            id: float(local_price(world, trip.group, wares[id]))
            for id in (*SUPPLIES, "canteen", "barrel")
        }

    def rations(self, water_days: float | Fraction, food_days: float | Fraction) -> Load:
        """Return the load that gives full rations for so many days."""
        water, food = self.needs
        return Load(math.ceil(water * water_days), math.ceil(food * food_days))

    def _size_up(self, game: AnyGame) -> int:
        """Measure the trip, and return the pounds of the largest load, for the game's units."""
        trip, by_leg = self.trip, days_by_leg(game)
        self.needs = [game.daily_need(supply) for supply in SUPPLIES]
        self.days = math.ceil(sum(by_leg))
        """With nothing to slow the group."""
        self.stretches, wells = _stretches(trip, by_leg)
        self.mishaps = [Mishap(late=DAYS_LATE), *(Mishap(dry=place) for place in wells)]
        self.have = Load(*map(math.ceil, game.shared_stock()))
        # Otherwise a little past enough, to show that more does not help.
        slowed = game.has_setbacks or (trip.by_miles and self.carried is not None)
        days = (self.days + self.spare_days) * (_SLOWED if slowed else 1.25)
        days = math.ceil(days + trip.plan.late + DAYS_LATE)
        days = min(STRANDED_ON, days) if trip.by_miles else days
        self.most = self.rations(days, days).at_least(self.have)
        return self.most.pounds

    def wages(self, days: int | None) -> Fraction:
        """Return the wages for so many days or, with none, for the journey's plain days."""
        return self._wages * (days or self.days)

    def overheads(self, days: int | None) -> Fraction:
        return self.outlay + self.tolls + self.wages(days)

    def within_bounds(self, load: Load) -> Load:
        if load == AS_IT_IS:
            return load
        gallons = max(0, min(load.gallons, self.most.gallons))
        empty = max(0, min(load.empty, self.most.gallons - gallons))
        return Load(gallons, max(0, min(load.food, self.most.food)), empty)

    def packed(self, loads: Sequence[Load]) -> tuple[Runs, Array]:
        """Make one run for each load, and mark the holders that travel."""
        packs, runs = self.game.packs, self._start.repeated(len(loads))
        gallons, food, empty = np.maximum(np.array(loads).T, 0)
        water, room = (x * packs.units(1, "water") for x in (gallons, gallons + empty))
        food = (food * packs.units(1)).astype(packs.dtype)
        if empty.any():
            self.game.provide(runs, room.astype(packs.dtype), food)
        travelling = self.game.provide(runs, water.astype(packs.dtype), food)
        for place in (place for place, load in enumerate(loads) if load == AS_IT_IS):
            for name, array in vars(self._start).items():
                vars(runs)[name][..., place] = array[..., 0]
        return runs, travelling

    def bought(self, packed: Runs) -> dict[str, Array]:
        """Count the new containers of each kind, by holder and run."""
        new, things = packed.things - self._start.things, self.game.packs.things
        return {"canteen": new[things.index(CANTEEN)], "barrel": new[things.index(BARREL)]}

    def _priced(self, packed: Runs) -> Array:
        """Twin of `bill` for `wares_gained`."""
        packs = self.game.packs
        more = (packed.lots - self._start.lots)[:, packs.clean].sum(axis=1)
        counts: dict[str, Array] = {
            s: more[n] / packs.units(1, s) for n, s in enumerate(packs.supplies)
        }
        counts |= {id: added(new) for id, new in self.bought(packed).items()}
        price = sum(self.prices[id] * np.maximum(count, 0) for id, count in counts.items())
        rounded: Array = np.ceil(price * BITS - 1e-6) / BITS
        return rounded

    def affordable(self, loads: Sequence[Load], money: float) -> list[Load]:
        """Keep the loads that the money buys, with less food where that is enough."""
        over = self._priced(self.packed(loads)[0]) - money
        found, pound = [], self.prices["food"]
        for load, excess in zip(loads, over.tolist(), strict=True):
            if excess < 1e-6 or load == AS_IT_IS:
                found.append(load)
            elif pound and (food := load.food - math.ceil(excess / pound)) >= self.have.food:
                found.append(load._replace(food=food))
        return list(dict.fromkeys(found))

    def bearable(self, loads: Sequence[Load]) -> list[Load]:
        within = self.game.bearable(self.packed(loads)[0])
        return [load for load, is_within in zip(loads, within, strict=True) if is_within]

    def try_out(self, entries: Sequence[LoadsToTry], tick: Tick) -> list[list[Tried]]:
        loads = list(dict.fromkeys(load for entry in entries for load in entry.loads))
        if not loads:
            return [[] for _ in entries]
        starts, place = self.packed(loads)[0], {load: n for n, load in enumerate(loads)}
        prices, bearable = self._priced(starts).tolist(), self.game.bearable(starts).tolist()
        heats = []
        for entry in entries:
            heats.append(heat := Heat([place[load] for load in entry.loads], entry.runs))
            fewer = math.ceil(entry.runs / _MISHAP_SHARE)
            heats += [Heat(heat.places, fewer, each) for each in self.mishaps if entry.wary]
        played, found = iter(trials(self.game, starts, heats, tick)), []
        for entry in entries:
            its = [next(played) for _ in range(1 + len(self.mishaps) * entry.wary)]
            found.append(
                [
                    Tried(
                        self, load, usual, tuple(rest), prices[place[load]], bearable[place[load]]
                    )
                    for load, usual, *rest in zip(entry.loads, *its, strict=True)
                ]
            )
        return found


def _stretches(trip: Trip, days: list[Fraction]) -> tuple[list[Fraction], list[int]]:
    """Return the days between waters, and the legs whose wells would be missed most."""
    stretches, legs = [Fraction()], trip.route.legs
    for length, leg in zip(days, legs, strict=True):
        stretches[-1] += length
        stretches += [Fraction()] * leg.oasis
    wells = (place for place, leg in enumerate(legs) if leg.oasis)
    without = dict(zip(wells, map(sum, pairwise(stretches)), strict=True))
    # A city's water never fails.
    failing = (n for n in without if not ((place := legs[n].place) and place.kind == "city"))
    return stretches, sorted(failing, key=lambda n: -without[n])[:_WELLS_TRIED]
