"""The chance of each check and save, by case. Each table is made when it is first read."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, partial
from typing import TypeVar

import numpy as np

from ...forecast.arrays import Array
from ...forecast.luck import CERTAIN
from ...forecast.packs import Packs
from ...forecast.plan import Answers
from ...rules.almanac.effects import SHARED, HazardTerms
from ...rules.dnd5e.d20 import D20Test
from ...rules.dnd5e.hazards import hazard_save
from ...rules.dnd5e.state import Character, Dnd5eWorld
from ...rules.dnd5e.thirst import thirst_save
from ...rules.dnd5e.travel import conditions_today, forced_hours, march_save
from ...rules.dnd5e.way import way_check
from ...rules.world import Ration
from .cases import CASES, Test, sheet_of, thresholds_of
from .foraging import Finds, Foraging, tries_of

T = TypeVar("T")
_NO_BEARING = {*SHARED, "heat", "need", "no long rest", "hazard"} - {"never lost"}
"""The effects that change no roll."""


@dataclass(frozen=True)
class Shared:
    """What all of a game's tables are made with."""

    group: str
    packs: Packs
    finds: Finds
    answers: Answers
    poison: bool
    """Whether anyone can ever be poisoned."""
    paces: list[Fraction]
    """Each share of a day's miles, times the units of effort in a mile."""
    runs: list[int]
    """The miles that running can add, from 0 up."""
    _rolls: "dict[Hashable, Rolls]" = field(default_factory=dict)

    def rolls(self, world: Dnd5eWorld) -> "Rolls":
        """Return the rolls' tables. Situations share them if all that bears on a roll agrees."""
        party, hp = world.group(self.group), tuple(member.hp for member in world.members)
        effects = tuple(e for e in world.effects(self.group) if e.kind not in _NO_BEARING)
        today = replace(party.conditions, water_ration=Ration.FULL, food_ration=Ration.FULL)
        bearing = replace(today, hours=0), effects, party.lost, party.marched.hours
        return self._rolls.setdefault(
            (world.day, today.hours, hp, bearing), Rolls(world, self, bearing)
        )


class Rolls:
    def __init__(self, world: Dnd5eWorld, shared: Shared, bearing: Hashable) -> None:
        self._world, self._shared, self._bearing = world, shared, bearing
        self._members = [world.member(member.id) for member in shared.packs.members]
        self._hazards: dict[HazardTerms, Array] = {}

    @cached_property
    def _sheets(self) -> list[Character]:
        return list(map(sheet_of, self._members))

    def _each(self, roll: Hashable, ask: Callable[[Character], T]) -> list[T]:
        """Ask the rules once for each different sheet, since they are slow."""
        return [
            self._shared.answers.to((roll, self._bearing, sheet), partial(ask, member))
            for member, sheet in zip(self._members, self._sheets, strict=True)
        ]

    def _table(self, roll: Hashable, test: Test) -> Array:
        return np.concatenate(self._each(roll, partial(thresholds_of, test=test)))

    @cached_property
    def foraging(self) -> Foraging:
        poison = self._shared.poison
        tries = self._each(("forage", poison), partial(tries_of, self._world, poison=poison))
        return Foraging(tries, self._shared.finds)

    def _as(self, member: Character, level: int, poisoned: bool) -> Character:
        return replace(member, exhaustion=level, poisoned_until=self._world.day * poisoned)

    @cached_property
    def way(self) -> Array:
        if not way_check(self._world, self._members[0]):
            return np.full(len(self._members) * CASES, CERTAIN, np.int32)
        pace = conditions_today(self._world, self._shared.group).pace
        return self._table(("way", pace), lambda *case: way_check(self._world, self._as(*case)))

    @cached_property
    def thirst(self) -> Array:
        return self._table(
            "thirst", lambda m, level, heavy: thirst_save(self._world, m, level, heavy=heavy)
        )

    @cached_property
    def march(self) -> list[Array]:
        """Make one table for each hour past the eighth."""
        world = self._world

        def of(hour: int) -> Array:
            return self._table(
                ("march", hour),
                lambda m, level, heavy: march_save(world, m, level, heavy=heavy, hour=hour),
            )

        party = world.group(self._shared.group)
        hours = max(party.conditions.hours, math.ceil(party.marched.hours))
        return list(map(of, forced_hours(hours)))

    def against(self, hazard: HazardTerms) -> Array:
        """Tabulate a hazard's test. Poison hinders Survival, and a heavy load the rest."""

        def test(member: Character, level: int, hindered: bool) -> D20Test | None:
            member = self._as(member, level, hindered) if hazard.save == "survival" else member
            return hazard_save(self._world, member, level, heavy=hindered, hazard=hazard)

        if hazard not in self._hazards:
            self._hazards[hazard] = self._table(hazard, test)
        return self._hazards[hazard]
