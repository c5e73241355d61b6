"""`night.reckon` as a table that grows, since days without food have no limit."""

from fractions import Fraction

import numpy as np

from ...forecast.arrays import Array
from ...rules.dnd5e.exhaustion import DEATH
from ...rules.dnd5e.house import HouseRules
from ...rules.dnd5e.night import reckon
from ...rules.dnd5e.starvation import hunger_limit
from ...rules.dnd5e.state import Character
from ...rules.world import RATIONS
from .cases import LEVELS

_DAYS = (4, 2, len(RATIONS), len(RATIONS))
"""Rested (1 for a long rest, and 2 more for shedding a level), saved, drunk and eaten."""
_EACH = int(np.prod(_DAYS))
Hunger = tuple[int, Fraction, bool]
"""The limit, the days without food, and whether starving."""


class Nights:
    """A member's state is its hunger's place × `LEVELS` + its exhaustion."""

    def __init__(self, house: HouseRules, causes: tuple[str, ...]) -> None:
        self._house, self._causes = house, causes
        self._places: dict[Hunger, int] = {}
        self._hungers: list[Hunger] = []
        self._next = np.zeros(0, np.int32)
        self.causes = np.zeros(0, np.int8)
        self.worst = np.zeros(0, np.int8)
        """By case, the level of exhaustion before resting took any off."""

    def state(self, member: Character) -> int:
        hunger = (hunger_limit(member.constitution), member.days_without_food, member.starving)
        return self._state(hunger, member.exhaustion)

    def _state(self, hunger: Hunger, exhaustion: int) -> int:
        place = self._places.setdefault(hunger, len(self._hungers))
        if place == len(self._hungers):
            self._hungers.append(hunger)
        if (place + 1) * LEVELS * _EACH > len(self._next):
            more = (place + 1) * LEVELS * _EACH
            self._next = np.append(self._next, np.full(more, -1, np.int32))
            self.causes = np.append(self.causes, np.zeros(more, np.int8))
            self.worst = np.append(self.worst, np.zeros(more, np.int8))
        return place * LEVELS + exhaustion

    @staticmethod
    def cases(state: Array, rested: Array, saved: Array, drunk: Array, eaten: Array) -> Array:
        day = ((rested * 2 + saved.view(np.int8)) * len(RATIONS) + drunk) * len(RATIONS) + eaten
        cases: Array = state * _EACH
        cases += day
        return cases

    def after(self, cases: Array) -> Array:
        """Return each case's state next morning."""
        state = self._next.take(cases, mode="clip")
        if state.min() < 0:
            unknown = state < 0
            missing = cases[unknown]
            for case in np.flatnonzero(np.bincount(missing)).tolist():
                self._work_out(case)
            state[unknown] = self._next.take(missing)
        return state

    @staticmethod
    def levels(state: Array) -> Array:
        return state.astype(np.int8) & np.int8(LEVELS - 1)

    def _work_out(self, case: int) -> None:
        state, day = divmod(case, _EACH)
        place, exhaustion = divmod(state, LEVELS)
        if exhaustion < DEATH:
            limit, count, starving = self._hungers[place]
            rested, saved, drunk, eaten = np.unravel_index(day, _DAYS)
            night = reckon(
                exhaustion, count, starving=starving, limit=limit, drunk=RATIONS[drunk],
                eaten=RATIONS[eaten], saved=bool(saved), long_rest=bool(rested & 1),
                sheds=bool(rested & 2), house=self._house,
            )  # fmt: skip
            self.worst[case] = night.exhaustion + night.recovered
            if night.cause_of_death:
                self.causes[case] = self._causes.index(night.cause_of_death) + 1
            hunger = (limit, night.days_without_food, night.starving)
            state = self._state(hunger, night.exhaustion)
        self._next[case] = state
