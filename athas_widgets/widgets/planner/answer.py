"""A planner's answer, worked out in the background: the odds first, and then the advice."""

import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from ...forecast.advice import Advice, Wish
from ...forecast.odds import Odds, forecast
from ...forecast.packing import advice_by_stages
from ...forecast.plan import Trip
from ...forecast.setbacks import Setback
from ...rules.errors import AthasError
from ..core.background import Check, LatestJob
from ..core.rendered import log

_REPORT_EVERY = 0.25
"""Seconds."""
UNASKED_SECONDS = 20.0
"""The work pauses after this long, until the GM asks it to go on."""
_AT_ONCE, _LEAST_RUNS = 3_000_000, 50
"""Above `_AT_ONCE` member-days, a rough forecast from a tenth of that work is shown first."""
_PLAYING, _TRYING = "Playing the journeys", "Trying loads"


class Answer:
    """The last odds and advice stay on show until new ones come.

    `fresh` names those that have come, and `final` those that will not be refined.
    """

    def __init__(
        self, lock: Callable[[], AbstractContextManager[Any]], changed: Callable[[], None]
    ) -> None:
        self._lock, self._changed = lock, changed
        self.job = LatestJob()
        self.asked_for_more = threading.Event()
        self.refuse("")

    def refuse(self, trouble: str) -> None:
        self.job.stop()
        self.trouble, self.doing, self.done, self.paused = trouble, "", 0.0, False
        self.no_advice = ""
        """Why there is no advice, when there are odds."""
        self.odds: Odds | None = None
        self.setbacks: list[Setback] = []
        self.advice: Advice | None = None
        self.specs: dict[str, dict[str, Any]] = {}
        self.fresh: tuple[str, ...] = ()
        self.final: tuple[str, ...] = ()

    def work_out(self, trip: Trip, wish: Wish) -> None:
        def work(check: Check) -> None:
            try:
                self._find(trip, wish, check)
            except AthasError as error:
                self._report(check, no_advice=str(error), advice=None, doing="")
            except Exception:
                log.exception("A forecast failed")
                self._report(check, trouble="The forecast failed inside Athas Widgets.", doing="")

        self.trouble, self.no_advice, self.doing, self.done = "", "", _PLAYING, 0.0
        self.fresh, self.final, self.paused = (), (), False
        self.asked_for_more.clear()
        self.job.start(work)

    def _report(self, check: Check, **found: object) -> None:
        with self._lock():
            check()
            vars(self).update(found)
            self._changed()

    def _find(self, trip: Trip, wish: Wish, check: Check) -> None:
        began = reported = time.monotonic()

        def progress(done: float) -> None:
            nonlocal reported
            check()
            if time.monotonic() - began > UNASKED_SECONDS and not self.asked_for_more.is_set():
                self._report(check, paused=True)
                while not self.asked_for_more.wait(_REPORT_EVERY):
                    check()
            if time.monotonic() - reported > _REPORT_EVERY:
                self._report(check, done=done, paused=False)
                reported = time.monotonic()

        def show(odds: Odds, **state: object) -> None:
            self._report(check, odds=odds, setbacks=[], fresh=("odds",), **state)
            specs = {name: figure.spec for name, figure in odds.figures.items()}
            self._report(check, specs=self.specs | specs)

        if trip.plan.runs * trip.member_days > _AT_ONCE:
            rough = max(_LEAST_RUNS, _AT_ONCE // 10 // trip.member_days)
            show(forecast(trip.with_runs(rough), progress))
        show(odds := forecast(trip, progress), final=("odds",), doing=_TRYING, done=0.0)
        if setbacks := odds.setbacks(progress):
            self._report(check, setbacks=setbacks, done=0.0)
        for advice in advice_by_stages(trip, wish, progress):
            specs = self.specs | {"packing": advice.figure.spec}
            self._report(check, advice=advice, fresh=("odds", "advice"), specs=specs)
        self._report(check, final=("odds", "advice"), doing="", paused=False)
