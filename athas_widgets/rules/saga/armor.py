"""Armor in the heat of the day."""

from ..world import Ration
from .state import Armor

DEGREE = 4
ARMOR_DIFFICULTY: dict[Armor, int] = {
    "very light": 4,
    "light": 8,
    "medium": 12,
    "heavy": 16,
    "very heavy": 20,
}


def armor_difficulty(
    armor: Armor, *, combat: bool = False, skilled: bool = False, degrees: int = 0
) -> int:
    """S10: combat is a degree harder, and a fitting skill a degree easier."""
    if combat:
        degrees += 1
    if skilled:
        degrees -= 1
    return max(0, ARMOR_DIFFICULTY[armor] + DEGREE * degrees)


def overheating_row(last_drunk: Ration) -> Ration:
    """S11: return the row of the dehydration table that a failed check draws on."""
    return Ration.NONE if last_drunk is Ration.NONE else Ration.HALF
