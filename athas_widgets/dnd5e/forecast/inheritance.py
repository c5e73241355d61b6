"""The goods of the dead. Twin of `rules.stowing.pass_on` and `share_of`."""

import numpy as np

from ...forecast.arrays import Array, Belongings, Runs, added, column, fill, positive
from ...forecast.packs import FOOD, WATER, Packs
from ...rules.dnd5e.death import heirs
from ...rules.dnd5e.load import Burden
from ...rules.dnd5e.state import Dnd5eWorld
from .loads import Loads


class Inheritance:
    def __init__(self, world: Dnd5eWorld, group: str, loads: Loads) -> None:
        self._loads, self._packs = loads, loads.packs
        order = [self._packs.place[heir.id] for heir in heirs(world, group)]
        self._heirs, self._sheet = np.array(order), np.array(self._packs.sheet_order)

    def pass_on(self, runs: Runs, died: Array) -> None:
        """Hand out the goods of those who `died`, whom `runs.alive` has already lost."""
        packs = self._packs
        anyone = runs.alive.any(axis=0)
        runs.lots[:, :, packs.first_member :] *= anyone.astype(packs.dtype)
        places = np.flatnonzero(died.any(axis=0) & anyone)
        waiting = died[self._sheet].take(places, axis=-1)
        while len(places):
            goods = packs.take_all(runs, packs.first_member + _first(waiting, self._sheet), places)
            self._hand_out(runs, goods, places)
            more = np.flatnonzero(waiting.any(axis=0))
            places, waiting = places[more], waiting.take(more, axis=-1)

    def _hand_out(self, runs: Runs, goods: Belongings, places: Array) -> None:
        packs = self._packs
        untried = runs.alive.take(places, axis=-1)[self._heirs]
        while len(places):
            rows = packs.first_member + _first(untried, self._heirs)
            pounds = self._loads.allowance(runs, rows, places, Burden.ENCUMBERED)
            much = np.flatnonzero(_weight(packs, goods) > pounds)
            left = goods.pick(much)
            if len(much):
                held = runs.lots[WATER][:, rows[much], places[much]]
                room = runs.room[rows[much], places[much]] - added(held)
                taken = _Share(packs, left, room, pounds[much]).taken
                goods.lots[..., much], goods.things[..., much] = taken.lots, taken.things
            packs.give(runs, goods, rows, places)
            places, untried = places[much], untried.take(much, axis=-1)
            more = untried.any(axis=0)
            if not more.all():
                last = np.flatnonzero(~more)
                packs.give(runs, left.pick(last), np.full(len(last), packs.ground), places[last])
            again = np.flatnonzero(more)
            goods, places, untried = left.pick(again), places[again], untried.take(again, axis=-1)


def _first(marked: Array, names: Array) -> Array:
    """Return the name of the first marked row in each run, and clear its mark."""
    ranks = marked * column(range(len(marked), 0, -1), np.int16)
    first = ranks.max(axis=0)
    marked &= ranks != first
    places: Array = len(marked) - first
    return names.take(places)


def _weight(packs: Packs, goods: Belongings) -> Array:
    pounds: Array = added(added(goods.lots)) + added(goods.things * packs.weights)
    return pounds


class _Share:
    """What an heir takes out of `goods`, with `room` to spare and `pounds` more allowed."""

    def __init__(self, packs: Packs, goods: Belongings, room: Array, pounds: Array) -> None:
        self._packs, self._goods, self._pounds = packs, goods, pounds
        self.taken = Belongings(lots=np.zeros_like(goods.lots), things=np.zeros_like(goods.things))
        present = np.flatnonzero(goods.things.any(axis=-1)).tolist()
        containers = [thing for thing in present if packs.volumes[thing]]
        self._move_containers(containers)
        room = room + added(self.taken.things * packs.volumes) - added(self.taken.lots[WATER])
        self._move_lots(WATER, np.minimum(room, self._pounds))
        self._move_containers(containers)
        self._move_lots(FOOD, self._pounds)
        for thing in present[len(containers) :]:
            self._move_things(thing, goods.things[thing], packs.weights[thing])

    def _move_lots(self, supply: int, amount: Array) -> None:
        parts = fill(amount, self._goods.lots[supply])
        self._goods.lots[supply] -= parts
        self.taken.lots[supply] += parts
        self._pounds = self._pounds - added(parts)

    def _move_things(self, thing: int, most: Array, each: Array) -> Array:
        count = np.minimum(most, np.where(each > 0, self._pounds // np.maximum(each, 1), most))
        self._goods.things[thing] -= count
        self.taken.things[thing] += count
        self._pounds = self._pounds - count * self._packs.weights[thing]
        moved: Array = count
        return moved

    def _move_containers(self, containers: list[int]) -> None:
        packs, goods = self._packs, self._goods
        for thing in containers:
            volume, stack = packs.volumes[thing], goods.things[thing]
            for _ in range(3):  # full ones, one part full, empty ones
                ahead = added(goods.things[:thing] * packs.volumes[:thing])
                water = np.minimum(positive(added(goods.lots[WATER]) - ahead), stack * volume)
                alike = np.where(water > 0, np.maximum(water // volume, 1), stack)
                each = np.minimum(water, volume)
                count = self._move_things(thing, alike, packs.weights[thing] + each)
                if not count.any():
                    break
                self._move_lots(WATER, count * each)
