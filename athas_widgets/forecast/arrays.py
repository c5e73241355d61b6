"""The arrays that hold a batch of runs, and the few operations that all of them need."""

import math
from collections.abc import Iterable, Sequence
from types import SimpleNamespace
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from ..rules import stowing
from ..rules.world import marks_reached

Array = NDArray[Any]
CERTAIN = 1 << 16
"""Every draw of `Luck` is below this."""


class Runs(SimpleNamespace):
    """The state of some runs. Every attribute is an array, and each rule set adds its own.

    All have `number` (in the batch), `way` (see `Game.lay_out`), `stalled` (days without moving),
    `late` (days still to be held up), `short` (whether anyone has gone short), `alive` and `cause`
    (by member), and what `Packs.start` gives.
    """

    def __len__(self) -> int:
        return int(next(iter(vars(self).values())).shape[-1])

    def pick(self, places: Array) -> "Runs":
        return Runs(
            **{name: a.take(places, axis=-1, mode="clip") for name, a in vars(self).items()}
        )

    def only(self, *names: str) -> "Runs":
        return Runs(**{name: vars(self)[name] for name in names})

    def repeated(self, times: int) -> "Runs":
        return Runs(**{name: array.repeat(times, axis=-1) for name, array in vars(self).items()})

    @staticmethod
    def joined(parts: Sequence["Runs"]) -> "Runs":
        if len(parts) == 1:
            return parts[0]
        names = vars(parts[0])
        return Runs(**{n: np.concatenate([vars(p)[n] for p in parts], axis=-1) for n in names})


class Luck:
    """The forecast's own dice. Sixteen bits each, so a chance is kept to 1 part in 65,536."""

    def __init__(self, seed: int) -> None:
        self._bits = np.random.SFC64(seed)

    def draw(self, *shape: int) -> Array:
        count = math.prod(shape)
        raw: Array = self._bits.random_raw(-(-count // 4))
        return raw.view(np.uint16)[:count].reshape(shape)

    def draw_for(self, places: Array, *shape: int) -> Array:
        """Only for some places in an array of that shape."""
        return self.draw(len(places))

    def below(self, limit: int | Array, *shape: int) -> Array:
        numbers = self.draw(*shape).astype(np.int32)
        numbers *= limit
        numbers >>= 16
        return numbers


def column(values: Iterable[object], dtype: Any = None) -> Array:
    """One value for each row, the same in every run."""
    return np.array(list(values), dtype).reshape(-1, 1)


def added(rows: Array) -> Array:
    """The sum of the rows, or the one row itself. NumPy's `sum` widens small integers, slowly."""
    if len(rows) not in (1, 2):
        return cast(Array, np.add.reduce(rows, axis=0, dtype=rows.dtype))
    return cast(Array, rows[0] if len(rows) == 1 else rows[0] + rows[1])


def positive(amounts: Array) -> Array:
    kept: Array = np.maximum(amounts, np.zeros_like(amounts))  # a scalar 0 is not vectorised
    return kept


def fill(amount: Array, rooms: Array | list[Array]) -> Array:
    shares = np.empty((len(rooms), *amount.shape), amount.dtype)
    rows = iter(shares)
    stowing.fill(amount, rooms, lambda room, left: np.minimum(room, left, out=next(rows)))
    return shares


def ration_had(amount: Array, need: Array) -> Array:
    """Its place in `RATIONS`."""
    half, whole = marks_reached(amount, need)
    place: Array = half.view(np.int8) + whole.view(np.int8)
    return place
