"""Looking for the best load among noisy estimates: a coarse grid, and then finer ones."""

import math
from abc import ABC, abstractmethod
from fractions import Fraction
from itertools import islice, product, takewhile
from operator import le
from typing import ClassVar

from .trials import Figure, Load, Trials

_GRID = (16, 3)
"""Steps of water and of food in the first look."""
_GLANCE, _LOOK = 24, 100
"""Runs for a load of the first look, and for one near the best."""
_CONTENDERS = 4
_USUAL_PARTY = 6
Rank = tuple[float, ...]


def steps(most: int, count: int) -> list[int]:
    return sorted({math.ceil(most * step / count) for step in range(count + 1)})


def scaled(runs: int, trials: Trials) -> int:
    """Fewer for a large party, each of whose runs is more work."""
    return math.ceil(runs * min(1, math.sqrt(_USUAL_PARTY / len(trials.game.packs.members))))


class Search(ABC):
    """Searches of one `Trials` share what it has played."""

    def __init__(self, trials: Trials, target: float) -> None:
        self.trials, self.target = trials, target
        self.look(list(map(Load._make, product(*map(steps, trials.most, _GRID)))), _GLANCE)

    def look(self, loads: list[Load], runs: int = _GLANCE) -> None:
        most = self.trials.most
        within = (Load(*map(min, load, most)) for load in loads)
        self.trials.bring_up(within, scaled(runs, self.trials))

    @abstractmethod
    def rank(self, load: Load, errors: float) -> Rank:
        """Lower is better. `errors` move each chance: up to be hopeful, down to be sure."""

    def contenders(self, errors: float) -> list[Load]:
        within_means = (load for load in self.trials.runs if load not in self.trials.too_dear)
        return sorted(within_means, key=lambda load: self.rank(load, errors))

    def near(self, best: Load, strides: list[float]) -> list[Load]:
        amounts = [
            {max(0, round(at + stride * step)) for step in range(-2, 3)}
            for at, stride in zip(best, strides, strict=True)
        ]
        return list(map(Load._make, sorted(product(*amounts))))

    def refine(self, rounds: int) -> None:
        """Water and food can stand in for each other, so the grid may move as it shrinks."""
        strides = [most / count for most, count in zip(self.trials.most, _GRID, strict=True)]
        best = None
        for _ in range(rounds):
            before, best = best, self.contenders(0)[0]
            # A hundredth of the load is close enough.
            finest = [max(1, amount / 100) for amount in best]
            if best == before and all(map(le, strides, finest)):
                return
            strides = [max(least, old / 3) for least, old in zip(finest, strides, strict=True)]
            self.look(self.near(best, strides), _LOOK)


class Lightest(Search):
    """For the lightest load whose chance reaches the target."""

    figure: ClassVar[Figure]

    def chance(self, load: Load, errors: float = 0) -> float:
        return self.trials.chance(self.figure, load, errors)

    def reaches(self, load: Load, errors: float = 0) -> bool:
        return self.chance(load, errors) >= self.target

    def cost(self, load: Load) -> Rank:
        return (load.pounds,)

    @abstractmethod
    def progress(self, load: Load) -> float:
        """Tells apart the loads that always fail."""

    def rank(self, load: Load, errors: float) -> Rank:
        if self.reaches(load, errors):
            return -2, *self.cost(load)
        return -self.chance(load), -round(self.progress(load), 2), load.pounds

    def _rivals(self) -> list[Load]:
        """The surest so far; it with less of one supply; and lighter ones with more water."""
        sure, most = self.contenders(-2)[0], self.trials.most.gallons
        if not self.reaches(sure):
            return self.contenders(0)[:_CONTENDERS]
        lighter = list(islice(takewhile(sure.__ne__, self.contenders(1)), _CONTENDERS))
        stride = math.ceil(sure.gallons / 80)
        rivals = [Load(max(0, sure.gallons - n * stride), sure.food) for n in (1, 2, 4)]
        rivals += [Load(sure.gallons, sure.food * n // 8) for n in (0, 4, 6, 7)]
        rivals += [
            Load(min(most, g + n * stride), food) for g, food in lighter[:1] for n in (1, 2, 3, 5)
        ]
        return [sure, *(load for load in lighter + rivals if self.cost(load) < self.cost(sure))]

    def settle(self, most_runs: int) -> Load:
        """The lightest whose chance clears the target by its margin, or else the likeliest."""
        trials = self.trials
        likely = min(self.target, max(map(self.chance, trials.runs)))
        # A chance near 0 or 1 takes fewer runs to know as closely as one near a half.
        runs = scaled(math.ceil(most_runs * max(0.1, 2 * likely * (1 - likely))), trials)
        for _ in range(2):
            trials.bring_up(self._rivals(), runs // 4)
        trials.bring_up([*self.contenders(-0.5)[:2], self.contenders(-2)[0]], runs)
        while trials.runs[best := self.contenders(-2)[0]] < runs and self.reaches(best):
            trials.bring_up([best], runs)
        return next(load for load in self.contenders(-2) if trials.runs[load] >= runs)


class BareMinimum(Lightest):
    """With which all arrive alive."""

    figure = "arrived"

    def progress(self, load: Load) -> float:
        return self.trials.mean("lasted", load)


class WellStocked(Lightest):
    """With which all arrive fit and keep the spare days. It keeps what the party has, if it can."""

    figure = "stocked"

    def __init__(self, trials: Trials, target: float) -> None:
        super().__init__(trials, target)
        # Few loads may work, so start from full rations for a range of days.
        rations = [trials.for_days(trials.days * Fraction(n, 8)) for n in range(17)]
        self.look([*rations, *(load.at_least(trials.have) for load in rations)], _GLANCE)

    def chance(self, load: Load, errors: float = 0) -> float:
        return super().chance(load, errors) * self.trials.bearable[load]

    def cost(self, load: Load) -> Rank:
        return self.trials.have.less(load).pounds, load.pounds

    def progress(self, load: Load) -> float:
        return self.trials.mean("held", load) * self.trials.bearable[load]

    def near(self, best: Load, strides: list[float]) -> list[Load]:
        loads = super().near(best, strides)
        return [*loads, *(load.at_least(self.trials.have) for load in loads)]


class Safest(Search):
    """For a party that cannot carry enough: first that all arrive, and then how well."""

    def rank(self, load: Load, errors: float) -> Rank:
        trials = self.trials
        comfort = trials.bearable[load] * (1 + 2 * trials.mean("spare", load))
        score = (
            trials.chance("arrived", load, errors)
            + trials.mean("fit", load) / 10
            + (trials.mean("arrived", load) * 6 - trials.mean("harm", load)) / 100
            + (trials.mean("arrived", load) * comfort + trials.mean("lasted", load)) / 400
        )
        return -round(score, 4), load.pounds

    def settle(self, most_runs: int) -> Load:
        runs = scaled(math.ceil(most_runs / 10), self.trials)
        for _ in range(2):
            self.trials.bring_up(self.contenders(-1)[:_CONTENDERS], runs)
        return next(load for load in self.contenders(0) if self.trials.runs[load] >= runs)
