"""The forecast's own dice."""

import math

import numpy as np

from .arrays import Array

CERTAIN = 1 << 16
"""Every draw is below this."""
MOST_ALIKE = 4_096
"""How many different journeys' dice `SameLuck` holds."""
_STARTS = 1 << 18


class Luck:
    """Random draws of sixteen bits, so that a chance is kept to 1 part in 65,536."""

    def __init__(self, seed: int | list[int]) -> None:
        self._bits = np.random.SFC64(seed)

    def begin_day(self, day: int, numbers: Array) -> None:
        """Note that a day begins for the runs that have these numbers."""

    def begin_step(self, step: int) -> None:
        """Note that a step of the day begins."""

    def draw(self, *shape: int) -> Array:
        count = math.prod(shape)
        raw: Array = self._bits.random_raw(-(-count // 4))
        return raw.view(np.uint16)[:count].reshape(shape)

    def draw_for(self, places: Array, *shape: int) -> Array:
        """Draw only for some places in an array of that shape."""
        return self.draw(len(places))

    def below(self, limit: int, *shape: int) -> Array:
        return _scaled(self.draw(*shape), limit)

    def below_each(self, limits: Array, places: Array) -> Array:
        """Draw one number below each run's limit."""
        return _scaled(self.draw(len(places)), limits)


def _scaled(draws: Array, limit: int | Array) -> Array:
    numbers = draws.astype(np.int32)
    numbers *= limit
    numbers >>= 16
    return numbers


class SameLuck(Luck):
    """Every candidate's nth journey gets the same dice, so few journeys tell candidates apart.

    `journeys` says which each run is, by its number. A draw is read from a pool, at a place that
    depends only on the journey, the day, the step, and the draws already made in that step.
    """

    def __init__(self, seed: int, journeys: Array, members: int) -> None:
        # Not the dice of the forecast that will check the winner.
        self._pool = Luck([seed, 1]).draw(_STARTS + members * MOST_ALIKE)
        self._journeys = journeys

    def begin_day(self, day: int, numbers: Array) -> None:
        self._day, self._playing = day, self._journeys.take(numbers)
        self.begin_step(-1)

    def begin_step(self, step: int) -> None:
        self._step, self._draws = step, 0
        self._cards: Array | None = None

    def _start(self, draw: int) -> int:
        return hash((self._day, self._step, draw)) % _STARTS

    def draw(self, *shape: int) -> Array:
        self._draws += 1
        rows = self._pool[self._start(self._draws) :][: shape[0] * MOST_ALIKE]
        return rows.reshape(-1, MOST_ALIKE).take(self._playing, axis=1, mode="clip")

    def draw_for(self, places: Array, *shape: int) -> Array:
        return self.draw(*shape).take(places)

    def below_each(self, limits: Array, places: Array) -> Array:
        """Draw for each run at its own place, since runs draw different numbers of cards."""
        if self._cards is None:
            self._cards = self._playing + self._start(0)
        self._cards[places] = at = self._cards[places] + MOST_ALIKE + 1
        return _scaled(self._pool.take(at, mode="wrap"), limits)
