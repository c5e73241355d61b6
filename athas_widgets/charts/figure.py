"""A chart as data: what it shows, and its rows."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from ..rules.errors import AthasError
from .frames import Frame, Row

if TYPE_CHECKING:
    import altair as alt

_MOST_ROWS = 2_000


@dataclass(frozen=True)
class Figure:
    frame: Frame
    rows: list[Row]

    def chart(self) -> "alt.Chart":
        from .drawing import drawn, offline

        return offline(drawn(self.frame, self.rows))

    def spec(self) -> dict[str, Any]:
        """As Vega-Lite, for a page. A long chart is thinned to every nth day, keeping the last."""
        x, rows = self.frame.x[0], self.rows
        if len(rows) > _MOST_ROWS:
            kept = set(sorted({row[x] for row in rows})[:: -math.ceil(len(rows) / _MOST_ROWS)])
            rows = [row for row in rows if row[x] in kept]
        return {**_empty_spec(self.frame), "data": {"values": rows}}


@lru_cache(maxsize=64)
def _empty_spec(frame: Frame) -> dict[str, Any]:
    """Altair takes longer to check a chart than a forecast takes to run, so each is made once."""
    from .drawing import drawn

    spec = drawn(frame, []).to_dict()
    return {key: value for key, value in spec.items() if key != "datasets"}


def chosen(figures: Mapping[str, Figure], of: str) -> Figure:
    if str(of) not in figures:
        raise AthasError(f"There is no chart of “{of!s:.40}”. Choose from {', '.join(figures)}.")
    return figures[of]
