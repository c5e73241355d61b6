"""The ways between the stops that are chosen on the map. Their odds come from the background."""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise
from typing import Any

from ...engine.legs import grounded
from ...rules.atlas.places import Spot
from ...rules.atlas.ways import across_country, by_road
from ...rules.errors import AthasError
from ...rules.route import Route
from ...rules.world import AnyWorld
from ...ruleset import AnyRuleset
from ..core.background import Check, LatestJob
from ..core.rendered import log


@dataclass(frozen=True)
class Way:
    title: str
    route: Route
    chance: float | None = None
    """That all arrive, with what they have."""

    @property
    def spots(self) -> list[Spot]:
        return [self.route.legs[0].start, *(spot for leg in self.route.legs for spot in leg.to)]

    @property
    def driest(self) -> Fraction:
        """The most miles between two waters."""
        marks = [Fraction(0), *self.route.oases(), self.route.miles]
        return max(far - near for near, far in pairwise(marks))


class Ways:
    """`offered` has "road", "country" and "safest", where each differs from the others."""

    def __init__(
        self, lock: Callable[[], AbstractContextManager[Any]], changed: Callable[[], None]
    ) -> None:
        self._lock, self._changed, self.job = lock, changed, LatestJob()
        self._asked: object = None
        self.offered: dict[str, Way] = {}

    def find(
        self, world: AnyWorld, rules: AnyRuleset, stops: list[Spot], group: str, *, odds: bool
    ) -> None:
        if (asked := (world, tuple(stops), group)) == self._asked:
            return
        self.job.stop()
        self._asked, self.offered = None, {}
        if len(stops) < 2:
            return
        road, country = (
            grounded(found(world.atlas, stops), world, rules) for found in (by_road, across_country)
        )
        paved = road.name != country.name
        self.offered = {"road": Way("By road" if paved else "Across country", road)}
        if paved:
            self.offered["country"] = Way("Across country", country)
        self._asked = asked
        if odds and world.present(group):
            offered = dict(self.offered)
            self.job.start(lambda check: self._weigh(offered, world, rules, asked[1:], check))

    def _weigh(
        self,
        offered: dict[str, Way],
        world: AnyWorld,
        rules: AnyRuleset,
        asked: tuple[tuple[Spot, ...], str],
        check: Check,
    ) -> None:
        from ...forecast.safest import odds_of, safest_first

        stops, group = asked
        try:
            with suppress(AthasError):  # The planner will say what is wrong.
                *safer, (_, usual) = safest_first(world, rules, stops, group, lambda _: check())
                offered["road"] = replace(offered["road"], chance=usual.all_arrive)
                if way := offered.get("country"):
                    odds = odds_of(way.route, world, rules, group, lambda _: check())
                    offered["country"] = replace(way, chance=odds.all_arrive)
                for route, odds in safer:
                    offered["safest"] = Way("The safest road", route, odds.all_arrive)
        except Exception:
            log.exception("The odds of a route could not be worked out")
        with self._lock():
            check()
            self.offered = offered
            self._changed()
