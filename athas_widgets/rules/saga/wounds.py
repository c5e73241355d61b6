"""Paying for damage with cards."""

from collections.abc import Sequence
from dataclasses import replace

from ..turn import Turn
from .cards import Card
from .deck import give_up
from .state import SagaWorld


def wound(world: SagaWorld, who: str, damage: int, cards: Sequence[Card], turn: Turn) -> SagaWorld:
    hero = world.member(who)
    worth, left = sum(card.value for card in cards), hero.hand_size - hero.wounds - len(cards)
    turn.tell("wounded", hero, cards=cards, damage=damage, worth=worth, left=left)
    world = world if world.own_deck else give_up(world, who, cards)
    return world.put(replace(world.member(who), wounds=hero.wounds + len(cards)))


def hurt(world: SagaWorld, who: str, damage: int, turn: Turn) -> SagaWorld:
    """One who has no hand falls once their damage comes to their Endurance."""
    hero = world.member(who)
    hero = replace(hero, hurt=min(hero.endurance, hero.hurt + damage))
    turn.tell("hurt", hero, damage=damage, left=hero.endurance - hero.hurt)
    return world.put(hero)
