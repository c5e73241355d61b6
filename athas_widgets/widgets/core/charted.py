"""Widgets that show charts."""

from collections.abc import Mapping
from typing import Any, ClassVar

import traitlets

from ...charts.vega import bundle
from .base import Reply, Widget


class ChartedWidget(Widget):
    """Its template places each chart of `show_charts` with parts_charts.html's `chart(name)`."""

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
        """Send the Vega script. Until it is built the reply is empty, and the page retries."""
        try:
            return {"data": bundle().result(timeout=0.05)}
        except TimeoutError:
            return {}
