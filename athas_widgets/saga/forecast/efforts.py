"""A group's pace in every run. Deaths can change it, so `days_on_foot` is called for each case."""

from dataclasses import replace

import numpy as np

from ...forecast.arrays import Array
from ...forecast.packs import Packs
from ...rules.caravan import end_parted_rides_and_hauls
from ...rules.saga.state import SagaWorld
from ...rules.saga.travel import days_on_foot
from ...rules.turn import Turn


class Efforts:
    """The distance covered in a day on one leg, counted in days on foot."""

    def __init__(self, world: SagaWorld, group: str, packs: Packs) -> None:
        self._world, self._group, self._packs = world, group, packs
        self._with_all = days_on_foot(world, group)
        self._known: dict[bytes, int] = {}

    def made(self, alive: Array) -> Array:
        packs = self._packs
        if not packs.rides:
            return np.where(alive.any(axis=0), self._with_all, 0)
        walking = alive[packs.beasts :].copy()
        mounted = np.zeros(alive.shape[-1], bool)
        for rider, mount, up in packs.riding(alive):
            mounted |= up
            if rider >= packs.beasts and mount >= packs.first_member:
                walking[rider - packs.beasts] &= ~up
        ways = walking.any(axis=0) + 2 * mounted + 4 * packs.stuck(alive)
        efforts = np.zeros(8, np.int64)
        for way in np.flatnonzero(np.bincount(ways)):
            efforts[way] = self._with(alive[:, np.argmax(ways == way)])
        made: Array = efforts.take(ways) * alive.any(axis=0)
        return made

    def _with(self, alive: Array) -> int:
        if (key := alive.tobytes()) not in self._known:
            world, members = self._world, self._packs.members
            dead = (
                replace(world.member(members[place].id), alive=False)
                for place in np.flatnonzero(~alive)
            )
            world = end_parted_rides_and_hauls(world.put(*dead), Turn(world.chance, world.day))
            self._known[key] = days_on_foot(world, self._group)
        return self._known[key]
