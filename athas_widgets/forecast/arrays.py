"""The arrays that hold a batch of runs, and the few operations that all of them need."""

from collections.abc import Iterable, Sequence
from typing import Any, Self, cast

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ..rules import stowing
from ..rules.world import marks_reached

Array = NDArray[Any]


class ByRun:
    """Arrays whose last axis is the runs. A subclass declares which."""

    def __init__(self, **arrays: Array) -> None:
        vars(self).update(arrays)

    def __len__(self) -> int:
        return int(next(iter(vars(self).values())).shape[-1])

    def pick(self, places: Array) -> Self:
        arrays = vars(self).items()
        return type(self)(**{name: a.take(places, axis=-1, mode="clip") for name, a in arrays})

    def only(self, *names: str) -> Self:
        return type(self)(**{name: vars(self)[name] for name in names})

    def repeated(self, times: int) -> Self:
        return type(self)(**{name: a.repeat(times, axis=-1) for name, a in vars(self).items()})

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        if len(parts) == 1:
            return parts[0]
        names = vars(parts[0])
        return cls(**{n: np.concatenate([vars(p)[n] for p in parts], axis=-1) for n in names})


class Belongings(ByRun):
    """What one holder has in each run or, in `Runs`, what every holder has."""

    lots: Array
    """By supply and kind."""
    things: Array


class Runs(Belongings):
    """The state of some runs. Each rule set adds its own."""

    number: Array
    """In the batch."""
    way: Array
    """See `Game.lay_out`."""
    stalled: Array
    """Days without moving."""
    late: Array
    """Days still to be held up."""
    short: Array
    """Whether anyone has gone short."""
    alive: Array
    cause: Array
    """Of each member's death."""
    room: Array
    """Each holder's, for water."""
    weight: Array
    """Each holder's, without supplies."""
    dry: Array
    """Whether the water has run out. Only where the game `ends_when_dry`."""
    gone: Array
    """Whether it has left the source that it stood at. Only where there is one."""
    dry_well: Array
    """The way to a well that has failed, or -1. Only where one may have."""


def column(values: Iterable[object], dtype: DTypeLike | None = None) -> Array:
    """Make a column: one value for each row, the same in every run."""
    return np.array(list(values), dtype).reshape(-1, 1)


def added(rows: Array) -> Array:
    """Add up the rows in their own dtype. NumPy's `sum` widens small integers, slowly."""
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
    """Return the place in `RATIONS` of the ration that each amount makes."""
    half, whole = marks_reached(amount, need)
    place: Array = half.view(np.int8) + whole.view(np.int8)
    return place
