"""Which of the ways between some stops gives the best odds."""

from collections.abc import Sequence

from ..engine import limits
from ..rules.atlas.places import Spot
from ..rules.atlas.position import Position
from ..rules.atlas.ways import by_road, other_ways
from ..rules.course import Course
from ..rules.world import AnyWorld
from ..ruleset import AnyRuleset
from .journeys import Progress, read_trip
from .odds import Odds, forecast

_RUNS, _MOST_WORK = 2_000, 1_000_000


def odds_of(
    route: Course, world: AnyWorld, rules: AnyRuleset, group: str, progress: Progress | None = None
) -> Odds:
    """For the party as it stands, from fewer runs than the planner's."""
    trip = read_trip(world, rules, {"route": route, "group": group, "runs": _RUNS})
    return forecast(trip.with_runs(max(100, _MOST_WORK // trip.member_days)), progress)


def safest_first(
    world: AnyWorld,
    rules: AnyRuleset,
    start: Position | Spot,
    stops: Sequence[Spot],
    group: str,
    progress: Progress | None = None,
) -> list[tuple[Course, Odds]]:
    """The shortest road, after any other way that is surely safer."""
    shortest = by_road(world.atlas, start, stops)
    best = usual = shortest, odds_of(shortest, world, rules, group, progress)
    for way in other_ways(world.atlas, start, stops):
        if len(way.legs) <= limits.LEGS and best[1].all_fit < 1:
            odds = odds_of(way, world, rules, group, progress)
            best = (way, odds) if odds.surely_beats(best[1]) else best
    return [best, usual] if best is not usual else [usual]
