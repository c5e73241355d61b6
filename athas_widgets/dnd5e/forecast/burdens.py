"""How heavily each carrier is loaded. Twin of `rules.dnd5e.balance.choose_burdens`."""

from dataclasses import dataclass

import numpy as np

from ...forecast.arrays import Array, Runs, added, column, positive
from ...forecast.packs import WATER
from ...rules.dnd5e.load import Burden
from .loads import Loads

_FEW = 2_000
"""Hard choices that cost less to make than to sort into like ones."""
_SPREAD = np.uint32(2_654_435_761)
"""Knuth's multiplier, which scatters amounts evenly over the slots of a table."""


@dataclass(frozen=True)
class Carriers:
    """Every holder as a `Carrier`. Those that carry nothing in a run have no room or limits."""

    active: Array
    moving: Array
    """The carriers and their riders."""
    room: Array
    limits: Array
    """By `Burden`, but for the last."""


def carriers_in(loads: Loads, runs: Runs) -> Carriers:
    packs = loads.packs
    active = np.concatenate([packs.hauled(runs.alive), loads.walking(runs.alive)])
    bare, room, moving = runs.weight, runs.room, active
    if packs.rides or len(packs.kinds) > packs.shared_kinds:
        bare, room, moving = bare.copy(), room.copy(), moving.copy()
    if len(packs.kinds) > packs.shared_kinds:
        private = added(runs.lots[:, packs.shared_kinds :].swapaxes(0, 1))
        bare += added(private)
        room -= private[WATER]
    for rider, mount, up in packs.riding(runs.alive):
        moving[packs.first_member + rider] |= up & active[mount]
        room[mount] += room[packs.first_member + rider] * up
    limits = loads.thresholds(runs.alive) - loads.with_riders(bare, runs.alive)
    mask = active.astype(packs.dtype)
    limits *= mask
    return Carriers(active, moving, room * mask, limits)


def choose_limits(
    loads: Loads, carriers: Carriers, level: Array, water: Array, food: Array
) -> Array:
    """Choose the pounds that each carrier is filled to. Mostly all fits unencumbered."""
    limits: Array = carriers.limits[Burden.UNENCUMBERED]
    pounds = water + food
    hard = (limits.min(axis=0) < 0) | (added(limits) < pounds)
    hard |= added(np.minimum(carriers.room, limits)) < water
    if not len(places := np.flatnonzero(hard)):
        return limits
    state = (carriers.active, carriers.room, carriers.limits, level)
    models = np.arange(len(hard))
    if len(places) > _FEW:
        models = _models(state, places[0], water, pounds)
        places = np.flatnonzero(hard & (models == np.arange(len(hard))))
    limits = limits.copy()
    parts = (part.take(places, axis=-1) for part in (*state, water, pounds))
    limits[:, places] = _Choice(loads, *parts).limits()
    return limits.take(models, axis=-1) if hard.sum() > len(places) else limits


def _models(state: tuple[Array, ...], usual: int, water: Array, pounds: Array) -> Array:
    """For each run, one that faces the same choice. Until luck parts them, most runs have the
    same carriers and differ only in a few finds, so that a few hundred choices answer for all.
    """
    runs, alike = np.arange(len(water)), np.ones(len(water), bool)
    for part in state:
        rows = part.reshape(-1, len(runs))
        alike &= (rows == rows[:, usual, None]).all(axis=0)
    slots = (water.astype(np.uint32) * _SPREAD + pounds.astype(np.uint32)) * _SPREAD >> 18
    slots = slots.astype(np.intp)
    latest = np.zeros(1 << 14, np.intp)
    latest[slots[alike]] = runs[alike]
    models = latest.take(slots)
    alike &= (water.take(models) == water) & (pounds.take(models) == pounds)
    return np.where(alike, models, runs)


class _Choice:
    """Chooses among the `limits` of `Carriers`, for a whole load of `pounds` with its `water`."""

    def __init__(
        self, loads: Loads, active: Array, room: Array, limits: Array, level: Array, water: Array,
        pounds: Array,
    ) -> None:  # fmt: skip
        self._loads, self._active, self._room = loads, active, room
        self._level, self._water, self._pounds = level, water, pounds
        self._least = added((limits < 0).view(np.int8))
        # An overloaded carrier has no limit; the whole load will do for one.
        self._at = [*positive(limits), np.maximum(limits[-1], self._pounds * self._active)]

    def _filled_to(self, steps: Array) -> Array:
        limits: Array = self._at[0]
        for step in range(1, int(steps.max()) + 1):
            limits = np.maximum(limits, self._at[step] * (steps >= step))
        return limits

    def _unplaced(self, limits: Array) -> tuple[Array, Array]:
        """Return what the limits leave over, of the water and of the whole load."""
        return self._water - added(np.minimum(self._room, limits)), self._pounds - added(limits)

    def _paces(self) -> Array:
        """Return the paces, by burden and carrier."""
        loads, packs = self._loads, self._loads.packs
        paces = np.full((len(Burden), *self._room.shape), loads.full_pace, np.int16)
        for burden in Burden:
            paces[burden, packs.first_member :] = loads.paces(self._level, int(burden))
        if any(packs.teams):
            crawl = loads.paces(self._level, 0, int(Burden.HEAVILY_ENCUMBERED))
            for store, hitched in enumerate(packs.teams):
                if hitched:
                    paces[Burden.HEAVILY_ENCUMBERED, store] = crawl[hitched].min(axis=0)
                    paces[Burden.OVERLOADED, store] = 0
        return np.maximum(paces, ~self._active * np.int16(loads.full_pace), out=paces)

    def _ceilings(self) -> Array:
        """Return each one's worst burden, at the best pace at which everything can be carried."""
        paces, least = self._paces(), self._least
        slowed = paces[0]
        for step in range(1, int(least.max()) + 1):
            slowed = np.where(least >= step, paces[step], slowed)
        best = slowed.min(axis=0)
        top, unsettled = np.zeros_like(least), np.ones(len(best), bool)
        for _ in self._loads.shares:
            steps = np.maximum(least, added((paces[1:] >= best).view(np.int8)))
            fits = unsettled & (np.maximum(*self._unplaced(self._filled_to(steps))) <= 0)
            top += steps * fits
            if not (unsettled := unsettled & ~fits).any():
                break
            best = (paces * (paces < best)).max(axis=(0, 1))
        return top

    def limits(self) -> Array:
        top, floor = self._ceilings(), self._least.copy()
        rank = column(range(len(top), 0, -1), np.int16)
        for step in range(int(top.max()), 0, -1):
            steps = np.maximum(floor, top - (top >= step) * (top - np.int8(step - 1)))
            limits = self._filled_to(steps)
            dry, over = self._unplaced(limits)
            able = (steps < step) & (top >= step) & self._active
            more = self._at[step] - limits
            wetter = np.minimum(self._room, self._at[step]) - np.minimum(self._room, limits)
            for _ in rank:
                if not (short := np.maximum(dry, over) > 0).any():
                    break
                left = positive(np.maximum(dry - wetter, over - more))
                left = np.maximum(left, ~able * np.array(np.iinfo(left.dtype).max, left.dtype))
                tied = (left == left.min(axis=0)) * rank
                chosen = (tied == tied.max(axis=0)) & short
                able &= ~chosen
                floor = np.maximum(floor, chosen * np.int8(step))
                dry -= added(wetter * chosen)
                over -= added(more * chosen)
        return self._filled_to(floor)
