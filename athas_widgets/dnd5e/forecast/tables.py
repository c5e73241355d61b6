"""A 5e day's rules, called for each member at each level of exhaustion."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cached_property

import numpy as np

from ...forecast.arrays import CERTAIN, Array, column
from ...forecast.larder import Claims
from ...forecast.packs import Packs
from ...rules.dnd5e.d20 import D20Test
from ...rules.dnd5e.exhaustion import DEATH, constitution_save
from ...rules.dnd5e.needs import mouth
from ...rules.dnd5e.rest import takes_long_rest
from ...rules.dnd5e.state import Character, Dnd5eWorld
from ...rules.dnd5e.thirst import THIRST_DC
from ...rules.dnd5e.travel import forced_hours, march_save
from ...rules.goods import SUPPLIES, Supply
from ...rules.rations import Mouth
from ...rules.world import RATIONS
from .cases import LEVELS, chance_of
from .foraging import Foraging


def _saves(members: list[Character], test: Callable[[int, int, bool], D20Test]) -> Array:
    """The draws below which a save succeeds. The dead fail none."""
    table = np.full((len(members), 2, LEVELS), CERTAIN, np.int32)
    for place, heavy, level in np.ndindex(len(members), 2, DEATH):
        chance = chance_of(test(members[place].con_save, level, bool(heavy)))
        table[place, heavy, level] = round(chance.numerator * CERTAIN / chance.denominator)
    return table.ravel()


class Meal:
    """Each member's claim on one supply."""

    def __init__(self, mouths: list[Mouth], supply: Supply, packs: Packs) -> None:
        def up(amounts: Iterable[Fraction]) -> Array:
            return column((packs.units_up(amount, supply) for amount in amounts), packs.dtype)

        def claims(mouths: list[Mouth]) -> Claims:
            return Claims(*(up(its.short_of(r) for its in mouths) for r in RATIONS[1:]))

        self.need = column((packs.units(its.need, supply) for its in mouths), packs.dtype)
        self.had = up(its.had for its in mouths)
        self.claims, self.most = claims(mouths), claims([its.beside_plenty for its in mouths])
        """Within the ration, and beside plenty (R21)."""
        self.rationed = column(its.beside_plenty is not its for its in mouths)
        self.best = column((RATIONS.index(its.beside_plenty.ration) for its in mouths), np.int8)


class Day:
    """The tables for one morning's world. `poison` is whether anyone can ever be poisoned."""

    def __init__(self, world: Dnd5eWorld, group: str, packs: Packs, *, poison: bool) -> None:
        self.world, self.packs = world, packs
        self.conditions = world.group(group).conditions
        self.members = members = [world.member(member.id) for member in packs.members]
        self.foraging = Foraging(world, group, packs, poison=poison)
        self.land = packs.kinds.index((self.conditions.land, False))
        self.meals = [Meal([mouth(world, m, s) for m in members], s, packs) for s in SUPPLIES]
        self.rests = column(
            (takes_long_rest(m, wanted=world.conditions(m).long_rest) for m in members), np.int8
        )
        self.had_defiled = column(member.had_defiled for member in members)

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

        return [of(hour) for hour in forced_hours(self.conditions.hours)]
