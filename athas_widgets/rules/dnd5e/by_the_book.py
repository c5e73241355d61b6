"""The 5e rules by the book, for a program that has no campaign."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from ..goods import SUPPLIES, Supply
from ..words import check_choice
from .d20 import Occasion
from .forage import forage_check
from .house import SIZES, Abundance, HouseRules, Size
from .load import thresholds
from .needs import daily_need
from .starvation import hunger_limit
from .state import Character, Conditions, Dnd5eWorld

_SCORES = range(1, 31)


def _someone(size: Size = "medium", **sheet: Any) -> Character:
    return Character(id="", name="", size=check_choice(size, SIZES, "The size"), **sheet)


def water_need(size: Size = "medium", *, hot: bool = True) -> Fraction:
    """Gallons a day."""
    return daily_need(Dnd5eWorld(), _someone(size), "water", replace(Conditions(), hot=hot))


def food_need(size: Size = "medium") -> Fraction:
    """Pounds a day."""
    return daily_need(Dnd5eWorld(), _someone(size), "food", Conditions())


def days_before_starving(constitution: int) -> int:
    return hunger_limit(check_choice(constitution, _SCORES, "Constitution"))


def load_limits(
    strength: int, size: Size = "medium", *, powerful_build: bool = False
) -> tuple[Fraction, Fraction, Fraction]:
    """The pounds above which one is encumbered, is heavily encumbered, and cannot move."""
    strength = check_choice(strength, _SCORES, "Strength")
    return thresholds(_someone(size, strength=strength, powerful_build=powerful_build))


def forage_chance(
    supply: Supply,
    abundance: Abundance,
    survival: int = 0,
    *,
    advantage: bool = False,
    disadvantage: bool = False,
) -> Fraction:
    """That one try with this Survival bonus succeeds."""
    check_choice(supply, SUPPLIES, "The supply")
    if check_choice(abundance, [*HouseRules().water_dc, "none"], "The abundance") == "none":
        return Fraction(0)
    check = forage_check(Dnd5eWorld(), _someone(own_survival=survival), supply, abundance)
    return check.on(Occasion(advantage, disadvantage)).chance
