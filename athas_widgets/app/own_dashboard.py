"""A notebook of the GM's own, served in place of the usual dashboard."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import ipywidgets

from ..widgets.core.base import Widget
from .notebooks import code_of


@dataclass(frozen=True)
class OwnDashboard:
    code: list[str]
    page: str
    """The dashboard that this one replaces."""
    holder: str
    """The `Grant.holder` whose key opens it."""
    for_players: tuple[Widget, ...]

    @classmethod
    def read(cls, notebook: Path, page: str, holder: str) -> "OwnDashboard":
        code = code_of(notebook)
        return cls(code, page, holder, tuple(_for_players(code)))


def _for_players(cells: Iterable[str]) -> list[Widget]:
    """Run the notebook in the server to find its widgets for players, whose pages have no kernel.

    A cell that fails is passed over, since the dashboard shows its error.
    """
    from IPython.core.interactiveshell import InteractiveShell
    from IPython.utils.capture import capture_output
    from traitlets.config import Config

    # As a kernel does, so that a plot opens no window.
    os.environ.setdefault("MPLBACKEND", "module://matplotlib_inline.backend_inline")
    made: list[object] = []
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    ipywidgets.Widget.on_widget_constructed(made.append)
    try:
        with capture_output():
            for cell in cells:
                shell.run_cell(cell, silent=True)
    finally:
        ipywidgets.Widget.on_widget_constructed(None)
    return [
        widget
        for widget in made
        if isinstance(widget, Widget)
        and widget.template
        and widget.for_players
        and not widget.table.connected
    ]
