"""Paying for damage with cards."""

from collections.abc import Sequence
from dataclasses import replace

from ..errors import AthasError
from ..turn import Turn
from .cards import Card
from .deck import cheapest_payment, give_up
from .state import Action, Hero, SagaWorld


def wound(world: SagaWorld, who: str, damage: int, cards: Sequence[Card], turn: Turn) -> SagaWorld:
    hero = world.member(who)
    worth, left = sum(card.value for card in cards), hero.hand_size - hero.wounds - len(cards)
    turn.tell("wounded", hero, cards=cards, damage=damage, worth=worth, left=left)
    world = world if world.own_deck else give_up(world, who, cards)
    return world.put(replace(world.member(who), wounds=hero.wounds + len(cards)))


def hurt(world: SagaWorld, who: str, damage: int, turn: Turn) -> SagaWorld:
    """Damage one who has no hand, and who falls once it comes to their Endurance."""
    hero = world.member(who)
    hero = replace(hero, hurt=min(hero.endurance, hero.hurt + damage))
    turn.tell("hurt", hero, damage=damage, left=hero.endurance - hero.hurt)
    return world.put(hero)


def suffer(world: SagaWorld, who: str, damage: int, turn: Turn) -> SagaWorld:
    """Take damage with nobody to choose the cards: the cheapest pay."""
    hero = world.member(who)
    if hero.hand:
        return wound(world, who, damage, cheapest_payment(hero.hand, damage), turn)
    if not (hero.hand_size or hero.beast):
        return hurt(world, who, damage, turn)
    turn.tell("wound_owed", hero, damage=damage)
    return world


def has_choice(hero: Hero, damage: int) -> bool:
    return hero.present and len(cheapest_payment(hero.hand, damage)) < len(hero.hand)


def strike(world: SagaWorld, who: str, damage: int, cause: str, turn: Turn) -> SagaWorld:
    """Deal a hazard's damage.

    If it waits for its cards, it goes ahead of the hero's other actions.
    """
    world = pay_cheapest(world, who, turn)
    if not (turn.asks and has_choice(hero := world.member(who), damage)):
        return suffer(world, who, damage, turn)
    turn.tell("wound_due", hero, damage=damage)
    owed = Action(
        id=turn.new_id(f"{who}/wound"), hero=who, name=cause, purpose="wound", stage="payment",
        damage=damage, ability="endurance", difficulty=0, penalised=False, has_edge=False,
    )  # fmt: skip
    return replace(world, actions=(owed, *world.actions))


def unpaid_wound(world: SagaWorld, who: str) -> Action | None:
    return next((a for a in world.actions if a.hero == who and a.purpose == "wound"), None)


def check_paid(world: SagaWorld, who: str) -> None:
    """Refuse while a hero owes cards for a wound.

    No card enters or leaves a hand that owes a wound, so nothing is gained by waiting.
    """
    if owed := unpaid_wound(world, who):
        name = world.member(who).name
        raise AthasError(f"{name} must first give up cards for {owed.damage} damage.")


def pay_cheapest(world: SagaWorld, who: str, turn: Turn) -> SagaWorld:
    """Settle the wound that waits for this hero, if one does."""
    if not (owed := unpaid_wound(world, who)):
        return world
    others = tuple(action for action in world.actions if action is not owed)
    return suffer(replace(world, actions=others), who, owed.damage, turn)


def all_paid(world: SagaWorld, turn: Turn) -> SagaWorld:
    for action in world.actions:
        world = pay_cheapest(world, action.hero, turn)
    return world
