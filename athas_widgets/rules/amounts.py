"""Exact amounts: read as people type them, and shown as a rulebook prints them."""

import math
import re
import unicodedata
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from numbers import Real

ZERO = Fraction(0)
HALF = Fraction(1, 2)
MOST = 1_000_000
"""No amount that is typed may be larger, nor have a larger denominator."""
LARGEST = 10**15
"""The most that amounts may add up to, and so the most that a sheet's totals may be."""

_GLYPHS = {Fraction(unicodedata.numeric(g)).limit_denominator(8): g for g in "¼½¾⅓⅔⅛⅜⅝⅞"}
_SPELLED = str.maketrans({glyph: f" {part}" for part, glyph in _GLYPHS.items()} | {"−": "-"})
_TYPED = re.compile(
    r"(?P<sign>[+-]?) *(?:(?P<decimal>\d{1,30}[.,]?\d{0,30}|[.,]\d{1,30})"
    r"|(?:(?P<whole>\d{1,30}) +)?(?P<over>\d{1,30}) */ *(?P<under>0*[1-9]\d{0,29}))"
)


def read_number(value: object, like: str = "such as 2, 0.5 or 1/2", most: int = MOST) -> Fraction:
    """Read 2, 0.5, "1/2", "1 1/2", "1½", "0,5" or "+3". Raises ValueError with the cause."""
    if isinstance(value, str):
        number = _read_text(value, like)
    elif isinstance(value, bool) or not isinstance(value, Real | Decimal):
        raise ValueError(f"must be a number, not {value!r:.40}")
    elif isinstance(value, int | Fraction):
        number = Fraction(value)
    elif not math.isfinite(value):
        raise ValueError(f"must be a number, not {value}")
    else:
        number = Fraction(float(value))
    if abs(number) > most:
        raise ValueError(f"is too large: the most is {most:,}")
    return number.limit_denominator(MOST)


def _read_text(text: str, like: str) -> Fraction:
    typed = _TYPED.fullmatch(text.translate(_SPELLED).strip())
    if not typed:
        raise ValueError(f"must be a number {like}, not “{text:.40}”")
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", typed["decimal"] or ""):
        plain, pointed = text.replace(",", ""), text.replace(",", ".")
        raise ValueError(f"“{text}” could be {plain} or {pointed}: type one of those")
    if typed["decimal"]:
        number = Fraction(typed["decimal"].replace(",", "."))
    else:
        number = int(typed["whole"] or 0) + Fraction(int(typed["over"]), int(typed["under"]))
    return -number if typed["sign"] == "-" else number


def show(amount: Fraction | int) -> str:
    """Write an amount as 7¼, 1/7 or 3.7: exact where that is short, and otherwise to two places."""
    if amount.denominator == 1:
        return str(amount.numerator)
    if amount < 0:
        return "−" + show(-amount)
    whole, part = divmod(Fraction(amount), 1)
    if part in _GLYPHS:
        return f"{whole or ''}{_GLYPHS[part]}"
    if not whole and part.denominator in (7, 14):
        return str(part)
    return f"{float(amount):.2f}".rstrip("0").rstrip(".")


def total(amounts: list[Fraction]) -> Fraction:
    return amounts[0] if len(amounts) == 1 else total_of([(amount, 1) for amount in amounts])


def total_of(counted: list[tuple[Fraction, int]]) -> Fraction:
    """Return the sum of each amount × its count.

    Adding integers is several times as fast as `sum`.
    """
    over, under = 0, 1
    for amount, count in counted:
        top, bottom = amount.as_integer_ratio()
        if under % bottom:
            over, under = over * bottom, under * bottom
        over += top * count * (under // bottom)
    return Fraction(over, under)


def read_amount(stored: object) -> Fraction:
    """Read an amount as the journal keeps it: a whole number, or text such as "3/2"."""
    return stored if type(stored) is Fraction else _read_stored(str(stored))


@lru_cache(maxsize=1024)
def _read_stored(text: str) -> Fraction:
    return Fraction(*map(int, text.split("/", 1)))
