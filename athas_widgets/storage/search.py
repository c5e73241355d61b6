"""Finding words in the chronicle."""

from collections.abc import Iterable, Iterator

from ..engine.journal import Entry
from ..engine.prose import Line
from ..rules.errors import AthasError
from ..rules.facts import Fact
from ..rules.words import spelling
from .entries import EntryStore, Stored
from .skimming import skim_facts

_MOST_LETTERS = 200


def entries_with(
    words: str, store: EntryStore, story: Iterable[Stored]
) -> Iterator[tuple[Entry, list[Line]]]:
    """Each with its lines that have all of the words, in any letter case, as written or as said."""
    if not (wanted := spelling(str(words)[:_MOST_LETTERS]).split()):
        raise AthasError("Say what to look for.", "words")

    def has_them(fact: Fact) -> bool:
        line = Line(fact, store.rules)
        text = spelling(f"{line.text} {line.aloud} {' '.join(fact.cards)}")
        return bool(line.text) and all(word in text for word in wanted)

    for stored, facts in skim_facts(store, story, has_them):
        if places := [place for place, (_, found) in enumerate(facts) if found]:
            entry = store.entry(stored.id)
            yield entry, [Line(entry.facts[place], store.rules) for place in places]
