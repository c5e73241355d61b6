"""A 5e day's rules, called for each member at each level of exhaustion."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import cache, cached_property

import numpy as np

from ...rules.amounts import ZERO
from ...rules.dnd5e.d20 import D20Test
from ...rules.dnd5e.exhaustion import DEATH, constitution_save
from ...rules.dnd5e.forage import forage_check, forage_yield, why_not
from ...rules.dnd5e.needs import mouth
from ...rules.dnd5e.rest import takes_long_rest
from ...rules.dnd5e.state import Character, Crossing
from ...rules.dnd5e.thirst import THIRST_DC
from ...rules.dnd5e.travel import march_hours, march_save
from ...rules.goods import SUPPLIES, Supply
from ...rules.world import Ration
from ..arrays import CERTAIN, Array, Luck, column
from ..packs import Packs
from .nights import LEVELS

_TWO_D20 = 400
CASES = 2 * LEVELS
"""Tables have so many for each member: its levels, and those again poisoned or heavily loaded."""


@cache
def _chance(test: D20Test) -> Fraction:
    return test.chance


def at_each_level(member: Character) -> list[Character]:
    return [replace(member, exhaustion=level, poisoned_until=0) for level in range(DEATH)]


def _saves(members: list[Character], test: Callable[[int, int, bool], D20Test]) -> Array:
    """The draws below which a save succeeds. The dead fail none."""
    table = np.full((len(members), 2, LEVELS), CERTAIN, np.int32)
    for place, heavy, level in np.ndindex(len(members), 2, DEATH):
        chance = _chance(test(members[place].con_save, level, bool(heavy)))
        table[place, heavy, level] = round(chance.numerator * CERTAIN / chance.denominator)
    return table.ravel()


Try = tuple[Fraction, int]
"""At foraging: its chance, and the forager's Wisdom."""


class Finds:
    """What a try brings, for every way that its dice can fall: a row for each of `tries`."""

    def __init__(self, day: "Day", supply: Supply, tries: list[Try], *, only_halted: bool) -> None:
        die = day.world.house.yield_die
        self.any, self.only_halted = any(chance for chance, _ in tries), only_halted
        self._falls = _TWO_D20 * die
        found = np.zeros((len(tries), self._falls), day.packs.dtype)
        for row, (chance, wisdom) in zip(found, tries, strict=True):
            yields = [day.packs.units(forage_yield(n + 1, wisdom), supply) for n in range(die)]
            successes = np.repeat(yields, int(chance * _TWO_D20))
            row[: len(successes)] = successes
        self._found = found.ravel()

    def roll(self, starts: Array, luck: Luck) -> Array:
        falls = luck.below(self._falls, *starts.shape)
        falls += starts
        return self._found.take(falls, mode="clip")  # skips a check that cannot fail


class Day:
    """The tables for one leg. `levels` are the members of `world` at each level."""

    def __init__(
        self, world: Crossing, group: str, packs: Packs, levels: list[list[Character]], poison: bool
    ) -> None:
        self.world, self.group, self.packs = world, group, packs
        self.conditions = world.group(group).conditions
        self.members = members = [world.member(member.id) for member in packs.members]
        self._tabulate_foraging(levels, poison=poison)
        self.land = packs.kinds.index((self.conditions.land, False))
        self.need, self.had, self.half, self.whole = np.array(
            [[self._claim(member, supply) for member in members] for supply in SUPPLIES],
            packs.dtype,
        ).transpose(2, 0, 1)[..., None]
        self.rests = column(
            (takes_long_rest(m, wanted=world.conditions(m).long_rest) for m in members), np.int8
        )
        self.had_defiled = column(member.had_defiled for member in members)

    def _tabulate_foraging(self, levels: list[list[Character]], *, poison: bool) -> None:
        world = self.world
        moving, halted = (
            world.put(replace(world.group(self.group), morning_pace=share))
            for share in (Fraction(1), ZERO)
        )

        def can(where: Crossing, member: Character, supply: Supply) -> bool:
            abundance = self.conditions.abundance(supply)
            return supply in member.forages and not why_not(where, member, supply, abundance)

        def attempt(member: Character, supply: Supply) -> Try:
            if not can(halted, member, supply):
                return ZERO, 0
            check = forage_check(world, member, supply, self.conditions.abundance(supply))
            return _chance(check), member.wisdom

        rows = {((ZERO, 0),) * len(SUPPLIES): 0}
        starts = np.zeros((len(levels), 2, LEVELS), np.int32)
        for place, poisoned, level in np.ndindex(len(levels), 1 + poison, DEATH):
            member = levels[place][level]
            member = replace(member, poisoned_until=world.day) if poisoned else member
            row = rows.setdefault(tuple(attempt(member, s) for s in SUPPLIES), len(rows))
            starts[place, poisoned, level] = row * _TWO_D20 * world.house.yield_die
        self._forage_starts = starts.ravel()
        self.finds = []
        for supply, tries in zip(SUPPLIES, zip(*rows, strict=True), strict=True):
            hasty = any(
                can(halted, fresh, supply) > can(moving, fresh, supply) for fresh, *_ in levels
            )
            self.finds.append(Finds(self, supply, list(tries), only_halted=hasty))

    def forage_starts(self, cases: Array) -> Array:
        """Where each member's row begins, in the `Finds` of either supply."""
        return self._forage_starts.take(cases, mode="clip")

    def _claim(self, member: Character, supply: Supply) -> list[int]:
        its = mouth(self.world, member, supply)
        portions = (its.had, its.short_of(Ration.HALF), its.short_of(Ration.FULL))
        units = self.packs.units
        return [units(its.need, supply), *(-units(-portion, supply) for portion in portions)]

    @cached_property
    def thirst_saves(self) -> Array:
        return _saves(
            self.members,
            lambda bonus, level, heavy: constitution_save(
                THIRST_DC, bonus, level, self.world.house, heavily_encumbered=heavy
            ),
        )

    @cached_property
    def march_saves(self) -> list[Array]:
        """One table for each hour past the eighth."""

        def of(hour: int) -> Array:
            return _saves(
                self.members,
                lambda bonus, level, heavy: march_save(
                    bonus, hour, level, self.world.house, heavily_encumbered=heavy
                ),
            )

        return [of(hour) for hour in march_hours(self.conditions)]
