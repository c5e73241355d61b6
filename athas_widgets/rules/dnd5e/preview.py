"""Each member's exact risk tonight, before any die is rolled."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from ..almanac.effects import HazardTerms
from ..amounts import ZERO
from .d20 import D20Test
from .exhaustion import DEATH
from .hazards import daily_hazards, hazard_save
from .supper import Evening
from .travel import march_save

CERTAIN = Fraction(1)
Ordeal = tuple[Callable[[int], D20Test | None], int]
"""A save, by level of exhaustion, and the levels that failing it costs."""


@dataclass(frozen=True)
class Outlook:
    evening: Evening
    chances: dict[int, Fraction]
    """The chance of each level of exhaustion next morning, lowest level first."""
    forced_hours: range
    """The hours that this member marches past the eighth."""
    hazards: list[HazardTerms]

    @property
    def march_saves(self) -> list[D20Test]:
        """Return the save for each forced hour, assuming that the earlier ones succeed."""
        level = self.evening.member.exhaustion
        return [_march_save(self.evening, hour, level) for hour in self.forced_hours]

    @property
    def hazard_saves(self) -> list[tuple[HazardTerms, D20Test | None]]:
        level = self.evening.member.exhaustion
        return [(hazard, _hazard_save(self.evening, hazard, level)) for hazard in self.hazards]

    @property
    def saves(self) -> dict[str, list[D20Test]]:
        """Return all of tonight's saves, in order, by their names in `Rolled`."""
        thirst = self.evening.save(self.evening.member.exhaustion)
        return {
            "march": self.march_saves,
            "hazards": [save for _, save in self.hazard_saves if save],
            "thirst": [thirst] if thirst else [],
        }

    @property
    def chances_without_dcs(self) -> dict[int, Fraction]:
        """Return the chances for a player, who is not told hazards' DCs.

        Each such save is taken as an even one.
        """
        return _chances(self.evening, self.forced_hours, self.hazards, _even_save)

    @property
    def d20s(self) -> int:
        return sum(1 + abs(save.lean) for saves in self.saves.values() for save in saves)


def outlook(evening: Evening, forced_hours: range) -> Outlook:
    hazards = daily_hazards(evening.world, evening.member)
    chances = _chances(evening, forced_hours, hazards, _hazard_save)
    return Outlook(evening, chances, forced_hours, hazards)


def _march_save(evening: Evening, hour: int, level: int) -> D20Test:
    heavy = evening.heavily_encumbered
    save = march_save(evening.world, evening.member, level, heavy=heavy, hour=hour)
    return save.on(evening.occasion)


def _hazard_save(evening: Evening, hazard: HazardTerms, level: int) -> D20Test | None:
    heavy = evening.heavily_encumbered
    save = hazard_save(evening.world, evening.member, level, heavy=heavy, hazard=hazard)
    return save and save.on(evening.occasion)


def _even_save(evening: Evening, hazard: HazardTerms, level: int) -> D20Test | None:
    return _hazard_save(evening, hazard, level) and D20Test(dc=11, bonus=0)


def _chances(
    evening: Evening,
    forced_hours: range,
    hazards: list[HazardTerms],
    save_against: Callable[[Evening, HazardTerms, int], D20Test | None],
) -> dict[int, Fraction]:
    member = evening.member
    ordeals: list[Ordeal] = [(partial(_march_save, evening, hour), 1) for hour in forced_hours]
    ordeals += [(partial(save_against, evening, hazard), hazard.levels) for hazard in hazards]
    if not ordeals and not evening.save(member.exhaustion):
        return {evening.night(member.exhaustion, saved=False).exhaustion: CERTAIN}
    levels = {member.exhaustion: CERTAIN}
    morning: defaultdict[int, Fraction] = defaultdict(Fraction)
    for save_at, cost in ordeals:
        after: defaultdict[int, Fraction] = defaultdict(Fraction)
        for level, chance in levels.items():
            saves = test.chance if (test := save_at(level)) else ZERO
            after[level] += chance * saves
            after[min(DEATH, level + cost)] += chance * (1 - saves)
        levels = after
    for level, chance in levels.items():
        failed = evening.night(level, saved=False).exhaustion
        if save := evening.save(level):
            morning[evening.night(level, saved=True).exhaustion] += chance * save.chance
            chance *= 1 - save.chance
        morning[failed] += chance
    return {level: chance for level, chance in sorted(morning.items()) if chance}
