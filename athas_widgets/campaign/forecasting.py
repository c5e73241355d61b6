"""The odds of a journey and the campaign's charts, as methods of `Campaign`."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, Any, Literal

from ..charts.figure import Figure, chosen
from ..charts.frames import Row
from ..charts.history import History
from ..engine.fields import one_of
from ..engine.forms import Form
from ..engine.legs import routes_by_name
from ..engine.spots import SpotName, SpotNames
from ..rules.atlas.ways import across_country, by_road, usual_way
from ..rules.course import Course
from ..rules.errors import AthasError
from ..storage.repository import Repository
from .calls import Outcome
from .records import track, tracked_charts

if TYPE_CHECKING:
    import altair as alt

    from ..forecast.advice import Advice, Aim
    from ..forecast.alternatives import Alternative, Alternatives
    from ..forecast.odds import Odds


By = Literal["road", "safest", "country"]
Where = str | tuple[float, float]


class _Asked(Form):
    start: SpotName
    to: SpotName
    via: SpotNames
    by: Annotated[By, one_of(By)] | None


class Forecasting:
    """NumPy and Altair load on first use."""

    repo: Repository

    def forecast(self, **plan: Any) -> "Odds":
        """The odds of a journey from here, for the party as it stands. It changes nothing.

        Say how far with `days`, `miles`, `legs` or `route`; with the place to go `to`, and any
        `start` and `via`; or with none, for the rest of the route under way. `days` follow that
        route too, or a `heading`.
        Any condition that `set_conditions` takes may be given, and so may
        `group`, `late`, `runs` and `seed`. 5e also takes `foragers`; SAGA takes `armor_on`,
        `armor_scenes` a day and `combat`.
        """
        from ..forecast.journeys import read_trip
        from ..forecast.odds import forecast

        return forecast(read_trip(self.repo.head.world, self.repo.rules, plan))

    def packing_advice(
        self,
        target: float = 0.9,
        *,
        aim: "Aim" = "fit",
        spare_days: int = 2,
        budget: float | Fraction | str | None = None,
        **plan: Any,
    ) -> "Advice":
        """The water and food with which all arrive fit at the `target` chance, with `spare_days`.

        With `aim="alive"`, the bare minimum with which they arrive at all. The plan is as for
        `forecast`. The load takes the place of the group's shared supplies. With a `budget` in
        ceramic pieces, it is the safest crossing that those can buy, beasts and wagons included,
        with enough left for the tolls and wages.
        """
        from ..forecast.advice import Wish
        from ..forecast.journeys import read_trip
        from ..forecast.packing import advise

        world = self.repo.head.world
        wish = Wish.read(
            {"target": target, "aim": aim, "spare_days": spare_days, "budget": budget}, world
        )
        return advise(read_trip(world, self.repo.rules, plan), wish)

    def alternatives(self, **plan: Any) -> "Alternatives":
        """What a group could do from where it is, the best first. "Carry on" is among them.

        Each has a `name`, its `odds`, its `days`, what it `gives_up`, and whether it `abandons` the
        destination. It takes `group`, `days`, `late`, `runs` and `seed`, and SAGA's `armor_scenes`
        and `combat`, as `forecast` does. With no destination, the odds are of living 10 days.
        """
        from ..forecast.alternatives import alternatives

        return alternatives(self.repo.head.world, self.repo.rules, plan)

    def follow(self, alternative: "Alternative") -> list[Outcome]:
        """Do one of `alternatives()`, as one step for Undo. Carrying on takes no command."""
        from ..forecast.alternatives import Alternative

        if not isinstance(alternative, Alternative):
            raise AthasError("Give one of the alternatives, as in c.follow(c.alternatives()[0]).")
        with self.repo.together():
            steps = alternative.steps_from(self.repo.head.world)
            return [Outcome.of(self.repo.submit(*step), self.repo.rules) for step in steps]

    def find_route(
        self, start: Where, to: Where, via: Sequence[Where] = (), by: By | None = None
    ) -> Course:
        """The way that a traveller would take; or the shortest by "road", the "safest" as the party
        stands, or across "country".

        Each stop is a place, or a point such as (40, -12).
        """
        world, rules = self.repo.head.world, self.repo.rules
        asked = _Asked.read({"start": start, "to": to, "via": via, "by": by}, world)
        stops = [*asked.via, asked.to]
        if asked.by == "safest":
            from ..forecast.safest import safest_first

            return safest_first(world, rules, asked.start, stops, world.main_group.id)[0][0]
        find = {None: usual_way, "road": by_road, "country": across_country}[asked.by]
        return find(world.atlas, asked.start, stops)

    @property
    def routes(self) -> dict[str, Course]:
        """Those saved, and the ways from Tyr to the other cities, by name."""
        return routes_by_name(self.repo.head.world)

    def history(self, of: str = "water") -> list[Row]:
        """The "water", "food", "health", "miles", "coins", "hp" or "load" at each day's end."""
        return self._figure(of).rows

    def chart(self, of: str = "water") -> "alt.Chart":
        """The same, drawn."""
        return self._figure(of).chart()

    def _figure(self, of: str) -> Figure:
        others = {name: Figure(frame, []) for name, frame in tracked_charts(self.repo).items()}
        if str(of) in others:
            return track(self.repo, of)
        return chosen(History().figures(self.repo) | others, of)
