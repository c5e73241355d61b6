"""How one morning differs from run to run: its weather, and whose features still work.

The rules are called once for each situation that arises. Each run then reads its own tables.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any, Generic, TypeVar

import numpy as np

from ..rules.marching import Footing
from ..rules.road.effects import Effect, Effects
from ..rules.road.weather import weather_on, weather_table
from ..rules.world import AnyWorld, Member
from .arrays import Array, Luck

D = TypeVar("D")
Key = tuple[int, ...]
Part = tuple[Array, int]
"""A number that differs between runs, and a bound on it."""


class Days(Generic[D]):
    """The tables of a batch's situations. `which` is by run, or by member and run.

    Whatever is the same in all of them is given once, to be broadcast.
    """

    def __init__(self, each: list[D], which: Array) -> None:
        self.each, self.first, self._which = each, each[0], which

    def _stacked(self, read: Callable[[D], Any]) -> Array:
        stacked = np.array([read(day) for day in self.each])
        return stacked[:1] if len(stacked) == 1 or (stacked == stacked[0]).all() else stacked

    def by_run(self, read: Callable[[D], Any]) -> Array:
        values = self._stacked(read)
        return values if len(values) == 1 else values.take(self._which, mode="clip")

    def by_member(self, read: Callable[[D], Array]) -> Array:
        """`read` gives a column."""
        columns = self._stacked(read)[..., 0].T
        if columns.shape[1] == 1:
            return columns
        if self._which.ndim == 1:
            return columns.take(self._which, axis=1, mode="clip")
        return np.take_along_axis(columns, self._which, axis=1)

    def look_up(
        self, read: Callable[[D], Array], cases: Array, places: Array | None = None
    ) -> Array:
        """With `places`, only for those among the cases."""
        tables = self._stacked(read)
        if len(tables) > 1:
            cases = cases + self._which * tables.shape[1]
        cases = cases if places is None else cases.take(places)
        return tables.take(cases, mode="clip")  # skips a check that cannot fail


def _sorted_out(parts: Sequence[Part]) -> tuple[list[Key], Array]:
    """The different combinations of these numbers, and which of them each run has."""
    keys: list[Key] = [()]
    which = np.zeros(1, np.intp)
    for values, bound in parts:
        if (least := int(values.min())) == values.max():
            keys = [(*key, least) for key in keys]
            continue
        mixed = which * bound + values
        seen = np.flatnonzero(counts := np.bincount(mixed.ravel()))
        counts[seen] = np.arange(len(seen))
        keys = [(*keys[each // bound], each % bound) for each in seen.tolist()]
        which = counts.take(mixed, mode="clip")
    return keys, which


class Situations(Generic[D]):
    """`tabulate` is given a situation's world, and any further numbers that tell members apart.

    In that world everyone is alive, and what features do for the group is among its events.
    """

    def __init__(
        self, world: AnyWorld, group: str, tabulate: Callable[..., D], *, rolled: bool
    ) -> None:
        self._group, self._tabulate = group, tabulate
        self._conditions = world.group(group).conditions
        self._tables: dict[tuple[Key, Footing | None], D] = {}
        table = weather_table(world, group) if rolled else None
        faces = [weather_on(world, table, n + 1) for n in range(table.die)] if table else []
        self.weathers = list(dict.fromkeys(faces or [world.group(group).weather]))
        self._by_face = np.array([self.weathers.index(each) for each in faces], np.int8)
        members = [each for each in world.within_reach(group) if isinstance(each, Member)]
        self._lenders: dict[Effects, list[int]] = {}
        self._adding: set[Effects] = set()
        for place, member in enumerate(members):
            for feature in member.features if member.awake else ():
                if feature.lent:
                    self._lenders.setdefault(feature.lent, []).append(place)
                    self._adding.update([feature.lent] * feature.is_cast)
        self._bare = world.put(
            *(
                replace(m, features=tuple(replace(f, effects=f.own) for f in m.features))
                for m in members
                if m.features
            )
        )
        self.extremes = [
            self._world(weather, [len(owners) for owners in self._lenders.values()])
            for weather in range(len(self.weathers))
        ]
        """For each weather, the world in which every feature works."""

    def _world(self, weather: int, counts: Sequence[int]) -> Any:
        group = self._bare.group(self._group)
        if not (self._lenders or len(self._by_face)):
            return self._bare
        lent = (
            effect for each, n in zip(self._lenders, counts, strict=True) for effect in each * n
        )
        today = replace(group, weather=self.weathers[weather], events=(*group.events, *lent))
        return self._bare.put(today)

    def possible(self) -> Iterator[Effect]:
        """Every effect that some run may meet."""
        for world in self.extremes:
            yield from world.effects(self._group)
        for member in self._bare.present(self._group):
            yield from (effect for feature in member.features for effect in feature.effects)

    def roll(self, runs: int, luck: Luck) -> Array:
        """Each run's weather."""
        if len(self.weathers) == 1:
            return np.zeros(1, np.int8)
        faces: Array = luck.below(len(self._by_face), 1, runs)[0]
        return self._by_face.take(faces, mode="clip")

    def of(
        self, weather: Array, awake: Array, *more: Part, footing: Footing | None = None
    ) -> Days[D]:
        """`footing` is that of a later leg, which the day reaches."""
        footing = None if footing and footing.is_under(self._conditions) else footing
        parts = [(weather, len(self.weathers))]
        for effects, owners in self._lenders.items():
            counts = awake[owners].sum(axis=0, dtype=np.int16)
            adding = effects in self._adding
            parts.append((counts, len(owners) + 1) if adding else (np.sign(counts), 2))
        keys, which = _sorted_out([*parts, *more])
        for key in keys:
            if (key, footing) not in self._tables:
                world = self._world(key[0], key[1 : len(parts)])
                world = footing.under(world, self._group) if footing else world
                self._tables[key, footing] = self._tabulate(world, *key[len(parts) :])
        return Days([self._tables[key, footing] for key in keys], which)
