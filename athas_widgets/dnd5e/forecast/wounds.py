"""Hit points in every run, which are followed only where a daily hazard deals damage."""

import numpy as np

from ...forecast.arrays import Array, column, positive
from ...forecast.luck import Luck
from ...rules.almanac.effects import DamageDice
from ...rules.dnd5e.exhaustion import max_hp
from ...rules.dnd5e.house import HouseRules
from ...rules.dnd5e.state import Character
from .cases import DOWN, LEVELS, at_each_level
from .runs import Dnd5eRuns


class Wounds:
    """Hit points in every run. Nobody spends hit dice, since End day spends none unasked."""

    def __init__(self, members: list[Character], house: HouseRules) -> None:
        self.at_first = column((member.hp for member in members), np.int32)
        self._starts = column(range(0, LEVELS * len(members), LEVELS), np.int16)
        self._most = np.zeros((len(members), LEVELS), np.int32)
        for row, levels in zip(self._most, map(at_each_level, members), strict=True):
            row[: len(levels)] = [max_hp(member, house) for member in levels]

    def most(self, level: Array) -> Array:
        return self._most.take(self._starts + level)

    def take(self, runs: Dnd5eRuns, damage: Array | int, level: Array) -> None:
        runs.hp = positive(np.minimum(runs.hp - damage, self.most(level)))


def roll(damage: DamageDice, runs: int, luck: Luck) -> Array:
    dice = (luck.below(damage.sides, 1, runs) + 1 for _ in range(damage.dice))
    return sum(dice, np.full((1, runs), damage.plus, np.int32))


def as_they_walk(runs: Dnd5eRuns) -> Dnd5eRuns:
    """Return the same packs, with the level that gives each member's pace."""
    if not hasattr(runs, "hp"):
        return runs
    level = np.where(runs.alive & (runs.hp == 0), np.int8(DOWN), runs.level)
    return Dnd5eRuns(**{**vars(runs), "level": level})
