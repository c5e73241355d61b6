"""What the party sheet, Camp and the players' pages show of a SAGA party."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple, get_args

from ...engine.speech import aside
from ...rules.almanac.effects import hazards_in
from ...rules.almanac.kinds import notes_on_miles, notes_on_need
from ...rules.almanac.weather import without_todays_effects
from ...rules.amounts import show, total
from ...rules.saga import travel, wilds
from ...rules.saga.armor import ARMOR_DIFFICULTY
from ...rules.saga.cards import ABILITIES, AURAS, Aura
from ...rules.saga.day import Evening, Orders, aura_chances, preview
from ...rules.saga.dehydration import ENDURANCE_CHANGE
from ...rules.saga.desperation import owes_check, temper
from ...rules.saga.odds import odds
from ...rules.saga.state import Build, Hero, SagaWorld
from ...rules.saga.water import need_factors
from ...rules.world import Holder, Ration
from ...widgets.core.views import Tonight, Views, WayCheck
from ..commands.day import EndDay
from .cards import CardsView


@dataclass(frozen=True)
class PartyView:
    cards: CardsView
    tempers: dict[str, str]
    paces: dict[str, tuple[Fraction, Holder | None]]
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
    notes: list[str]
    hazards: list[str]

    @property
    def reasons(self) -> list[str]:
        """List all that changes the need, such as "×½, night"."""
        return [*(f"×{show(by)}, {cause}" for cause, by in self.factors.items()), *self.notes]

    def _chance(self, scores: range) -> Fraction:
        return total([chance for score, chance in self.chances.items() if score in scores])

    @property
    def dies(self) -> Fraction:
        return self._chance(range(1))

    @property
    def weakens(self) -> Fraction:
        return self._chance(range(1, self.evening.hero.current_endurance))

    @property
    def recovers(self) -> Fraction:
        hero = self.evening.hero
        return self._chance(range(hero.current_endurance + 1, hero.endurance + 1))


@dataclass(frozen=True)
class OwnSheetView(PartyView):
    risk: Risk | None = None
    fatal: tuple[Aura, ...] = ()
    """The auras that would kill tonight, whether or not the pile holds any."""
    hazards_can_kill: bool = False


@dataclass(frozen=True)
class SagaTonight(Tonight):
    cards: CardsView
    risks: dict[str, list[Risk]]
    """Each hero's risk tonight, by group."""
    wearers: list[Hero]
    searchers: dict[str, list[Hero]]
    """The heroes who can search for water, by group."""


def _way(world: SagaWorld, group: str) -> WayCheck | None:
    if not (action := wilds.todays_way(world, group)):
        return None
    guide = world.member(action.hero)
    score = f"{guide.perception} − {guide.penalty}" if guide.penalty else guide.perception
    said = f"Perception {score} and the top card, against {action.target}{aside(action.notes)}"
    return WayCheck(guide, said, 1 - odds(world, action, None).success)


def _risk(world: SagaWorld, auras: Mapping[Aura, Fraction], evening: Evening) -> Risk:
    return Risk(
        evening,
        need_factors(evening.hero, world.travel(evening.hero)),
        evening.chances(auras) if evening.draws else {},
        evening.reckoned and owes_check(evening.hero, evening.drunk, evening.need, world.house),
        notes_on_need(effects := world.effects_on(evening.hero), "water"),
        [hazard.name for hazard in hazards_in(effects)],
    )


def _endurance_after(evening: Evening, aura: Aura) -> int:
    if not evening.draws:
        return evening.hero.current_endurance
    return min(evening.chances({aura: Fraction(1)}))


class SagaViews(Views[SagaWorld]):
    def sheet(self, world: SagaWorld) -> PartyView:
        paces = {}
        for group in world.peopled:
            riders = any(hero.rides for hero in world.present(group.id))
            walker = travel.on_foot(world, group.id) if riders else None
            paces[group.id] = (
                travel.miles_a_day(
                    without_todays_effects(world), group.id, group.conditions.terrain
                ),
                walker,
            )
        tempers = {hero.id: temper(hero.current_nature) for hero in world.members}
        return PartyView(CardsView(world), tempers, paces)

    def camp(
        self, world: SagaWorld, draft: Mapping[str, Any], *, each: Collection[str] = ()
    ) -> Tonight:
        day = preview(world, EndDay.read(draft, world).orders(world))
        risk = partial(_risk, world, aura_chances(world))
        return SagaTonight(
            day.world,
            {g: {"water": total([e.helping.amount for e in es])} for g, es in day.evenings.items()},
            {group: notes_on_miles(world.effects(group)) for group in day.evenings},
            {group: _way(world, group) for group in day.evenings},
            CardsView(world),
            {group: list(map(risk, evenings)) for group, evenings in day.evenings.items()},
            [hero for hero in world.present() if hero.armor_on],
            {
                g.id: wilds.searchers(world, g.id)
                for g in world.peopled
                if g.conditions.can_find("")
            },
        )

    def player(self, world: SagaWorld, member: str) -> OwnSheetView:
        evenings = preview(world, Orders()).evenings.values() if member else ()
        mine = (each for group in evenings for each in group if each.hero.id == member)
        if not (evening := next(mine, None)):
            return OwnSheetView(**vars(self.sheet(world)))
        left = {aura: _endurance_after(evening, aura) for aura in AURAS}
        worst_draw = -min(ENDURANCE_CHANGE[Ration.HALF].values())
        hazards = hazards_in(world.effects_on(evening.hero))
        most_lost = sum(hazard.levels + (worst_draw if hazard.draw else 0) for hazard in hazards)
        return OwnSheetView(
            **vars(self.sheet(world)),
            risk=_risk(world, {}, evening),
            fatal=tuple(aura for aura in AURAS if not left[aura]),
            hazards_can_kill=0 < min(left.values()) <= most_lost,
        )
