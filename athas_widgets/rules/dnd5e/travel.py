"""Pace, miles and the forced march."""

from dataclasses import dataclass
from fractions import Fraction

from ..amounts import ZERO
from ..caravan import stuck, walkers
from ..dice import Dice
from ..frozen import remembered, replace
from ..turn import Turn
from ..world import Holder
from .d20 import D20Test, Occasion
from .exhaustion import DEATH, constitution_save
from .house import HouseRules
from .load import speed
from .state import Character, Conditions, Crossing, Pace

MILES: dict[Pace, int] = {"halted": 0, "slow": 18, "normal": 24, "fast": 30}
DAY_HOURS = 8
FORCED_MARCH = "a forced march"
"""As a cause of death."""


@dataclass(frozen=True)
class Slowest:
    """The share of a day's miles that a group can make, and who or what holds it to that."""

    share: Fraction
    holder: Holder | None = None


def pace_share(member: Character, feet: int) -> Fraction:
    """R18: current speed over the lesser of base speed and 30, at most 1."""
    usual = min(member.base_speed, 30)
    return Fraction(min(feet, usual), usual) if usual else ZERO


@remembered
def slowest(world: Crossing, group: str) -> Slowest:
    """Riders and passengers do not count."""
    if vehicle := stuck(world, group):
        return Slowest(ZERO, vehicle)
    shares = [(pace_share(m, speed(world, m)), m) for m in walkers(world, group)]
    slowed = [Slowest(share, member) for share, member in shares if share != 1]
    return min(slowed, key=lambda slow: slow.share, default=Slowest(Fraction(bool(shares))))


def morning_pace(world: Crossing, group: str) -> Fraction:
    known = world.group(group).morning_pace
    return slowest(world, group).share if known is None else known


def set_out(world: Crossing, group: str) -> Crossing:
    """R18: fix the group's pace before the day's finds and meals change its load."""
    if world.group(group).morning_pace is not None:
        return world
    return world.put(replace(world.group(group), morning_pace=slowest(world, group).share))


def set_out_afresh(before: Crossing, after: Crossing) -> Crossing:
    """A group whose pace the GM has just changed, or made, is judged as it now stands."""
    known = {group.id for group in before.groups}
    changed = [
        replace(group, morning_pace=None)
        for group in after.groups
        if group.morning_pace is not None
        and (
            group.id not in known
            or slowest(before, group.id).share != slowest(after, group.id).share
        )
    ]
    return after.put(*changed) if changed else after


def miles_at(conditions: Conditions, share: Fraction) -> Fraction:
    miles = Fraction(MILES[conditions.pace] * conditions.hours, DAY_HOURS) * share
    return miles / 2 if conditions.terrain == "difficult" else miles


def miles_today(world: Crossing, group: str) -> Fraction:
    return miles_at(world.group(group).conditions, morning_pace(world, group))


def hurrying(world: Crossing, group: str) -> bool:
    """A group that cannot move is halted, whatever pace it meant to keep."""
    return world.group(group).conditions.pace == "fast" and miles_today(world, group) > 0


def march_hours(conditions: Conditions) -> range:
    """The hours that each need a save."""
    return range(DAY_HOURS + 1, conditions.hours + 1)


def march_save(
    bonus: int, hour: int, level: int, house: HouseRules, *, heavily_encumbered: bool
) -> D20Test:
    dc = 10 + hour - DAY_HOURS
    return constitution_save(dc, bonus, level, house, heavily_encumbered=heavily_encumbered)


def forced_march(
    member: Character,
    hours: range,
    occasion: Occasion,
    dice: Dice,
    house: HouseRules,
    turn: Turn,
    *,
    heavily_encumbered: bool,
) -> Character:
    """Each hour past the eighth is a Constitution save, or a level of exhaustion."""
    level = member.exhaustion
    for hour in hours:
        test = march_save(
            member.con_save, hour, level, house, heavily_encumbered=heavily_encumbered
        )
        save = test.on(occasion).roll(dice, f"save for hour {hour}")
        level += not save.success
        turn.tell(
            "forced_march", member, rolls=save.rolls, hour=hour, exhaustion=level,
            hidden={"dc": test.dc}, **save.details(),
        )  # fmt: skip
        if level == DEATH:
            break
    return replace(member, exhaustion=level)
