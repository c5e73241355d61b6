"""What the 5e rules say of one situation."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from functools import cached_property

import numpy as np

from ...forecast.arrays import Array, column
from ...forecast.game import Tables
from ...forecast.larder import Claims
from ...forecast.packs import Packs
from ...rules.dnd5e import travel
from ...rules.dnd5e.hazards import daily_hazards
from ...rules.dnd5e.needs import mouth
from ...rules.dnd5e.rest import sheds, takes_long_rest
from ...rules.dnd5e.shelters import Shelter, open_to, rooms_in
from ...rules.dnd5e.state import Dnd5eWorld
from ...rules.goods import SUPPLIES, Supply
from ...rules.memo import remembered
from ...rules.rations import Mouth
from ...rules.road.effects import Hazard
from ...rules.world import RATIONS
from .foraging import Finds
from .rolls import Rolls, bearing_on_rolls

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

        def claims(mouths: list[Mouth]) -> Claims:
            return Claims(*(up(its.short_of(r) for its in mouths) for r in RATIONS[1:]))

        self.need = column((packs.units(its.need, supply) for its in mouths), packs.dtype)
        self.had = up(its.had for its in mouths)
        self.claims, self.most = claims(mouths), claims([its.beside_plenty for its in mouths])
        """Within the ration, and beside plenty (R21)."""
        self.on_hoard = claims([its.on_hoard for its in mouths])
        self.rationed = column(its.beside_plenty is not its for its in mouths)
        self.best = column((RATIONS.index(its.beside_plenty.ration) for its in mouths), np.int8)


@dataclass(frozen=True)
class Shared:
    """What all of a game's tables are made with."""

    group: str
    packs: Packs
    finds: Finds
    poison: bool
    """Whether anyone can ever be poisoned."""
    paces: list[Fraction]
    """Each share of a day's miles, times the units of effort in a mile."""
    runs: list[int]
    """The miles that running can add, from 0 up."""
    rolls: dict[object, Rolls] = field(default_factory=dict)


class Day(Tables):
    def __init__(self, world: Dnd5eWorld, shared: Shared, apart: int) -> None:
        rooms = rooms_in(world.effects(shared.group))
        each = tuple(open_to(rooms, world.member(m.id).size) for m in shared.packs.members)
        self.crowded = each if sum(map(bool, each)) > len(world.roof(shared.group)) else ()
        """The rooms that are open to each member, if there are not places for all."""
        super().__init__(world := as_all_were(world, shared.group, apart), shared.group)
        self._shared, packs = shared, shared.packs
        self.conditions = travel.conditions_today(world, shared.group)
        self.members = members = [world.member(member.id) for member in packs.members]
        self.land = packs.kinds.index((self.conditions.land, False))
        self.meals = [Meal([mouth(world, m, s) for m in members], s, packs) for s in SUPPLIES]
        rests = [takes_long_rest(m, wanted=world.conditions(m).long_rest) for m in members]
        self.rests = column(
            (rest + 2 * bool(sheds(world, m)) for rest, m in zip(rests, members, strict=True)),
            np.int8,
        )
        self.heals = column(rests) & column(
            world.conditions(member).shelter == "permanent" for member in members
        )
        self.had_defiled = column(member.had_defiled for member in members)
        self.is_sure_footed = travel.is_sure_footed(world, shared.group)
        self.runs = column((shared.runs.index(travel.run_of(world, m)) for m in members), np.int16)
        rolls = Rolls(world, members, shared.finds, poison=shared.poison)
        self.rolls = shared.rolls.setdefault(bearing_on_rolls(world, shared.group), rolls)

    @cached_property
    def efforts(self) -> Array:
        """By the miles that running adds, and then by pace."""
        shared = self._shared
        miles = (
            travel.open_miles(self.world, shared.group, self.conditions, n) for n in shared.runs
        )
        return np.array([int(each * pace) for each in miles for pace in shared.paces])

    @cached_property
    def exposures(self) -> dict[Hazard, Array]:
        """Who meets each hazard, of those that anyone does."""
        met = [daily_hazards(self.world, member) for member in self.members]
        return {hazard: column(hazard in its for its in met) for each in met for hazard in each}
