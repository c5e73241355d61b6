"""What ending the day would consume, and each member's exact risk, before any die is rolled."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction

from ..nightfall import travel
from ..turn import Turn
from .d20 import D20Test
from .day import marchers
from .exhaustion import DEATH
from .orders import Orders
from .sleep import hit_dice_tonight
from .state import Crossing
from .supper import Evening, supper
from .travel import forced_hours, hours_today, march_save, set_out, stretch_today

CERTAIN = Fraction(1)


@dataclass(frozen=True)
class Outlook:
    evening: Evening
    chances: dict[int, Fraction]
    """Of each level of exhaustion next morning, lowest level first."""
    forced_hours: range
    """Those that this member marches past the eighth."""

    @property
    def march_saves(self) -> list[D20Test]:
        """As they would be if none failed."""
        level = self.evening.member.exhaustion
        return [_march_save(self.evening, hour, level) for hour in self.forced_hours]


def preview(world: Crossing, group: str, orders: Orders) -> tuple[Crossing, list[Outlook]]:
    """The world after supper, and how each member stands. Assumes that all live to eat it."""
    turn = Turn(world.chance, world.day)
    world = set_out(world, group, turn)
    marching = {member.id for member in marchers(world, group)}
    late = forced_hours(hours_today(world, group))
    world = travel(world, group, stretch_today(world, group).miles, turn)
    world, evenings = supper(world, group, orders, turn)
    outlooks = []
    for evening in evenings:
        hit_dice_tonight(evening, orders)
        hours = late if evening.member.id in marching else range(0)
        outlooks.append(Outlook(evening, _chances(evening, hours), hours))
    return world, outlooks


def _march_save(evening: Evening, hour: int, level: int) -> D20Test:
    return march_save(
        evening.member.con_save, hour, level, evening.world.house,
        heavily_encumbered=evening.heavily_encumbered,
    ).on(evening.occasion)  # fmt: skip


def _chances(evening: Evening, hours: range) -> dict[int, Fraction]:
    member = evening.member
    if not hours and not evening.save(member.exhaustion):
        return {evening.night(member.exhaustion, saved=False).exhaustion: CERTAIN}
    levels = {member.exhaustion: CERTAIN}
    morning: defaultdict[int, Fraction] = defaultdict(Fraction)
    for hour in hours:
        marched: defaultdict[int, Fraction] = defaultdict(Fraction)
        for level, chance in levels.items():
            test = _march_save(evening, hour, level)
            marched[level] += chance * test.chance
            marched[min(DEATH, level + 1)] += chance * (1 - test.chance)
        levels = marched
    for level, chance in levels.items():
        failed = evening.night(level, saved=False).exhaustion
        if save := evening.save(level):
            morning[evening.night(level, saved=True).exhaustion] += chance * save.chance
            chance *= 1 - save.chance
        morning[failed] += chance
    return {level: chance for level, chance in sorted(morning.items()) if chance}
