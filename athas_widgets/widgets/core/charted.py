"""Widgets that show charts."""

from collections.abc import Mapping
from typing import Any, ClassVar

import traitlets

from ...charts.vega import bundle
from .base import Reply, Widget


class ChartedWidget(Widget):
    """Its template places each of `specs` with `chart(name)`, from parts_charts.html."""

    scripts: ClassVar[tuple[str, ...]] = ("charts",)
    styles = ("widgets/core/charts.css",)

    _specs = traitlets.Dict().tag(sync=True)

    def show_charts(self, specs: Mapping[str, dict[str, Any]]) -> None:
        self._specs = dict(specs)

    def frame(self, obstacle: str = "", **context: Any) -> str:
        if obstacle:
            self.show_charts({})
        return super().frame(obstacle, **context)

    def do_vega(self) -> Reply:
        """A page asks once, and again while it is being built."""
        try:
            return {"data": bundle().result(timeout=0.05)}
        except TimeoutError:
            return {}
