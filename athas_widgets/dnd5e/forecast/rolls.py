"""The chance of each check and save, by case. Each table is made when it is first read."""

import math
from dataclasses import replace
from functools import cached_property

import numpy as np

from ...forecast.arrays import CERTAIN, Array
from ...rules.dnd5e.d20 import D20Test
from ...rules.dnd5e.hazards import hazard_save
from ...rules.dnd5e.state import Character, Dnd5eWorld
from ...rules.dnd5e.thirst import thirst_save
from ...rules.dnd5e.travel import forced_hours, march_save
from ...rules.dnd5e.way import way_check
from ...rules.road.effects import SHARED, Hazard
from .cases import CASES, thresholds_of
from .foraging import Finds, Foraging

_NO_BEARING = {*SHARED, "heat", "need", "no long rest", "hazard"} - {"never lost"}
"""The effects that change no roll."""


def bearing_on_rolls(world: Dnd5eWorld, group: str) -> object:
    """Situations that agree in this share their `Rolls`, which are slow to make."""
    party = world.group(group)
    effects = tuple(e for e in world.effects(group) if e.kind not in _NO_BEARING)
    return world.day, party.conditions, effects, tuple(member.hp for member in world.members)


class Rolls:
    def __init__(
        self, world: Dnd5eWorld, members: list[Character], finds: Finds, *, poison: bool
    ) -> None:
        self._world, self._members, self._finds, self._poison = world, members, finds, poison
        self._hazards: dict[Hazard, Array] = {}

    @cached_property
    def foraging(self) -> Foraging:
        return Foraging(self._world, self._members, self._finds, poison=self._poison)

    def _as(self, member: Character, level: int, poisoned: bool) -> Character:
        return replace(member, exhaustion=level, poisoned_until=self._world.day * poisoned)

    @cached_property
    def way(self) -> Array:
        if not way_check(self._world, self._members[0]):
            return np.full(len(self._members) * CASES, CERTAIN, np.int32)
        return thresholds_of(self._members, lambda *case: way_check(self._world, self._as(*case)))

    @cached_property
    def thirst(self) -> Array:
        return thresholds_of(
            self._members, lambda m, level, heavy: thirst_save(self._world, m, level, heavy=heavy)
        )

    @cached_property
    def march(self) -> list[Array]:
        """One table for each hour past the eighth."""
        world = self._world

        def of(hour: int) -> Array:
            return thresholds_of(
                self._members,
                lambda m, level, heavy: march_save(world, m, level, heavy=heavy, hour=hour),
            )

        party = world.group(self._members[0].group)
        hours = max(party.conditions.hours, math.ceil(party.marched.hours))
        return list(map(of, forced_hours(hours)))

    def against(self, hazard: Hazard) -> Array:
        """Poison hinders a Survival check, where a heavy load hinders the rest."""

        def test(member: Character, level: int, hindered: bool) -> D20Test | None:
            member = self._as(member, level, hindered) if hazard.save == "survival" else member
            return hazard_save(self._world, member, level, heavy=hindered, hazard=hazard)

        if hazard not in self._hazards:
            self._hazards[hazard] = thresholds_of(self._members, test)
        return self._hazards[hazard]
