"""One row of a roster, as a member's sheet and containers."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from ..rules.amounts import HALF, ZERO, show
from ..rules.errors import AthasError
from ..rules.goods import CONTAINERS, Container, Pack
from .cells import read_cell
from .drafts import MemberDraft, tidy
from .formats import Layout
from .grids import Cell, Unreadable
from .headers import Header


def read_row(row: Sequence[Cell], header: Header, place: str, layout: Layout) -> MemberDraft | None:
    """Read a row as a member's draft, or None if the columns that are read are all blank."""
    draft = MemberDraft(
        place, columns={c.line: header.headings[n] for n, c in header.columns.items()}
    )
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
    layout.settle(draft)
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


def _settle_goods(draft: MemberDraft) -> None:
    sheet = draft.sheet
    counts = {kind: int(draft.take(f"{kind}s", whole=True)) for kind in ("waterskin", "canteen")}
    listed = _standard(counts)
    if listed.containers and "water" not in sheet:
        sheet["water"] = listed.gallons
        draft.assume("The waterskins and canteens are full.", "water")
    room, weight = draft.take("room"), draft.take("container_weight")
    if room and sheet.get("water", ZERO) > max(room, listed.gallons):
        raise AthasError(f"{draft.where('water')}: the containers hold only {show(room)} gal.")
    draft.containers = list((listed + _containers_for(room - listed.gallons, weight)).containers)


def _containers_for(room: Fraction, weight: Fraction) -> Pack:
    if room <= 0:
        return Pack()
    if weight or room % HALF:
        return Pack(containers=(Container("Water containers", weight, gallons=room),))
    return _standard({"canteen": int(room), "waterskin": int(room % 1 / HALF)})


def _standard(counts: dict[str, int]) -> Pack:
    return Pack(containers=tuple(replace(CONTAINERS[k], count=n) for k, n in counts.items() if n))
