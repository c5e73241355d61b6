"""What foraging brings, for each case of each member and every way that the dice can fall."""

from dataclasses import replace
from fractions import Fraction

import numpy as np

from ...forecast.arrays import Array, Luck
from ...forecast.packs import Packs
from ...rules.amounts import ZERO
from ...rules.dnd5e.exhaustion import DEATH
from ...rules.dnd5e.forage import forage_check, forage_yield, why_not
from ...rules.dnd5e.state import Character, Dnd5eWorld
from ...rules.goods import SUPPLIES, Supply
from ...rules.road.effects import among, product
from .cases import LEVELS, at_each_level, chance_of

_TWO_D20 = 400
Try = tuple[Fraction, int, Fraction]
"""Its chance, the forager's Wisdom, and what multiplies the yield."""
_NO_TRY: Try = (ZERO, 0, ZERO)


class Finds:
    """For each supply, a table with a row for each pair of tries that has been asked for."""

    def __init__(self, packs: Packs, die: int) -> None:
        self._packs, self._die, self._falls = packs, die, _TWO_D20 * die
        self._starts: dict[tuple[Try, ...], int] = {}
        self._found = [np.zeros(0, packs.dtype) for _ in SUPPLIES]
        self.start((_NO_TRY,) * len(SUPPLIES))

    def start(self, tries: tuple[Try, ...]) -> int:
        """Where their row begins."""
        if tries not in self._starts:
            self._starts[tries] = len(self._found[0])
            rows = map(self._row, SUPPLIES, tries)
            self._found = list(map(np.append, self._found, rows))
        return self._starts[tries]

    def _row(self, supply: Supply, made: Try) -> Array:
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


class Foraging:
    """In one situation, for a group that is not hurrying. `starts` are by case, in `Finds`."""

    def __init__(
        self, world: Dnd5eWorld, members: list[Character], finds: Finds, *, poison: bool
    ) -> None:
        group = world.group(members[0].group)
        conditions, halted = group.conditions, world.put(replace(group, morning_pace=ZERO))
        self.possible = [False] * len(SUPPLIES)
        """By supply."""

        def attempt(member: Character, supply: Supply) -> Try:
            abundance = conditions.abundance(supply)
            if supply not in member.forages or why_not(halted, member, supply, abundance):
                return _NO_TRY
            chance = chance_of(forage_check(world, member, supply, abundance))
            self.possible[SUPPLIES.index(supply)] |= bool(chance)
            return chance, member.wisdom, product(among(world.effects_on(member), "yield", supply))

        starts = np.zeros((len(members), 2, LEVELS), np.int32)
        if any(conditions.abundance(supply) != "none" for supply in SUPPLIES):
            levels = list(map(at_each_level, members))
            for place, poisoned, level in np.ndindex(len(levels), 1 + poison, DEATH):
                member = levels[place][level]
                member = replace(member, poisoned_until=world.day) if poisoned else member
                tries = tuple(attempt(member, supply) for supply in SUPPLIES)
                starts[place, poisoned, level] = finds.start(tries)
        self.starts = starts.ravel()
