"""The odds of a journey and the campaign's charts, as methods of `Campaign`."""

from typing import TYPE_CHECKING, Any

from ..charts.figure import chosen
from ..charts.frames import Row
from ..charts.history import History
from ..engine.legs import routes_on_offer
from ..rules.route import Route
from ..storage.repository import Repository

if TYPE_CHECKING:
    import altair as alt

    from ..forecast.advice import Advice, Aim
    from ..forecast.odds import Odds


class Forecasting:
    """NumPy and Altair load on first use."""

    repo: Repository

    def forecast(self, **plan: Any) -> "Odds":
        """The odds of a journey from here, for the party as it stands. It changes nothing.

        Say how far with `days`, `miles`, `legs` or `route`; or with none, for the rest of the
        route under way. Any condition that `set_conditions` takes may be given, and so may
        `group`, `late`, `runs` and `seed`. 5e also takes `foragers`; SAGA takes `armor_on`,
        `armor_scenes` a day and `combat`.
        """
        from ..forecast.journeys import read_trip
        from ..forecast.odds import forecast

        return forecast(read_trip(self.repo.head.world, self.repo.rules, plan))

    def packing_advice(
        self, target: float = 0.9, *, aim: "Aim" = "fit", spare_days: int = 2, **plan: Any
    ) -> "Advice":
        """The water and food with which all arrive fit at the `target` chance, with `spare_days`.

        With `aim="alive"`, the bare minimum with which they arrive at all. The plan is as for
        `forecast`. The load takes the place of the group's shared supplies.
        """
        from ..forecast.advice import Wish
        from ..forecast.journeys import read_trip
        from ..forecast.packing import advise

        world = self.repo.head.world
        wish = Wish.read({"target": target, "aim": aim, "spare_days": spare_days}, world)
        return advise(read_trip(world, self.repo.rules, plan), wish)

    @property
    def routes(self) -> dict[str, Route]:
        """Those saved, and those from Tyr, by name."""
        return {route.name: route for route in routes_on_offer(self.repo.head.world)}

    def history(self, of: str = "water") -> list[Row]:
        """The "water", "food" or "health" at each day's end, as plain records."""
        return chosen(History().figures(self.repo), of).rows

    def chart(self, of: str = "water") -> "alt.Chart":
        """The same, drawn."""
        return chosen(History().figures(self.repo), of).chart()
