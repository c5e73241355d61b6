"""Charts of the campaign so far."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..charts.history import History
from ..rules.world import World
from .core.charted import ChartedWidget


@dataclass(frozen=True)
class TrendsView:
    charts: list[str]


class WithTrends(ChartedWidget):
    """A widget whose template can place the campaign's charts with `trends(names)`."""

    @cached_property
    def _history(self) -> History:
        return History()

    def show_trends(self) -> list[str]:
        """Sends the charts to the page, and gives their names."""
        figures = self._history.figures(self.repo)
        self.show_charts({name: figure.spec for name, figure in figures.items() if figure.rows})
        return list(self._specs)


class Trends(WithTrends):
    """The supplies and each member's condition at every day's end. `value` is their records."""

    page, title = "widgets/trends", "Supplies and condition"

    def view_model(self, world: World) -> TrendsView:
        return TrendsView(self.show_trends())

    def current_value(self, world: World) -> dict[str, Any] | None:
        if self.folded:
            return None
        return {name: figure.rows for name, figure in self._history.figures(self.repo).items()}
