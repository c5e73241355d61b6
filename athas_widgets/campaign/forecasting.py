"""The odds of a journey and the campaign's charts, as methods of `Campaign`."""

from typing import TYPE_CHECKING, Any

from ..charts.figure import Row, chosen
from ..charts.history import History
from ..engine.keeper import Keeper
from ..engine.legs import routes_on_offer
from ..rules.route import Route

if TYPE_CHECKING:
    import altair as alt

    from ..forecast.odds import Odds
    from ..forecast.packing import Advice


class Forecasting:
    """NumPy and Altair load on first use."""

    keeper: Keeper

    def forecast(self, **plan: Any) -> "Odds":
        """The odds of a journey from here, for the party as it stands. It changes nothing.

        Say how far with `days`, `miles`, `legs` or `route`; or with none, for the rest of the
        route under way. Any condition that `set_conditions` takes may be given, and so may
        `group`, `runs` and `seed`. 5e also takes `foragers`; SAGA takes `armor_on`, `armor_scenes`
        a day and `combat`.
        """
        from ..forecast.journeys import read_trip
        from ..forecast.odds import forecast

        return forecast(read_trip(self.keeper.head.world, self.keeper.rules, plan))

    def packing_advice(self, target: float = 0.9, **plan: Any) -> "Advice":
        """The lightest water and food with which all arrive at the `target` chance.

        The plan is as for `forecast`. The load takes the place of the group's shared supplies.
        """
        from ..forecast.journeys import read_trip
        from ..forecast.packing import advise, read_target

        trip = read_trip(self.keeper.head.world, self.keeper.rules, plan)
        return advise(trip, read_target(target))

    @property
    def routes(self) -> dict[str, Route]:
        """Those saved, and those from Tyr, by name."""
        return {route.name: route for route in routes_on_offer(self.keeper.head.world)}

    def history(self, of: str = "water") -> list[Row]:
        """The "water", "food" or "health" at each day's end, as plain records."""
        return chosen(History().figures(self.keeper), of).rows

    def chart(self, of: str = "water") -> "alt.Chart":
        """The same, drawn."""
        return chosen(History().figures(self.keeper), of).chart()
