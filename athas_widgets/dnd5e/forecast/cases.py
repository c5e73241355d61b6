"""The cases that the rules are called for: each member at each level of exhaustion."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import cache

import numpy as np

from ...forecast.arrays import Array
from ...forecast.luck import CERTAIN
from ...rules.dnd5e.d20 import D20Test
from ...rules.dnd5e.exhaustion import DEATH
from ...rules.dnd5e.state import Character
from ...rules.goods import Pack

LEVELS = 8
"""A table's room for the levels of exhaustion: a power of two, so that a mask finds the level."""
DOWN = LEVELS - 1
"""In a table of paces, it stands for the level of one who has been knocked out."""
CASES = 2 * LEVELS
"""Tables have so many for each member: its levels, and those again poisoned or heavily loaded."""
Test = Callable[[Character, int, bool], D20Test | None]
"""Given the member, the level, and whether they are poisoned or heavily loaded."""
_NOTHING = Pack()


@cache
def chance_of(test: D20Test) -> Fraction:
    return test.chance


def at_each_level(member: Character) -> list[Character]:
    return [replace(member, exhaustion=level, poisoned_until=0) for level in range(DEATH)]


def sheet_of(member: Character) -> Character:
    """Return a sheet without what no table reads, so that like members share their tables."""
    return replace(member, id="", name="", pack=_NOTHING)


def thresholds_of(member: Character, test: Test) -> Array:
    """Tabulate the draws below which a test succeeds. None cannot. The dead fail none."""
    table = np.full((2, LEVELS), CERTAIN, np.int32)
    for hindered, level in np.ndindex(2, DEATH):
        made = test(member, level, bool(hindered))
        chance = chance_of(made) if made else Fraction(0)
        table[hindered, level] = round(chance.numerator * CERTAIN / chance.denominator)
    return table.ravel()
