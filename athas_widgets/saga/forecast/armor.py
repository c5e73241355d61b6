"""How a simulated hero plays an armor check. Twin of the steps in `rules.saga.action`."""

from dataclasses import replace
from functools import cache

import numpy as np

from ...forecast.arrays import Array, Luck, Runs
from ...rules.saga.action import edge_cards, propose, scored
from ...rules.saga.armor import armor_difficulty
from ...rules.saga.cards import DECK, TRUMP, Card
from ...rules.saga.state import Hero
from .deck import Decks

_VALUES = np.array([card.value for card in DECK], np.int16)
_TRUMPS = np.array([card.suit == TRUMP["endurance"] for card in DECK])


def preference(card: Card, short: int, has_edge: bool) -> tuple[int, int, int]:
    """A hero plays the card that sorts first, when the total is `short` of the target.

    The lowest card that is enough; else the highest trump; else the highest card with an Edge to
    add, and the lowest without.
    """
    if card.value >= short:
        return 0, card.value, DECK.index(card)
    if card.suit == TRUMP["endurance"]:
        return 1, -card.value, DECK.index(card)
    return 2, -card.value if has_edge else card.value, DECK.index(card)


@cache
def _ranks(short: int, has_edge: bool) -> Array:
    return np.argsort(sorted(range(len(DECK)), key=lambda c: preference(DECK[c], short, has_edge)))


class ArmorCheck:
    def __init__(self, hero: Hero, hand: slice, decks: Decks, *, combat: bool) -> None:
        self._hand, self._decks, self._unconscious = hand, decks, hero.unconscious
        action = propose(
            hero, "endurance", armor_difficulty(hero.armor, combat=combat), purpose="armor"
        )
        weakened = (replace(hero, penalty=penalty) for penalty in range(hero.endurance + 1))
        shorts = [action.target - scored(action, who).total for who in weakened]
        self._shorts = np.array(shorts, np.int16)
        self._ranks = np.array([_ranks(short, action.has_edge) for short in shorts], np.int16)
        allowed = edge_cards(DECK, hero.edge) if action.has_edge else []
        self._edges = np.array([card in allowed for card in DECK]) * _VALUES

    def fails(self, runs: Runs, places: Array, penalty: Array, luck: Luck) -> Array:
        """The runs, among `places`, in which the hero fails the check."""
        if self._unconscious:
            return places
        decks, holds = self._decks, self._hand.stop - self._hand.start
        on_table = np.zeros(len(places), np.int16)
        if holds:
            hand = runs.hands[self._hand].take(places, axis=-1)
            rows = self._ranks[penalty, hand].argmin(axis=0) + self._hand.start
            cards = decks.play(runs, rows, places, luck, on_table)
        else:
            cards = decks.draw(runs, places, luck)
        short = self._shorts[penalty] - _VALUES[cards]
        on_table += 1
        flipping = np.flatnonzero(_TRUMPS[cards])
        while len(flipping):
            cards = decks.draw(runs, places[flipping], luck, on_table[flipping])
            short[flipping] -= _VALUES[cards]
            on_table[flipping] += 1
            flipping = flipping[_TRUMPS[cards]]
        if holds and self._edges.any():
            edges = self._edges[runs.hands[self._hand].take(places, axis=-1)]
            saved = np.flatnonzero((short > 0) & (edges.max(axis=0) >= short))
            rows = edges.argmax(axis=0)[saved] + self._hand.start
            decks.play(runs, rows, places[saved], luck, on_table[saved])
            short[saved] = 0
        failed: Array = places[short > 0]
        return failed
