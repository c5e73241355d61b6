"""Routes between places: by road, or across open ground. None crosses the Sea of Silt."""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from ..course import Course, survey, title_between
from ..errors import AthasError
from ..route import Leg
from .lines import crosses_sea, places_along
from .places import UNKNOWN, Atlas, Road, Spot
from .position import Position

_ROUGH = Fraction(3, 2)
"""A mile of open ground counts as so many of road, so that a way keeps to the road where it can."""
_WORST_DETOUR = 2
"""A traveller leaves a road that is more than so many times as long as the way across."""
_MOST_OTHERS = 6


def _reached(atlas: Atlas, start: Spot) -> set[Spot]:
    reached, edge = {start}, [start]
    while edge:
        new = atlas.roads_from.get(edge.pop(), {}).keys() - reached
        reached, edge = reached | new, edge + list(new)
    return reached


def _shortest(
    atlas: Atlas, start: Position, end: Spot, *, paved: bool, without: Road | None = None
) -> list[Leg]:
    """Find the shortest way, by Dijkstra's method.

    Where no road joins the two, it crosses open ground from or to one of them.
    """
    roads = dict(atlas.roads_from) if paved else {}
    origin, under = start.as_spot(atlas), start.road(atlas) if paved and start.share else None
    miles_by_road = {
        near: {far: r.miles for far, r in each.items() if r != without}
        for near, each in roads.items()
    }
    if under:
        behind = start.share * under.miles
        miles_by_road[origin] = {start.spot: behind, start.toward: under.miles - behind}
    joined = paved and end in _reached(atlas, start.spot if under else origin)
    queue: list[tuple[Fraction, list[tuple[Spot, bool]]]] = [(Fraction(0), [(origin, False)])]
    done = set()
    while queue:
        miles, way = heapq.heappop(queue)
        if (here := way[-1][0]) == end:
            return [Leg(to=spot, across=across) for spot, across in way[1:]]
        if here in done:
            continue
        done.add(here)
        steps = {far: (more, False) for far, more in miles_by_road.get(here, {}).items()}
        for far in (
            ()
            if joined
            else _over_open_ground(atlas, here, end, to_roads=here not in roads and paved)
        ):
            if far not in done and not crosses_sea(atlas, here, far):
                steps.setdefault(far, (atlas.across(here, far) * _ROUGH, True))
        for far, (more, across) in steps.items():
            heapq.heappush(queue, (miles + more, [*way, (far, across)]))
    return []


def _over_open_ground(atlas: Atlas, here: Spot, end: Spot, *, to_roads: bool) -> list[Spot]:
    """List the spots to try next across open ground. The way round the sea is by other places."""
    if crosses_sea(atlas, here, end):
        return [place.id for place in atlas.places if not place.hidden]
    return [end, *atlas.roads_from] if to_roads else [end]


def _through(
    atlas: Atlas,
    start: Position,
    stops: Sequence[Spot],
    *,
    paved: bool,
    without: Road | None = None,
) -> list[Leg]:
    """Return the legs through these stops, or none if there is no such way."""
    legs: list[Leg] = []
    for at, stop in zip([start, *map(Position, stops)], stops, strict=False):
        if at.as_spot(atlas) == stop:
            raise AthasError("A route cannot go from a place to itself.", "to")
        if not (part := _shortest(atlas, at, stop, paved=paved, without=without)):
            return []
        legs = [*legs[:-1], *(replace(leg, stop=True) for leg in legs[-1:])]
        for near, leg in zip([at.as_spot(atlas), *(x.to for x in part)], part, strict=False):
            passed = places_along(atlas, near, leg.to) if leg.across else []
            legs += [*(Leg(to=spot, across=True) for spot in passed), leg]
    return legs


def _course(atlas: Atlas, start: Position | Spot, legs: list[Leg], how: str = "") -> Course:
    """Lay these legs over the map, or refuse if there are none.

    A spot is a start that the GM has named. A position is where the group is.
    """
    if not legs:
        raise AthasError(
            "The Sea of Silt is in the way. Give the map a road there, or type the legs.", "to"
        )
    if isinstance(start, str):
        legs = [replace(legs[0], start=start), *legs[1:]]
    at = _at(start)
    course = survey(atlas, legs, at)
    how = how or ("by road" if any(stage.road for stage in course.legs) else "across country")
    ends = title_between(atlas, at.spot if at.is_at_spot else "", legs[-1].to)
    return replace(course, name=f"{ends:.52} {how}")


def _at(start: Position | Spot) -> Position:
    return Position(start) if isinstance(start, str) else start


def by_road(atlas: Atlas, start: Position | Spot, stops: Sequence[Spot]) -> Course:
    return _course(atlas, start, _through(atlas, _at(start), stops, paved=True))


def across_country(atlas: Atlas, start: Position | Spot, stops: Sequence[Spot]) -> Course:
    return _course(atlas, start, _through(atlas, _at(start), stops, paved=False))


def usual_way(atlas: Atlas, start: Position | Spot, stops: Sequence[Spot]) -> Course:
    """Return the way that a traveller would take."""
    road = by_road(atlas, start, stops)
    if legs := _through(atlas, _at(start), stops, paved=False):
        country = _course(atlas, start, legs)
        return country if country.miles * _WORST_DETOUR < road.miles else road
    return road


def other_ways(atlas: Atlas, start: Position | Spot, stops: Sequence[Spot]) -> Iterator[Course]:
    """Yield other ways, each of which avoids one road of the shortest.

    The shortest of them come first.
    """
    best = by_road(atlas, start, stops)
    usual, found = [leg.to for leg in best.legs], dict[tuple[Spot, ...], Course]()
    for road in filter(None, (stage.road for stage in best.legs)):
        legs = _through(atlas, _at(start), stops, paved=True, without=road)
        if legs and (way := [leg.to for leg in legs]) != usual:
            new = next((atlas.by_id.get(spot) for spot in way if spot not in usual), None)
            by = (UNKNOWN if new.hidden else new.name) if new else "another road"
            found[tuple(way)] = _course(atlas, start, legs, f"by {by:.24}")
    return iter(sorted(found.values(), key=lambda course: course.miles)[:_MOST_OTHERS])
