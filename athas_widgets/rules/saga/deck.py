"""Drawing, discarding and dealing. Every card is always in exactly one place."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations

from ..errors import AthasError
from ..turn import Tape, Turn
from .cards import DECK, Card
from .state import Hero, SagaWorld

LEAST_OUTSIDE_HANDS = 20
_QUESTS = (0, 1, 2, 4, 7, 11, 16, 22, 29)


def hand_size_at(quests: int) -> int:
    return sum(quests >= needed for needed in _QUESTS)


def without(cards: Iterable[Card], *gone: Card) -> tuple[Card, ...]:
    return tuple(card for card in cards if card not in gone)


def shuffle(world: SagaWorld, turn: Turn) -> SagaWorld:
    """Shuffle the discards back into the pile."""
    return replace(world, pile=turn.shuffled(world.pile + world.discards), discards=())


def draw(world: SagaWorld, key: str, turn: Turn) -> tuple[SagaWorld, Card]:
    """Take the top card, which the caller must put somewhere. `key` says who draws, and why."""
    if not world.pile:
        if not world.discards:
            raise AthasError("No cards are left to draw. Finish an action that is on the table.")
        world = shuffle(world, turn)
        turn.tell("reshuffled")
    earlier = turn.recall(key)
    card = Card(*earlier) if earlier else world.pile[0]
    if earlier and card not in world.pile + world.discards:
        raise AthasError(f"It drew the {card}, which is now in a hand or on the table.")
    turn.record(key, list(card))
    left = replace(world, pile=without(world.pile, card), discards=without(world.discards, card))
    return left, card


def cards_on(tape: Tape) -> list[Card]:
    """Return the cards that a command drew. Its dice are on the tape too."""
    lists = (v for values in tape.values() for v in values if isinstance(v, list))
    return [Card(*v) for v in lists if tuple(v) in DECK]


def discard(world: SagaWorld, *cards: Card) -> SagaWorld:
    return replace(world, discards=world.discards + cards)


def turn_over(world: SagaWorld, key: str, turn: Turn) -> tuple[SagaWorld, Card]:
    """Draw a card only to read it."""
    world, card = draw(world, key, turn)
    return discard(world, card), card


def check_held(hero: Hero, cards: Sequence[Card], field: str) -> None:
    for card in cards:
        if card not in hero.hand:
            raise AthasError(f"The {card} is not in {hero.name}’s hand.", field)


def give_up(world: SagaWorld, who: str, cards: Sequence[Card]) -> SagaWorld:
    hero = world.member(who)
    return discard(world.put(replace(hero, hand=without(hero.hand, *cards))), *cards)


def refill(world: SagaWorld, who: str, turn: Turn) -> SagaWorld:
    """Bring a hand to its size less wounds. The dead, and a table with its own deck, hold none."""
    hero = world.member(who)
    due = max(0, hero.hand_size - hero.wounds) if hero.alive and not world.own_deck else 0
    if len(hero.hand) >= due:
        return give_up(world, who, hero.hand[due:])
    outside = len(DECK) - sum(len(other.hand) for other in world.members) - due + len(hero.hand)
    if outside < LEAST_OUTSIDE_HANDS:
        raise AthasError(
            f"Dealing to {hero.name} would leave {outside} cards outside hands, and the deck needs "
            f"{LEAST_OUTSIDE_HANDS}. Give a Narrator’s character a hand size of 0.",
            "hand_size",
        )
    hand = hero.hand
    while len(hand) < due:
        world, card = draw(world, f"{who}/hand", turn)
        hand += (card,)
    return world.put(replace(hero, hand=hand))


def cheapest_payment(hand: Sequence[Card], damage: int) -> tuple[Card, ...]:
    """Choose the fewest, then lowest, cards worth at least the damage; or all of them."""
    for count in range(len(hand)):
        enough = [c for c in combinations(hand, count) if sum(card.value for card in c) >= damage]
        if enough:
            return min(enough, key=lambda cards: sum(card.value for card in cards))
    return tuple(hand)
