"""The SAGA rules, called for each hero in each state that it can be in."""

from dataclasses import replace
from functools import cache

import numpy as np

from ...forecast.arrays import Array, column
from ...rules.saga.armor import overheating_row
from ...rules.saga.cards import AURAS
from ...rules.saga.dehydration import draws_tonight, overheated_after, penalty_after
from ...rules.saga.state import Hero
from ...rules.saga.water import reckoned_weekly
from ...rules.world import RATIONS

_PENALTIES = 11
OVERHEATING_ROWS = np.array([RATIONS.index(overheating_row(row)) for row in RATIONS], np.int8)


@cache
def _table(endurance: int, armor_on: bool, weekly: bool) -> Array:
    """Tabulate a hero's reckoning, by figure, penalty, overheating, row and aura."""
    table = np.zeros((4, _PENALTIES, 2, len(RATIONS), len(AURAS)), np.int8)
    for penalty, hot in np.ndindex(endurance + 1, 2):
        hero = Hero(
            id="", name="", endurance=endurance, armor_on=armor_on, weekly=weekly,
            penalty=penalty, overheated=bool(hot),
        )  # fmt: skip
        for row, drunk in enumerate(RATIONS):
            figures = table[:, penalty, hot, row]
            figures[0] = [penalty_after(penalty, endurance, drunk, aura) for aura in AURAS]
            figures[1:] = column(
                [draws_tonight(hero, drunk), overheated_after(hero, drunk), reckoned_weekly(hero)]
            )
    return table


class Reckonings:
    """The heroes' tables, indexed by `cases`. For `penalty`, add the aura's index to it."""

    def __init__(self, heroes: list[Hero]) -> None:
        tables = np.stack([_table(h.endurance, h.armor_on, h.weekly) for h in heroes], axis=1)
        self._starts = column(range(0, tables[0].size, tables[0, 0].size), np.int32)
        self.penalty, *marks = (table.ravel() for table in tables)
        self.draws, self.overheated, self.weekly = (mark.astype(bool) for mark in marks)

    def cases(self, penalty: Array, overheated: Array, row: Array | int = 0) -> Array:
        states = (penalty * 2 + overheated) * len(RATIONS) + row
        cases: Array = self._starts + states.astype(np.int32) * len(AURAS)
        return cases


def in_a_scene(hero: Hero) -> Hero:
    return replace(hero, armor_scene=True) if hero.armor_on else hero
