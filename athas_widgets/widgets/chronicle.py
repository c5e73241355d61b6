"""Each day's events with their dice and rules, the GM's notes, Undo, Redo and Amend."""

from dataclasses import dataclass
from itertools import islice
from typing import Any

import traitlets

from ..campaign.calls import Outcome
from ..engine.amendment import Change, Correction
from ..engine.journal import Entry
from ..engine.prose import Line, gist
from ..rules.errors import AthasError
from ..rules.world import AnyWorld
from .amend_form import Blank, blanks, changed
from .base import Reply
from .trends import WithTrends

_FIRST_SHOWN, _MORE, _MOST_SHOWN = 6, 30, 400


@dataclass(frozen=True)
class Proposal:
    """An amendment that the GM has seen and not yet kept."""

    correction: Correction
    reads: list[Line]
    changes: list[Change]
    seen: int


class Chronicle(WithTrends):
    """`value` is the latest entry, as in `Campaign.journal`."""

    page, title = "chronicle", "Chronicle"

    undo_buttons = traitlets.Bool(True, help="False where a Banner has them.")
    _proposal: Proposal | None = None
    _shown = _FIRST_SHOWN
    _until: int | None = None

    def context(self, world: AnyWorld) -> dict[str, Any]:
        head = self.keeper.head
        with self.keeper.reading() as store:
            most = self._shown + 1 if self._until is None else -1
            entries = list(
                islice(store.story(head.entry.id, last_day=self._until, most=most), self._shown + 1)
            )
        opened = next((entry for entry in entries if str(entry.id) == self.ui.get("entry")), None)
        if self._proposal and self._proposal.seen != head.entry.id:
            self._proposal = None
        return {
            "head": head,
            "charts": self.show_trends() if self.ui.get("charts") else [],
            "undo_buttons": self.undo_buttons,
            "entries": [
                (entry, self.told(entry, whole=entry is opened)) for entry in entries[: self._shown]
            ],
            "more": len(entries) > self._shown,
            "until": self._until,
            "opened": opened,
            "form": self._form(opened) if opened else [],
            "proposal": self._proposal,
        }

    def _form(self, entry: Entry) -> list[Blank]:
        kind = self.keeper.rules.commands.get(entry.name)
        return blanks(kind, entry, self.world) if kind else []

    def current_value(self, world: AnyWorld) -> Outcome:
        return Outcome.of(self.keeper.head.entry, self.keeper.rules)

    def do_earlier(self, day: int) -> None:
        """`day` is that of the oldest entry on show."""
        if self._shown < _MOST_SHOWN or day == self._until:
            self._shown += _MORE
        else:
            self._until, self._shown = day, _MORE
        self.redraw()

    def do_go_to(self, day: str = "") -> None:
        if day and not (day.strip().isdecimal() and 1 <= int(day[:9]) <= self.world.day):
            raise AthasError(f"Give a day from 1 to {self.world.day}.", "day")
        self._until, self._shown = (int(day), _MORE) if day else (None, _FIRST_SHOWN)
        self.redraw()

    def do_propose(
        self, entry: int, strike: bool = False, reroll: bool = False, **typed: Any
    ) -> Reply:
        with self.keeper.reading() as store:
            arguments = {} if strike else changed(self._form(store.entry(entry)), typed)
        if not (arguments or strike or reroll):
            raise AthasError("Change a value first.")
        correction, seen = Correction(entry, arguments, strike, reroll), self.keeper.head.entry.id
        self._proposal = None
        try:
            amended, changes = self.keeper.preview_amendment(correction)
            reads = gist(amended.facts, self.keeper.rules) if amended else []
            self._proposal = Proposal(correction, reads, changes, seen)
        finally:
            self.redraw()
        return {"say": f"{len(self._proposal.changes)} things would change."}

    def do_keep(self) -> Reply:
        if not (proposal := self._proposal):
            raise AthasError("The campaign has moved on since that preview. Preview it again.")
        return self.announce(self.keeper.amend(proposal.correction, proposal.seen, self.message_id))

    def do_drop(self) -> None:
        self._proposal = None
        self.redraw()
