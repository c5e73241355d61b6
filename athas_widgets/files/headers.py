"""Finding a roster's row of headings, whatever is above it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cache
from itertools import chain, islice

from ..rules.errors import AthasError
from ..rules.grammar import series
from ..ruleset import RULESET_NAMES, AnyRuleset, ruleset
from .columns import FOREIGN_UNITS, Column, spelling
from .drafts import tidy
from .formats import NAME
from .grids import Cell, Grid

_ROWS_SEARCHED, _WIDEST = 50, 300
_HAS_NAME = re.compile(r"(?i:(?<![a-z])name(?![a-z]))|(?<=[a-z])Name(?![a-z])")


@dataclass(frozen=True)
class Header:
    grid: Grid
    row: int
    headings: list[str]
    columns: dict[int, Column]
    below: Iterator[Sequence[Cell]]
    guessed: str = ""
    """The heading that is taken for the names, if it is not one that we know."""

    @property
    def fit(self) -> tuple[int, bool]:
        return len(self.columns), not self.guessed


@cache
def _by_spelling(rules: str) -> dict[str, Column]:
    return {
        name: column
        for column in ruleset(rules).formats().roster.columns
        for name in column.spellings
    }


def headings_of(row: Sequence[Cell]) -> list[str]:
    return [tidy(cell) if isinstance(cell, str) else "" for cell in row[:_WIDEST]]


def _known(headings: list[str], rules: str) -> dict[int, Column]:
    found = (
        (n, _by_spelling(rules).get(spelling(name))) for n, name in enumerate(headings) if name
    )
    return {place: column for place, column in found if column}


def find_header(grid: Grid, rules: AnyRuleset) -> Header | None:
    """Find the row with a name column and the most others."""
    top = list(islice(grid.rows, _ROWS_SEARCHED))
    found = [
        Header(grid, number, headings, _known(headings, rules.name), chain(top[number:], grid.rows))
        for number, headings in enumerate(map(headings_of, top), 1)
    ]
    named = filter(None, map(_with_names, found))
    return max(named, key=lambda header: header.fit, default=None)


def _with_names(header: Header) -> Header | None:
    """Return the header with a column for names, or None.

    Failing a known heading, a lone one with the word "name" will do. A player's is the last.
    """
    if NAME in header.columns.values():
        return header
    places = [n for n, heading in enumerate(header.headings) if _HAS_NAME.search(heading)]
    places = [n for n in places if "player" not in header.headings[n].casefold()] or places
    if len(places) != 1:
        return None
    heading = header.headings[places[0]]
    alone = sum(map(bool, header.headings)) == 1 and spelling(heading).endswith("name")
    if not (header.columns or alone):
        return None
    return replace(header, columns={places[0]: NAME, **header.columns}, guessed=heading)


def check_header(header: Header, rules: AnyRuleset, file: str) -> list[str]:
    """Refuse headings that could be misread, and return what was assumed."""
    _check_rules(header, rules, file)
    seen: dict[str, str] = {}
    unread = []
    for place, heading in enumerate(header.headings):
        where, column = f"{file}, row {header.row}, column “{heading}”", header.columns.get(place)
        if column and column.line in seen:
            raise AthasError(f"{where}: “{seen[column.line]}” is the same column. Remove one.")
        if column and column.unit and re.search(rf"(?<![a-z])({FOREIGN_UNITS})\b", heading.lower()):
            raise AthasError(f"{where}: the figures must be in {column.unit}.")
        if column:
            seen[column.line] = heading
        elif heading:
            _check_unknown(heading, where, header, rules)
            unread.append(f"“{heading}”")
    guess = [f"The names are taken from “{header.guessed}”."] if header.guessed else []
    return guess + ([f"Columns not read: {series(unread[:20])}."] if unread else [])


def _check_unknown(heading: str, where: str, header: Header, rules: AnyRuleset) -> None:
    present = {column.line for column in header.columns.values()}
    name, ambiguous = spelling(heading), rules.formats().roster.ambiguous
    if name in ambiguous and "gear_lb" not in present:
        raise AthasError(f"{where}: this {ambiguous[name]}.")
    absent = {k: c for k, c in _by_spelling(rules.name).items() if c.line not in present}
    if len(name) > 5 and (near := get_close_matches(name, list(absent), n=1, cutoff=0.85)):
        raise AthasError(
            f"{where}: is this “{absent[near[0]].heading}”? Spell it so, or rename it."
        )


def _check_rules(header: Header, rules: AnyRuleset, file: str) -> None:
    def telltales(name: str) -> int:
        return len(
            {c.line for c in _known(header.headings, name).values()}
            & ruleset(name).formats().roster.telltales
        )

    for other in RULESET_NAMES:
        if telltales(other) > 1 and not telltales(rules.name):
            raise AthasError(
                f"{file} is a roster for the {ruleset(other).title} rules, and this campaign "
                f"uses {rules.title}."
            )
