"""Tabs for a dashboard. Only the open one is drawn."""

from collections.abc import Iterator, Mapping
from functools import partial

import ipywidgets
import traitlets

from ..rules.errors import AthasError
from ..rules.world import World
from .core.base import NONSENSE, Widget
from .core.rendered import Rendered
from .screen import ScreenRow, screen

_HIDDEN = "aw-hidden"


def _ours(widget: ipywidgets.Widget) -> Iterator[Rendered]:
    if isinstance(widget, Rendered):
        yield widget
    for child in getattr(widget, "children", ()):
        yield from _ours(child)


class TabBar(Widget):
    """Shows one page of a dashboard at a time.

    The stock `Tab` draws every page at once, and `Stack` forgets what was typed in one.
    """

    page, title = "widgets/tabs", "Tabs"
    scripts = ("tabs",)

    chosen = traitlets.Unicode(help="The name of the open tab.")

    def __init__(self, pages: Mapping[str, ipywidgets.Widget]) -> None:
        self._pages = pages
        self.panels = {name: ipywidgets.VBox(_dom_classes=["aw-tab"]) for name in pages}
        if not (first := next((w for page in pages.values() for w in _ours(page)), None)):
            raise AthasError("Tabs need at least one of our widgets in them.")
        super().__init__(first.table)
        for name, page in pages.items():
            for widget in _ours(page):
                widget.reveal = partial(self.set_trait, "chosen", name)
        self.observe(lambda _: self._open(), "chosen")
        self.chosen = next(iter(pages))

    @traitlets.validate("chosen")
    def _is_a_tab(self, proposal: dict[str, str]) -> str:
        if proposal["value"] not in self._pages:
            raise AthasError(f"The tabs are {', '.join(self._pages)}.")
        return proposal["value"]

    def _open(self) -> None:
        with self.table.lock:
            for name, page in self._pages.items():
                for widget in _ours(page):
                    widget.set_hidden(name != self.chosen)
            # Whatever stands outside the tabs may depend on which is open.
            self.table.tell_all()
            for widget in _ours(self._pages[self.chosen]):
                if widget.table is not self.table:
                    widget.redraw()
            for name, panel in self.panels.items():
                (panel.remove_class if name == self.chosen else panel.add_class)(_HIDDEN)
            # A page is sent to the browser when it is first opened, and then stays there.
            self.panels[self.chosen].children = (self._pages[self.chosen],)

    def view_model(self, world: World) -> dict[str, object]:
        return {"names": list(self._pages), "chosen": self.chosen}

    def do_open(self, tab: str) -> None:
        if tab not in self._pages:
            raise AthasError(NONSENSE)
        self.chosen = tab


def tabs(pages: Mapping[str, ScreenRow]) -> ipywidgets.VBox:
    """A tab for each name. Its page is a row, as in `screen`, or a whole screen.

    A tab keeps what was typed in it. One that is hidden is not redrawn until it is opened.
    """
    bar = TabBar({str(name): screen(page) for name, page in pages.items()})
    return ipywidgets.VBox([bar, *bar.panels.values()], _dom_classes=["aw-tabbed"])
