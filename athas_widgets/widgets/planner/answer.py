"""A planner's answer, worked out in the background: the odds, what to do, and what to pack."""

import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from ...forecast.advice import Advice, Wish
from ...forecast.alternatives import Alternatives
from ...forecast.journeys import Progress
from ...forecast.odds import Odds, forecast
from ...forecast.packing import advice_by_stages
from ...forecast.plan import Trip
from ...forecast.setbacks import Setback
from ...rules.errors import AthasError
from ..core.background import LatestJob, StopCheck
from ..core.rendered import log
from ..peril import PERIL

_REPORT_EVERY = 0.25
"""The seconds between reports of progress."""
UNASKED_SECONDS = 20.0
"""The work pauses after so much of the processor's time, until the GM asks it to go on."""
_AT_ONCE, _LEAST_RUNS = 3_000_000, 50
"""Above `_AT_ONCE` member-days, a rough forecast from a tenth of that work is shown first."""
_PLAYING, _WEIGHING, TRYING_LOADS = "Playing the journeys", "Trying other plans", "Trying loads"
Ask = Callable[[Progress], Alternatives]


class Answer:
    """A planner's odds and advice, as far as they are worked out.

    The last odds and advice stay on show until new ones come. `fresh` names those that have come,
    and `final` those that will not be refined.
    """

    def __init__(
        self, lock: Callable[[], AbstractContextManager[object]], changed: Callable[[], None]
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
        self.alternatives: Alternatives | None = None
        self.specs: dict[str, dict[str, Any]] = {}
        self.fresh: tuple[str, ...] = ()
        self.final: tuple[str, ...] = ()

    def work_out(self, trip: Trip, wish: Wish, what_else: Ask | None) -> None:
        """Start the work in the background.

        With `what_else`, the alternatives come before the load.
        """

        def work(check: StopCheck) -> None:
            try:
                self._find(trip, wish, what_else, check)
            except AthasError as error:
                self._report(check, no_advice=str(error), advice=None, doing="")
            except Exception:
                log.exception("A forecast failed")
                self._report(check, trouble="The forecast failed inside Athas Widgets.", doing="")

        self.trouble, self.no_advice, self.doing, self.done = "", "", _PLAYING, 0.0
        self.fresh, self.final, self.paused = (), (), False
        self.alternatives = self.alternatives if what_else else None
        self.asked_for_more.clear()
        self.job.start(work)

    def _report(self, check: StopCheck, **found: object) -> None:
        with self._lock():
            check()
            vars(self).update(found)
            self._changed()

    def _find(self, trip: Trip, wish: Wish, what_else: Ask | None, check: StopCheck) -> None:
        began, reported = time.thread_time(), time.monotonic()

        def progress(done: float) -> None:
            nonlocal reported
            check()
            if time.thread_time() - began > UNASKED_SECONDS and not self.asked_for_more.is_set():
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
        odds, fresh = forecast(trip, progress), ("odds", "alternatives")
        if trip.at_market and odds.all_arrive >= PERIL:
            what_else = None
            self._report(check, alternatives=None)
        show(odds, final=("odds",), doing=_WEIGHING if what_else else TRYING_LOADS, done=0.0)
        if what_else:
            self._report(check, alternatives=_or_none(what_else, progress), fresh=fresh)
        self._report(check, setbacks=odds.setbacks(progress), doing=TRYING_LOADS, done=0.0)
        for advice in advice_by_stages(trip, wish, progress):
            self._report(check, advice=advice, fresh=(*fresh, "advice"))
        advice.by_water.rows(lambda: progress(0.9))
        specs = self.specs | {"packing": advice.figure.spec}
        self._report(check, specs=specs, final=("odds", "advice"), doing="", paused=False)


def _or_none(what_else: Ask, progress: Progress) -> Alternatives | None:
    """Find the alternatives, or None if they are refused.

    A plan can be forecast and still be refused as a command. Set out will say why.
    """
    try:
        return what_else(progress)
    except AthasError:
        return None
