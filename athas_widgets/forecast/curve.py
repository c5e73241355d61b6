"""The odds against the water that is packed."""

import math

from ..charts.frames import Row
from .packer import Load, LoadsToTry, Tried
from .trials import Tick, scaled

_STEPS, _RUNS = 24, 250


class Curve:
    """The odds of one load with more or less water. They are played only when asked for."""

    def __init__(self, tried: Tried, gallons: float, *, closely: bool) -> None:
        self._tried, self._gallons, self._closely = tried, gallons, closely
        self._rows: list[Row] = []

    def rows(self, tick: Tick = lambda: None) -> list[Row]:
        self._rows = self._rows or self._played(tick)
        return self._rows

    def _played(self, tick: Tick) -> list[Row]:
        packer, load = self._tried.packer, self._tried.amounts
        most, room = packer.most.gallons, (load.gallons + load.empty) * bool(load.empty)
        steps = {math.ceil(most * step / _STEPS) for step in range(_STEPS + 1)}
        if self._closely:
            # A dip just past the bare minimum is narrow, and would fall between the steps.
            steps |= {min(load.gallons + more, most) for more in (1, 2, 3)}
        loads = [Load(gallons, load.food, max(0, room - gallons)) for gallons in sorted(steps)]
        (played,) = packer.try_out([LoadsToTry(loads, scaled(_RUNS, packer.trip))], tick)
        points = {float(each.load.gallons): each.showing for each in played}
        points[self._gallons] = self._tried.showing
        return [
            {"gallons": gallons, "chance": showing.all_arrive, "fit": showing.all_fit}
            for gallons, showing in sorted(points.items())
        ]
