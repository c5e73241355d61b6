"""A chart as data: what it shows, and its rows."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Literal

from ..rules.errors import AthasError

if TYPE_CHECKING:
    import altair as alt

Row = dict[str, Any]


@dataclass(frozen=True)
class Frame:
    """`x`, `y` and `series` name fields of the rows, and their titles follow them."""

    title: str
    mark: Literal["lines", "bars", "dots"]
    x: tuple[str, str]
    y: tuple[str, str]
    series: tuple[str, str] | None = None
    chance: bool = False
    """`y` runs from 0 to 1."""
    top: int | None = None
    hue: Literal["water", "food", "rust"] | None = None
    """Of every series. With none, each has its own."""


@dataclass(frozen=True)
class Figure:
    frame: Frame
    rows: list[Row]

    def chart(self) -> "alt.Chart":
        from .drawing import for_a_notebook

        return for_a_notebook(self.frame, self.rows)

    def spec(self) -> dict[str, Any]:
        """As Vega-Lite, as wide as its place on the page."""
        return {**_empty_spec(self.frame), "data": {"values": self.rows}}


@lru_cache(maxsize=64)
def _empty_spec(frame: Frame) -> dict[str, Any]:
    """Altair takes longer to check a chart than a forecast takes to run, so each is made once."""
    from .drawing import drawn

    spec = drawn(frame, []).properties(width="container").to_dict()
    return {key: value for key, value in spec.items() if key != "datasets"}


def chosen(figures: Mapping[str, Figure], of: str) -> Figure:
    if str(of) not in figures:
        raise AthasError(f"There is no chart of “{of!s:.40}”. Choose from {', '.join(figures)}.")
    return figures[of]
