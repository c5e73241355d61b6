"""Trying many loads on one trip, to see with which of them everyone arrives."""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from ..rules.amounts import ZERO
from .arrays import Array, Luck, Runs
from .game import Game
from .journeys import batches, play
from .packs import GALLON
from .plan import STRANDED_AFTER, STRANDED_ON, Trip

_SLOWED = 3
"""A heavy load makes a journey up to so many times as long."""


class Load(NamedTuple):
    gallons: int
    food: int

    @property
    def pounds(self) -> int:
        return self.gallons * GALLON + self.food


def most_worth_trying(game: Game) -> Load:
    """Enough for the slowest journey, but no more than can be moved."""
    trip, carried = game.trip, game.most_carried()
    days = Fraction(trip.last_day)
    if trip.by_miles:
        days = ZERO
        for place, leg in enumerate(trip.route.legs):
            miles = game.most_miles(place)
            days += leg.miles / miles if miles else STRANDED_AFTER
        days = Fraction(min(STRANDED_ON, math.ceil(days * (_SLOWED if carried else 1))))
    gallons, food = (math.ceil(game.daily_need(supply) * days) for supply in ("water", "food"))
    if not trip.by_miles or carried is None:
        # A little past enough, to show that more does not help.
        return Load(math.ceil(gallons * Fraction(5, 4)), food)
    return Load(min(gallons, carried // GALLON), min(food, carried // 1))


class Trials:
    def __init__(self, trip: Trip, tick: Callable[[], None]) -> None:
        self.most = most_worth_trying(trip.plan.game(trip))
        self.game: Game = trip.plan.game(trip, Fraction(self.most.pounds))
        self.game.ends_at_a_death = True
        self.runs, self._arrived, self._lasted = Counter[Load](), Counter[Load](), Counter[Load]()
        self._luck, self._tick = Luck(trip.plan.seed), tick
        self._counts = np.zeros((2, 0))

    def chance(self, load: Load, errors: float = 0) -> float:
        """That all arrive, moved up or down by so many standard errors."""
        share = self._arrived[load] / self.runs[load]
        return share + errors * math.sqrt(share * (1 - share) / self.runs[load])

    def lasts(self, load: Load) -> float:
        """The miles, or the days, before the first death."""
        return self._lasted[load] / self.runs[load]

    def packed(self, loads: list[Load]) -> tuple[Runs, Array]:
        """One run for each load, and the holders that travel."""
        packs, runs = self.game.packs, self.game.start().repeated(len(loads))
        runs.number = np.arange(len(loads))
        water = np.array([packs.units(load.gallons, "water") for load in loads], packs.dtype)
        food = np.array([packs.units(load.food) for load in loads], packs.dtype)
        return runs, self.game.provide(runs, water, food)

    def bring_up(self, wanted: Iterable[Load], runs: int) -> None:
        """Play each load until it has had so many runs."""
        if not (loads := [load for load in dict.fromkeys(wanted) if self.runs[load] < runs]):
            return
        starts, _ = self.packed(loads)
        which = np.repeat(starts.number, [runs - self.runs[load] for load in loads])
        self._counts = np.zeros((2, len(loads)))
        for batch in batches(self.game, len(which)):
            play(
                self.game,
                starts.pick(which[batch.start : batch.stop]),
                self._luck,
                self,
                self._tick,
            )
        for load, (arrived, lasted) in zip(loads, self._counts.T.tolist(), strict=True):
            self._arrived[load] += round(arrived)
            self._lasted[load] += round(lasted)
            self.runs[load] = runs

    def forget(self, load: Load) -> None:
        del self.runs[load], self._arrived[load], self._lasted[load]

    def under_way(self, day: int, runs: Runs) -> None:
        """Only the ends matter."""

    def ended(self, day: int, runs: Runs, arrived: Array) -> None:
        lasted = runs.miles / self.game.mile if self.game.trip.by_miles else np.full(len(runs), day)
        for counts, each in zip(self._counts, (arrived, lasted), strict=True):
            counts += np.bincount(runs.number, each, len(counts))
