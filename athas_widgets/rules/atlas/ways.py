"""Routes between places: by road, or across open ground."""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from ..errors import AthasError
from ..route import Leg, Route
from .places import UNKNOWN, Atlas, Road, Spot

_ROUGH = Fraction(3, 2)
"""A mile of open ground counts as so many of road, so that a way keeps to the road where it can."""
_MOST_OTHERS = 6
Way = list[Spot]


def _reached(atlas: Atlas, start: Spot) -> set[Spot]:
    reached, edge = {start}, [start]
    while edge:
        new = atlas.roads_from.get(edge.pop(), {}).keys() - reached
        reached, edge = reached | new, edge + list(new)
    return reached


def _shortest(atlas: Atlas, start: Spot, end: Spot, without: Road | None = None) -> Way:
    """Dijkstra's. Where no road joins the two, it crosses open ground from or to one of them."""
    joined, roads = end in _reached(atlas, start), atlas.roads_from
    queue: list[tuple[Fraction, Way]] = [(Fraction(0), [start])]
    done = set()
    while queue:
        miles, way = heapq.heappop(queue)
        if (here := way[-1]) == end:
            return way
        if here in done:
            continue
        done.add(here)
        steps = {far: road.miles for far, road in roads.get(here, {}).items() if road != without}
        for far in () if joined else [end, *roads] if here not in roads else [end]:
            steps.setdefault(far, atlas.across(here, far) * _ROUGH)
        for far, more in steps.items():
            heapq.heappush(queue, (miles + more, [*way, far]))
    return []


def _called(atlas: Atlas, spot: Spot) -> str:
    """Players hear a route's names, so those of hidden places are left out."""
    place = atlas.by_id.get(spot)
    return UNKNOWN if place and place.hidden else atlas.name(spot) or "open ground"


def _route(atlas: Atlas, way: Way, name: str, *, by_road: bool) -> Route:
    legs = []
    for near, far in pairwise(way):
        road, place = atlas.road(near, far) if by_road else None, atlas.by_id.get(far)
        miles = road.miles if road else Fraction(atlas.across(near, far))
        called = f"{'To' if road else 'Across to'} {_called(atlas, far)}"[:80]
        ground = {"ground": road.ground} if road and road.ground else {}
        legs.append(Leg(miles, called, ground, bool(place and place.water), to=(far,)))
    legs[0] = replace(legs[0], start=way[0])
    # At the end there is a market, and a load must not count on that for its last night.
    end = atlas.by_id.get(way[-1])
    legs[-1] = replace(legs[-1], oasis=legs[-1].oasis and bool(end and end.kind == "water"))
    ends = " to ".join(f"{_called(atlas, spot):.24}" for spot in (way[0], way[-1]))
    return Route(f"{ends[:1].upper()}{ends[1:]} {name}", tuple(legs))


def _checked(stops: Sequence[Spot]) -> Sequence[Spot]:
    if any(near == far for near, far in pairwise(stops)):
        raise AthasError("A route cannot go from a place to itself.", "to")
    return stops


def _through(atlas: Atlas, stops: Sequence[Spot], without: Road | None = None) -> Way:
    """Empty if that road cannot be done without."""
    parts = [_shortest(atlas, near, far, without) for near, far in pairwise(_checked(stops))]
    return [stops[0], *(spot for part in parts for spot in part[1:])] if all(parts) else []


def by_road(atlas: Atlas, stops: Sequence[Spot]) -> Route:
    way = _through(atlas, stops)
    paved = any(atlas.road(near, far) for near, far in pairwise(way))
    return _route(atlas, way, "by road" if paved else "across country", by_road=True)


def across_country(atlas: Atlas, stops: Sequence[Spot]) -> Route:
    return _route(atlas, list(_checked(stops)), "across country", by_road=False)


def other_ways(atlas: Atlas, stops: Sequence[Spot]) -> Iterator[Route]:
    """Each avoids one road of the shortest way. The shortest of them come first."""
    best = _through(atlas, stops)
    roads = filter(None, (atlas.road(near, far) for near, far in pairwise(best)))
    ways = dict.fromkeys(tuple(_through(atlas, stops, road)) for road in roads)
    routes = []
    for way in (list(way) for way in ways if way and list(way) != best):
        new = next((_called(atlas, spot) for spot in way if spot not in best), "")
        routes.append(_route(atlas, way, f"by {new or 'another road':.24}", by_road=True))
    return iter(sorted(routes, key=lambda route: route.miles)[:_MOST_OTHERS])


def with_stop(atlas: Atlas, stops: Sequence[Spot], new: Spot) -> list[Spot]:
    """The first two are the ends. Any later one goes between them, where it adds least."""
    if len(stops) < 2:
        return [*stops, new]
    each = ([*stops[:place], new, *stops[place:]] for place in range(1, len(stops)))
    return min(each, key=lambda way: sum(atlas.across(*pair) for pair in pairwise(way)))
