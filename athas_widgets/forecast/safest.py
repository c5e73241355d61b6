"""Which of the ways between some stops gives the best odds."""

from collections.abc import Sequence

from ..engine import limits
from ..rules.atlas.places import Spot
from ..rules.atlas.position import Position
from ..rules.atlas.ways import by_road, other_ways
from ..rules.course import Course
from ..rules.world import World
from ..ruleset import AnyRuleset
from .journeys import Progress, read_trip
from .odds import Odds, forecast
from .ranking import CHANCES, beats, is_certain

_RUNS, _MOST_WORK = 2_000, 1_000_000


def odds_of(
    route: Course | None,
    world: World,
    rules: AnyRuleset,
    group: str,
    progress: Progress | None = None,
) -> Odds:
    """Forecast a route, or the group's own, from fewer runs than the planner's."""
    trip = read_trip(world, rules, {"route": route, "group": group, "runs": _RUNS})
    return forecast(trip.with_runs(max(100, _MOST_WORK // trip.member_days)), progress)


def safest_first(
    world: World,
    rules: AnyRuleset,
    start: Position | Spot,
    stops: Sequence[Spot],
    group: str,
    progress: Progress | None = None,
) -> list[tuple[Course, Odds]]:
    """List the shortest road, after any other way that is surely safer."""
    shortest = by_road(world.atlas, start, stops)
    best = usual = shortest, odds_of(shortest, world, rules, group, progress)
    for way in other_ways(world.atlas, start, stops):
        if len(way.legs) <= limits.LEGS and not is_certain(best[1]):
            odds = odds_of(way, world, rules, group, progress)
            best = (way, odds) if beats(odds, best[1], CHANCES) else best
    return [best, usual] if best is not usual else [usual]
