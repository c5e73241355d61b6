"""Laying widgets out as a dashboard."""

from collections.abc import Sequence
from typing import TypeAlias

import ipywidgets

from ..rules.errors import AthasError

ScreenColumn: TypeAlias = ipywidgets.Widget | Sequence[ipywidgets.Widget]
ScreenRow: TypeAlias = ipywidgets.Widget | Sequence[ScreenColumn]


def screen(*rows: ScreenRow) -> ipywidgets.VBox:
    """A row is a widget or a list of columns, and a column is a widget or a list of them.

    Columns stack when the page is narrow. The first is the widest.
    """

    def box(children: Sequence[ipywidgets.Widget], style: str) -> ipywidgets.VBox:
        if not all(isinstance(child, ipywidgets.Widget) for child in children):
            raise AthasError("A screen takes widgets, in lists at most two deep.")
        return ipywidgets.VBox(children, _dom_classes=[style])

    def row(columns: Sequence[ScreenColumn]) -> ipywidgets.VBox:
        stacks = [box(c, "aw-column") if isinstance(c, Sequence) else c for c in columns]
        return box(stacks, "aw-row")

    return box([row(r) if isinstance(r, Sequence) else r for r in rows], "aw-screen")
