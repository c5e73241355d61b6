"""The ways offered on the map, and each group's range. Their odds come from the background."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from ...engine import limits
from ...engine.fields import check_room
from ...rules.atlas.places import Spot
from ...rules.atlas.position import Position
from ...rules.atlas.ways import across_country, by_road, usual_way
from ...rules.course import Course
from ...rules.errors import AthasError
from ...rules.world import World
from ...ruleset import AnyRuleset
from ..core.background import LatestJob, StopCheck
from ..core.rendered import log

if TYPE_CHECKING:
    from ...forecast.odds import Odds
    from ...forecast.water_range import WaterRange


@dataclass(frozen=True)
class OfferedWay:
    title: str
    route: Course
    odds: "Odds | None" = None
    """The odds with the supplies that the group has."""

    @property
    def driest(self) -> Fraction:
        """Return the most miles between two waters."""
        marks = [Fraction(0), *self.route.oases(), self.route.miles]
        return max(far - near for near, far in pairwise(marks))


class Asked(NamedTuple):
    start: Position | Spot
    stops: Sequence[Spot]
    group: str


class Ways:
    """The ways that the map offers.

    `offered` has "road", "country" and "safest", where each differs. The usual way is first.
    """

    def __init__(
        self, lock: Callable[[], AbstractContextManager[object]], changed: Callable[[], None]
    ) -> None:
        self._lock, self._changed, self.job = lock, changed, LatestJob()
        self._asked: object = None
        self._ranged: World | None = None
        self.offered: dict[str, OfferedWay] = {}
        self.ranges: dict[str, WaterRange] = {}
        self.trouble = ""

    def find(self, world: World, rules: AnyRuleset, asked: Asked, *, odds: bool) -> None:
        if (world, asked) == self._asked:
            return
        self.job.stop()
        self._asked, self.offered, self.trouble = (world, asked), {}, ""
        self.ranges = self.ranges if world == self._ranged else {}
        try:
            self.offered = _offered(world, asked) if asked.stops else {}
        except AthasError as error:
            self.trouble = str(error)
        offered = dict(self.offered) if odds and world.present(asked.group) else {}
        if offered or world != self._ranged:
            self.job.start(lambda check: self._weigh(offered, world, rules, asked, check))

    def _weigh(
        self,
        offered: dict[str, OfferedWay],
        world: World,
        rules: AnyRuleset,
        asked: Asked,
        check: StopCheck,
    ) -> None:
        from ...forecast.water_range import water_range

        ranges = dict(self.ranges)
        try:
            for group in (group.id for group in world.peopled if group.id not in ranges):
                with suppress(AthasError):  # The planner will say what is wrong.
                    ranges[group] = water_range(world, rules, group, lambda _: check())
            with suppress(AthasError):
                _with_odds(offered, world, rules, asked, check)
        except Exception:
            log.exception("The odds of a route could not be worked out")
        with self._lock():
            check()
            self.offered, self.ranges, self._ranged = offered or self.offered, ranges, world
            self._changed()


def _offered(world: World, asked: Asked) -> dict[str, OfferedWay]:
    ends = world.atlas, asked.start, asked.stops
    road, usual = by_road(*ends), usual_way(*ends)
    check_room(usual.legs[1:], limits.LEGS, "legs")
    paved = any(stage.road for stage in road.legs)
    offered = {"road": OfferedWay("By road" if paved else "Across country", road)}
    with suppress(AthasError):  # The sea may leave only the road.
        offered |= {"country": OfferedWay("Across country", across_country(*ends))} if paved else {}
    return dict(sorted(offered.items(), key=lambda each: each[1].route != usual))


def _with_odds(
    offered: dict[str, OfferedWay], world: World, rules: AnyRuleset, asked: Asked, check: StopCheck
) -> None:
    from ...forecast.safest import odds_of, safest_first

    if not offered:
        return
    *safer, (_, usual) = safest_first(world, rules, *asked, lambda _: check())
    offered["road"] = replace(offered["road"], odds=usual)
    if way := offered.get("country"):
        odds = odds_of(way.route, world, rules, asked.group, lambda _: check())
        offered["country"] = replace(way, odds=odds)
    for route, odds in safer:
        offered["safest"] = OfferedWay("The safest road", route, odds)
