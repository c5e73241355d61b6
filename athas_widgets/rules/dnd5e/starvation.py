"""Days without food."""

from fractions import Fraction

from ..amounts import HALF, ZERO
from ..world import Ration
from .house import HouseRules
from .state import modifier


def hunger_limit(constitution: int) -> int:
    """R3: return the days that one can go without food before starving."""
    return max(1, 3 + modifier(constitution))


def days_without_food(
    count: Fraction, eaten: Ration, house: HouseRules, *, starving: bool
) -> Fraction:
    """R2: return the count of days without food, after a day."""
    if eaten is Ration.FULL:
        return count and max(ZERO, count - (2 if starving else house.meal_days_before_starving))
    return count + (HALF if eaten is Ration.HALF else 1)


def hunger_levels(count: Fraction, eaten: Ration, limit: int) -> int:
    """R4: a count above the limit, after a day not eaten in full, costs a level."""
    return int(eaten is not Ration.FULL and count > limit)
