"""Rows of cells, from an XLSX workbook. Its size is checked before any of it is parsed."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import Any

from openpyxl import load_workbook

from ..engine import limits
from ..rules.errors import AthasError
from .drafts import tidy
from .grids import Cell, Grid, Unreadable, too_large

_A_DATE = "the spreadsheet has turned this into a date. Type 0.5 for 1/2, or format it as text"
_NO_RESULT = "this formula has no saved result. Open the workbook and save it again"


@contextmanager
def _as_refusals(file: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            # openpyxl warns about styles and extensions, which we do not read.
            warnings.simplefilter("ignore")
            yield
    except AthasError:
        raise
    except Exception as error:  # zipfile and openpyxl raise a dozen kinds for a broken file.
        raise AthasError(
            f"{file} is not a workbook that can be read. Save it as XLSX or CSV."
        ) from error


def workbook_grids(data: bytes, file: str) -> list[Grid]:
    with _as_refusals(file):
        parts = _uncompressed_copy(data, file)
        results, formulas = (
            load_workbook(io.BytesIO(parts), read_only=True, data_only=only, keep_links=False)
            for only in (True, False)
        )
        return [
            Grid(_rows(sheet, twin, file), sheet=tidy(sheet.title))
            for sheet, twin in zip(results.worksheets, formulas.worksheets, strict=True)
            if sheet.sheet_state == "visible"
        ]


def _uncompressed_copy(data: bytes, file: str) -> bytes:
    """Return an uncompressed copy of a workbook's XML.

    No part is inflated past the size that it declares.
    """
    flat, tags, sheets = io.BytesIO(), 0, 0
    refusal = AthasError(
        f"{file} unpacks to far more than a roster. Copy the party into a new file."
    )
    if data.count(b"PK\x01\x02") > limits.WORKBOOK_PARTS:
        raise refusal
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(flat, "w") as stored:
        parts = [part for part in packed.infolist() if part.filename.endswith((".xml", ".rels"))]
        if sum(part.file_size for part in parts) > limits.WORKBOOK_UNPACKED_BYTES:
            raise refusal
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile("no spreadsheet packs a part this way")
            with packed.open(part) as stream:
                xml = stream.read(part.file_size)
            tags += xml.count(b"<")
            if tags > limits.WORKBOOK_TAGS or b"<!ENTITY" in (plain := xml.replace(b"\0", b"")):
                raise refusal
            sheets += len(re.findall(rb"[<:]sheet\s", plain))
            stored.writestr(part.filename, xml)
    if sheets > limits.WORKBOOK_SHEETS:
        raise AthasError(f"{file} has more than {limits.WORKBOOK_SHEETS} sheets.")
    return flat.getvalue()


def _rows(results: Any, formulas: Any, file: str) -> Iterator[list[Cell]]:
    # A sheet's stated size is often wrong, and would decide how much is read.
    results.reset_dimensions()
    formulas.reset_dimensions()
    pairs, cells = zip(results.iter_rows(), formulas.iter_rows(), strict=True), 0
    for _ in range(limits.ROSTER_ROWS + 1):
        with _as_refusals(file):
            pair = next(pairs, None)
            if pair is None:
                return
            if (cells := cells + len(pair[0])) > limits.ROSTER_CELLS:
                break
            row = list(map(_cell, *pair))
        yield row
    raise too_large(file)


def _cell(result: Any, formula: Any) -> Cell:
    value = result.value
    if value is None:
        unsaved = formula.data_type == "f" and result.data_type != "str"
        return Unreadable(_NO_RESULT) if unsaved else ""
    if result.data_type == "e":
        return Unreadable(f"the cell shows the error {tidy(str(value))}")
    if isinstance(value, float):
        return f"{Decimal(f'{value:.15g}'):f}"
    return str(value) if isinstance(value, str | int) else Unreadable(_A_DATE)
