"""How one morning differs from run to run: its weather, and whose features still work.

The rules are called once for each situation that arises. Each run then reads its own tables.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import Any, Generic, TypeVar

import numpy as np

from ..rules.almanac.effects import ADDING, Effect, Kind
from ..rules.almanac.gifts import Gift, gift
from ..rules.almanac.weather import weather_on, weather_table
from ..rules.marching import Footing
from ..rules.world import Member, World
from .arrays import Array, added
from .luck import Luck

D = TypeVar("D")
Key = tuple[int, ...]
Part = tuple[Array, int]
"""A number that differs between runs, and a bound on it."""
Gifts = list[tuple[Gift, Array]]
"""What one effect gives, and how many times each run has it."""
CAMP: tuple[Kind, ...] = ("shelter",)
MARCH: tuple[Kind, ...] = ("miles", "more miles", "ignore difficult terrain")
WAY: tuple[Kind, ...] = ("never lost",)
"""What features do for a whole group, by the part of the day that it bears on. The rest give."""
_SUMMED = ("shelter", "more miles")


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
        """Return the column that `read` gives, by member and run."""
        columns = self._stacked(read)[..., 0].T
        if columns.shape[1] == 1:
            return columns
        if self._which.ndim == 1:
            return columns.take(self._which, axis=1, mode="clip")
        return np.take_along_axis(columns, self._which, axis=1)

    def look_up(
        self, read: Callable[[D], Array], cases: Array, places: Array | None = None
    ) -> Array:
        """Look each case up in its situation's table, or only the cases at `places`."""
        tables = self._stacked(read)
        if len(tables) > 1:
            cases = cases + self._which * tables.shape[1]
        cases = cases if places is None else cases.take(places)
        return tables.take(cases, mode="clip")  # skips a check that cannot fail


def _sorted_out(parts: Sequence[Part]) -> tuple[list[Key], Array]:
    """Return the different combinations of these numbers, and which each run has."""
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


def _unit(effect: Effect) -> tuple[Effect, int]:
    """Return a nameless effect, and how many of it do what this one does."""
    if effect.kind not in _SUMMED:
        return replace(effect, name=""), 1
    return replace(effect, name="", by=Fraction(-1 if effect.by < 0 else 1)), abs(int(effect.by))


def _times(unit: Effect, count: int) -> list[Effect]:
    if unit.kind in _SUMMED:
        return [replace(unit, by=unit.by * count)]
    return [replace(unit, name=str(n)) for n in range(count)]


class Situations(Generic[D]):
    """The situations that one morning can be in. `tabulate` makes each one's tables.

    It is given the situation's world, and any further numbers that tell members apart. In that
    world everyone is alive, and what features do for the group is among its events.

    Situations would double with each feature, so runs are told apart only by the totals of the
    effects that bear on one part of the day, and never by what is given.
    """

    def __init__(
        self, world: World, group: str, tabulate: Callable[..., D], *, rolled: bool
    ) -> None:
        self._group, self._tabulate = group, tabulate
        self._conditions = world.group(group).conditions
        self._tables: dict[object, D] = {}
        table = weather_table(world, group) if rolled else None
        faces = [weather_on(world, table, n + 1) for n in range(table.die)] if table else []
        self.weathers = list(dict.fromkeys(faces or [world.group(group).weather]))
        self._by_face = np.array([self.weathers.index(each) for each in faces], np.int8)
        members = [each for each in world.within_reach(group) if isinstance(each, Member)]
        self._owners: dict[Effect, list[int]] = {}
        for place, member in enumerate(members):
            for feature in member.features if member.awake else ():
                for effect in feature.lent:
                    self._owners.setdefault(effect, []).append(place)
        units: dict[Effect, list[tuple[Effect, int]]] = {}
        for effect in self._owners:
            unit, count = _unit(effect)
            units.setdefault(unit, []).append((effect, count))
        self._units = list(units.items())
        self._bare = world.put(
            *(
                replace(m, features=tuple(replace(f, effects=f.own) for f in m.features))
                for m in members
                if m.features
            )
        )
        lent = [effect for effect, owners in self._owners.items() for _ in owners]
        self.extremes = [self._world(weather, lent) for weather in range(len(self.weathers))]
        """For each weather, the world in which every feature works."""

    def _world(self, weather: int, lent: Sequence[Effect]) -> Any:
        group = self._bare.group(self._group)
        if not (lent or len(self._by_face)):
            return self._bare
        today = replace(group, weather=self.weathers[weather], events=(*group.events, *lent))
        return self._bare.put(today)

    def possible(self) -> Iterator[Effect]:
        """Yield every effect that some run may meet."""
        for world in self.extremes:
            yield from world.effects(self._group)
        for member in self._bare.present(self._group):
            yield from (effect for feature in member.features for effect in feature.effects)

    def roll(self, runs: int, luck: Luck) -> Array:
        """Roll each run's weather."""
        if len(self.weathers) == 1:
            return np.zeros(1, np.int8)
        faces: Array = luck.below(len(self._by_face), 1, runs)[0]
        return self._by_face.take(faces, mode="clip")

    def _had(self, effect: Effect, awake: Array) -> Array:
        """Twin of `World.effects`: how many times a feature's effect counts."""
        owners = awake[self._owners[effect]]
        counted = owners if effect.kind in ADDING else owners.any(axis=0, keepdims=True)
        had: Array = counted.sum(axis=0, dtype=np.int32)
        return had

    def of(
        self,
        weather: Array,
        awake: Array,
        kinds: tuple[Kind, ...],
        *more: Part,
        footing: Footing | None = None,
    ) -> Days[D]:
        """Return the tables for a part of the day. `footing` is a later leg's, which it reaches."""
        footing = None if footing and footing.matches(self._conditions) else footing
        parts = [(weather, len(self.weathers))]
        places = [n for n, (unit, _) in enumerate(self._units) if unit.kind in kinds]
        for unit, effects in (self._units[place] for place in places):
            total = added(np.array([self._had(effect, awake) * n for effect, n in effects]))
            total = total if unit.by else np.sign(total)
            parts.append((total, int(total.max()) + 1))
        keys, which = _sorted_out([*parts, *more])

        def table(key: Key) -> D:
            lent = tuple(each for each in zip(places, key[1:], strict=False) if each[1])
            if (known := (key[0], lent, key[len(parts) :], footing)) not in self._tables:
                effects = [e for place, n in lent for e in _times(self._units[place][0], n)]
                world = self._world(key[0], effects)
                world = footing.with_group_on(world, self._group) if footing else world
                self._tables[known] = self._tabulate(world, *key[len(parts) :])
            return self._tables[known]

        return Days(list(map(table, keys)), which)

    @cached_property
    def _giving(self) -> list[tuple[Gift, Effect | None, Array]]:
        """Each gift, with its effect if it is a feature's, and its count in each weather."""
        every = [world.effects(self._group) for world in self.extremes]
        found: list[tuple[Gift, Effect | None, Array]] = []
        for effect in dict.fromkeys(effect for effects in every for effect in effects):
            if given := gift((effect,)):
                if effect in self._owners:
                    found.append((given, effect, np.array([int(effect in each) for each in every])))
                calm = (self._world(n, ()).effects(self._group) for n in range(len(every)))
                if any(counts := [effects.count(effect) for effects in calm]):
                    found.append((given, None, np.array(counts)))
        return found

    def gifts(self, weather: Array, awake: Array) -> Gifts:
        """Return what the weather, the ground and features give tonight."""
        awake = awake[:, :1] if self._giving and awake.all() else awake
        gifts = []
        for given, lent, counts in self._giving:
            times = counts[:1] if (counts == counts[0]).all() else counts.take(weather)
            gifts.append((given, times * self._had(lent, awake) if lent else times))
        return gifts
