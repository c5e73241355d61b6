"""Telling rations, water and what holds it from other gear, by what people call them."""

import re
from dataclasses import dataclass
from fractions import Fraction

from ...engine.fields import fold
from ...rules.amounts import HALF, ZERO, read_number

_GALLONS = {
    "pint": Fraction(1, 8),
    "quart": Fraction(1, 4),
    "gal": Fraction(1),
    "gallon": Fraction(1),
    **dict.fromkeys(("l", "liter", "litre"), Fraction(1, 4)),
}
_NUMBER = r"\d{1,4}(?:\.\d{1,2}|/[1-9])?"
_MEASURE = re.compile(rf"(?:({_NUMBER}) ?|\b)({'|'.join(_GALLONS)})s?\b")
_DAYS = re.compile(r"\b(\d{1,4}) ?-?(days?|weeks?)\b")
_WORDS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_VESSEL = re.compile(r"\b(water ?(?:skin|flask|bottle|bag)|skins? of water|canteen|jug|barrel)s?\b")
_NOT_WATER = re.compile(
    r"\b(?:holy|unholy|breath\w*|walk\w*|potion|ring|scroll|endless|alchemy|acid|oil|poison|salt|"
    r"rose|lamp|powder|gunpowder|ale|beer|wine|mead|rum|brandy|whiske?y|broy|cider|liquor)\b"
)
_FULLNESS = {"half": HALF, "empty": ZERO, "(?:full|filled|of water)": Fraction(1)}
_NOT_FOOD = re.compile(r"\b(?:tin|box|pouch|bag|book|card|token)$")


@dataclass(frozen=True)
class RationsItem:
    days: int
    """The days of food that the item's name states, or 0."""


@dataclass(frozen=True)
class Water:
    gallons: Fraction


@dataclass(frozen=True)
class Vessel:
    kind: str
    full: Fraction | None
    """The share of it that is full, or None if the name does not say."""
    gallons: Fraction | None = None


def is_drink(name: str) -> bool:
    return bool(_NOT_WATER.search(fold(name)))


def supply_named(name: str) -> RationsItem | Water | Vessel | None:
    words = fold(name).replace("_", " ")
    spaced = words.replace("-", " ")
    days, measure = _DAYS.search(spaced), _MEASURE.search(spaced)
    gallons = read_number(measure[1] or 1) * _GALLONS[measure[2]] if measure else None
    if re.search(r"\brations?\b", spaced) or (days and re.search(r"\bfood\b", spaced)):
        if re.search(r"\bwater\b", spaced) or _NOT_FOOD.search(spaced):
            return None
        return RationsItem(int(days[1]) * (7 if "week" in days[2] else 1) if days else 0)
    if is_drink(spaced):
        return None
    if vessel := _VESSEL.search(spaced):
        if re.search(r"\bof (?!(?:fresh |clean |drinking )?water)", spaced[vessel.end() :]):
            return None
        kind = "waterskin" if "water" in vessel[1] else vessel[1]
        full = (share for word, share in _FULLNESS.items() if re.search(rf"\b{word}\b", spaced))
        return Vessel(kind, next(full, None), gallons or None)
    return Water(gallons) if gallons and re.search(r"\bwater\b", spaced) else None


def has_stray_number(name: str) -> bool:
    """Say whether a name has a number that is not of days, a measure of water or a weight."""
    return bool(re.search(r"\d(?![\d./]* ?lb)", _MEASURE.sub("", _DAYS.sub("", fold(name)))))


def name_and_count(name: str) -> tuple[str, int]:
    """Split off a count, as in "10 torches", "two torches", "Torch x10" or "Torch: 10"."""
    first, _, rest = (name := name.strip(" -–—•*·+")).partition(" ")
    if rest and first.casefold() in _WORDS:
        name = f"{_WORDS.index(first.casefold()) + 1} {rest}"
    before = re.fullmatch(r"(?i)(\d{1,4}) ?(?:[x×] ?| )(\D.*)", name)
    units = rf"(?i)(?:day|week|f(?:ee|oo)?t|lb|{'|'.join(_GALLONS)})s?\b"
    if before and not re.match(units, before[2]):
        return before[2], int(before[1])
    if after := re.fullmatch(r"(?i)(.*?\S)(?: [-x×]| ?[:,]) ?(\d{1,4})", name):
        return after[1], int(after[2])
    inside = re.fullmatch(r"(?i)(.*?\S) ?\([x×]?(\d{1,4})(?:, ?([^\d)]*))?\)", name)
    return (f"{inside[1]} {inside[3] or ''}".strip(), int(inside[2])) if inside else (name, 1)
