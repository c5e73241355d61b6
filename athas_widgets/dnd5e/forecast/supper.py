"""The evening meal in every run. Twin of `rules.meal.evening_meal`."""

import numpy as np

from ...forecast.arrays import Array, Runs, positive, ration_had
from ...forecast.game import Game
from ...forecast.larder import Loose
from ...forecast.packs import FOOD, WATER
from ...rules.dnd5e.load import Burden
from ...rules.goods import SUPPLIES
from .loads import Loads
from .tables import Day


class Supper:
    """Serves it. `had` is then each member's ration by supply, and `defiled` who had some."""

    def __init__(
        self, game: Game, loads: Loads, runs: Runs, day: Day, excess: Array, oasis: Array | None
    ) -> None:
        self._game, self._loads, self._runs, self._day = game, loads, runs, day
        self._sources = game.sources(day.world)
        self.defiled = day.had_defiled.repeat(len(runs), axis=1)
        fed = self._fed_by_sources()
        living = runs.alive.astype(game.packs.dtype)
        waiting = [living, living if fed is None else living * ~fed]
        gifts, loose, got = [], [], []
        for supply, (name, meal) in enumerate(zip(SUPPLIES, day.meals, strict=True)):
            claims = meal.claims.only(waiting[supply])
            most = meal.most.whole * living if meal.rationed.any() else claims.whole
            gifts.append(game.gifts(runs, day.world, name, most, oasis))
            loose.append([*gifts[-1], *enumerate(excess)] if supply == WATER else gifts[-1])
            got.append(self._noted(*game.larder.serve(runs.lots[supply], loose[-1], claims)))
        self._pack_leftovers(gifts)
        self.had = []
        for supply, meal in enumerate(day.meals):
            had = got[supply]
            if meal.rationed.any() and any(waste.any() for _, waste in loose[supply]):
                claims = meal.most.less(had).only(waiting[supply] * meal.rationed)
                had = had + self._noted(*game.larder.seconds(loose[supply], claims))
            if meal.had.any():
                had = had + meal.had * waiting[supply]
            # Whoever is not waiting needs nothing, and so has had it all.
            self.had.append(ration_had(had, meal.need * waiting[supply]))
        if fed is not None:
            np.copyto(self.had[FOOD], day.meals[FOOD].best, where=fed)

    def _noted(self, got: Array, defiled: Array | None) -> Array:
        if defiled is not None:
            self.defiled |= defiled
        return got

    def _fed_by_sources(self) -> Array | None:
        if not (feeds := sum(source.feeds for source in self._sources)):
            return None
        fed: Array = self._runs.alive & (self._day.meals[FOOD].most.whole > 0)
        in_turn = self._game.larder.in_turn
        fed[in_turn] &= fed[in_turn].cumsum(axis=0) <= feeds
        return fed

    def _pack_leftovers(self, gifts: list[Loose]) -> None:
        """Each in turn, as one's water leaves less to spare for the next one's food."""
        for source, water, (_, food) in zip(self._sources, *gifts, strict=False):
            self._game.refill(self._runs, [water])
            if source.food and not source.spoils and "food" not in source.unlimited:
                self._pack_food(food)
        self._game.refill(self._runs, gifts[WATER][len(self._sources) :])

    def _pack_food(self, left: Array) -> None:
        """One holder at a time, as a rider's share adds to the mount's load."""
        if not left.any():
            return
        packs, loads, runs = self._game.packs, self._loads, self._runs
        spare = positive(loads.thresholds(runs.alive)[Burden.UNENCUMBERED] - loads.loads(runs))
        spare[packs.first_member :] *= runs.alive
        riding = packs.riding(runs.alive)
        mounts = {packs.first_member + rider: (mount, up) for rider, mount, up in riding}
        for row, food in enumerate(runs.lots[FOOD, packs.clean]):
            share = np.minimum(left, spare[row])
            if row in mounts:
                mount, up = mounts[row]
                np.minimum(share, spare[mount], out=share, where=up)
                spare[mount] -= share * up
            spare[row] -= share
            food += share
            left -= share
