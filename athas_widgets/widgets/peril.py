"""Camp's warning that a group is unlikely to arrive."""

import time
from contextlib import suppress

from ..rules.errors import AthasError
from ..rules.world import World
from ..ruleset import AnyRuleset
from .core.background import LatestJob, StopCheck
from .core.rendered import Rendered, log

LOW = 0.75
QUIET_SECONDS = 1.0
"""The work waits so long after a change, so that it never holds up the click, or the next."""
_NAP, _ROUNDED_TO = 0.05, 5


class Perils:
    def __init__(self, widget: Rendered) -> None:
        self._widget, self.job = widget, LatestJob()
        self._asked: World | None = None
        self._found: dict[str, int] = {}

    def of(self, world: World) -> dict[str, int]:
        """Return each group's chance of arriving, in hundredths, if that is low.

        Old ones stand until new ones come.
        """
        bound = [g.id for g in world.peopled if g.journey and not g.journey.heading]
        if world is not self._asked:
            self._asked, rules = world, self._widget.repo.rules
            self._found = {id: chance for id, chance in self._found.items() if id in bound}
            self.job.stop()
            if bound:
                self.job.start(lambda check: self._find(world, rules, bound, check))
        return self._found

    def _find(self, world: World, rules: AnyRuleset, groups: list[str], check: StopCheck) -> None:
        widget, found, quiet = self._widget, {}, time.monotonic() + QUIET_SECONDS
        while widget.comm and time.monotonic() < quiet:
            time.sleep(_NAP)
            check()
        if not widget.comm:
            return
        from ..forecast.safest import odds_of

        try:
            for group in groups:
                with suppress(AthasError):  # The planner will say what is wrong.
                    chance = odds_of(None, world, rules, group, lambda _: check()).all_arrive
                    if chance < LOW:
                        found[group] = round(chance * 100 / _ROUNDED_TO) * _ROUNDED_TO
        except Exception:
            log.exception("The odds for Camp could not be worked out")
        with widget.table.lock:
            check()
            if found != self._found and widget.comm:
                self._found = found
                widget.redraw()
