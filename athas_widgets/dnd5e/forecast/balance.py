"""Sharing out the load in every run. Twin of `shared_out` and `repack` in the rules."""

import numpy as np

from ...forecast.arrays import Array, added, fill, positive
from ...forecast.packs import FOOD, WATER
from .burdens import carriers_in, choose_limits
from .loads import Loads
from .runs import Dnd5eRuns


def share_out(loads: Loads, runs: Dnd5eRuns) -> None:
    """R19: share out the load, in the few runs where that could help."""
    packs, before = loads.packs, loads.weighed(runs)
    laden = before.burden > 0
    laden[: packs.first_member] &= packs.hauled(runs.alive)
    if not len(places := np.flatnonzero(laden.any(axis=0))):
        return
    if len(places) < len(runs) / 2:
        before = before.pick(places)
    else:
        places = np.arange(len(runs))
    pace, heavy = loads.pace(before), loads.heavily_laden(before)
    if not len(tried := np.flatnonzero((heavy > 0) | loads.could_go_faster(before, pace))):
        return
    some = runs.only("lots", "weight", "room", "alive", "level").pick(places[tried])
    repack(loads, some)
    after = loads.weighed(some)
    gain = loads.pace(after) - pace[tried]
    kept = np.flatnonzero((gain > 0) | ((gain == 0) & (loads.heavily_laden(after) < heavy[tried])))
    places = places[tried[kept]]
    rows = (each.lots.reshape(-1, len(each)) for each in (runs, some))
    for old, new in zip(*rows, strict=True):
        old[places] = new.take(kept, mode="clip")


def repack(loads: Loads, runs: Dnd5eRuns) -> None:
    packs, carriers = loads.packs, carriers_in(loads, runs)
    lots = runs.lots[:, : packs.shared_kinds]
    # The dead carry nothing, so only stores and their passengers can have anything that stays.
    mixed = slice(None if packs.rides else packs.first_member)
    staying = lots[:, :, mixed] * ~carriers.moving[mixed]
    pools = np.add.reduce(lots, axis=2, dtype=packs.dtype)
    pools -= np.add.reduce(staying, axis=2, dtype=packs.dtype)
    water, food = added(pools[WATER]), added(pools[FOOD])
    limits = choose_limits(loads, carriers, runs.level, water, food)
    waters = fill(water, np.minimum(carriers.room, limits))
    foods = fill(food, limits - waters)
    if packs.rides:
        _share_with_riders(loads, runs, waters)
    for supply, shares in ((WATER, waters), (FOOD, foods)):
        for kind, by_holder in enumerate(_by_kind(loads, runs, shares, pools[supply])):
            lots[supply, kind] = by_holder
    lots[:, :, mixed] += staying


def _by_kind(loads: Loads, runs: Dnd5eRuns, shares: Array, pool: Array) -> list[Array]:
    """Hand the kinds out in their order of use, to each carrier and then its riders."""
    if len(pool) == 1:
        return [shares]
    packs, dealt = loads.packs, []
    turns: list[tuple[int, Array | bool]] = []
    riding = packs.riding(runs.alive)
    aloft = {packs.first_member + rider: up for rider, _, up in riding}
    for row in range(len(shares)):
        turns.append((row, ~aloft[row] if row in aloft else True))
        turns += [(packs.first_member + rider, up) for rider, mount, up in riding if mount == row]
    rooms = np.array([shares[row] * when for row, when in turns])
    for amount in pool:
        taken = fill(amount, rooms)
        rooms -= taken
        by_holder = np.zeros_like(shares)
        for (row, _), part in zip(turns, taken, strict=True):
            by_holder[row] += part
        dealt.append(by_holder)
    return dealt


def _share_with_riders(loads: Loads, runs: Dnd5eRuns, waters: Array) -> None:
    """Put what a mount's own containers do not hold in its riders'."""
    packs = loads.packs
    room = runs.room - runs.lots[WATER, packs.shared_kinds :].sum(axis=0, dtype=packs.dtype)
    over = {mount: positive(waters[mount] - room[mount]) for _, mount in packs.rides}
    for rider, mount, up in packs.riding(runs.alive):
        share = np.minimum(over[mount], room[packs.first_member + rider]) * up
        over[mount] -= share
        waters[mount] -= share
        waters[packs.first_member + rider] += share
