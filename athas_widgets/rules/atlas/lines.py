"""Straight lines over the map: what lies along them, and where the Sea of Silt cuts them."""

import math
from functools import lru_cache
from itertools import pairwise
from typing import Literal, get_args

from .places import FARTHEST, Atlas, Point, Spot, sea_of_silt, spot_at

Heading = Literal[
    "north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"
]
HEADINGS: tuple[Heading, ...] = get_args(Heading)
ENDLESS = 1_000
"""The miles that stand for a way with no end."""
_NEAR = 1
"""A line goes by any place within so many miles of it."""


@lru_cache(maxsize=4096)
def _to_shore(one: Point, other: Point) -> float | None:
    """Return the share of the line that lies before the shore, if it meets it."""
    (x, y), (east, north) = one, (other[0] - one[0], other[1] - one[1])
    shares = []
    for (x1, y1), (x2, y2) in pairwise((*sea_of_silt(), sea_of_silt()[0])):
        if turn := east * (y2 - y1) - north * (x2 - x1):
            share = ((x1 - x) * (y2 - y1) - (y1 - y) * (x2 - x1)) / turn
            along = ((x1 - x) * north - (y1 - y) * east) / turn
            if 0 <= share <= 1 and 0 <= along <= 1:
                shares.append(share)
    return min(shares, default=None)


def crosses_sea(atlas: Atlas, one: Spot, other: Spot) -> bool:
    return atlas.drawn and _to_shore(atlas.point(one), atlas.point(other)) is not None


def places_along(atlas: Atlas, one: Spot, other: Spot, after: float = 0) -> list[Spot]:
    """List the places on the line between two spots, nearest first, beyond `after` miles."""
    (x, y), (far_x, far_y) = atlas.point(one), atlas.point(other)
    if not (miles := math.dist((x, y), (far_x, far_y))):
        return []
    east, north = (far_x - x) / miles, (far_y - y) / miles
    found = (
        ((place.x - x) * east + (place.y - y) * north, place.id)
        for place in atlas.places
        if abs((place.x - x) * north - (place.y - y) * east) <= _NEAR
        and place.id not in (one, other)
    )
    return [id for along, id in sorted(found) if after < along < miles]


def end_of_heading(atlas: Atlas, start: Spot, heading: str) -> Spot | None:
    """Return the farthest spot that way, before the sea or the map's edge.

    None if that is no way.
    """
    angle = HEADINGS.index(heading) * math.pi / 4
    (x, y), east, north = atlas.point(start), math.sin(angle), math.cos(angle)
    edges = (FARTHEST - math.copysign(1, step) * at for at, step in ((x, east), (y, north)))
    miles = min(ENDLESS, *edges)
    shore = _to_shore((x, y), (x + east * miles, y + north * miles)) if atlas.drawn else None
    miles = miles if shore is None else math.floor(miles * shore - 0.5)
    return spot_at((x + east * miles, y + north * miles)) if miles >= 1 else None
