"""What is drawn on the map, in the picture's own terms: miles east, and miles south."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

from ...engine.rulebook import AnyRulebook
from ...rules.atlas.places import Atlas, Place, Point, Road, Spot
from ...rules.atlas.whereabouts import ahead, milestones, spot_along, whereabouts
from ...rules.road.weather import becalmed
from ...rules.world import AnyWorld, Group
from ..core.supplies import Stock, stocks

_REGION = ((-85.0, -208.0), (275.0, 106.0))
_BLANK = ((-100.0, -90.0), (100.0, 90.0))
_MARGIN = 0.06
_SIDES = ("right", "left", "below", "above")
_LETTER, _LINE = 0.0095, 0.021
"""A label's size, as a share of the map's width."""
Box = tuple[float, float, float, float]


class Frame(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def bar(self) -> int:
        """The miles of the scale bar."""
        return max([10, *(n for n in (25, 50, 100, 250, 500, 1_000) if n < self.width / 6)])


def frame_of(atlas: Atlas, points: Iterable[Point]) -> Frame:
    """The region, grown to hold whatever lies outside it."""
    (west, south), (east, north) = _REGION if atlas.drawn else _BLANK
    xs, ys = zip((west / 2, south / 2), *points, strict=True)
    margin = _MARGIN * max(max(xs) - min(xs), max(ys) - min(ys))
    west, east = min(west, min(xs) - margin), max(east, max(xs) + margin)
    south, north = min(south, min(ys) - margin / 2), max(north, max(ys) + margin / 2)
    wider, taller = (
        max(0, north - south - (east - west)),
        max(0, (east - west) / 2 - (north - south)),
    )
    box = (west - wider / 2, -north - taller / 2, east - west + wider, north - south + taller)
    return Frame(*map(round, box))


def line(atlas: Atlas, spots: Iterable[Spot]) -> str:
    """An SVG path. An empty spot lifts the pen."""
    steps, pen = [], "M"
    for spot in spots:
        if spot:
            x, y = atlas.point(spot)
            steps.append(f"{pen}{x:g} {-y:g}")
        pen = "L" if spot else "M"
    return "".join(steps)


def _overlap(one: Box, other: Box) -> float:
    across = min(one[2], other[2]) - max(one[0], other[0])
    return max(0, across) * max(0, min(one[3], other[3]) - max(one[1], other[1]))


def _road_from(place: Place, to: Place, step: float) -> list[Box]:
    """Its first stretch, as a few small squares."""
    far = math.dist((place.x, place.y), (to.x, to.y))
    shares = (n * step / far for n in range(2, 8) if n * step < far)
    points = ((place.x + (to.x - place.x) * s, -place.y - (to.y - place.y) * s) for s in shares)
    return [(x - step / 3, y - step / 3, x + step / 3, y + step / 3) for x, y in points]


@lru_cache(maxsize=8)
def label_sides(places: tuple[Place, ...], roads: tuple[Road, ...], frame: Frame) -> dict[str, str]:
    """Cities choose first, each taking the side where its name covers least."""
    by_id = {place.id: place for place in places}
    own_roads: dict[str, list[Box]] = defaultdict(list)
    gap, tall, sides = frame.width * _LINE / 2, frame.width * _LINE, {}
    taken = [(p.x - gap, -p.y - gap, p.x + gap, -p.y + gap) for p in places]
    for here, there in (ends for road in roads for ends in (road.ends, road.ends[::-1])):
        own_roads[here] += _road_from(by_id[here], by_id[there], gap)
    whole = (frame.left, frame.top, frame.left + frame.width, frame.top + frame.height)
    for place in sorted(places, key=lambda place: place.kind != "city"):
        x, y = place.x, -place.y
        wide = frame.width * _LETTER * len(place.name) * (1.4 if place.kind == "city" else 1)
        corners = ((x + gap, y - gap), (x - gap - wide, y - gap), (x - wide / 2, y + gap))
        boxes = [(a, b, a + wide, b + tall) for a, b in (*corners, (x - wide / 2, y - gap - tall))]
        near = [*taken, *own_roads[place.id]]
        costs = [sum(_overlap(box, it) for it in near) - _overlap(box, whole) for box in boxes]
        best = min(range(len(boxes)), key=lambda side: round(costs[side]))
        sides[place.id] = _SIDES[best]
        taken.append(boxes[best])
    return sides


@dataclass(frozen=True)
class Marker:
    group: Group[Any]
    where: str
    point: Point | None
    trail: str
    route: str
    water: Stock
    reach: Fraction | None
    """The miles that its water will take it. None if that never runs out."""
    runs_dry: Point | None
    """Where on its route."""


def marker(world: AnyWorld, group: Group[Any], rules: AnyRulebook) -> Marker:
    atlas, calm = world.atlas, becalmed(world)
    water = stocks(world, rules, group.id)[0]
    reach = None if water.days is None else water.days * rules.miles_a_day(calm, group.id)
    stones, left, dry = ahead(atlas, group), group.way_left, ""
    if reach is not None and group.journey and left and reach < min([*left.oases(), left.miles]):
        whole = milestones(atlas, group.journey.route, group.journey.origin)
        dry, beyond = spot_along(atlas, whole, group.miles - group.journey.start + reach)
        dry = "" if beyond else dry
    return Marker(
        group,
        whereabouts(world, group),
        atlas.point(group.spot) if group.spot else None,
        line(atlas, [*group.trail, group.spot]),
        line(atlas, [group.spot, *(stone.spot for stone in stones)]) if stones else "",
        water,
        reach,
        atlas.point(dry) if dry else None,
    )


class Remains(NamedTuple):
    """The dead, or the caches, at one spot."""

    kind: str
    point: Point
    names: list[str]


def remains(world: AnyWorld) -> list[Remains]:
    left: dict[str, Sequence[Any]] = {
        "cache": [store for store in world.stores if store.left_on],
        "grave": [member for member in world.members if not member.alive],
    }
    spots = dict.fromkeys(holder.spot for holder in world.holders if holder.spot)
    found = (
        Remains(kind, world.atlas.point(spot), [h.name for h in left[kind] if h.spot == spot])
        for kind, spot in product(left, spots)
    )
    return [each for each in found if each.names]


@dataclass(frozen=True)
class Drawing:
    atlas: Atlas
    frame: Frame
    sides: dict[str, str]
    roads: list[tuple[Road, str]]
    markers: list[Marker]
    remains: list[Remains]


def drawing_of(world: AnyWorld, rules: AnyRulebook) -> Drawing:
    atlas, markers = world.atlas, [marker(world, group, rules) for group in world.peopled]
    points = [(place.x, place.y) for place in atlas.places]
    frame = frame_of(atlas, [*points, *filter(None, (each.point for each in markers))])
    roads = [(road, line(atlas, road.ends)) for road in atlas.roads]
    return Drawing(
        atlas, frame, label_sides(atlas.places, atlas.roads, frame), roads, markers, remains(world)
    )
