"""The SAGA rules by the book, for a program that has no campaign."""

from dataclasses import replace
from fractions import Fraction
from typing import get_args

from ..errors import AthasError
from ..words import check_choice
from .action import propose
from .cards import ABILITIES, Ability, Aura, Card, aura, read_card
from .odds import odds
from .state import Build, Hero, OwnConditions, SagaWorld, Travel
from .water import daily_need


def card(text: str | Card) -> Card:
    """Such as "7 of swords". It has a `value` and a `suit`."""
    try:
        return read_card(str(text))
    except ValueError as error:
        raise AthasError(f"{error}.") from None


def aura_of(drawn: str | Card) -> Aura:
    """ "white", "red" or "black"."""
    return aura(card(drawn))


def water_need(build: Build = "ordinary", travel: Travel = "day") -> Fraction:
    """Gallons a day."""
    own = OwnConditions(travel=check_choice(travel, get_args(Travel), "Travel"))
    hero = Hero(id="", name="", build=check_choice(build, get_args(Build), "The build"), own=own)
    return daily_need(SagaWorld(), hero)


def action_chance(
    ability: Ability, score: int, difficulty: int, played: str | Card | None = None
) -> Fraction:
    """Of success with the card `played`, or with the top card. The rest of the deck is unseen."""
    scores: dict[str, int] = {check_choice(ability, ABILITIES, "The ability"): score}
    hero = replace(Hero(id="", name=""), **scores)  # type: ignore[arg-type]
    world = SagaWorld(members=(hero,), own_deck=True)
    return odds(world, propose(hero, ability, difficulty), card(played) if played else None).success
