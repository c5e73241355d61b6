"""Which side of its mark each name goes on, so that it covers least."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache

from ...rules.atlas.places import Atlas, Place, Point, Road
from .frame import Frame

_LETTER, _LINE = 0.0095, 0.021
"""A label's size, as a share of the map's width."""
Box = tuple[float, float, float, float]


def _overlap(one: Box, other: Box) -> float:
    across = min(one[2], other[2]) - max(one[0], other[0])
    return max(0, across) * max(0, min(one[3], other[3]) - max(one[1], other[1]))


def _road_from(place: Place, to: Place, step: float) -> list[Box]:
    """Its first stretch, as a few small squares."""
    far = math.dist((place.x, place.y), (to.x, to.y))
    shares = (n * step / far for n in range(2, 8) if n * step < far)
    points = ((place.x + (to.x - place.x) * s, -place.y - (to.y - place.y) * s) for s in shares)
    return [(x - step / 3, y - step / 3, x + step / 3, y + step / 3) for x, y in points]


def _around(point: Point, letters: float, frame: Frame, lines_off: float = 0.5) -> dict[str, Box]:
    """Where a name would lie on each side."""
    x, y, wide, tall = point[0], -point[1], frame.width * _LETTER * letters, frame.width * _LINE
    gap = tall * lines_off
    corners = {
        "right": (x + gap, y - tall / 2),
        "left": (x - gap - wide, y - tall / 2),
        "below": (x - wide / 2, y + gap),
        "above": (x - wide / 2, y - gap - tall),
    }
    return {side: (a, b, a + wide, b + tall) for side, (a, b) in corners.items()}


def _clearest(boxes: Mapping[str, Box], taken: Sequence[Box], frame: Frame) -> str:
    """The first, of those that are as good."""
    whole = (frame.left, frame.top, frame.left + frame.width, frame.top + frame.height)

    def cost(side: str) -> int:
        return round(sum(_overlap(boxes[side], it) for it in taken) - _overlap(boxes[side], whole))

    return min(boxes, key=cost)


@lru_cache(maxsize=8)
def _of_places(
    places: tuple[Place, ...], roads: tuple[Road, ...], frame: Frame
) -> tuple[dict[str, str], list[Box]]:
    """Cities choose first. Also gives all that the places and their names cover."""
    by_id = {place.id: place for place in places}
    own_roads: dict[str, list[Box]] = defaultdict(list)
    gap, sides = frame.width * _LINE / 2, {}
    taken = [(p.x - gap, -p.y - gap, p.x + gap, -p.y + gap) for p in places]
    for here, there in (ends for road in roads for ends in (road.ends, road.ends[::-1])):
        own_roads[here] += _road_from(by_id[here], by_id[there], gap)
    for place in sorted(places, key=lambda place: place.kind != "city"):
        letters = len(place.name) * (1.4 if place.kind == "city" else 1)
        boxes = _around((place.x, place.y), letters, frame)
        sides[place.id] = _clearest(boxes, [*taken, *own_roads[place.id]], frame)
        taken.append(boxes[sides[place.id]])
    return sides, taken


def label_sides(
    atlas: Atlas, groups: Mapping[str, tuple[str, Point]], frame: Frame
) -> dict[str, str]:
    """By the id of each place and group. Groups choose last, so a place's name never moves."""
    sides, taken = _of_places(atlas.places, atlas.roads, frame)
    for id, (name, point) in groups.items():
        boxes = dict(reversed(_around(point, len(name) + 2, frame, lines_off=0.8).items()))
        side = _clearest(boxes, taken, frame)
        sides, taken = sides | {id: side}, [*taken, boxes[side]]
    return sides
