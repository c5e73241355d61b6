"""The 82 cards of the Fate Deck."""

import re
from typing import Literal, NamedTuple, get_args

Suit = Literal[
    "shields", "arrows", "helms", "swords", "moons", "orbs", "hearts", "crowns", "dragons"
]
Ability = Literal[
    "agility", "dexterity", "endurance", "strength", "reason", "perception", "spirit", "presence"
]
Aura = Literal["white", "red", "black"]
SUITS: tuple[Suit, ...] = get_args(Suit)
ABILITIES: tuple[Ability, ...] = get_args(Ability)
AURAS: tuple[Aura, ...] = get_args(Aura)
TRUMP: dict[Ability, Suit] = dict(zip(ABILITIES, SUITS, strict=False))
"""Dragons never trump."""

_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class Card(NamedTuple):
    value: int
    suit: Suit

    def __str__(self) -> str:
        return f"{self.value} of {self.suit.title()}"


DECK = tuple(
    Card(value, suit) for suit in SUITS for value in range(1, 11 if suit == "dragons" else 10)
)


def aura(card: Card | Aura, *, dragons_by_value: bool = False) -> Aura:
    """Return a card's aura: 1–3 white, 4–6 red, 7 and up black. S1: every Dragon is black."""
    if isinstance(card, str):
        return card
    if card.suit == "dragons" and not dragons_by_value:
        return "black"
    return AURAS[min(2, (card.value - 1) // 3)]


def read_card(text: str) -> Card:
    """Read "7 swords", "Seven of Swords" or "7 of sword". Raises ValueError with the cause."""
    typed = re.fullmatch(
        rf"(\d{{1,3}}|{'|'.join(_WORDS)})\s*(?:of\s+)?([a-z]+)", text.strip().lower()
    )
    if not typed:
        raise ValueError(f"“{text:.40}” is not a card: type one like “7 of swords”")
    value = _WORDS.index(typed[1]) + 1 if typed[1] in _WORDS else int(typed[1])
    suit = next((suit for suit in SUITS if typed[2] in (suit, suit[:-1])), None)
    if not suit:
        raise ValueError(f"“{text:.40}” is not a card: the suits are {', '.join(SUITS)}")
    if Card(value, suit) not in DECK:
        top = 10 if suit == "dragons" else 9
        raise ValueError(f"“{text:.40}” is not a card: {suit.title()} run from 1 to {top}")
    return Card(value, suit)
