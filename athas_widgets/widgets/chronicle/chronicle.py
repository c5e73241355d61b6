"""Each day's events with their dice and rules, the GM's notes, Undo, Redo and Amend."""

from dataclasses import dataclass
from itertools import islice
from typing import Any, Unpack, cast

import traitlets

from ...campaign.api import Campaign
from ...campaign.calls import Outcome
from ...engine.amendment import Correction, as_called_now, sets_one_day
from ...engine.changes import Change
from ...engine.journal import Entry
from ...engine.prose import Line, lines
from ...engine.speech import plural
from ...engine.story import gist
from ...rules.calendar import Date
from ...rules.errors import AthasError
from ...rules.world import World
from ..core.base import Reply
from ..core.downloads import download
from ..core.rendered import Options
from ..core.table import Table
from ..core.undo_labels import Undoing
from ..trends import WithTrends
from ..where_were_we import Summary, summary
from .amend_form import FormField, changed_arguments, form_fields
from .parts import EntryPart, part_of
from .search_results import MOST_FOUND, Find, SearchResults

_FIRST_SHOWN, _MORE, _MOST_SHOWN = 6, 30, 400


@dataclass(frozen=True)
class Proposal:
    """An amendment that the GM has seen and not yet kept."""

    correction: Correction
    reads: list[Line]
    """The entry's lines that would be new."""
    changes: list[Change]
    reworded: int
    rewordings: list[Change]
    seen: int


@dataclass(frozen=True)
class ChronicleView:
    undoing: Undoing | None
    charts: list[str]
    entries: list[tuple[Entry, list[Line]]]
    dates: dict[int, Date]
    more: bool
    until: int | None
    opened: Entry | None
    part: EntryPart | None
    form: list[FormField] | None
    one_day: bool
    proposal: Proposal | None
    words: str
    found: tuple[Find, ...]
    """The latest lines that have the words."""
    all_found: bool
    summary: Summary | None


class Chronicle(WithTrends):
    """`value` is the latest entry, as in `Campaign.journal`."""

    page, title = "widgets/chronicle/chronicle", "Chronicle"

    undo_buttons = traitlets.Bool(True, help="False where a Banner has them.")
    _proposal: Proposal | None = None
    _around: tuple[Entry, World, World] | None = None
    """The open entry, and the states before and after it, which every redraw needs."""
    _shown = _FIRST_SHOWN
    _until: int | None = None
    _finds = SearchResults("")

    def __init__(
        self, campaign: Campaign | Table, *, undo_buttons: bool = True, **traits: Unpack[Options]
    ) -> None:
        super().__init__(campaign, **cast(Options, {**traits, "undo_buttons": undo_buttons}))

    def view_model(self, world: World) -> ChronicleView:
        head = self.repo.head
        wanted = self.ui.get("entry")
        # An open entry stays on show, and keeps what is typed in it, as newer ones push it down.
        most = self._shown + 1 + (_MORE if wanted else 0)
        with self.repo.reading() as store:
            story = store.story(
                head.entry.id, last_day=self._until, most=-1 if self._until else most
            )
            entries = list(islice(story, most))
            if self._finds.words and self.ui.get("tool") == "find":
                self._finds = self._finds.at(head.entry.id, store)
        if opened := next((entry for entry in entries if str(entry.id) == wanted), None):
            self._shown = max(self._shown, entries.index(opened) + 1)
        else:
            self.ui.pop("entry", None)
        if self._proposal and self._proposal.seen != head.entry.id:
            self._proposal = None
        shown = entries[: self._shown]
        part = part_of(opened, self.ui.get("part", ""), self.repo.rules) if opened else None
        return ChronicleView(
            undoing=Undoing.of(self.repo) if self.undo_buttons else None,
            charts=self.show_trends() if self.ui.get("charts") else [],
            entries=[(e, part.lines if part and e is opened else self.told(e)) for e in shown],
            dates={entry.day: world.calendar.on(entry.day) for entry in shown},
            more=len(entries) > len(shown),
            until=self._until,
            opened=opened,
            part=part,
            form=self._form(opened) if opened and opened.name in self.repo.rules.commands else None,
            one_day=bool(opened and sets_one_day(opened, world)),
            proposal=self._proposal,
            words=self._finds.words,
            found=self._finds.latest[:MOST_FOUND],
            all_found=len(self._finds.latest) <= MOST_FOUND,
            summary=summary(self.repo) if self.ui.get("tool") == "summary" else None,
        )

    def _form(self, entry: Entry) -> list[FormField]:
        if entry.name not in self.repo.rules.commands:
            return []
        if not self._around or self._around[0] is not entry:
            with self.repo.reading() as store:
                self._around = entry, store.world_before(entry.id), store.world(entry.id)
        _, before, after = self._around
        return form_fields(entry, as_called_now(before, self.world), after, self.repo.rules)

    def current_value(self, world: World) -> Outcome:
        return Outcome.of(self.repo.head.entry, self.repo.rules)

    def submit(self, command: str, arguments: dict[str, Any]) -> Entry:
        """Issue a command, and go to today.

        A note goes under today, so a GM who was reading an earlier day is taken there.
        """
        entry = super().submit(command, arguments)
        if self._until:
            self.do_go_to()
        return entry

    def do_earlier(self, day: int) -> None:
        """Show earlier entries. `day` is that of the oldest entry on show."""
        if self._shown < _MOST_SHOWN or day == self._until:
            self._shown += _MORE
        else:
            self._until, self._shown = day, _MORE
        self.redraw()

    def do_search(self, words: str = "") -> Reply:
        with self.repo.reading() as store:
            self._finds = SearchResults(words).at(self.repo.head.entry.id, store)
        self.redraw()
        return {"say": f"{plural(len(self._finds.latest[:MOST_FOUND]), 'line')} found."}

    def do_recap(self, **which: object) -> Reply:
        return download("recap", self.repo, **which)

    def do_go_to(self, day: str = "", entry: int = 0, part: int = 0) -> None:
        if day and not (day.strip().isdecimal() and 1 <= int(day[:9]) <= self.world.day):
            raise AthasError(f"Give a day from 1 to {self.world.day}.", "day")
        self._until, self._shown = (int(day), _MORE) if day else (None, _FIRST_SHOWN)
        self.do_show(**({"entry": entry, "part": part} if entry else {}))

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
        with self.repo.reading() as store:
            arguments = changed_arguments(self._form(store.entry(entry)), typed)
        return Correction(entry, arguments, from_then_on=from_then_on)

    def do_propose(self, **form: Any) -> Reply:
        correction, rules = self._correction(**form), self.repo.rules
        self._proposal, seen = None, self.repo.head.entry.id
        try:
            if correction == Correction(correction.entry, {}):
                raise AthasError("Change a value first.")
            replayed = self.repo.preview_amendment(correction)
            with self.repo.reading() as store:
                was = {line.text for line in lines(store.entry(correction.entry).facts, rules)}
            facts = () if correction.strike else replayed.steps[0][0].facts
            reads = [x for x in lines(facts, rules) if x.text not in was] or gist(facts, rules)
            self._proposal = Proposal(
                correction, reads, replayed.changes, replayed.reworded, replayed.rewordings, seen
            )
        finally:
            self.redraw()
        return {"say": f"{plural(len(replayed.changes), 'thing')} would change."}

    def do_keep(self, **form: Any) -> Reply:
        """Keep the amendment that has been previewed.

        A form that was edited since is previewed anew.
        """
        if not (proposal := self._proposal):
            raise AthasError("The campaign has moved on since that preview. Preview it again.")
        if form and self._correction(**form) != proposal.correction:
            self.do_propose(**form)
            raise AthasError("The form has changed, so nothing was saved. Check the new preview.")
        return self.announce(self.repo.amend(proposal.correction, proposal.seen))

    def do_drop(self) -> None:
        self._proposal = None
        self.redraw()
