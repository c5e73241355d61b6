"""The one way of comparing candidates: loads, beasts, changes of plan and roads.

A ranking is a list of measures. The first on which two candidates really differ decides.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

T = TypeVar("T")
Measured = TypeVar("Measured", contravariant=True)
_SURE = 2
"""A difference of so many standard errors is more than noise."""


@dataclass(frozen=True)
class Measure(Generic[Measured]):
    of: Callable[[Measured], float]
    """More is better."""
    slack: float = 0
    """A difference that nobody would care about."""
    error: Callable[[Measured], float] = lambda _: 0
    """The standard error of the figure."""

    def gain(self, one: Measured, other: Measured) -> float:
        """Return how much better the one is, or 0 if that is within the slack and the noise."""
        more = self.of(one) - self.of(other)
        doubt = _SURE * math.hypot(self.error(one), self.error(other))
        return more if abs(more) > self.slack + doubt else 0.0

    def through(self, part: Callable[[T], Measured]) -> "Measure[T]":
        """Return this measure for whatever has such a part."""
        return Measure(lambda x: self.of(part(x)), self.slack, lambda x: self.error(part(x)))


Ranking = Sequence[Measure[T]]


def best(candidates: Iterable[T], ranking: Ranking[T]) -> T:
    """Pick the best: each measure keeps those about as good as its top. A tie goes to the first."""
    left = list(candidates)
    for measure in ranking:
        if not left[1:]:
            break
        figures = list(map(measure.of, left))
        top = max(figures)
        least = top - measure.slack - measure.error(left[figures.index(top)])
        left = [each for each, figure in zip(left, figures, strict=True) if figure >= least]
    return left[0]


def in_order(candidates: Iterable[T], ranking: Ranking[T]) -> Iterator[T]:
    left = list(candidates)
    while left:
        yield (first := best(left, ranking))
        left = [each for each in left if each is not first]


def beats(one: T, other: T, ranking: Ranking[T]) -> bool:
    """Say whether the one is better by more than the noise."""
    gains = (measure.gain(one, other) for measure in ranking)
    return next(filter(None, gains), 0) > 0


def error_of(chance: float, runs: int) -> float:
    return math.sqrt(chance * (1 - chance) / runs)


class Chances(Protocol):
    @property
    def runs(self) -> int: ...
    @property
    def all_arrive(self) -> float: ...
    @property
    def all_fit(self) -> float: ...


ARRIVING = Measure[Chances](lambda x: x.all_arrive, 0.005, lambda x: error_of(x.all_arrive, x.runs))
FIT = Measure[Chances](lambda x: x.all_fit, 0.015, lambda x: error_of(x.all_fit, x.runs))
CHANCES = (ARRIVING, FIT)


def is_certain(chances: Chances) -> bool:
    """Say whether nothing could beat it, in arriving or in arriving fit."""
    return all(measure.of(chances) >= 1 - measure.slack for measure in CHANCES)
