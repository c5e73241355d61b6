"""The cases that the rules are called for: each member at each level of exhaustion."""

from dataclasses import replace
from fractions import Fraction
from functools import cache

from ...rules.dnd5e.d20 import D20Test
from ...rules.dnd5e.exhaustion import DEATH
from ...rules.dnd5e.state import Character

LEVELS = 8
"""A table's room for the levels of exhaustion: a power of two, so that a mask finds the level."""
CASES = 2 * LEVELS
"""Tables have so many for each member: its levels, and those again poisoned or heavily loaded."""


@cache
def chance_of(test: D20Test) -> Fraction:
    return test.chance


def at_each_level(member: Character) -> list[Character]:
    return [replace(member, exhaustion=level, poisoned_until=0) for level in range(DEATH)]
