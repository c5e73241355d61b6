"""A chart as data: what it shows, and its rows."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from statistics import median_low
from typing import TYPE_CHECKING

from ..rules.errors import AthasError
from .frames import Frame, Row
from .specs import Spec, spec_of

if TYPE_CHECKING:
    import altair as alt

_MOST_ROWS = 2_000
CROWD = 8
"""More members than this cannot be told apart on a chart."""


@dataclass(frozen=True)
class Figure:
    frame: Frame
    rows: list[Row]

    def chart(self) -> "alt.Chart":
        from .drawing import altair_chart

        return altair_chart(spec_of(self.frame), self._drawn_rows())

    def _drawn_rows(self) -> list[Row]:
        frame = self.frame
        if not (frame.series and frame.worsens_by):
            return self.rows
        x, y, who = frame.x[0], frame.y[0], frame.series[0]
        if len({row[who] for row in self.rows}) <= CROWD:
            return self.rows
        figures: dict[int, list[float]] = {}
        for row in self.rows:
            figures.setdefault(row[x], []).append(row[y])
        worst = max if frame.worsens_by > 0 else min
        return [
            {x: day, who: name, y: figure}
            for day, each in sorted(figures.items())
            for name, figure in (("Worst", worst(each)), ("Typical", median_low(each)))
        ]

    @cached_property
    def spec(self) -> Spec:
        """As Vega-Lite, for a page. A long chart is thinned to every nth day, keeping the last."""
        x, rows = self.frame.x[0], self._drawn_rows()
        if len(rows) > _MOST_ROWS:
            kept = set(sorted({row[x] for row in rows})[:: -math.ceil(len(rows) / _MOST_ROWS)])
            rows = [row for row in rows if row[x] in kept]
        return {**spec_of(self.frame), "data": {"values": rows}}


def chosen(figures: Mapping[str, Figure], of: str) -> Figure:
    if str(of) not in figures:
        raise AthasError(f"There is no chart of “{of!s:.40}”. Choose from {', '.join(figures)}.")
    return figures[of]
