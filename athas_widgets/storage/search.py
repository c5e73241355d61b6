"""Finding words in the chronicle."""

from collections.abc import Iterator

from ..engine.journal import Entry
from ..engine.prose import Line, lines
from ..rules.errors import AthasError
from ..rules.words import spelling
from .entries import EntryStore

_MOST_LETTERS = 200


def entries_with(words: str, store: EntryStore, head: int) -> Iterator[tuple[Entry, list[Line]]]:
    """Newest first, each with its lines that have all of the words, in any letter case."""
    if not (wanted := spelling(str(words)[:_MOST_LETTERS]).split()):
        raise AthasError("Say what to look for.", "words")
    for entry in store.story(head):
        told = ((line, spelling(line.text)) for line in lines(entry.facts, store.rules))
        if found := [line for line, text in told if all(word in text for word in wanted)]:
            yield entry, found
