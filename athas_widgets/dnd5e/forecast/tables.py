"""What the 5e rules say of one situation."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from functools import cached_property

import numpy as np

from ...forecast.arrays import Array, column
from ...forecast.larder import Claims
from ...forecast.packs import Packs
from ...rules.almanac.effects import HazardTerms
from ...rules.dnd5e import travel
from ...rules.dnd5e.hazards import daily_hazards
from ...rules.dnd5e.rest import shedding_effect, takes_long_rest
from ...rules.dnd5e.shelters import Shelter, open_to, rooms_in
from ...rules.dnd5e.state import Dnd5eWorld
from ...rules.goods import SUPPLIES, Supply
from ...rules.memo import remembered
from ...rules.rations import Mouth
from ...rules.world import RATIONS
from .rolls import Rolls, Shared

KNOCKED_OUT, OUTSIDE = 1, 2
"""What can set one member's day apart in one run. They add up."""


@dataclass(frozen=True, kw_only=True)
class _Roofed(Dnd5eWorld):
    """A world whose shelters have room for everyone that they admit, or for nobody."""

    room: bool

    @remembered
    def roof(self, group: str) -> dict[str, Shelter]:
        rooms = rooms_in(self.effects(group)) if self.room else ()
        return {m.id: its[0].shelter for m in self.members if (its := open_to(rooms, m.size))}


def as_all_were(world: Dnd5eWorld, group: str, apart: int) -> Dnd5eWorld:
    if apart & KNOCKED_OUT:
        world = world.put(*(replace(member, hp=0) for member in world.members))
    if not world.roof(group):
        return world
    state = {each.name: getattr(world, each.name) for each in fields(world)}
    return _Roofed(**state, room=not apart & OUTSIDE)


class Meal:
    """Each member's claim on one supply."""

    def __init__(self, mouths: list[Mouth], supply: Supply, packs: Packs) -> None:
        def up(amounts: Iterable[Fraction]) -> Array:
            return column((packs.units_up(amount, supply) for amount in amounts), packs.dtype)

        def claims(each: list[Mouth]) -> Claims:
            if each is not mouths and each == mouths:
                return self.claims
            return Claims(*(up(its.short_of(r) for its in each) for r in RATIONS[1:]))

        self.need = column((packs.units(its.need, supply) for its in mouths), packs.dtype)
        self.had = up(its.had for its in mouths)
        self.claims: Claims = claims(mouths)
        self.most = claims([its.beside_plenty for its in mouths])
        """Within the ration, and beside plenty (R21)."""
        self.on_hoard = claims([its.on_hoard for its in mouths])
        self.hoards = any(its.wanted is not its.ration for its in mouths)
        self.rationed = column(its.beside_plenty is not its for its in mouths)
        self.best = column((RATIONS.index(its.beside_plenty.ration) for its in mouths), np.int8)


class DayTables:
    """One situation's tables. Each is made when first read, since most never are."""

    def __init__(
        self, world: Dnd5eWorld, shared: Shared, apart: int, mouths: Callable[[], list[list[Mouth]]]
    ) -> None:
        self._shared, self._mouths, packs = shared, mouths, shared.packs
        rooms = rooms_in(world.effects(shared.group))
        each = tuple(open_to(rooms, world.member(m.id).size) for m in packs.members if rooms)
        self.crowded = each if sum(map(bool, each)) > len(world.roof(shared.group)) else ()
        """The rooms that are open to each member, if there are not places for all."""
        self.world = world = as_all_were(world, shared.group, apart)
        self.conditions = travel.conditions_today(world, shared.group)
        self.members = [world.member(member.id) for member in packs.members]
        self.land = packs.kinds.index((self.conditions.land, False))
        self.had_defiled = column(member.had_defiled for member in self.members)
        self.is_sure_footed = travel.is_sure_footed(world, shared.group)

    @cached_property
    def rolls(self) -> Rolls:
        return self._shared.rolls(self.world)

    @cached_property
    def meals(self) -> list[Meal]:
        each = zip(self._mouths(), SUPPLIES, strict=True)
        return [Meal(mouths, supply, self._shared.packs) for mouths, supply in each]

    @cached_property
    def rests(self) -> Array:
        """Each member's rest, as `Nights` counts it."""
        world = self.world
        rests = (
            takes_long_rest(m, wanted=world.conditions(m).long_rest)
            + 2 * bool(shedding_effect(world, m))
            for m in self.members
        )
        return column(rests, np.int8)

    @cached_property
    def heals(self) -> Array:
        roofed = column(self.world.conditions(m).shelter == "permanent" for m in self.members)
        heals: Array = roofed & (self.rests & 1 > 0)
        return heals

    @cached_property
    def runs(self) -> Array:
        miles = (travel.run_of(self.world, member) for member in self.members)
        return column(map(self._shared.runs.index, miles), np.int16)

    @cached_property
    def efforts(self) -> Array:
        """A day's effort, by the miles that running adds and then by pace."""
        shared = self._shared
        miles = (
            travel.open_miles(self.world, shared.group, self.conditions, n) for n in shared.runs
        )
        return np.array([int(each * pace) for each in miles for pace in shared.paces])

    @cached_property
    def exposures(self) -> dict[HazardTerms, Array]:
        """Who meets each hazard, of those that anyone does."""
        met = [daily_hazards(self.world, member) for member in self.members]
        return {hazard: column(hazard in its for its in met) for each in met for hazard in each}
