"""The SAGA figures of the party sheet, the camp and the card table."""

from collections.abc import Mapping
from functools import partial
from typing import Any, get_args

from ...engine.saga.day import EndDay
from ...rules.saga import travel
from ...rules.saga.action import DIFFICULTIES, scored
from ...rules.saga.armor import ARMOR_DIFFICULTY
from ...rules.saga.cards import ABILITIES, AURAS, DECK, SUITS, TRUMP
from ...rules.saga.day import aura_chances, drink
from ...rules.saga.desperation import owes_check, temper
from ...rules.saga.odds import odds
from ...rules.saga.state import Build, Saga
from ...rules.saga.water import need_factors
from ...rules.turn import Turn


def card_table(world: Saga) -> dict[str, Any]:
    """What templates/saga/parts_cards.html needs."""
    return {
        "odds": partial(odds, world),
        "scored": scored,
        "ABILITIES": ABILITIES,
        "AURAS": AURAS,
        "DECK": DECK,
        "DIFFICULTIES": DIFFICULTIES,
        "SUITS": SUITS,
        "TRUMP": TRUMP,
    }


def sheet(world: Saga) -> dict[str, Any]:
    return {
        "on_foot": partial(travel.on_foot, world),
        "miles_a_day": lambda group: (
            travel.days_on_foot(world, group.id) * travel.MILES_ON_FOOT[group.conditions.terrain]
        ),
        "temper": temper,
        "ABILITIES": ABILITIES,
        "ARMORS": ("none", *ARMOR_DIFFICULTY),
        "BUILDS": get_args(Build),
    }


def camp(world: Saga, draft: Mapping[str, Any]) -> dict[str, Any]:
    orders = EndDay.read(draft, world).orders(world)

    groups = [group.id for group in world.peopled]
    return {
        **card_table(world),
        "previews": {g: drink(world, g, orders, Turn(world.chance, world.day)) for g in groups},
        "aura_chances": aura_chances(world),
        "owes_check": owes_check,
        "need_factors": lambda hero: need_factors(hero, world.travel(hero)),
    }


def player(world: Saga) -> dict[str, Any]:
    return {**card_table(world), "temper": temper}
