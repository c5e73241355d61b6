"""What the party sheet, Camp and the players' pages show of a SAGA party."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple, get_args

from ...rules.amounts import total
from ...rules.saga import travel
from ...rules.saga.armor import ARMOR_DIFFICULTY
from ...rules.saga.cards import ABILITIES
from ...rules.saga.day import Evening, aura_chances, preview
from ...rules.saga.desperation import owes_check, temper
from ...rules.saga.state import Build, Hero, SagaWorld
from ...rules.saga.water import need_factors
from ...rules.world import Holder
from ...widgets.core.views import Tonight, Views
from ..commands.day import EndDay
from .cards import CardTable


@dataclass(frozen=True)
class Sheet:
    cards: CardTable
    tempers: dict[str, str]
    paces: dict[str, tuple[int, Holder | None]]
    """Each group's miles a day, and whoever has no mount where others ride."""
    abilities: tuple[str, ...] = ABILITIES
    armors: tuple[str, ...] = ("none", *ARMOR_DIFFICULTY)
    builds: tuple[str, ...] = get_args(Build)


class Risk(NamedTuple):
    evening: Evening
    factors: Mapping[str, Fraction]
    chances: dict[int, Fraction]
    """The chance of each Endurance by morning, if a card is drawn."""
    owes_check: bool


@dataclass(frozen=True)
class SagaTonight(Tonight):
    cards: CardTable
    risks: dict[str, list[Risk]]
    """By group."""
    wearers: list[Hero]


class SagaViews(Views[SagaWorld]):
    def sheet(self, world: SagaWorld) -> Sheet:
        paces = {}
        for group in world.peopled:
            miles = travel.MILES_ON_FOOT[group.conditions.terrain]
            riders = any(hero.rides for hero in world.present(group.id))
            walker = travel.on_foot(world, group.id) if riders else None
            paces[group.id] = travel.days_on_foot(world, group.id) * miles, walker
        tempers = {hero.id: temper(hero.current_nature) for hero in world.members}
        return Sheet(CardTable(world), tempers, paces)

    def camp(self, world: SagaWorld, draft: Mapping[str, Any], *, each: bool) -> Tonight:
        day, auras = preview(world, EndDay.read(draft, world).orders(world)), aura_chances(world)

        def risk(evening: Evening) -> Risk:
            return Risk(
                evening,
                need_factors(evening.hero, world.travel(evening.hero)),
                evening.chances(auras) if evening.draws else {},
                evening.reckoned
                and owes_check(evening.hero, evening.drunk, evening.need, world.house),
            )

        return SagaTonight(
            day.world,
            {g: {"water": total([e.helping.amount for e in es])} for g, es in day.evenings.items()},
            CardTable(world),
            {group: list(map(risk, evenings)) for group, evenings in day.evenings.items()},
            [hero for hero in world.present() if hero.armor_on],
        )

    def player(self, world: SagaWorld, member: str) -> Sheet:
        return self.sheet(world)
