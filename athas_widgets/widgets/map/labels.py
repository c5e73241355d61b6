"""Which side of its mark each name goes on, so that it covers least."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache

from ...rules.atlas.places import Atlas, Place, Point, Road
from .viewport import Viewport

_LETTER, _LINE = 0.0095, 0.021
"""A label's size, as a share of the map's width."""
Box = tuple[float, float, float, float]


def _overlap(one: Box, other: Box) -> float:
    across = min(one[2], other[2]) - max(one[0], other[0])
    return max(0, across) * max(0, min(one[3], other[3]) - max(one[1], other[1]))


def _square(point: Point, half: float) -> Box:
    return point[0] - half, -point[1] - half, point[0] + half, -point[1] + half


def _road_from(place: Place, to: Place, step: float) -> list[Box]:
    """Cover a road's first stretch with a few small squares."""
    far = math.dist((place.x, place.y), (to.x, to.y))
    shares = (n * step / far for n in range(2, 8) if n * step < far)
    points = ((place.x + (to.x - place.x) * s, place.y + (to.y - place.y) * s) for s in shares)
    return [_square(point, step / 3) for point in points]


def _around(
    point: Point, letters: float, frame: Viewport, lines_off: float = 0.5
) -> dict[str, Box]:
    """Return the box where a name would lie on each side."""
    x, y, wide, tall = point[0], -point[1], frame.width * _LETTER * letters, frame.width * _LINE
    gap = tall * lines_off
    corners = {
        "right": (x + gap, y - tall / 2),
        "left": (x - gap - wide, y - tall / 2),
        "below": (x - wide / 2, y + gap),
        "above": (x - wide / 2, y - gap - tall),
    }
    return {side: (a, b, a + wide, b + tall) for side, (a, b) in corners.items()}


def _costs(boxes: Mapping[str, Box], taken: Sequence[Box], frame: Viewport) -> dict[str, int]:
    """Score each side: what it would cover, less what of it would be on the map."""
    whole = (frame.left, frame.top, frame.left + frame.width, frame.top + frame.height)
    return {
        side: round(sum(_overlap(box, it) for it in taken) - _overlap(box, whole))
        for side, box in boxes.items()
    }


@lru_cache(maxsize=8)
def _of_places(
    places: tuple[Place, ...], roads: tuple[Road, ...], frame: Viewport
) -> tuple[dict[str, str], list[Box]]:
    """Choose a side for each place's name, cities first.

    Also gives all that the places and their names cover.
    """
    by_id = {place.id: place for place in places}
    own_roads: dict[str, list[Box]] = defaultdict(list)
    gap, sides = frame.width * _LINE / 2, {}
    taken = [_square((place.x, place.y), gap) for place in places]
    for here, there in (ends for road in roads for ends in (road.ends, road.ends[::-1])):
        own_roads[here] += _road_from(by_id[here], by_id[there], gap)
    for place in sorted(places, key=lambda place: place.kind != "city"):
        letters = len(place.name) * (1.4 if place.kind == "city" else 1)
        boxes = _around((place.x, place.y), letters, frame)
        costs = _costs(boxes, [*taken, *own_roads[place.id]], frame)
        sides[place.id] = min(costs, key=costs.__getitem__)
        taken.append(boxes[sides[place.id]])
    return sides, taken


def label_sides(
    atlas: Atlas, groups: Mapping[str, tuple[str, Point]], frame: Viewport
) -> dict[str, str]:
    """Choose a side for the name of each place and group, by id.

    Groups choose last, so a place's name never moves.
    """
    sides, taken = _of_places(atlas.places, atlas.roads, frame)
    # On a small map the tags are twice as large, and groups are often near each other.
    phone = frame._replace(width=frame.width * 2)
    others = {id: _square(point, phone.width * _LINE / 2) for id, (_, point) in groups.items()}
    tags: list[Box] = []
    for id, (name, point) in groups.items():
        small, large = (_around(point, len(name) + 2, each, 0.8) for each in (frame, phone))
        near = [*tags, *(dot for other, dot in others.items() if other != id)]
        costs = _costs(small, taken, frame), _costs(large, near, frame)
        _, _, side = min(
            (sum(cost[side] for cost in costs), rank, side)
            for rank, side in enumerate(reversed(small))
        )
        sides = sides | {id: side}
        tags.append(large[side])
    return sides
