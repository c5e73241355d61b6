"""Loads and the pace that they allow. Twin of the sums in `rules.dnd5e.load`."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

import numpy as np

from ...forecast.arrays import Array, Runs, added, column, positive
from ...forecast.packs import Packs, by_cell
from ...forecast.plan import Answers
from ...rules.amounts import ZERO
from ...rules.dnd5e.exhaustion import DEATH
from ...rules.dnd5e.load import DRAGGING_SPEED, Burden, haul_limits, speed_under, thresholds
from ...rules.dnd5e.pace import pace_share
from ...rules.dnd5e.state import Character, Dnd5eWorld
from .cases import DOWN, LEVELS, at_each_level, sheet_of
from .runs import Dnd5eRuns, Weighed

_HELD_TO = (None, None, DRAGGING_SPEED, 0)
"""The speed that something hauled holds its team to, at each `Burden` of its own."""
_SHAPE = (len(Burden), len(_HELD_TO), LEVELS)


def _own_shares(world: Dnd5eWorld, member: Character) -> tuple[list[Fraction], Array]:
    """Return a member's different shares, and which it has by burden, haul and level."""
    levels = at_each_level(member)
    holds = _HELD_TO if member.hauls else _HELD_TO[:1]
    speeds = [
        [[speed_under(who, burden, world.house, held) for who in levels] for held in holds]
        for burden in Burden
    ]
    feet, which = np.unique(speeds, return_inverse=True)
    return [pace_share(levels[0], int(f)) for f in feet], which.reshape(np.shape(speeds))


def pace_shares(
    world: Dnd5eWorld, members: list[Character], today: Fraction | None, answers: Answers
) -> tuple[list[Fraction], Array]:
    """Return each share of a day's miles, slowest first, and which each member has by case.

    `today` is the share that the group has already set out at, if it has.
    """
    shares = {ZERO: 0, Fraction(1): 1}
    shares.setdefault(today or ZERO, len(shares))
    table = np.ones((len(members), *_SHAPE), np.int16)
    table[..., DOWN] = shares[ZERO]
    for place, member in enumerate(members):
        own, which = answers.to(("paces", sheet_of(member)), partial(_own_shares, world, member))
        found = [shares.setdefault(share, len(shares)) for share in own]
        table[place, :, : which.shape[1], :DEATH] = np.take(found, which)
    ranked = sorted(shares)
    return ranked, np.array([ranked.index(share) for share in shares], np.int16)[table]


class Loads:
    """Loads and paces in every run. A pace is an index into `shares`."""

    def __init__(
        self, world: Dnd5eWorld, packs: Packs, shares: list[Fraction], paces: Array
    ) -> None:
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
        # By member, pace and level: the most that the member can carry at any faster pace.
        faster = paces[:, :-1, 0, None] > column(range(len(shares)))
        own = self._own[:, packs.first_member :].transpose(1, 0, 2)[..., None]
        self._faster = np.where(faster, own, -1).max(axis=1).astype(packs.dtype)
        self._faster_starts = column(range(0, self._faster.size, self._faster[0].size), np.int32)

    def thresholds(self, alive: Array) -> Array:
        """Return the limits by burden and holder. A store's are those of its living team."""
        if not self._pulls:
            return self._own
        most = self._own.repeat(alive.shape[-1], axis=-1)
        for member, store, pull in self._pulls:
            most[:, store] += pull * alive[member]
        return most

    def with_riders(self, pounds: Array, alive: Array) -> Array:
        """Add each rider's weight to its mount's load, in `pounds` itself."""
        for rider, mount, up in self.packs.riding(alive):
            pounds[mount] += (pounds[self.packs.first_member + rider] + self._bodies[rider]) * up
        return pounds

    def loads(self, runs: Runs) -> Array:
        return self.with_riders(runs.weight + added(added(runs.lots.swapaxes(0, 1))), runs.alive)

    def heavy(self, runs: Runs) -> Array:
        """Mark the members who are heavily encumbered."""
        heavy: Array = self.loads(runs) > self._own[Burden.ENCUMBERED]
        return heavy[self.packs.first_member :]

    def walking(self, alive: Array) -> Array:
        walking = alive.copy()
        for rider, _, up in self.packs.riding(alive):
            walking[rider] &= ~up
        return walking

    def paces(self, level: Array, burden: Array | int, haul: Array | int = 0) -> Array:
        """Return each member's pace."""
        cases: Array = self._starts + ((burden * len(_HELD_TO) + haul) * LEVELS + level)
        return self._paces.take(cases, mode="clip")

    def weighed(self, runs: Dnd5eRuns) -> Weighed:
        load = self.loads(runs)
        burden = added((load > self.thresholds(runs.alive)).view(np.int8))
        return Weighed(load=load, burden=burden, level=runs.level, alive=runs.alive)

    def pace(self, weighed: Weighed) -> Array:
        """Twin of `pace.slowest`: return the group's pace."""
        packs, walking = self.packs, self.walking(weighed.alive)
        hauls: Array | int = 0
        if self._pulls:
            hauls = np.zeros_like(weighed.level)
            for member, store, _ in self._pulls:
                hauls[member] = weighed.burden[store]
        paces = self.paces(weighed.level, weighed.burden[packs.first_member :], hauls)
        slowest = np.maximum(paces, ~walking * np.int16(self.full_pace)).min(axis=0)
        moving: Array = slowest * (walking.any(axis=0) & ~packs.stuck(weighed.alive))
        return moving

    def heavily_laden(self, weighed: Weighed) -> Array:
        """Count the members who are heavily encumbered."""
        heavy = weighed.burden[self.packs.first_member :] >= np.int8(Burden.HEAVILY_ENCUMBERED)
        return added((heavy & weighed.alive).view(np.uint8))

    def could_go_faster(self, weighed: Weighed, pace: Array) -> Array:
        """Mark the runs that sharing could help. In the others the whole load is too much."""
        packs, walking = self.packs, self.walking(weighed.alive)
        cases = self._faster_starts + weighed.level
        cases += pace * np.int32(LEVELS)
        mask = walking.astype(packs.dtype)
        most = self._faster.take(cases, mode="clip") * mask
        spare = added(most - weighed.load[packs.first_member :] * mask)
        if self._pulls:
            stores = (self.thresholds(weighed.alive)[-1] - weighed.load)[: packs.first_member]
            spare = spare + added(stores * packs.hauled(weighed.alive))
        could: Array = (spare >= 0) & (most.min(axis=0) >= 0)
        return could

    def allowance(self, runs: Runs, rows: Array, places: Array, up_to: Burden) -> Array:
        """Return the pounds that one holder can pick up, in each of those runs."""
        if not self.packs.rides and not self._pulls:
            cells = rows * len(runs) + places
            lots = added(added(by_cell(runs.lots).take(cells, axis=-1)))
            return positive(self._own[up_to].take(rows) - runs.weight.take(cells) - lots)
        some = runs.only("lots", "weight", "alive").pick(places)
        pounds = positive(self.thresholds(some.alive)[up_to] - self.loads(some))
        for rider, mount, up in self.packs.riding(some.alive):
            own = pounds[self.packs.first_member + rider]
            np.minimum(own, pounds[mount], out=own, where=up)
        allowed: Array = pounds[rows, np.arange(len(places))]
        return allowed
