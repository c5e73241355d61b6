"""Several plans' odds, side by side."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from ..charts.frames import Row
from ..charts.specs import side_by_side
from ..engine.display import card
from ..engine.speech import percent
from ..rules.errors import AthasError
from .odds import Odds

if TYPE_CHECKING:
    import altair as alt

_CHANCES = {"all_arrive": "All arrive", "all_fit": "All arrive fit"}


class Comparison:
    def __init__(self, plans: Mapping[str, Odds]) -> None:
        self.records: list[Row] = [
            {
                "plan": str(name), "all_arrive": odds.all_arrive, "margin": odds.margin,
                "all_fit": odds.all_fit, "days": odds.arrival_day or 0,
                "cause_of_death": odds.cause_of_death or "",
            }
            for name, odds in plans.items()
        ]  # fmt: skip
        """One for each plan. `days` is 0 where nobody arrives."""

    def chart(self) -> "alt.Chart":
        from ..charts.drawing import altair_chart

        rows = [
            {"plan": row["plan"], "outcome": words, "chance": row[name]}
            for row in self.records
            for name, words in _CHANCES.items()
        ]
        return altair_chart(side_by_side(), rows)

    def _table(self) -> list[dict[str, str]]:
        return [
            {
                "Plan": row["plan"],
                "All arrive": f"{percent(row['all_arrive'])} ± {row['margin']:.1%}",
                "All arrive fit": percent(row["all_fit"]),
                "Days": str(row["days"] or "–"),
                "Deaths from": row["cause_of_death"] or "–",
            }
            for row in self.records
        ]

    def __repr__(self) -> str:
        rows = ([f"{name}: {cell}" for name, cell in row.items()] for row in self._table())
        return "\n".join(map("; ".join, rows))

    def _repr_html_(self) -> str:
        return card("", rows=self._table())


def compare(plans: Mapping[str, Odds]) -> Comparison:
    """Forecasts by name, of any campaigns or forks, as one table and one chart."""
    given = plans.values() if isinstance(plans, Mapping) else ()
    if not given or not all(isinstance(odds, Odds) for odds in given):
        raise AthasError('Give forecasts by name, as in {"Slow": c.forecast(pace="slow")}.')
    return Comparison(plans)
