"""Reading a party from a spreadsheet: a row of headings, and a row for each member."""

import re
from collections import Counter
from collections.abc import Sequence

from ..engine import limits
from ..engine.fields import fold
from ..engine.speech import plural
from ..rules.errors import AthasError
from ..rules.grammar import series
from ..ruleset import AnyRuleset
from .drafts import FileReading, MemberDraft
from .grids import Grid, Unreadable
from .headers import check_header, find_header, headings_of
from .roster_rows import read_row

_NOT_A_MEMBER = re.compile(
    r"(?:(?:grand |sub ?|party )?totals?|sum|average):?|# .*|[-`=*_]{3}.*|(?:notes?|source):.*"
)


def read_roster(name: str, kind: str, grids: list[Grid], rules: AnyRuleset) -> FileReading:
    file = f"“{name}”"
    headers = [header for grid in grids if (header := find_header(grid, rules))]
    if not headers:
        raise AthasError(
            f"{file} has no row of headings with a “Name” column. The template shows what is read."
        )
    header = max(headers, key=lambda header: header.fit)
    assumed = []
    if sheet := header.grid.sheet:
        if others := [f"“{h.grid.sheet}”" for h in headers if h is not header]:
            assumed.append(f"The party is read from the sheet “{sheet}”, not {series(others)}.")
        file += f", sheet “{sheet}”" if len(grids) > 1 else ""
    assumed += check_header(header, rules, file)
    drafts: list[MemberDraft] = []
    places = {column.line: place for place, column in header.columns.items()}
    for number, row in enumerate(header.below, header.row + 1):
        if not any(isinstance(cell, Unreadable) or cell.strip() for cell in row):
            continue
        labels = headings_of(row)
        filled = {line: labels[n] for line, n in places.items() if n < len(labels) and labels[n]}
        if filled and all(label == header.headings[places[line]] for line, label in filled.items()):
            continue  # The headings again, as on a second page.
        title = filled.get("name") or next(filter(None, labels), "")
        if "race" not in filled and _NOT_A_MEMBER.fullmatch(fold(title)):
            assumed.append(f"Row {number}, “{title}”, is not taken for a member.")
        elif draft := read_row(row, header, f"{file}, row {number}", rules.formats().roster):
            drafts.append(draft)
        if len(drafts) + len(assumed) > limits.MEMBERS + 50 or len(drafts) > limits.MEMBERS:
            raise AthasError(f"{file} lists more than the limit of {limits.MEMBERS} members.")
    if not drafts:
        raise AthasError(f"{file} has headings, but no members under them.")
    for draft in drafts:
        draft.choose_preset(rules)
    return FileReading(
        name, kind, drafts, lambda corrected: assumed + _left_unsaid(corrected, rules)
    )


def _left_unsaid(drafts: Sequence[MemberDraft], rules: AnyRuleset) -> list[str]:
    """Say what a new member has where a cell is blank and its race has no figure."""
    remarks, missing, columns = [], Counter[str](), rules.formats().roster.columns
    for draft in drafts:
        known = {**rules.presets.get(draft.preset or "", {}), **draft.sheet}
        missing.update(c.usual for c in columns if c.usual and c.line not in known)
    if missing:
        told = (f"{usual} ({plural(count, 'row')})" for usual, count in missing.items())
        remarks.append(f"Where the roster does not say, a new member has {series(told)}.")
    return remarks
