"""Rows of cells, from delimited text."""

import csv
import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..engine import limits
from ..rules.errors import AthasError


@dataclass(frozen=True)
class Unreadable:
    """A cell that matters only if its column is one that is read."""

    cause: str


Cell = str | Unreadable


@dataclass(frozen=True)
class Grid:
    """One way to see a file as rows: a sheet of a workbook, or text split at one delimiter."""

    rows: Iterator[Sequence[Cell]]
    sheet: str = ""
    delimiter: str = ""


def too_large(file: str) -> AthasError:
    return AthasError(
        f"{file} has more than {limits.ROSTER_ROWS:,} rows or {limits.ROSTER_CELLS:,} cells. "
        "Copy the party into a new file."
    )


def text_grids(text: str, file: str) -> list[Grid]:
    delimiters = ",;\t|"
    lines = max(text.count("\n"), text.count("\r"))
    if lines > limits.ROSTER_ROWS or sum(map(text.count, delimiters)) > limits.ROSTER_CELLS:
        raise too_large(file)
    return [Grid(_split(text, file, mark), delimiter=mark) for mark in delimiters]


def _split(text: str, file: str, delimiter: str) -> Iterator[list[str]]:
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        yield from rows
    except csv.Error as error:
        raise AthasError(f"{file}, row {rows.line_num}: {error}.") from None
