"""A chart as data: what it shows, and its rows."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from ..rules.errors import AthasError
from .frames import Frame, Row
from .specs import Spec, spec_of

if TYPE_CHECKING:
    import altair as alt

_MOST_ROWS = 2_000


@dataclass(frozen=True)
class Figure:
    frame: Frame
    rows: list[Row]

    def chart(self) -> "alt.Chart":
        from .drawing import drawn

        return drawn(spec_of(self.frame), self.rows)

    @cached_property
    def spec(self) -> Spec:
        """As Vega-Lite, for a page. A long chart is thinned to every nth day, keeping the last."""
        x, rows = self.frame.x[0], self.rows
        if len(rows) > _MOST_ROWS:
            kept = set(sorted({row[x] for row in rows})[:: -math.ceil(len(rows) / _MOST_ROWS)])
            rows = [row for row in rows if row[x] in kept]
        return {**spec_of(self.frame), "data": {"values": rows}}


def chosen(figures: Mapping[str, Figure], of: str) -> Figure:
    if str(of) not in figures:
        raise AthasError(f"There is no chart of “{of!s:.40}”. Choose from {', '.join(figures)}.")
    return figures[of]
