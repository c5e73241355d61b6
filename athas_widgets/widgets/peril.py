"""Camp's warning that a group is unlikely to arrive."""

import time
from contextlib import suppress

from ..rules.errors import AthasError
from ..rules.world import World
from ..ruleset import AnyRuleset
from .core.background import LatestJob, StopCheck
from .core.rendered import Rendered, log

PERIL = 0.75
"""Below this chance that all arrive, Camp warns and the planner says what else could be done."""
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

        An old one stands until the new one comes, unless the group has been given new orders.
        """
        bound = [g.id for g in world.peopled if g.journey and not g.journey.heading]
        if world is not self._asked:
            before, self._asked, rules = self._asked or world, world, self._widget.repo.rules
            self._found = {
                id: chance
                for id, chance in self._found.items()
                if id in bound and not _has_new_orders(before, world, id)
            }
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
                    if chance < PERIL:
                        found[group] = round(chance * 100 / _ROUNDED_TO) * _ROUNDED_TO
        except Exception:
            log.exception("The odds for Camp could not be worked out")
        with widget.table.lock:
            check()
            if found != self._found and widget.comm:
                self._found = found
                widget.redraw()


def _has_new_orders(before: World, after: World, group: str) -> bool:
    old, new = before.group(group), after.group(group)
    has_gone_on = (before.day, old.marched) != (after.day, new.marched)
    return not has_gone_on and (old.journey, old.conditions) != (new.journey, new.conditions)
