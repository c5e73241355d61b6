"""The Fate Deck in every run. Twin of `rules.saga.deck`."""

import numpy as np

from ...forecast.arrays import Array, column
from ...forecast.luck import Luck
from ...rules.saga.cards import DECK
from ...rules.saga.deck import LEAST_OUTSIDE_HANDS
from ...rules.saga.state import Hero, SagaWorld
from ...rules.saga.wounds import all_paid
from ...rules.turn import PreviewTurn
from .runs import SagaRuns

NO_CARD = len(DECK)
"""Marks an empty slot. A real card is stored as its index in `DECK`."""


class Decks:
    """A run's `deck` is its pile up to `pile`, and then its discards up to `outside`.

    The pile is in no order: each draw is a random one, so the campaign's own order is never seen.
    `hands` has a row for each card that a hero holds.
    """

    def __init__(self, world: SagaWorld, heroes: list[Hero]) -> None:
        world = all_paid(world, PreviewTurn(world.chance, world.day))
        heroes = [world.member(hero.id) for hero in heroes]
        self._world, self._heroes = world, heroes
        self.hands: list[slice] = []
        held = 0
        for hero in heroes:
            count = max(0, hero.hand_size - hero.wounds) if world.own_deck else len(hero.hand)
            if len(DECK) - held - count < LEAST_OUTSIDE_HANDS:
                count = 0
            self.hands.append(slice(held, held + count))
            held += count

    def start(self, runs: SagaRuns) -> None:
        world = self._world
        on_table = tuple(card for action in world.actions for card in action.on_table)
        pile, discards = (DECK, ()) if world.own_deck else (world.pile, world.discards + on_table)
        cards = [DECK.index(card) for card in pile + discards]
        runs.deck = column(cards + [NO_CARD] * (len(DECK) - len(cards)), np.int8)
        runs.pile, runs.outside = np.array([len(pile)], np.int32), np.array([len(cards)], np.int32)
        runs.hands = np.full((self.hands[-1].stop, 1), NO_CARD, np.int8)
        if not world.own_deck:
            runs.hands[:, 0] = [DECK.index(card) for hero in self._heroes for card in hero.hand]

    def deal(self, runs: SagaRuns, luck: Luck) -> None:
        """If the table uses real cards, the hands are unknown, so deal each run random ones."""
        if self._world.own_deck:
            for row in runs.hands:
                row[:] = self.draw(runs, np.arange(len(runs)), luck)
                runs.outside -= 1

    def draw(
        self, runs: SagaRuns, places: Array, luck: Luck, on_table: Array | None = None
    ) -> Array:
        """Draw a card and discard it. `on_table` counts the discards that a reshuffle must skip."""
        return self._draw(runs, places, luck, on_table, None)

    def play(
        self, runs: SagaRuns, rows: Array, places: Array, luck: Luck, on_table: Array
    ) -> Array:
        """Play a card from the hand, and replace it at once."""
        hands, cells = runs.hands.reshape(-1), rows.astype(np.intp) * len(runs) + places
        cards: Array = hands.take(cells, mode="clip")
        hands[cells] = self._draw(runs, places, luck, on_table, cards)
        return cards

    def _draw(
        self,
        runs: SagaRuns,
        places: Array,
        luck: Luck,
        on_table: Array | None,
        played: Array | None,
    ) -> Array:
        """Draw a card. The discard is the card that was `played`, or else the one drawn."""
        deck, width = runs.deck.reshape(-1), len(runs)
        pile = runs.pile.take(places, mode="clip")
        if not pile.all():
            empty = np.flatnonzero(pile == 0)
            pile[empty] = runs.outside[places[empty]]
            left_out = np.zeros_like(empty) if on_table is None else on_table[empty]
            for row in range(left_out.max()):
                some = empty[left_out > row]
                pile[some] -= 1
                near, far = row * width + places[some], pile[some] * width + places[some]
                deck[near], deck[far] = deck[far], deck[near]
        drawn = luck.below_each(pile, places) * width + places
        pile -= 1
        last = pile * width + places
        cards: Array = deck.take(drawn, mode="clip")
        deck[drawn] = deck.take(last, mode="clip")
        deck[last] = cards if played is None else played
        runs.pile[places] = pile
        return cards

    def discard_hand(self, runs: SagaRuns, hero: int, places: Array) -> None:
        for row in runs.hands[self.hands[hero]]:
            runs.deck[runs.outside[places], places] = row[places]
            runs.outside[places] += 1
