"""Charts of the campaign so far."""

from typing import Any

from ..charts.history import History
from ..rules.world import AnyWorld
from .charted import ChartedWidget


class Trends(ChartedWidget):
    """The supplies and each member's condition at every day's end. `value` is their records."""

    page, title = "trends", "Supplies and condition"

    def __init__(self, campaign: Any, **traits: Any) -> None:
        self._history = History()
        super().__init__(campaign, **traits)

    def context(self, world: AnyWorld) -> dict[str, Any]:
        figures = {n: f for n, f in self._history.figures(self.keeper).items() if f.rows}
        self.show_charts({name: figure.spec() for name, figure in figures.items()})
        return {"charts": list(figures)}

    def current_value(self, world: AnyWorld) -> dict[str, Any] | None:
        if self.folded:
            return None
        return {name: figure.rows for name, figure in self._history.figures(self.keeper).items()}
