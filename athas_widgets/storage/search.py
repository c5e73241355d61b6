"""Finding words in the chronicle."""

from collections.abc import Iterable, Iterator

from ..engine.journal import Entry
from ..engine.prose import Line, lines
from ..engine.rulebook import AnyRulebook
from ..rules.errors import AthasError
from ..rules.words import spelling

_MOST_LETTERS = 200


def entries_with(
    words: str, story: Iterable[Entry], rules: AnyRulebook
) -> Iterator[tuple[Entry, list[Line]]]:
    """Find the entries and lines that have all of the words, in any case, as written or as said."""
    if not (wanted := spelling(str(words)[:_MOST_LETTERS]).split()):
        raise AthasError("Say what to look for.", "words")

    def has_them(line: Line) -> bool:
        text = spelling(f"{line.text} {line.aloud} {' '.join(line.fact.cards)}")
        return all(word in text for word in wanted)

    for entry in story:
        if found := list(filter(has_them, lines(entry.facts, rules))):
            yield entry, found
