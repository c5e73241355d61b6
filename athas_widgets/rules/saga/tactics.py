"""How the app plays an action for a hero. The forecast's heroes play the same way."""

from ..turn import Turn
from . import action as steps
from .cards import DECK, TRUMP, Ability, Card
from .state import Action, SagaWorld
from .wounds import pay_cheapest


def preference(card: Card, short: int, ability: Ability, has_edge: bool) -> tuple[int, int, int]:
    """A hero plays the card that sorts first, when the total is `short` of the target.

    The lowest card that is enough; else the highest trump; else the highest card with an Edge to
    add, and the lowest without.
    """
    if card.value >= short:
        return 0, card.value, DECK.index(card)
    if card.suit == TRUMP[ability]:
        return 1, -card.value, DECK.index(card)
    return 2, -card.value if has_edge else card.value, DECK.index(card)


def play_for(world: SagaWorld, action: Action, turn: Turn) -> SagaWorld:
    """Play an action to its end for a hero. With no hand to choose from, the top card is played."""
    world = pay_cheapest(world, action.hero, turn)
    hero = world.member(action.hero)
    if hero.hand:
        short = action.target - steps.with_score(action, hero).total
        card = min(hero.hand, key=lambda c: preference(c, short, action.ability, action.has_edge))
        world, action = steps.play_card(world, action, card, turn, own_deck=False)
    else:
        world, action = steps.play_top(world, action, turn)
    world, action = steps.carry_on(world, action, turn, wait=False)
    if action.stage == "edge":
        edges = steps.edge_cards(world.member(hero.id).hand, hero.edge)
        best = max(edges, key=lambda card: card.value)
        saves = action.target - action.total <= best.value
        world, action = steps.play_edge(world, action, best if saves else None, turn)
    return steps.conclude(world, action, None, turn)
