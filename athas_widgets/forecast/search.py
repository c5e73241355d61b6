"""Looking for the lightest load that reaches a target, among noisy estimates."""

import math
from collections.abc import Callable
from itertools import islice, product, takewhile

from .plan import Trip
from .trials import Load, Trials

_GRID = (16, 3)
"""Steps of water and of food in the first look."""
GLANCE, LOOK = 40, 150
"""Runs for a load of the first look, and for one near the best."""
_CONTENDERS = 4


def steps(most: int, count: int) -> list[int]:
    return sorted({math.ceil(most * step / count) for step in range(count + 1)})


class Search:
    """A coarse grid, then finer ones about the best, giving more runs to loads that might win."""

    def __init__(self, trip: Trip, target: float, tick: Callable[[], None]) -> None:
        self.trials, self.target = Trials(trip, tick), target
        self.trials.bring_up(map(Load._make, product(*map(steps, self.trials.most, _GRID))), GLANCE)

    def contenders(self, errors: float) -> list[Load]:
        """Those that reach the target, lightest first; and then the rest, likeliest first.

        Each chance is first moved by so many standard errors: up to be hopeful, down to be sure.
        """

        def rank(load: Load) -> tuple[float, float, int]:
            if self.trials.chance(load, errors) >= self.target:
                return -2, 0, load.pounds
            # Where all loads fail, the best is the one that gets farthest.
            return -self.trials.chance(load), -round(self.trials.lasts(load)), load.pounds

        return sorted(self.trials.runs, key=rank)

    def refine(self, rounds: int, runs: int) -> None:
        """Water and food can stand in for each other, so the grid may move as it shrinks."""
        trials = self.trials
        strides = [most / count for most, count in zip(trials.most, _GRID, strict=True)]
        best = None
        for _ in range(rounds):
            before, best = best, self.contenders(0)[0]
            if max(strides) <= 1 and best == before:
                return
            strides = [max(1, stride / 3) for stride in strides]
            near = [
                {min(most, max(0, round(at + stride * step))) for step in range(-2, 3)}
                for at, stride, most in zip(best, strides, trials.most, strict=True)
            ]
            trials.bring_up(map(Load._make, sorted(product(*near))), runs)

    def _rivals(self) -> list[Load]:
        """The surest so far; it with less of one supply; and lighter ones with more water."""
        sure, most = self.contenders(-2)[0], self.trials.most.gallons
        if self.trials.chance(sure) < self.target:
            return self.contenders(0)[:_CONTENDERS]
        lighter = list(islice(takewhile(sure.__ne__, self.contenders(1)), _CONTENDERS))
        stride = math.ceil(sure.gallons / 80)
        rivals = [Load(max(0, sure.gallons - n * stride), sure.food) for n in (1, 2, 4)]
        rivals += [Load(sure.gallons, sure.food * n // 8) for n in (0, 4, 6, 7)]
        rivals += [
            Load(min(most, g + n * stride), food) for g, food in lighter[:1] for n in (1, 2, 3, 5)
        ]
        return [sure, *(load for load in lighter + rivals if load.pounds < sure.pounds)]

    def settle(self, most_runs: int) -> Load:
        """The lightest whose chance clears the target by its margin, or else the likeliest."""
        trials = self.trials
        likely = min(self.target, max(map(trials.chance, trials.runs)))
        # A chance near 0 or 1 takes fewer runs to know as closely as one near a half.
        runs = math.ceil(most_runs * max(0.2, 4 * likely * (1 - likely)))
        for _ in range(2):
            trials.bring_up(self._rivals(), runs // 5)
        hopeful = self.contenders(-0.5)
        trials.bring_up([*hopeful[:2], self.contenders(-2)[0]], runs)
        while (
            trials.runs[best := self.contenders(-2)[0]] < runs
            and trials.chance(best) >= self.target
        ):
            trials.bring_up([best], runs)
        return next(load for load in self.contenders(-2) if trials.runs[load] >= runs)
