"""The lines that a search has found, kept true as the campaign changes."""

from dataclasses import dataclass
from itertools import chain, islice, takewhile
from typing import NamedTuple

from ...engine.journal import Entry
from ...engine.prose import Line
from ...storage.entries import EntryStore
from ...storage.search import entries_with
from .parts import part_with

MOST_FOUND = 50


class Find(NamedTuple):
    line: Line
    opens: dict[str, int]
    """The entry and part to open."""

    @classmethod
    def of(cls, line: Line, entry: Entry) -> "Find":
        return cls(line, {"entry": entry.id, "part": part_with(line, entry)})


@dataclass(frozen=True)
class SearchResults:
    words: str
    head: int = 0
    """The entry that was last when it was searched."""
    latest: tuple[Find, ...] = ()
    """The latest finds: one more than is shown, if there are more."""

    def at(self, head: int, store: EntryStore) -> "SearchResults":
        """Bring the results up to date.

        Where the story has only grown, only the new entries are searched.
        """
        story, known = store.story(head), self.latest
        if self.head and store.leads_to(self.head, head):
            story = takewhile(lambda entry: entry.id > self.head, story)
        else:
            known = ()
        found = (
            Find.of(line, entry)
            for entry, lines in entries_with(self.words, story, store.rules)
            for line in reversed(lines)
        )
        return SearchResults(self.words, head, tuple(islice(chain(found, known), MOST_FOUND + 1)))
