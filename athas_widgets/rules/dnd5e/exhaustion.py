"""Exhaustion and what each level does."""

from dataclasses import replace

from ..turn import Turn
from .d20 import D20Test
from .house import HouseRules
from .state import Character

DEATH = 6
EFFECTS = (
    "disadvantage on ability checks",
    "half speed",
    "disadvantage on attacks and saves",
    "half maximum hit points",
    "speed 0",
    "death",
)


def effects(level: int, house: HouseRules) -> tuple[str, ...]:
    if house.exhaustion_2024 and 0 < level < DEATH:
        return (f"−{2 * level} on d20 tests", f"−{5 * level} ft of speed")
    return EFFECTS[:level]


def ability_check(dc: int, bonus: int, level: int, house: HouseRules, *, poisoned: bool) -> D20Test:
    return _hindered(dc, bonus, level, 1, house, ("poison",) if poisoned else ())


def saving_throw(
    dc: int, bonus: int, level: int, house: HouseRules, *, heavily_encumbered: bool
) -> D20Test:
    return _hindered(dc, bonus, level, 3, house, ("a heavy load",) if heavily_encumbered else ())


def _hindered(
    dc: int, bonus: int, level: int, from_level: int, house: HouseRules, others: tuple[str, ...]
) -> D20Test:
    if house.exhaustion_2024:
        return D20Test(dc, bonus - 2 * level, hindrances=others)
    return D20Test(dc, bonus, hindrances=others + (("exhaustion",) if level >= from_level else ()))


def exhausted_speed(speed: int, level: int, house: HouseRules) -> int:
    if house.exhaustion_2024:
        return max(0, speed - 5 * level)
    if level >= 5:
        return 0
    return speed // 2 if level >= 2 else speed


def max_hp(member: Character, house: HouseRules) -> int:
    halved = member.exhaustion >= 4 and not house.exhaustion_2024
    return max(1, member.base_max_hp // 2) if halved else member.base_max_hp


def within_maximum(member: Character, house: HouseRules, turn: Turn) -> Character:
    """Take away any hit points above a halved maximum."""
    if member.hp <= (most := max_hp(member, house)):
        return member
    if member.exhaustion < DEATH:
        turn.tell("halved", member, lost=member.hp - most, hp=most)
    return replace(member, hp=most)
