"""An action in every run, as the app plays it for a hero. Twin of `rules.saga.tactics`."""

from functools import cache

import numpy as np

from ...forecast.arrays import Array, column, positive
from ...forecast.luck import Luck
from ...rules.saga.action import edge_cards
from ...rules.saga.cards import DECK, TRUMP, Ability
from ...rules.saga.state import Action, Hero
from ...rules.saga.tactics import preference
from .deck import Decks
from .runs import SagaRuns

_VALUES = np.array([card.value for card in DECK], np.int16)
_BEYOND = int(_VALUES.max()) + 1
"""No card is enough for a total that is this much short, or more."""
_ROWS = 128
"""A figure times this, plus a row of the hand, gives both at one `min`: `argmin` is far slower."""


@cache
def _ranks(ability: Ability, has_edge: bool) -> Array:
    """Tabulate each card's place in the order of preference, by how short the total is."""

    def in_order(short: int) -> list[int]:
        return sorted(range(len(DECK)), key=lambda c: preference(DECK[c], short, ability, has_edge))

    return np.argsort([in_order(short) for short in range(_BEYOND + 1)]).astype(np.int16) * _ROWS


@cache
def _trumps(ability: Ability) -> Array:
    return np.array([card.suit == TRUMP[ability] for card in DECK])


@cache
def _edges(edge: int) -> Array:
    edges: Array = (
        np.isin(range(len(DECK)), [DECK.index(c) for c in edge_cards(DECK, edge)]) * _VALUES
    )
    return edges


class Check:
    """One hero's action. `hand` is empty for a play from the top of the pile."""

    def __init__(self, hero: Hero, action: Action, hand: slice, decks: Decks) -> None:
        self._hand, self._decks, self._unconscious = hand, decks, hero.unconscious
        self._score, self._penalised = hero.score(action.ability), action.penalised
        self._ranks, self._trumps = _ranks(action.ability, action.has_edge), _trumps(action.ability)
        self._edges = _edges(hero.edge * action.has_edge)

    def fails(
        self, runs: SagaRuns, places: Array, target: Array, penalty: Array, luck: Luck
    ) -> Array:
        """Play the action in the runs at `places`, and return those in which it fails."""
        if self._unconscious or not len(places):
            return places
        short = target - self._score + penalty * self._penalised
        decks, holds = self._decks, self._hand.stop - self._hand.start
        on_table = np.zeros(len(places), np.int16)
        rows = column(range(self._hand.start, self._hand.stop), np.int16)
        if holds:
            hand = runs.hands[self._hand].take(places, axis=-1, mode="clip")
            cases = hand + np.minimum(positive(short), _BEYOND) * np.int16(len(DECK))
            first = (self._ranks.take(cases, mode="clip") + rows).min(axis=0)
            cards = decks.play(runs, first & (_ROWS - 1), places, luck, on_table)
        else:
            cards = decks.draw(runs, places, luck)
        short -= _VALUES.take(cards)
        on_table += 1
        flipping = np.flatnonzero(self._trumps.take(cards))
        while len(flipping):
            cards = decks.draw(runs, places[flipping], luck, on_table[flipping])
            short[flipping] -= _VALUES.take(cards)
            on_table[flipping] += 1
            flipping = flipping[self._trumps.take(cards)]
        if holds and self._edges.any() and len(failing := np.flatnonzero(short > 0)):
            hand = runs.hands[self._hand].take(places[failing], axis=-1, mode="clip")
            highest = (rows - self._edges.take(hand, mode="clip") * _ROWS).min(axis=0)
            enough = np.flatnonzero(-(highest // _ROWS) >= short[failing])
            saved = failing[enough]
            decks.play(runs, highest[enough] & (_ROWS - 1), places[saved], luck, on_table[saved])
            short[saved] = 0
        failed: Array = places[short > 0]
        return failed
