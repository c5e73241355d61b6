"""Each member's exact risk tonight, before any die is rolled."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction

from .d20 import D20Test
from .exhaustion import DEATH
from .supper import Evening
from .travel import march_save

CERTAIN = Fraction(1)


@dataclass(frozen=True)
class Outlook:
    evening: Evening
    chances: dict[int, Fraction]
    """The chance of each level of exhaustion next morning, lowest level first."""
    forced_hours: range
    """The hours that this member marches past the eighth."""

    @property
    def march_saves(self) -> list[D20Test]:
        """The save for each forced hour, assuming that the earlier ones succeed."""
        level = self.evening.member.exhaustion
        return [_march_save(self.evening, hour, level) for hour in self.forced_hours]


def outlook(evening: Evening, forced_hours: range) -> Outlook:
    return Outlook(evening, _chances(evening, forced_hours), forced_hours)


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
