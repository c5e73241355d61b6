"""Trying many loads on one trip, to see how the party fares with each."""

import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Literal, NamedTuple, get_args

import numpy as np

from ..rules.goods import SUPPLIES
from ..rules.money import bill
from ..rules.stowing import fill
from .arrays import Array, Runs, added, column, positive
from .game import Game
from .journeys import batches, play
from .luck import Luck
from .packs import BARREL, CANTEEN, GALLON
from .plan import STRANDED_AFTER, STRANDED_ON, Trip

_SLOWED = 3
"""A heavy load, storms or wrong turnings make a journey up to so many times as long."""

Figure = Literal["arrived", "fit", "stocked", "lasted", "held", "spare", "harm"]
"""What is counted of each run, all from 0 to 1 but the last.

Whether all arrive; arrive fit; and do so with the spare days never touched. How far they get before
the first death; and before the spare days are touched. For those who arrive, how much of the spare
days is never touched, and each member's harm on average.
"""
_FIGURES: tuple[Figure, ...] = get_args(Figure)


class Load(NamedTuple):
    gallons: int
    food: int

    @property
    def pounds(self) -> int:
        return self.gallons * GALLON + self.food

    def at_least(self, other: "Load") -> "Load":
        return Load(*map(max, self, other))

    def less(self, other: "Load") -> "Load":
        return Load(*(max(0, ours - theirs) for ours, theirs in zip(self, other, strict=True)))


def days_by_leg(game: Game) -> list[Fraction]:
    """With nothing to slow the group."""
    efforts = map(game.most_effort, range(len(game.lengths)))
    days = [
        length / effort if effort else Fraction(STRANDED_AFTER)
        for length, effort in zip(game.lengths, efforts, strict=True)
    ]
    if game.trip.by_miles:
        return days
    last = Fraction(game.trip.last_day)
    return fill(last, [*days[:-1], last])


class Trials:
    """`have` is what the party has now, rounded up, and `most` the largest load worth trying."""

    def __init__(
        self,
        trip: Trip,
        spare_days: Fraction,
        tick: Callable[[], None],
        budget: Fraction | None = None,
    ) -> None:
        self._budget = budget
        self.too_dear: set[Load] = set()
        plain: Game = trip.plan.game(trip)
        self._needs = [plain.daily_need(supply) for supply in SUPPLIES]
        self.days = sum(days_by_leg(plain), spare_days)
        self.have = Load(*map(math.ceil, plain.shared_stock()))
        self.most = self._most_worth_trying(plain).at_least(self.have)
        self.game: Game = trip.plan.game(trip, self.most.pounds)
        self.game.ends_at_a_death = True
        packs = self.game.packs
        self._reserve = column(
            packs.units(need * spare_days, supply)
            for need, supply in zip(self._needs, packs.supplies, strict=False)
        )
        self.runs: dict[Load, int] = {}
        self.bearable: dict[Load, bool] = {}
        self._sums: dict[Load, dict[Figure, float]] = {}
        self._luck, self._tick = Luck(trip.plan.seed), tick
        self._counts = np.zeros((len(_FIGURES), 0))

    def for_days(self, days: Fraction) -> Load:
        """Full rations for so many."""
        return Load(*(math.ceil(need * math.ceil(days)) for need in self._needs))

    def _most_worth_trying(self, game: Game) -> Load:
        """Enough for the slowest journey, but no more than can be moved."""
        carried = game.most_carried()
        if not game.trip.by_miles or carried is None:
            # A little past enough, to show that more does not help.
            more = Fraction(_SLOWED) if game.has_setbacks else Fraction(5, 4)
            return self.for_days((self.days + game.trip.plan.late) * more)
        most = self.for_days(min(Fraction(STRANDED_ON), self.days * _SLOWED + game.trip.plan.late))
        return Load(min(most.gallons, carried // GALLON), min(most.food, carried // 1))

    def mean(self, figure: Figure, load: Load) -> float:
        return self._sums[load][figure] / self.runs[load]

    def chance(self, figure: Figure, load: Load, errors: float = 0) -> float:
        """Moved up or down by so many standard errors."""
        share = self.mean(figure, load)
        return share + errors * math.sqrt(share * (1 - share) / self.runs[load])

    def packed(self, loads: list[Load]) -> tuple[Runs, Array]:
        """One run for each load, and the holders that travel."""
        packs, runs = self.game.packs, self.game.start().repeated(len(loads))
        runs.number = np.arange(len(loads))
        water = np.array([packs.units(load.gallons, "water") for load in loads], packs.dtype)
        food = np.array([packs.units(load.food) for load in loads], packs.dtype)
        return runs, self.game.provide(runs, water, food)

    def bring_up(self, wanted: Iterable[Load], runs: int) -> None:
        """Play each load until it has had so many runs."""
        loads = [load for load in dict.fromkeys(wanted) if self.runs.get(load, 0) < runs]
        if not loads:
            return
        starts, _ = self.packed(loads)
        self.bearable.update(zip(loads, self.game.bearable(starts).tolist(), strict=True))
        self.too_dear |= self._beyond_budget(loads, starts)
        starts.low, starts.held = self.game.packs.stock(starts), np.zeros(len(loads), np.float32)
        which = np.repeat(starts.number, [runs - self.runs.get(load, 0) for load in loads])
        self._counts = np.zeros((len(_FIGURES), len(loads)))
        for batch in batches(self.game, len(which)):
            some = starts.pick(which[batch.start : batch.stop])
            play(self.game, some, self._luck, self, self._tick)
        for load, counts in zip(loads, self._counts.T.tolist(), strict=True):
            sums = self._sums.setdefault(load, dict.fromkeys(_FIGURES, 0.0))
            for figure, count in zip(_FIGURES, counts, strict=True):
                sums[figure] += count
            self.runs[load] = runs

    def _beyond_budget(self, loads: list[Load], packed: Runs) -> set[Load]:
        if self._budget is None:
            return set()
        game, (water, food) = self.game, self.game.shared_stock()
        bought = (packed.things - game.start().things).sum(axis=1)
        canteens, barrels = (bought[game.packs.things.index(x)].tolist() for x in (CANTEEN, BARREL))
        bills = (
            {"water": load.gallons - water, "food": load.food - food, "canteen": c, "barrel": b}
            for load, c, b in zip(loads, canteens, barrels, strict=True)
        )
        costs = (bill(game.trip.world, game.trip.group, counts) for counts in bills)
        return {load for load, cost in zip(loads, costs, strict=True) if cost > self._budget}

    def forget(self, load: Load) -> None:
        del self.runs[load], self._sums[load]

    def _along(self, day: int, runs: Runs) -> Array:
        trip = self.game.trip
        along = runs.way / self.game.ends[-1] if trip.by_miles else day / trip.last_day
        return np.broadcast_to(along, len(runs))

    def _stocked(self, runs: Runs) -> Array:
        stocked: Array = (runs.low >= self._reserve).all(axis=0) & ~runs.short
        return stocked

    def under_way(self, day: int, runs: Runs) -> None:
        """The spare days must be there every night, since the delay may come before an oasis."""
        np.minimum(runs.low, self.game.packs.stock(runs), out=runs.low)
        np.copyto(runs.held, self._along(day, runs), where=self._stocked(runs))

    def ended(self, day: int, runs: Runs, arrived: Array) -> None:
        self.under_way(day, runs)
        fit, harm = arrived & self.game.fit(runs), positive(self.game.harm(runs))
        spare = np.minimum((runs.low + 1.0) / (self._reserve + 1), 1).min(axis=0)
        figures = (
            *(arrived, fit, fit & self._stocked(runs), self._along(day, runs), runs.held),
            *(arrived * spare, arrived * added(harm.astype(np.int16)) / len(harm)),
        )
        for counts, each in zip(self._counts, figures, strict=True):
            counts += np.bincount(runs.number, each, len(counts))
