"""The figures in a phrase: "3", "two dozen", "half a gallon", "50'" or "x4"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from ....rules.amounts import HALF, ZERO, read_number

Unit = Literal["count", "gallons", "pounds", "feet", "days"]

_UNITS: dict[str, tuple[Unit, Fraction]] = {
    "gall?ons?|gals?": ("gallons", Fraction(1)),
    "quarts?|qts?|liters?|litres?|l": ("gallons", Fraction(1, 4)),
    "pints?|pts?": ("gallons", Fraction(1, 8)),
    "pounds?|lbs?|#": ("pounds", Fraction(1)),
    "ounces?|oz": ("pounds", Fraction(1, 16)),
    "kilos?|kgs?": ("pounds", Fraction(11, 5)),
    "feet|foot|ft|['’′]": ("feet", Fraction(1)),
    "days?": ("days", Fraction(1)),
    "weeks?": ("days", Fraction(7)),
    "fortnights?": ("days", Fraction(14)),
}
_ONES = (
    "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|fifteen|"
    "sixteen|seventeen|eighteen|nineteen"
)
_TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
_ADDED = {word: n for n, word in enumerate(_ONES.split("|"))} | {
    word: 20 + 10 * n for n, word in enumerate(_TENS.split("|"))
}
_PARTS = {"half": HALF, "quarter": Fraction(1, 4)}
_TIMES = {"dozen": 12, "score": 20, "hundred": 100, "thousand": 1000, "couple": 2, "pair": 2}

_UNIT = rf"(?:{'|'.join(_UNITS)})(?![a-z])"
_THOUSANDS = r"[1-9]\d{0,2}(?:,\d{3})+(?!\d)"
_DIGITS = rf"{_THOUSANDS}|(?:\d+ )?\d+/\d+|(?:\d+ ?)?[¼½¾⅓⅔⅛]|\d*\.\d+|\d+,\d\d?(?!\d)|\d+"
_SMALL = rf"(?:(?:{_TENS})(?:[ -](?:{_ONES}))?|{_ONES})\b"
_HUNDREDS = rf"(?:(?:{_SMALL}|a|\d+) )?(?:hundred|thousand)\b"
_WORDS = "|".join(
    (
        rf"{_HUNDREDS}(?: {_HUNDREDS})?(?: (?:and )?{_SMALL})?",
        rf"(?:(?:{_SMALL}|half a|a half|half|a|\d+)[ -])?(?:dozen|score|couple|pairs?)\b",
        # Not the half of "half plate", nor the quarter of "quarter staff".
        rf"(?:(?:a|{_SMALL})[ -])?(?:half|quarters?)(?:(?: of)? an?\b|(?=[ -]{_UNIT}))",
        _SMALL,
        r"an?(?= )",
    )
)
_FIGURE = re.compile(
    r"(?:(?<![^ (:,;=~+])(?:[x*] ?)?|× ?|(?<=\d[x×*]))"
    rf"(?:(?P<words>{_WORDS})|(?P<digits>{_DIGITS}))(?P<half> and a half)?"
    rf"(?![ -](?:person|man|handed|headed)\b)"
    rf"(?:[ -]?(?P<unit>{_UNIT})(?:\.|['’]s?)?(?P<more> and a half)?(?: worth)?"
    r"| ?(?:×|[x*](?= |\d|$))|(?<=\d)(?=[csgep]p\b|[a-z]{3})|(?![^ ),;.:!]))",
    re.IGNORECASE | re.ASCII,
)
_BEFORE_WORDS = re.compile(r"(?i)(?:^|[(,;:&+] ?|\b(?:and|plus|with|in|holding|containing) )$")


@dataclass(frozen=True)
class Quantity:
    text: str
    start: int
    end: int
    measure: Unit
    amount: Fraction
    trouble: str = ""
    """Why the amount cannot be read."""


def figures_in(text: str) -> Iterator[Quantity]:
    for found in _FIGURE.finditer(text):
        words, unit = found["words"], found["unit"]
        # Further on, as in "Ring of three wishes", a number word is part of the name.
        if words and not unit and not _BEFORE_WORDS.search(text[: found.start()]):
            continue
        measure, size = next(
            (means for names, means in _UNITS.items() if re.fullmatch(names, (unit or "").lower())),
            ("count", Fraction(1)),
        )
        try:
            amount = _spelt(words) if words else _written(found["digits"], measure)
        except ValueError as error:
            yield Quantity(found[0], *found.span(), measure, ZERO, f"The amount {error}.")
        else:
            amount += HALF if found["half"] or found["more"] else ZERO
            yield Quantity(found[0], *found.span(), measure, amount * size)


def _written(digits: str, measure: Unit) -> Fraction:
    """Read a number that is written in digits.

    Only a measure could have three places after a decimal comma.
    """
    is_thousands = measure == "count" and re.fullmatch(_THOUSANDS, digits)
    return read_number(digits.replace(",", "") if is_thousands else digits)


def _spelt(text: str) -> Fraction:
    thousands = rest = ZERO
    for word in re.findall(r"\w+", text.lower()):
        one = word.removesuffix("s")
        if word.isdecimal():
            rest += read_number(word)
        elif word in _ADDED:
            rest += _ADDED[word]
        elif word == "thousand":
            thousands, rest = (rest or 1) * Fraction(_TIMES[word]), ZERO
        elif times := (_TIMES | _PARTS).get(one):
            rest = (rest or 1) * Fraction(times)
    return Fraction(1) if text.lower() in ("a", "an") else thousands + rest
