"""What foraging brings, for each case of each member and every way that the dice can fall."""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from ...forecast.arrays import Array
from ...forecast.luck import Luck
from ...forecast.packs import Packs
from ...rules.almanac.effects import among, product
from ...rules.amounts import ZERO
from ...rules.dnd5e.exhaustion import DEATH
from ...rules.dnd5e.forage import forage_check, forage_yield, why_not
from ...rules.dnd5e.state import Character, Dnd5eWorld
from ...rules.goods import SUPPLIES, Supply
from .cases import LEVELS, chance_of

_TWO_D20 = 400
ForageTry = tuple[Fraction, int, Fraction]
"""Its chance, the forager's Wisdom, and what multiplies the yield."""
_NO_TRY: ForageTry = (ZERO, 0, ZERO)


class Finds:
    """For each supply, a table with a row for each pair of tries that has been asked for."""

    def __init__(self, packs: Packs, die: int) -> None:
        self._packs, self._die, self._falls = packs, die, _TWO_D20 * die
        self._starts: dict[tuple[ForageTry, ...], int] = {}
        self._found = [np.zeros(0, packs.dtype) for _ in SUPPLIES]
        self.start((_NO_TRY,) * len(SUPPLIES))

    def start(self, tries: tuple[ForageTry, ...]) -> int:
        """Return where the row of these tries begins."""
        if tries not in self._starts:
            self._starts[tries] = len(self._found[0])
            rows = map(self._row, SUPPLIES, tries)
            self._found = list(map(np.append, self._found, rows))
        return self._starts[tries]

    def _row(self, supply: Supply, made: ForageTry) -> Array:
        chance, wisdom, times = made
        yields = [forage_yield(n + 1, wisdom, times) for n in range(self._die)]
        successes = np.repeat(
            [self._packs.units(n, supply) for n in yields], int(chance * _TWO_D20)
        )
        row = np.zeros(self._falls, self._packs.dtype)
        row[: len(successes)] = successes
        return row

    def roll(self, supply: int, starts: Array, luck: Luck) -> Array:
        falls = luck.below(self._falls, *starts.shape)
        falls += starts
        return self._found[supply].take(falls, mode="clip")  # skips a check that cannot fail


class Tries(NamedTuple):
    """One member's different tries for water and food, and which is made in each case."""

    each: list[tuple[ForageTry, ...]]
    which: Array


def tries_of(world: Dnd5eWorld, member: Character, *, poison: bool) -> Tries:
    """Work out a member's tries, in a group that is not hurrying."""
    group = world.group(member.group)
    conditions, halted = group.conditions, world.put(replace(group, morning_pace=ZERO))

    def attempt(who: Character, supply: Supply) -> ForageTry:
        abundance = conditions.abundance(supply)
        if supply not in who.forages or why_not(halted, who, supply, abundance):
            return _NO_TRY
        chance = chance_of(forage_check(world, who, supply, abundance))
        return chance, who.wisdom, product(among(world.effects_on(who), "yield", supply))

    found = {(_NO_TRY,) * len(SUPPLIES): 0}
    which = np.zeros((2, LEVELS), np.intp)
    if any(conditions.abundance(supply) != "none" for supply in SUPPLIES):
        for poisoned, level in np.ndindex(1 + poison, DEATH):
            who = replace(member, exhaustion=level, poisoned_until=world.day * poisoned)
            tries = tuple(attempt(who, supply) for supply in SUPPLIES)
            which[poisoned, level] = found.setdefault(tries, len(found))
    return Tries(list(found), which.ravel())


class Foraging:
    """One situation's foraging. `starts` are by case, in `Finds`; `possible` is by supply."""

    def __init__(self, members: list[Tries], finds: Finds) -> None:
        self.possible = [
            any(tries[supply][0] for its in members for tries in its.each)
            for supply in range(len(SUPPLIES))
        ]
        starts = [np.take(list(map(finds.start, its.each)), its.which) for its in members]
        self.starts = np.concatenate(starts).astype(np.int32)
