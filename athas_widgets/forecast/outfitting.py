"""Putting water in each holder's containers, and buying more where they do not hold it."""

import numpy as np

from .arrays import Array, Runs, added, fill
from .packs import BARREL, CANTEEN, WATER, Bulk, Packs

_FEW_CANTEENS = 10
"""For any more than this, whoever can take a barrel gets one."""


def _shares(packs: Packs, runs: Runs, water: Array, limits: Array) -> tuple[Array, Array]:
    """Share water out within the limits: what containers hold, and what needs new ones."""
    held = fill(water, np.minimum(limits, packs.free_room(runs)))
    return held, fill(water - added(held), limits - held)


def _buy(packs: Packs, runs: Runs, thing: Bulk, water: Array) -> None:
    place = packs.things.index(thing)
    bought = -(-water // packs.volumes[place])
    runs.things[place] += bought
    runs.room += bought * packs.volumes[place]
    runs.weight += bought * packs.weights[place]


def buy_barrels(packs: Packs, runs: Runs, water: Array, limits: Array, takers: Array) -> None:
    _, more = _shares(packs, runs, water, limits)
    few = _FEW_CANTEENS * packs.volumes[packs.things.index(CANTEEN)]
    _buy(packs, runs, BARREL, (np.maximum(more, few) - few) * takers)


def pour(packs: Packs, runs: Runs, water: Array, limits: Array) -> None:
    """Pour water into the containers that there are, and then into new canteens."""
    held, more = _shares(packs, runs, water, limits)
    _buy(packs, runs, CANTEEN, more)
    runs.lots[WATER, packs.clean] += held + more
