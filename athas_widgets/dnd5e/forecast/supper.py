"""The evening meal in every run. Twin of `rules.meal.evening_meal`."""

from collections.abc import Callable

import numpy as np

from ...forecast.arrays import Array, added, fill, positive, ration_had
from ...forecast.game import AnyGame
from ...forecast.larder import Claims, Loose
from ...forecast.packs import FOOD, WATER
from ...rules.dnd5e.load import Burden
from ...rules.goods import SUPPLIES
from .loads import Loads
from .tables import Meal
from .today import Today


class Supper:
    """Serves the evening meal. `had` is then each ration by supply, `defiled` who had some."""

    def __init__(self, game: AnyGame, loads: Loads, today: Today) -> None:
        self._game, self._loads, self._today, self._runs = game, loads, today, today.runs
        runs, day = today.runs, today.days.first
        self._sources = game.sources(day.world)
        self._gifts = today.situations.gifts(today.weather, today.awake)
        self.defiled = day.had_defiled.repeat(len(runs), axis=1)
        fed = [self._fed_by_sources(supply) for supply in range(len(SUPPLIES))]
        living = runs.alive.astype(game.packs.dtype)
        waiting = [living if its is None else living * ~its for its in fed]
        gifts, loose, got = [], [], []
        for supply, (name, meal) in enumerate(zip(SUPPLIES, day.meals, strict=True)):
            claims = self._claims(supply, lambda its: its.claims).only(waiting[supply])
            most = claims.whole
            if meal.rationed.any():
                most = self._each(supply, lambda its: its.most.whole) * living
            gifts.append(game.gifts(runs, self._sources, self._gifts, name, most, today.oasis))
            loose.append([*gifts[-1], *enumerate(today.excess)] if supply == WATER else gifts[-1])
            got.append(self._noted(*game.larder.serve(runs.lots[supply], loose[-1], claims)))
            if supply == WATER:
                game.note_thirst(runs, got[-1], claims.whole)
        self._pack_leftovers(gifts)
        self.had = []
        for supply, meal in enumerate(day.meals):
            had = got[supply]
            if meal.rationed.any() and any(waste.any() for _, waste in loose[supply]):
                claims = self._claims(supply, lambda its: its.most).less(had)
                claims = claims.only(waiting[supply] * meal.rationed)
                had = had + self._noted(*game.larder.seconds(loose[supply], claims))
            if meal.hoards:
                claims = self._claims(supply, lambda its: its.on_hoard).less(had)
                claims = claims.only(waiting[supply])
                had = had + self._noted(*game.larder.from_hoards(runs.lots[supply], claims))
            if meal.had.any():
                had = had + meal.had * waiting[supply]
            # Whoever is not waiting needs nothing, and so has had it all.
            need = self._each(supply, lambda its: its.need) * waiting[supply]
            self.had.append(ration_had(had, need))
            if (served := fed[supply]) is not None:
                self.had[supply] -= (self.had[supply] - meal.best) * served

    def _each(self, supply: int, read: Callable[[Meal], Array]) -> Array:
        return self._today.own.by_member(lambda day: read(day.meals[supply]))

    def _claims(self, supply: int, read: Callable[[Meal], Claims]) -> Claims:
        half = self._each(supply, lambda meal: read(meal).half)
        return Claims(half, self._each(supply, lambda meal: read(meal).whole))

    def _noted(self, got: Array, defiled: Array | None) -> Array:
        if defiled is not None:
            self.defiled |= defiled
        return got

    def _fed_by_sources(self, supply: int) -> Array | None:
        people, anyone = np.zeros((2, 1), np.int64)
        for given, times in self._gifts:
            people = people + given.people[supply] * times if given.people[supply] else people
            anyone = anyone + given.feeds * times if given.feeds else anyone
        anyone = (anyone + sum(source.feeds for source in self._sources)) * (supply == FOOD)
        if not (people.any() or anyone.any()):
            return None
        fed: Array = self._runs.alive & (self._each(supply, lambda meal: meal.most.whole) > 0)
        hungry = added(fed[self._game.packs.beasts :].astype(np.int16))
        left = np.minimum(np.minimum(people, hungry) + anyone, len(fed)).astype(np.int16)
        for member in self._game.larder.in_turn:
            fed[member] &= left > 0
            left -= fed[member]
        return fed

    def _pack_leftovers(self, gifts: list[Loose]) -> None:
        """Pack leftovers holder by holder, as one's water leaves less room for its food."""
        sources = [*(given for given, _ in self._gifts[:1]), *self._sources]
        for source, (_, water), (_, food) in zip(sources, *gifts, strict=False):
            self._pack(WATER, water)
            if source.food and not source.spoils and "food" not in source.unlimited:
                self._pack(FOOD, food)
        for _, water in gifts[WATER][len(sources) :]:
            self._pack(WATER, water)

    def _pack(self, supply: int, left: Array) -> None:
        """Twin of `room_at_a_source`. One at a time, as a rider's share adds to the mount's."""
        if not left.any():
            return
        packs, loads, runs = self._game.packs, self._loads, self._runs
        burden = Burden.ENCUMBERED if supply == WATER else Burden.UNENCUMBERED
        spare = positive(loads.thresholds(runs.alive)[burden] - loads.loads(runs))
        spare[packs.first_member :] *= runs.alive
        room = packs.free_room(runs) if supply == WATER else spare
        riding = packs.riding(runs.alive)
        mounts = {packs.first_member + rider: (mount, up) for rider, mount, up in riding}
        held = runs.lots[supply, packs.clean]
        for row, lot in enumerate(held):
            share = np.minimum(left, np.minimum(spare[row], room[row]))
            if row in mounts:
                mount, up = mounts[row]
                np.minimum(share, spare[mount], out=share, where=up)
                spare[mount] -= share * up
            spare[row] -= share
            lot += share
            left -= share
        if supply == WATER and packs.first_member:
            # What nobody hauls comes last, and has no limit but its room.
            standing = room[: packs.first_member] * ~packs.hauled(runs.alive)
            held[: packs.first_member] += (shares := fill(left, standing))
            left -= added(shares)
