"""What the SAGA rules say of one situation."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cached_property

import numpy as np

from ...forecast.arrays import Array, column
from ...forecast.packs import Packs
from ...rules.almanac.effects import HazardTerms, hazards_in, miles_under
from ...rules.rations import Mouth
from ...rules.saga import wilds
from ...rules.saga.action import propose, with_bonuses
from ...rules.saga.armor import armor_difficulty
from ...rules.saga.outcomes import gallons_found
from ...rules.saga.state import Action, Hero, SagaWorld
from ...rules.saga.water import daily_need, mouth

NO_ACTION = -1
"""In place of a target."""


class Actions:
    """Each hero's action, or None. They differ between situations only in their `targets`."""

    def __init__(self, actions: Iterable[Action | None]) -> None:
        self.each = list(actions)
        self.targets = column((a.target if a else NO_ACTION for a in self.each), np.int16)


class DayTables:
    def __init__(
        self, world: SagaWorld, group: str, packs: Packs, effort: int, *, combat: bool
    ) -> None:
        self.world, self._packs, self._combat = world, packs, combat
        self.heroes = [world.member(member.id) for member in packs.members]
        self.needs = self._gallons(lambda hero: daily_need(world, hero))
        self.drunk = self._gallons(lambda hero: hero.drunk)
        self.effort = int(miles_under(1, world.effects(group)) * effort)
        """For each day on foot."""
        self._hazards: dict[HazardTerms, Actions] = {}

    def _gallons(self, of: Callable[[Hero], Fraction]) -> Array:
        return column((self._packs.units(of(h), "water") for h in self.heroes), self._packs.dtype)

    @cached_property
    def mouths(self) -> list[Mouth]:
        return [mouth(self.world, hero) for hero in self.heroes]

    @cached_property
    def armor(self) -> Actions:
        def check(hero: Hero) -> Action:
            difficulty = armor_difficulty(hero.armor, combat=self._combat)
            return with_bonuses(
                propose(hero, "endurance", difficulty, purpose="armor"), self.world, "armor"
            )

        return Actions(check(hero) if hero.armor_on else None for hero in self.heroes)

    @cached_property
    def searches(self) -> Actions:
        world = self.world
        return Actions(
            None if wilds.why_no_search(world, hero) else wilds.search_action(world, hero)
            for hero in self.heroes
        )

    @cached_property
    def finds(self) -> Array:
        return self._gallons(lambda hero: gallons_found(self.world, hero))

    @cached_property
    def ways(self) -> Actions:
        return Actions(wilds.way_action(self.world, hero) for hero in self.heroes)

    def against(self, hazard: HazardTerms) -> Actions:
        world = self.world
        if hazard not in self._hazards:
            self._hazards[hazard] = Actions(
                wilds.hazard_action(world, hero, hazard)
                if hazard in hazards_in(world.effects_on(hero))
                else None
                for hero in self.heroes
            )
        return self._hazards[hazard]
