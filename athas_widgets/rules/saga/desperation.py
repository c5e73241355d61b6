"""Going without, and what it does to a hero's Nature."""

from dataclasses import replace
from fractions import Fraction

from ..world import Ration, ration_had
from .cards import Card
from .state import WATER, Action, Desperation, Hero, HouseRules, SagaWorld

AVERAGE, CHALLENGING = 8, 12


def desperation_difficulty(*, thirst_has_killed: bool) -> int:
    return CHALLENGING if thirst_has_killed else AVERAGE


def with_grief(world: SagaWorld, thirst_has_killed: bool) -> SagaWorld:
    """Set whether thirst has killed, and update the difficulty of checks not yet played."""
    target = desperation_difficulty(thirst_has_killed=thirst_has_killed)
    actions = tuple(
        replace(a, difficulty=target) if a.purpose == "desperation" and not a.card else a
        for a in world.actions
    )
    return replace(world, thirst_has_killed=thirst_has_killed, actions=actions)


def is_check(action: Action, hero: Hero, lack: str) -> bool:
    same_lack = action.name.casefold() == lack.casefold()
    return action.hero == hero.id and action.purpose == "desperation" and same_lack


def owes_check(hero: Hero, drunk: Fraction, need: Fraction, house: HouseRules) -> bool:
    """Say whether a hero owes a desperation check.

    Beasts, the unconscious, the mad and those who need no water never owe a check.
    """
    if not hero.alive or hero.beast or hero.unconscious or not need or is_mad(hero, WATER):
        return False
    return not drunk or (house.desperate_under_half and ration_had(drunk, need) is Ration.NONE)


def is_mad(hero: Hero, lack: str) -> bool:
    return any(d.mad and d.lack.casefold() == lack.casefold() for d in hero.desperations)


def without_desperation(hero: Hero, lack: str) -> Hero:
    others = tuple(d for d in hero.desperations if d.lack.casefold() != lack.casefold())
    return replace(hero, desperations=others)


def after_a_drink(hero: Hero) -> Hero:
    """S8: any water ends desperation, but not madness (S9)."""
    return hero if is_mad(hero, WATER) else without_desperation(hero, WATER)


def with_desperation(hero: Hero, lack: str, drawn: Card) -> Hero:
    """S8: the day's Nature is the higher of the card and the normal Nature."""
    return _with(hero, Desperation(lack, max(hero.nature, drawn.value)))


def with_madness(hero: Hero, lack: str) -> Hero:
    """S9: a mad hero keeps the Nature of the desperation that led to it."""
    before = (d.nature for d in hero.desperations if d.lack.casefold() == lack.casefold())
    return _with(hero, Desperation(lack, max([hero.nature, *before]), mad=True))


def _with(hero: Hero, desperation: Desperation) -> Hero:
    return replace(
        hero, desperations=(*without_desperation(hero, desperation.lack).desperations, desperation)
    )


def temper(nature: int) -> str:
    return "good" if nature <= 3 else "neutral" if nature <= 6 else "wicked"
