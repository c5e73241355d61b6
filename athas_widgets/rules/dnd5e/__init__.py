"""Survival under D&D 5e: the fan rules "A Brutal World", with SRD 5.1 where they assume it.

R1, R2 and so on are our rulings, listed with their reasons in docs/gm/rules-5e.md and rules.md.
"""

from .by_the_book import days_before_starving, food_need, forage_chance, load_limits, water_need

__all__ = ["days_before_starving", "food_need", "forage_chance", "load_limits", "water_need"]
