"""An open entry is shown a part at a time, since a year of Pass days is megabytes of lines."""

from dataclasses import dataclass

from ...engine.journal import Entry
from ...engine.prose import Line, lines
from ...ruleset import AnyRuleset

_FACTS_A_PART = 100


@dataclass(frozen=True)
class EntryPart:
    number: int
    lines: list[Line]
    titles: dict[int, str]
    """The title of every part, by number."""


def part_of(entry: Entry, wanted: str, rules: AnyRuleset) -> EntryPart:
    """Return an entry's first part, unless `wanted` is the number of another."""
    starts = range(0, len(entry.facts) or 1, _FACTS_A_PART)
    parts = {n: entry.facts[start : start + _FACTS_A_PART] for n, start in enumerate(starts, 1)}
    number = next((n for n in parts if str(n) == wanted), 1)
    titles = {
        n: f"{n} of {len(parts)}: {_days(facts[0].day, facts[-1].day)}"
        for n, facts in parts.items()
        if facts
    }
    return EntryPart(number, lines(parts[number], rules), titles)


def part_with(line: Line, entry: Entry) -> int:
    place = next(place for place, fact in enumerate(entry.facts) if fact is line.fact)
    return place // _FACTS_A_PART + 1


def _days(first: int, last: int) -> str:
    return f"days {first}–{last}" if last > first else f"day {first}"
