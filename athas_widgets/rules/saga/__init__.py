"""Survival under SAGA: fan rules for Athas, on the Fate Deck of Dragonlance: Fifth Age.

S1, S2 and so on are our rulings, listed with their reasons in docs/gm/rules-saga.md.
"""

from .by_the_book import action_chance, aura_of, card, water_need
from .cards import DECK

__all__ = ["DECK", "action_chance", "aura_of", "card", "water_need"]
