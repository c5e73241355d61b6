"""The numbers that a table may change. The defaults are the rules as written."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]
Abundance = Literal["none", "very little", "limited", "abundant"]
SIZES: tuple[Size, ...] = ("tiny", "small", "medium", "large", "huge", "gargantuan")


def _by_size(*amounts: float) -> dict[Size, Fraction]:
    return dict(zip(SIZES, map(Fraction, amounts), strict=True))


def _by_abundance(abundant: int, limited: int, very_little: int) -> dict[Abundance, int]:
    return {"abundant": abundant, "limited": limited, "very little": very_little}


@dataclass(frozen=True)
class HouseRules:
    meal_days_before_starving: int = 2
    """R2: days that a full meal takes off the count of someone not yet starving."""
    rest_removes_new_level: bool = False
    """R5: a long rest removes a level even from someone who began the night unexhausted."""
    unsheltered_hit_dice: bool = False
    """R6: hit dice may be spent on a long rest with no shelter."""
    poison_percent: int = 5
    food_dc: dict[Abundance, int] = field(default_factory=lambda: _by_abundance(12, 16, 20))
    water_dc: dict[Abundance, int] = field(default_factory=lambda: _by_abundance(14, 18, 22))
    yield_die: int = 4
    food_needs: dict[Size, Fraction] = field(
        default_factory=lambda: _by_size(0.25, 1, 2, 4, 16, 64)
    )
    water_needs: dict[Size, Fraction] = field(
        default_factory=lambda: _by_size(0.25, 1, 1, 4, 16, 64)
    )
    exhaustion_2024: bool = False
