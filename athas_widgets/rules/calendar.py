"""The Athasian date, and the two moons."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from .words import spelling

YEAR, AGE = 375, 77
MONTHS = (
    "Scorch", "Morrow", "Rest", "Gather", "Cooling Sun", "Breeze", "Mist", "Bloom", "Haze",
    "Soaring Sun", "Hoard", "Wind", "Sorrow", "Smolder", "Highest Sun",
)  # fmt: skip
MERCHANTS_MONTHS = (
    "Dominary", "Sedulous", "Fortuary", "Macro", "Dessalia", "Fifthover", "Hexameron", "Morrow",
    "Octavus", "Assalia", "Thaumast", "Anabasis", "Hoard", "Flagstaad", "Zenalia",
)  # fmt: skip
_MONTH, _FESTIVAL, _A_SEASON = 30, 5, 5
_SEASON = 4 * _MONTH + _FESTIVAL
_OWNERS = (
    "Ral", "Friend", "Desert", "Priest", "Wind", "Dragon", "Mountain", "King", "Silt", "Enemy",
    "Guthay",
)  # fmt: skip
_MOODS = ("Fury", "Contemplation", "Vengeance", "Slumber", "Defiance", "Reverence", "Agitation")
_MOONS = {"Ral": 33, "Guthay": 125}
"""The days from full to full. Both were full on the first day of the first Age."""
_PHASES = (
    ("full", "waning gibbous"), ("last quarter", "waning crescent"),
    ("new", "waxing crescent"), ("first quarter", "waxing gibbous"),
)  # fmt: skip
"""For each quarter: its one day, and the days until the next."""


class Moon(NamedTuple):
    name: str
    turned: Fraction
    """How far it is from one full moon to the next."""

    @property
    def phase(self) -> str:
        """Name the moon's phase.

        A quarter falls on the nearest day, or the earlier of two that are as near.
        """
        days = _MOONS[self.name]
        quarter, past = divmod(self.turned * days + Fraction(1, 2), Fraction(days, 4))
        on_the_day, afterwards = _PHASES[quarter]
        return afterwards if past >= 1 else on_the_day

    def __str__(self) -> str:
        return f"{self.name} is {self.phase}"


@dataclass(frozen=True, repr=False)
class Date:
    days: int
    """The days since the first day of the first Age."""
    merchants: bool = False

    @property
    def age(self) -> int:
        return self.days // YEAR // AGE + 1

    @property
    def year(self) -> int:
        """Return the year of its King's Age."""
        return self.days // YEAR % AGE + 1

    @property
    def year_name(self) -> str:
        year = self.year - 1
        return f"{_OWNERS[year % len(_OWNERS)]}'s {_MOODS[year % len(_MOODS)]}"

    @property
    def month(self) -> str:
        season, day = divmod(self.days % YEAR, _SEASON)
        return (MERCHANTS_MONTHS if self.merchants else MONTHS)[season * _A_SEASON + day // _MONTH]

    @property
    def day(self) -> int:
        """Return the day of the month, or of the festival."""
        return self.days % _SEASON % _MONTH + 1

    @property
    def short(self) -> str:
        return f"{self.day} {self.month}"

    @property
    def moons(self) -> tuple[Moon, ...]:
        return tuple(Moon(name, Fraction(self.days % days, days)) for name, days in _MOONS.items())

    def __repr__(self) -> str:
        return f"{self.short}, Year of {self.year_name}"

    @property
    def in_full(self) -> str:
        return f"{self}. {'; '.join(map(str, self.moons))}"


def days_at(age: int, year: int, day_of_year: int = 0) -> int:
    return ((age - 1) * AGE + year - 1) * YEAR + day_of_year


def read_day(text: str, *, merchants: bool) -> int:
    """Read "15 Bloom" as the days since the year began. Raises ValueError with the cause.

    Morrow and Hoard are in both lists of months, and go by the one in use.
    """
    plain = re.sub(r"(?<=\d)(st|nd|rd|th)\b|\b(of|the)\b|[,.]", " ", spelling(text))
    days, name = re.findall(r"\d{1,4}", plain), " ".join(re.findall(r"[^\W\d]+", plain))
    lists = (MONTHS, MERCHANTS_MONTHS) if merchants else (MERCHANTS_MONTHS, MONTHS)
    places = {spelling(month): place for months in lists for place, month in enumerate(months)}
    if name not in places or len(days) > 1:
        raise ValueError(f"must be like 15 {lists[1][7]}, in one of {', '.join(lists[1])}")
    season, month = divmod(places[name], _A_SEASON)
    day, last = int(days[0]) if days else 1, _FESTIVAL if month == _A_SEASON - 1 else _MONTH
    if not 1 <= day <= last:
        raise ValueError(f"must be a day from 1 to {last} of {name.title()}, not {day}")
    return season * _SEASON + month * _MONTH + day - 1


@dataclass(frozen=True)
class Calendar:
    start: int = days_at(190, 26)
    """The date of day 1."""
    merchants: bool = False

    def on(self, day: int) -> Date:
        return Date(self.start + day - 1, self.merchants)
