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
from .cases import LEVELS, at_each_level, chance_of

_TWO_D20 = 400
Try = tuple[Fraction, int]
"""Its chance, and the forager's Wisdom."""
_NO_TRY: Try = (ZERO, 0)


class Finds:
    """Of one supply, with a row for each of `tries`."""

    def __init__(
        self, packs: Packs, supply: Supply, die: int, tries: tuple[Try, ...], *, only_halted: bool
    ) -> None:
        self.possible, self.only_halted = any(chance for chance, _ in tries), only_halted
        self._falls = _TWO_D20 * die
        found = np.zeros((len(tries), self._falls), packs.dtype)
        for row, (chance, wisdom) in zip(found, tries, strict=True):
            yields = [packs.units(forage_yield(n + 1, wisdom), supply) for n in range(die)]
            successes = np.repeat(yields, int(chance * _TWO_D20))
            row[: len(successes)] = successes
        self._found = found.ravel()

    def roll(self, starts: Array, luck: Luck) -> Array:
        falls = luck.below(self._falls, *starts.shape)
        falls += starts
        return self._found.take(falls, mode="clip")  # skips a check that cannot fail


class Foraging:
    def __init__(self, world: Dnd5eWorld, group: str, packs: Packs, *, poison: bool) -> None:
        conditions, die = world.group(group).conditions, world.house.yield_die
        levels = [at_each_level(world.member(member.id)) for member in packs.members]
        moving, halted = (
            world.put(replace(world.group(group), morning_pace=share))
            for share in (Fraction(1), ZERO)
        )

        def can(where: Dnd5eWorld, member: Character, supply: Supply) -> bool:
            abundance = conditions.abundance(supply)
            return supply in member.forages and not why_not(where, member, supply, abundance)

        def attempt(member: Character, supply: Supply) -> Try:
            if not can(halted, member, supply):
                return _NO_TRY
            check = forage_check(world, member, supply, conditions.abundance(supply))
            return chance_of(check), member.wisdom

        rows = {(_NO_TRY,) * len(SUPPLIES): 0}
        starts = np.zeros((len(levels), 2, LEVELS), np.int32)
        for place, poisoned, level in np.ndindex(len(levels), 1 + poison, DEATH):
            member = levels[place][level]
            member = replace(member, poisoned_until=world.day) if poisoned else member
            row = rows.setdefault(tuple(attempt(member, s) for s in SUPPLIES), len(rows))
            starts[place, poisoned, level] = row * _TWO_D20 * die
        self._starts = starts.ravel()
        self.finds = []
        """By supply."""
        for supply, tries in zip(SUPPLIES, zip(*rows, strict=True), strict=True):
            only_halted = any(
                can(halted, fresh, supply) and not can(moving, fresh, supply)
                for fresh, *_ in levels
            )
            self.finds.append(Finds(packs, supply, die, tries, only_halted=only_halted))

    def starts(self, cases: Array) -> Array:
        """Where each member's row begins, in the `Finds` of either supply."""
        return self._starts.take(cases, mode="clip")
