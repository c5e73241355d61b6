"""Each day's events with their dice and rules, the GM's notes, Undo, Redo and Amend."""

from dataclasses import dataclass
from itertools import islice
from typing import Any

import traitlets

from ..campaign.calls import Outcome
from ..engine.amendment import Correction, as_called_now, sets_one_day
from ..engine.changes import Change
from ..engine.journal import Entry
from ..engine.prose import Line, gist, lines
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
    """The entry's lines that would be new."""
    changes: list[Change]
    reworded: int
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
            "one_day": opened and sets_one_day(opened, world),
            "proposal": self._proposal,
        }

    def _form(self, entry: Entry) -> list[Blank]:
        if entry.name not in self.keeper.rules.commands:
            return []
        with self.keeper.reading() as store:
            before, after = store.world_before(entry.id), store.world(entry.id)
        return blanks(entry, as_called_now(before, self.world), after, self.keeper.rules)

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

    def _correction(
        self,
        entry: int,
        strike: bool = False,
        reroll: bool = False,
        from_then_on: bool = False,
        **typed: Any,
    ) -> Correction:
        if strike or reroll:
            return Correction(entry, {}, strike, reroll)
        with self.keeper.reading() as store:
            arguments = changed(self._form(store.entry(entry)), typed)
        return Correction(entry, arguments, from_then_on=from_then_on)

    def do_propose(self, **form: Any) -> Reply:
        correction, rules = self._correction(**form), self.keeper.rules
        self._proposal, seen = None, self.keeper.head.entry.id
        try:
            if not (correction.arguments or correction.strike or correction.reroll):
                raise AthasError("Change a value first.")
            retold = self.keeper.preview_amendment(correction)
            with self.keeper.reading() as store:
                was = {line.text for line in lines(store.entry(correction.entry).facts, rules)}
            facts = () if correction.strike else retold.steps[0][0].facts
            reads = [x for x in lines(facts, rules) if x.text not in was] or gist(facts, rules)
            self._proposal = Proposal(correction, reads, retold.changes, retold.reworded, seen)
        finally:
            self.redraw()
        return {"say": f"{len(retold.changes)} things would change."}

    def do_keep(self, **form: Any) -> Reply:
        """Only what has been previewed is kept. A form that was edited since is previewed anew."""
        if not (proposal := self._proposal):
            raise AthasError("The campaign has moved on since that preview. Preview it again.")
        if form and self._correction(**form) != proposal.correction:
            self.do_propose(**form)
            raise AthasError("The form has changed, so nothing was saved. Check the new preview.")
        return self.announce(self.keeper.amend(proposal.correction, proposal.seen, self.message_id))

    def do_drop(self) -> None:
        self._proposal = None
        self.redraw()
