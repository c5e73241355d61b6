"""Counting what happened, in memory that does not grow with the runs."""

from typing import NamedTuple

import numpy as np

from .arrays import Array, Runs
from .game import AnyGame
from .journeys import Progress, Watcher, batches, play
from .luck import Luck

SAMPLE = 1_000
"""The first so many runs give the spread of the supplies."""


class Means(NamedTuple):
    """The runs' averages, by day, and then by supply or by member."""

    stock: Array
    health: Array
    alive: Array


class Tally:
    def __init__(self, game: AnyGame, also: Watcher | None = None) -> None:
        self._also = also
        self.game, self.runs = game, game.trip.plan.runs
        members, supplies = len(game.packs.members), len(game.packs.supplies)
        days = game.trip.last_day + 1
        self._sums, self._final = np.zeros((2, days, supplies + 2 * members))
        """Of the runs under way and of those that end: a row a day, in the order of `Means`."""
        self._sample: dict[int, Array] = {}
        self._sample_shape = (supplies, min(self.runs, SAMPLE))
        self.arrivals, self.endings = np.zeros((2, days), np.int64)
        self.causes = np.zeros(len(game.causes) + 1, np.int64)
        self.all_survive = self.all_arrive = self.all_fit = self.stranded = 0

    def _figures(self, day: int, runs: Runs) -> Array:
        stock = self.game.packs.stock(runs)
        if len(sampled := np.flatnonzero(runs.number < SAMPLE)):
            sample = self._sample.setdefault(day, np.full(self._sample_shape, np.nan))
            sample[:, runs.number[sampled]] = stock[:, sampled]
        health = self.game.health(runs).sum(axis=1, dtype=np.int32)
        return np.array([*stock.sum(axis=1), *health, *map(np.count_nonzero, runs.alive)])

    def under_way(self, day: int, runs: Runs) -> None:
        self._sums[day] += self._figures(day, runs)
        if self._also and day:
            self._also.under_way(day, runs)

    def ended(self, day: int, runs: Runs, arrived: Array) -> None:
        if self._also:
            self._also.ended(day, runs, arrived)
        self._final[day] += self._figures(day, runs)
        everyone = runs.alive.all(axis=0)
        self.endings[day] += len(runs)
        self.arrivals[day] += np.count_nonzero(arrived)
        self.all_survive += int(np.count_nonzero(everyone))
        self.all_arrive += int(np.count_nonzero(everyone & arrived))
        self.all_fit += int(np.count_nonzero(self.game.fit(runs) & arrived))
        self.stranded += int(np.count_nonzero(runs.alive.any(axis=0) & ~arrived))
        self.causes += [np.count_nonzero(runs.cause == cause) for cause in range(len(self.causes))]

    @property
    def days(self) -> int:
        """The days until the last run ended."""
        trip = self.game.trip
        return int(np.flatnonzero(self.endings)[-1]) if trip.by_miles else trip.last_day

    def means(self) -> Means:
        """Average the runs by day. One that has ended keeps its last figures."""
        packs = self.game.packs
        means = (self._sums + self._final.cumsum(axis=0))[: self.days + 1] / self.runs
        return Means(*np.split(means, [len(packs.supplies), -len(packs.members)], axis=1))

    def spread(self) -> Array:
        """Return the stock that one run in ten falls below, and above: by end, day and supply."""
        latest, stocks = self._sample[0], []
        for day in range(self.days + 1):
            today = self._sample.get(day, latest)
            latest = np.where(np.isnan(today), latest, today)
            stocks.append(latest)
        return np.percentile(stocks, [10, 90], axis=-1)


def tally(game: AnyGame, progress: Progress | None = None, also: Watcher | None = None) -> Tally:
    plan = game.trip.plan
    counted, luck, start = Tally(game, also), Luck(plan.seed), game.start()
    for batch in batches(game, plan.runs):
        runs = start.repeated(len(batch))
        runs.number = np.arange(batch.start, batch.stop, dtype=np.int32)
        counted.under_way(0, runs)

        def tick(done: float = batch.start / plan.runs) -> None:
            if progress:
                progress(done)

        play(game, runs, luck, counted, tick)
    return counted
