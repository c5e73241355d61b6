"""Who has a kernel, whose seat is being kept, and who must give way at the cap."""

import secrets
import time
from collections import Counter
from collections.abc import Callable
from itertools import chain
from pathlib import Path
from typing import NamedTuple

KEPT_SECONDS = 20
"""Long enough to refresh a page, or to go to another."""
GRACE_SECONDS = 10
"""A page this new may still be about to show its key."""
FAIR_SHARE = 3
"""The game, the map and the planner. At the cap, a GM with more pages open gives one up."""


class _Seat(NamedTuple):
    since: float
    holder: str
    """The holder that the seat was given to, if they had shown their key by then."""


class Seats:
    def __init__(
        self, most: int, admissions: Path | None, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.most, self._admissions, self._clock = most, admissions, clock
        self.arriving = 0
        """Pages that are being served, and have no kernel of their own yet."""
        self._pages: dict[str, _Seat] = {}
        """By kernel, oldest first."""
        self._kept: dict[str, _Seat] = {}
        """By the ticket that takes each."""

    @property
    def taken(self) -> int:
        self._kept = {ticket: seat for ticket, seat in self._kept.items() if self._awaits(seat)}
        return len(self._pages) + len(self._kept) + self.arriving

    def _awaits(self, kept: _Seat) -> bool:
        """Say whether a kept seat is still waiting for its page.

        Below the cap a page comes back with no ticket, and must not count twice.
        """
        recent = (kernel for kernel, page in self._pages.items() if page.since > kept.since - 1)
        back = any(not self._pages[k].holder and self.holder(k) == kept.holder for k in recent)
        return not back and self._clock() - kept.since < KEPT_SECONDS

    def holder(self, kernel: str) -> str:
        """Return whose key a kernel's page has shown. Empty for a stranger."""
        file = self._admissions / kernel if self._admissions else None
        return file.read_text() if file and file.exists() else ""

    def admit(self, kernel: str, holder: str) -> None:
        """Record the holder of a page that showed its key before it was served."""
        if self._admissions:
            (self._admissions / kernel).write_text(holder)

    def kept_for(self, ticket: str) -> str:
        kept = self._kept.get(ticket)
        return kept.holder if kept and self._awaits(kept) else ""

    def arrive(self, ticket: str = "") -> str | None:
        """Take a seat.

        Return the ticket's holder, "" for a stranger, or None if there is no room.
        """
        full, kept = self.taken >= self.most, self._kept.pop(ticket, None)
        if full and not kept:
            return None
        self.arriving += 1
        return kept.holder if kept else ""

    def take(self, kernel: str, holder: str = "") -> None:
        self._pages[kernel] = _Seat(self._clock(), holder)

    def leave(self, kernel: str, *, for_good: bool = False) -> None:
        if self._pages.pop(kernel, None) and not for_good and (holder := self.holder(kernel)):
            self._keep(holder)
        if self._admissions:
            (self._admissions / kernel).unlink(missing_ok=True)

    def _keep(self, holder: str) -> str:
        self._kept[ticket := secrets.token_urlsafe()] = _Seat(self._clock(), holder)
        return ticket

    def ticket(self, holder: str) -> str:
        """Return a ticket for the seat that is kept for them, or a free one.

        Empty if there is neither.
        """
        full = self.taken >= self.most
        kept = (ticket for ticket, seat in self._kept.items() if seat.holder == holder)
        return next(kept, "") or ("" if full else self._keep(holder))

    def giving_way_to(self, holder: str, connected: Callable[[str], object]) -> str | None:
        """Choose a kernel to end.

        It is a page of their own that has gone; or a stranger's; or one past a GM's fair share.
        """
        holders = {kernel: self.holder(kernel) for kernel in self._pages}
        own = (k for k in self._pages if holders[k] == holder and not connected(k))
        strangers = (
            kernel
            for kernel, page in self._pages.items()
            if not holders[kernel]
            and self._clock() - page.since > (KEPT_SECONDS if page.holder else GRACE_SECONDS)
        )
        held = Counter(holders[k] or page.holder for k, page in self._pages.items())
        spare = (
            kernel
            for kernel, whose in holders.items()
            if whose and held[whose] > FAIR_SHARE > held[holder]
        )
        return next(chain(own, strangers, spare), None)
