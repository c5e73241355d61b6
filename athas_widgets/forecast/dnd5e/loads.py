"""Loads and the pace that they allow. Twin of the sums in `rules.dnd5e.load`."""

from dataclasses import replace
from fractions import Fraction

import numpy as np

from ...rules.amounts import ZERO
from ...rules.dnd5e.exhaustion import DEATH
from ...rules.dnd5e.load import DRAGGING_SPEED, Burden, haul_limits, speed_under, thresholds
from ...rules.dnd5e.state import Character, Crossing
from ...rules.dnd5e.travel import pace_share
from ..arrays import Array, Runs, added, column, positive
from ..packs import Packs, by_cell
from .cases import LEVELS, at_each_level

_HELD_TO = (None, None, DRAGGING_SPEED, 0)
"""The speed that something hauled holds its team to, at each `Burden` of its own."""
_SHAPE = (len(Burden), len(_HELD_TO), LEVELS)


def pace_shares(world: Crossing, members: list[Character]) -> tuple[list[Fraction], Array]:
    """Every share of a day's miles, slowest first; and which, by member, burden, haul and level."""
    shares = {ZERO: 0, Fraction(1): 1}
    table = np.ones((len(members), *_SHAPE), np.int16)
    for place, member in enumerate(members):
        levels = at_each_level(member)
        holds = _HELD_TO if member.hauls else _HELD_TO[:1]
        speeds = [
            [[speed_under(who, burden, world.house, held) for who in levels] for held in holds]
            for burden in Burden
        ]
        feet, which = np.unique(speeds, return_inverse=True)
        found = [shares.setdefault(pace_share(levels[0], int(f)), len(shares)) for f in feet]
        table[place, :, : len(holds), :DEATH] = np.take(found, which)
    ranked = sorted(shares)
    return ranked, np.array([ranked.index(share) for share in shares], np.int16)[table]


class Loads:
    """A pace is a place in `shares`."""

    def __init__(self, world: Crossing, packs: Packs, shares: list[Fraction], paces: Array) -> None:
        self.packs, self.shares, self._paces = packs, shares, paces.ravel()
        self.full_pace = len(shares) - 1
        members = [world.member(member.id) for member in packs.members]
        self._starts = column(range(0, paces.size, paces[0].size), np.int32)
        self._own = np.zeros((3, len(packs.holders), 1), packs.dtype)
        self._pulls = []
        self._bodies = {rider: packs.units(members[rider].body_lb) for rider, _ in packs.rides}
        for place, member in enumerate(members):
            self._own[:, packs.row[member.id], 0] = [packs.units(x) for x in thresholds(member)]
            if member.hauls:
                alone = replace(world, members=(member,))
                easily, at_all = map(packs.units, haul_limits(alone, world.store(member.hauls)))
                pull = column([easily, easily, at_all], packs.dtype)
                self._pulls.append((place, packs.row[member.hauls], pull))

    def thresholds(self, alive: Array) -> Array:
        """By burden and holder. A store's are those of its living team."""
        if not self._pulls:
            return self._own
        most = self._own.repeat(alive.shape[-1], axis=-1)
        for member, store, pull in self._pulls:
            most[:, store] += pull * alive[member]
        return most

    def with_riders(self, pounds: Array, alive: Array) -> Array:
        """Each holder's load, given its pack. Changes `pounds`."""
        for rider, mount, up in self.packs.riding(alive):
            pounds[mount] += (pounds[self.packs.first_member + rider] + self._bodies[rider]) * up
        return pounds

    def loads(self, runs: Runs) -> Array:
        return self.with_riders(runs.weight + added(added(runs.lots.swapaxes(0, 1))), runs.alive)

    def heavy(self, runs: Runs) -> Array:
        """By member."""
        heavy: Array = self.loads(runs) > self._own[Burden.ENCUMBERED]
        return heavy[self.packs.first_member :]

    def walking(self, alive: Array) -> Array:
        walking = alive.copy()
        for rider, _, up in self.packs.riding(alive):
            walking[rider] &= ~up
        return walking

    def paces(self, level: Array, burden: Array | int, haul: Array | int = 0) -> Array:
        """By member."""
        cases: Array = self._starts + ((burden * len(_HELD_TO) + haul) * LEVELS + level)
        return self._paces.take(cases)

    def pace(self, runs: Runs) -> Array:
        """The group's. Twin of `travel.slowest`."""
        packs, walking = self.packs, self.walking(runs.alive)
        burdens = added((self.loads(runs) > self.thresholds(runs.alive)).view(np.int8))
        hauls = np.zeros_like(runs.level)
        for member, store, _ in self._pulls:
            hauls[member] = burdens[store]
        paces = self.paces(runs.level, burdens[packs.first_member :], hauls)
        slowest = np.maximum(paces, ~walking * np.int16(self.full_pace)).min(axis=0)
        moving: Array = slowest * (walking.any(axis=0) & ~packs.stuck(runs.alive))
        return moving

    def allowance(self, runs: Runs, rows: Array, places: Array, up_to: Burden) -> Array:
        """Of one holder in each of those runs."""
        if not self.packs.rides and not self._pulls:
            cells = rows * len(runs) + places
            lots = added(added(by_cell(runs.lots).take(cells, axis=-1)))
            return positive(self._own[up_to].take(rows) - runs.weight.take(cells) - lots)
        some = Runs(**{n: vars(runs)[n].take(places, axis=-1) for n in ("lots", "weight", "alive")})
        pounds = positive(self.thresholds(some.alive)[up_to] - self.loads(some))
        for rider, mount, up in self.packs.riding(some.alive):
            own = pounds[self.packs.first_member + rider]
            np.minimum(own, pounds[mount], out=own, where=up)
        allowed: Array = pounds[rows, np.arange(len(places))]
        return allowed
