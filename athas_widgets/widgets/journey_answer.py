"""A planner's answer, worked out in the background: the odds first, and then the advice."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from fractions import Fraction
from typing import Any

from ..forecast.odds import Odds, forecast
from ..forecast.packing import Advice, advise
from ..forecast.plan import Trip
from ..rules.amounts import total
from ..rules.goods import SUPPLIES, Supply
from ..rules.world import AnyWorld
from .drawn import log
from .errand import Check, Errands

_REPORT_EVERY = 0.25
"""Seconds."""
_PLAYING, _TRYING = "Playing the journeys", "Trying loads"


class Answer:
    """The last odds and advice stay on show until new ones come. `fresh` names those that have."""

    def __init__(
        self, lock: Callable[[], AbstractContextManager[Any]], changed: Callable[[], None]
    ) -> None:
        self._lock, self._changed = lock, changed
        self.errands = Errands()
        self.refuse("")

    def refuse(self, trouble: str) -> None:
        self.errands.stop()
        self.trouble, self.doing, self.done = trouble, "", 0.0
        self.odds: Odds | None = None
        self.advice: Advice | None = None
        self.specs: dict[str, dict[str, Any]] = {}
        self.fresh: tuple[str, ...] = ()

    def left_out(self, world: AnyWorld) -> dict[Supply, Fraction]:
        """The shared supplies that packing the advised load would do away with."""
        if not (self.advice and "advice" in self.fresh):
            return {}
        packed = {share["holder"] for share in self.advice.shares}
        lots = [x for h in world.holders if h.name in packed for x in h.pack.lots if not x.private]
        spare = {
            supply: total([lot.amount for lot in lots if lot.supply == supply]) - advised
            for supply, advised in zip(SUPPLIES, (self.advice.water, self.advice.food), strict=True)
        }
        return {supply: amount for supply, amount in spare.items() if amount > 0}

    def work_out(self, trip: Trip, target: float) -> None:
        def work(check: Check) -> None:
            try:
                self._find(trip, target, check)
            except Exception:
                log.exception("A forecast failed")
                self._report(check, trouble="The forecast failed inside Athas Widgets.", doing="")

        self.trouble, self.doing, self.done, self.fresh = "", _PLAYING, 0.0, ()
        self.errands.start(work)

    def _report(self, check: Check, **found: object) -> None:
        with self._lock():
            check()
            vars(self).update(found)
            self._changed()

    def _find(self, trip: Trip, target: float, check: Check) -> None:
        due = time.monotonic() + _REPORT_EVERY

        def progress(done: float) -> None:
            nonlocal due
            check()
            if time.monotonic() > due:
                self._report(check, done=done)
                due = time.monotonic() + _REPORT_EVERY

        odds = forecast(trip, progress)
        self._report(check, odds=odds, fresh=("odds",), doing=_TRYING, done=0.0)
        specs = {name: figure.spec() for name, figure in odds.figures.items()}
        self._report(check, specs=self.specs | specs)
        advice = advise(trip, target, progress)
        specs["packing"] = advice.figure.spec()
        self._report(check, advice=advice, fresh=("odds", "advice"), doing="", specs=specs)
