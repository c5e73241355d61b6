"""Reading a roster's cell as people type it, and writing one that a spreadsheet won't alter."""

import re
from decimal import Decimal
from fractions import Fraction

from ..rules.amounts import LARGEST, MOST, read_number
from .columns import FOREIGN_UNITS, UNITS, Column

_BLANK = ("", "-", "–", "—", "n/a", "na", "null")
_YES, _NO = ("yes", "y", "true", "1", "x", "✓", "✔"), ("no", "n", "false", "0")
_SIZES = {"t": "tiny", "s": "small", "sm": "small", "m": "medium", "med": "medium", "l": "large"}
_SIZES |= {"lg": "large", "h": "huge", "g": "gargantuan", "grg": "gargantuan"}
_FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
# A spreadsheet runs text that starts with one of these, and may start a new cell at a semicolon.
_FORMULA = re.compile(r"(^|; ?)(?='*[=+\-@])")
_GUARDED = re.compile(r"(^|; ?)'(?='*[=+\-@])")

Value = str | bool | Fraction | list[str]


def read_cell(cell: str, column: Column, *, decimal_commas: bool) -> Value | None:
    """Read a cell's value, or None for a blank. Raises ValueError with the cause."""
    text = " ".join(cell.split())
    plain = text.translate(_FULL_WIDTH).casefold()
    if not text or (plain in _BLANK and column.line not in ("name", "race")):
        return None
    if column.kind == "text":
        return _SIZES.get(plain, plain) if column.line == "size" else _GUARDED.sub(r"\1", text)
    if column.kind == "list":
        named = (name.strip() for name in re.split("[,;]", _GUARDED.sub(r"\1", text)))
        return [] if plain in ("none", "nothing") else [name for name in named if name]
    if column.kind == "yes or no":
        if plain not in _YES + _NO:
            raise ValueError(f"must be yes or no, not “{text:.40}”")
        return plain in _YES
    return _read_figure(plain[:200].removeprefix("'"), column, decimal_commas=decimal_commas)


def _read_figure(text: str, column: Column, *, decimal_commas: bool) -> Fraction:
    if column.unit:
        text = re.sub(rf" ?(?:{UNITS[column.unit]})\.?$", "", text)
        if re.search(rf"[\d ](?:{FOREIGN_UNITS})\.?$", text):
            raise ValueError(f"must be in {column.unit}, not “{text:.40}”")
    text = text.replace("–", "-").replace("⁄", "/")
    if column.kind == "score":
        text = re.sub(r"(?<=\d) ?\([+−-]?\d+\)$", "", text)
        if text[:1] in "+-−" and abs(read_number(text)) <= 10:
            raise ValueError(f"“{text}” looks like a modifier. Give the score, from 1 to 30")
    elif column.kind == "coded score":
        # It has a letter after it, as in 7A.
        text = re.sub(r"(?<=\d) ?[abcdx]$", "", text)
    if re.fullmatch(r"-?\d([.,]\d+)?e[+-]?\d\d?", text):
        return read_number(Decimal(text.replace(",", ".")), most=LARGEST)
    # A comma or point surely marks thousands only if both are used, or in a count of coins.
    if grouped := re.fullmatch(r"([1-9]\d{0,2}(?:([ ,.'’])\d{3})+)(?!\2)([.,]\d+)?", text):
        if grouped[2] not in ",." or grouped[3] or column.line == "coins":
            text = grouped[1].replace(grouped[2], "") + (grouped[3] or "")
        elif grouped[2] == "." and decimal_commas:
            either = f"{text.replace('.', '')} or {text.replace('.', ',')}0"
            raise ValueError(f"“{text}” could be {either}: type one of those")
    return read_number(text, most=LARGEST)


def write_cell(value: object, column: Column) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return str(value)
    if isinstance(value, Fraction):
        value = value.limit_denominator(MOST)
        short = f"{float(value):.2f}".rstrip("0").rstrip(".")
        # With its unit after it, 1/7 is not taken for the seventh of January.
        return short if Fraction(short) == value else f"{value} {column.unit}"
    text = (", ".join(value) or "none") if isinstance(value, tuple | list) else str(value)
    return _FORMULA.sub(r"\1'", text)
