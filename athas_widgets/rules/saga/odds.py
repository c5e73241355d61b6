"""The exact chance of a play, from the cards not yet seen and never from their order."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import comb

from ..amounts import ZERO
from .action import edge_cards, with_score
from .cards import DECK, TRUMP, Card, Suit
from .deck import without
from .state import Action, SagaWorld

Face = tuple[int, bool]
"""All that matters of a flipped card: its value, and whether it is a trump."""
CardFaces = tuple[Face, ...]


@dataclass(frozen=True)
class ActionOdds:
    success: Fraction
    mishap: Fraction


def faces(cards: Sequence[Card], trump: Suit) -> CardFaces:
    return tuple(sorted((card.value, card.suit == trump) for card in cards))


@lru_cache(maxsize=1024)
def flip_totals(pile: CardFaces, discards: CardFaces = ()) -> dict[int, Fraction]:
    """Return the chance of each sum of a chain of flips.

    The discards follow when the pile runs out.
    """
    trumps = [value for value, trump in pile if trump]
    enders = Counter(value for value, trump in pile if not trump)
    if not enders:
        rest = flip_totals(discards) if discards else {0: Fraction(1)}
        return {sum(trumps) + more: chance for more, chance in rest.items()}
    subsets = Counter({(0, 0): 1})
    for value in trumps:
        subsets += Counter({(n + 1, worth + value): ways for (n, worth), ways in subsets.items()})
    totals: defaultdict[int, Fraction] = defaultdict(Fraction)
    for count in range(len(trumps) + 1):
        ways: Counter[int] = Counter()
        for (n, worth), sets in subsets.items():
            if n == count:
                ways.update({worth + value: sets * cards for value, cards in enders.items()})
        for worth, number in ways.items():
            totals[worth] += Fraction(number, comb(len(pile), count) * (len(pile) - count))
    return dict(totals)


@lru_cache(maxsize=8192)
def _reaches(short: int, pile: CardFaces, discards: CardFaces) -> Fraction:
    return sum((p for worth, p in flip_totals(pile, discards).items() if worth >= short), ZERO)


def _next_cards(
    pile: CardFaces, discards: CardFaces
) -> list[tuple[Face, Fraction, CardFaces, CardFaces]]:
    """List each face that could be drawn: its chance, and the pile and discards that it leaves."""
    if not pile:
        pile, discards = discards, ()
    drawn = []
    for face, count in Counter(pile).items():
        at = pile.index(face)
        left = pile[:at] + pile[at + 1 :]
        # The discards only matter once a chain can run through the whole pile.
        behind = discards if all(trump for _, trump in left) else ()
        drawn.append((face, Fraction(count, len(pile)), left, behind))
    return drawn


def chance_of(
    short: int,
    pile: CardFaces,
    discards: CardFaces,
    *,
    trumps: bool,
    edge: int = 0,
    best_edge: int = 0,
) -> Fraction:
    """Return the chance of success after a card from the hand leaves the total `short`.

    Its replacement is drawn before any flip, and may be a better Edge card than `best_edge`.
    """
    chance = ZERO
    for (value, _), drawn, left, behind in _next_cards(pile, discards):
        still = short - max(best_edge, value if value <= edge else 0)
        if still <= 0:
            chance += drawn
        elif trumps:
            chance += drawn * _reaches(still, left, behind)
    return chance


def odds(world: SagaWorld, action: Action, card: Card | None) -> ActionOdds:
    """Return the odds of playing `card` and then the best Edge card or, with None, the top card.

    With the table's own deck every other card is unseen, and the Edge is left out.
    """
    hero, trump = world.member(action.hero), TRUMP[action.ability]
    short = action.target - with_score(action, hero).total
    pile, discards = (DECK, ()) if world.own_deck else (world.pile, world.discards)
    if card is None:
        if not pile:
            pile, discards = discards, ()
        each = [_unheld(top, short, without(pile, top), discards, trump) for top in pile]
        return ActionOdds(
            sum((o.success for o in each), ZERO) / max(1, len(each)),
            sum((o.mishap for o in each), ZERO) / max(1, len(each)),
        )
    if world.own_deck:
        return _unheld(card, short, without(pile, card), discards, trump)
    edge = hero.edge if action.has_edge else 0
    best = max((c.value for c in edge_cards(without(hero.hand, card), edge)), default=0)
    success = chance_of(
        short - card.value, faces(pile, trump), faces(discards, trump),
        trumps=card.suit == trump, edge=edge, best_edge=best,
    )  # fmt: skip
    return _with_mishap(card, success)


def _unheld(
    card: Card, short: int, pile: Sequence[Card], discards: Sequence[Card], trump: Suit
) -> ActionOdds:
    if card.suit == trump:
        return ActionOdds(
            _reaches(short - card.value, faces(pile, trump), faces(discards, trump)), ZERO
        )
    return _with_mishap(card, Fraction(card.value >= short))


def _with_mishap(card: Card, success: Fraction) -> ActionOdds:
    return ActionOdds(success, 1 - success if card.suit == "dragons" else ZERO)
