"""A note that the GM has prepared for a place, a day or a mile of the road."""

from dataclasses import dataclass
from fractions import Fraction

from .amounts import ZERO


@dataclass(frozen=True, kw_only=True)
class Prepared:
    """A note that the GM has prepared.

    It waits for at most one of `at`, `day` and `in_miles`. With none, it is due.
    """

    id: str
    text: str
    at: str = ""
    """A place's id."""
    day: int = 0
    in_miles: Fraction = ZERO
    """How far `group` has still to march."""
    group: str = ""
    """The group that it has come up for, or whose miles are counted."""
    weather: str = ""
    hazard: str = ""
    table: str = ""

    @property
    def name(self) -> str:
        return self.text

    @property
    def is_due(self) -> bool:
        return not (self.at or self.day or self.in_miles)

    @property
    def carries(self) -> list[str]:
        """Return the articles that it has yet to play."""
        return [name for name in (self.weather, self.hazard, self.table) if name]
