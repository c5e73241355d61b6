"""What a chart shows: its title, its marks and its axes."""

from dataclasses import dataclass
from typing import Any, Literal

from ..engine.rulebook import HealthScale
from ..rules.goods import Supply

Row = dict[str, Any]
DAY = ("day", "Day")
MEMBER = ("member", "Member")
_UNITS = {"water": "Gallons", "food": "Pounds"}


@dataclass(frozen=True)
class Frame:
    """What a chart shows.

    `x`, `y` and `series` name fields of the rows, and their titles follow them.
    """

    title: str
    mark: Literal["lines", "bars", "dots"]
    x: tuple[str, str]
    y: tuple[str, str]
    series: tuple[str, str] | None = None
    chance: bool = False
    """Whether `y` is a chance, which runs from 0 to 1."""
    top: int | None = None
    hue: Literal["water", "food", "rust"] | None = None
    """One colour for every series. With None, each gets its own."""
    worsens_by: Literal[1, -1] | None = None
    """Which way `y` is worse. Given that, a crowd is drawn as its worst and its typical."""


def health_frame(health: HealthScale, title: str, mark: Literal["lines", "dots"]) -> Frame:
    y = health.field, health.title
    return Frame(title, mark, DAY, y, MEMBER, top=health.top, worsens_by=health.worsens_by)


def supply_frame(title: str, supply: Supply, series: tuple[str, str] | None = None) -> Frame:
    return Frame(title, "lines", DAY, (supply, _UNITS[supply]), series, hue=supply)
