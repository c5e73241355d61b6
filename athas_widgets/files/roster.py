"""Reading a party from a spreadsheet: a row of headings, and a row for each member."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from ..engine import limits
from ..engine.fields import fold
from ..engine.prose import plural, series
from ..engine.ruleset import AnyRuleset
from ..rules.amounts import HALF, ZERO, show
from ..rules.errors import AthasError
from ..rules.goods import CONTAINERS, Container, Pack
from ..rules.saga.deck import hand_size_at
from .cells import read_cell
from .characters import RATION_LB
from .columns import COLUMNS
from .drafts import Draft, tidy
from .grids import Cell, Grid, Unreadable
from .headers import Header, check_header, find_header, headings_of

_NOT_A_MEMBER = re.compile(
    r"(?:(?:grand |sub ?|party )?totals?|sum|average):?|# .*|[-`=*_]{3}.*|(?:notes?|source):.*"
)


def read_roster(grids: list[Grid], file: str, rules: AnyRuleset) -> tuple[list[Draft], list[str]]:
    """The members, and what was assumed of the whole file."""
    headers = [header for grid in grids if (header := find_header(grid, rules))]
    if not headers:
        raise AthasError(
            f"{file} has no row of headings with a “Name” column. The template shows what is read."
        )
    header = max(headers, key=lambda header: len(header.columns))
    assumed = []
    if sheet := header.grid.sheet:
        if others := [f"“{h.grid.sheet}”" for h in headers if h is not header]:
            assumed.append(f"The party is read from the sheet “{sheet}”, not {series(others)}.")
        file += f", sheet “{sheet}”" if len(grids) > 1 else ""
    assumed += check_header(header, rules, file)
    drafts: list[Draft] = []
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
        elif draft := _read_row(row, header, f"{file}, row {number}"):
            drafts.append(draft)
        if len(drafts) + len(assumed) > limits.MEMBERS + 50 or len(drafts) > limits.MEMBERS:
            raise AthasError(f"{file} lists more than the limit of {limits.MEMBERS} members.")
    if not drafts:
        raise AthasError(f"{file} has headings, but no members under them.")
    return drafts, assumed + _left_unsaid(drafts, rules)


def _read_row(row: Sequence[Cell], header: Header, place: str) -> Draft | None:
    """None if the columns that are read are all blank."""
    draft = Draft(place, columns={c.line: header.headings[n] for n, c in header.columns.items()})
    if header.grid.delimiter:
        _check_split(row, header, place)
    commas = header.grid.delimiter not in ("", ",")
    for number, column in header.columns.items():
        cell = row[number] if number < len(row) else ""
        if isinstance(cell, Unreadable):
            raise AthasError(f"{draft.where(column.line)}: {cell.cause}.")
        parts = {column: cell}
        if column.line == "hp" and (both := re.fullmatch(r"\s*(\d+) ?(?:/|of) ?(\d+)\s*", cell)):
            parts = {column: both[1], replace(column, line="max_hp"): both[2]}
        for part, text in parts.items():
            try:
                value = read_cell(text, part, decimal_commas=commas)
            except ValueError as error:
                raise AthasError(f"{draft.where(column.line)}: {tidy(str(error), 200)}.") from None
            if value is not None and draft.sheet.setdefault(part.line, value) != value:
                raise AthasError(f"{draft.where(column.line)}: the row gives two maximums.")
    if "name" not in draft.sheet:
        if any(draft.sheet.values()):
            raise AthasError(f"{draft.where('name')}: the name is missing.")
        return None
    if len(draft.sheet) == 1 < len(header.columns):
        draft.assume("The row holds nothing but a name, and is taken for a member.")
    _settle_sheet(draft)
    _settle_goods(draft)
    return draft


def _check_split(row: Sequence[Cell], header: Header, place: str) -> None:
    cells = [str(cell) for cell in row]
    if any(cell.strip() for cell in cells[len(header.headings) :]):
        raise AthasError(
            f"{place} has more cells than there are headings. A name or number that holds "
            f"a “{header.grid.delimiter}” needs quotation marks around it."
        )
    for number in header.columns:
        if number < len(cells) and re.search(
            r"[\r\n].*" + re.escape(header.grid.delimiter), cells[number][:1000]
        ):
            where = f"{place}, column “{header.headings[number]}”"
            raise AthasError(f"{where}: a quotation mark is opened, and not closed on that line.")


def _settle_sheet(draft: Draft) -> None:
    sheet = draft.sheet
    if "hp" in sheet and "max_hp" not in sheet and "max_hp" not in draft.columns:
        sheet["max_hp"], draft.columns["max_hp"] = sheet.pop("hp"), draft.columns["hp"]
    if str(sheet.get("hit_dice")).isdecimal():
        raise AthasError(
            f"{draft.where('hit_dice')}: “{sheet['hit_dice']:.40}” could be the number of dice or "
            "their size. Type it like 4d8."
        )
    if "quests" in sheet:
        sheet.setdefault("hand_size", hand_size_at(int(_taken(draft, "quests", whole=True))))


def _taken(draft: Draft, line: str, *, whole: bool = False) -> Fraction:
    """A figure that is not a line of the sheet, so that no command will check it."""
    figure: Fraction = draft.sheet.pop(line, ZERO)
    if figure < 0 or (whole and figure.denominator != 1):
        kind = "a whole number, " if whole else ""
        raise AthasError(f"{draft.where(line)}: must be {kind}0 or more, not {show(figure)}.")
    return figure


def _settle_goods(draft: Draft) -> None:
    sheet = draft.sheet
    if rations := _taken(draft, "rations"):
        sheet["food"] = _taken(draft, "food") + rations * RATION_LB
        draft.assume(f"Each ration is {RATION_LB} lb of food.")
    counts = {kind: int(_taken(draft, f"{kind}s", whole=True)) for kind in ("waterskin", "canteen")}
    listed = Pack(containers=tuple(replace(CONTAINERS[k], count=n) for k, n in counts.items() if n))
    if listed.containers and "water" not in sheet:
        sheet["water"] = listed.gallons
        draft.assume("The waterskins and canteens are full.")
    room, weight = _taken(draft, "room"), _taken(draft, "container_weight")
    if room and sheet.get("water", ZERO) > max(room, listed.gallons):
        raise AthasError(f"{draft.where('water')}: the containers hold only {show(room)} gal.")
    draft.containers = list((listed + _containers_for(room - listed.gallons, weight)).containers)


def _containers_for(room: Fraction, weight: Fraction) -> Pack:
    if room <= 0:
        return Pack()
    if weight or room % HALF:
        return Pack(containers=(Container("Water containers", weight, gallons=room),))
    counts = {"canteen": int(room), "waterskin": int(room % 1 / HALF)}
    return Pack(containers=tuple(replace(CONTAINERS[k], count=n) for k, n in counts.items() if n))


def _left_unsaid(drafts: list[Draft], rules: AnyRuleset) -> list[str]:
    """What a new member has where a cell is blank and its race has no figure."""
    remarks, missing = [], Counter[str]()
    for draft in drafts:
        race = str(draft.sheet.get("race", "human"))
        if rules.preset(race) is None:
            draft.assume(
                f"“{tidy(race)}” is not a race with a preset, so it needs what a human does."
            )
        known = {**(rules.preset(race) or {}), **draft.sheet}
        missing.update(c.usual for c in COLUMNS[rules.name] if c.usual and c.line not in known)
    if missing:
        told = (f"{usual} ({plural(count, 'row')})" for usual, count in missing.items())
        remarks.append(f"Where the roster does not say, a new member has {series(told)}.")
    if any(
        d.sheet.get("water", ZERO) > Pack(containers=tuple(d.containers)).gallons for d in drafts
    ):
        remarks.append("Water that has no container is put in canteens of 1 gal.")
    return remarks
