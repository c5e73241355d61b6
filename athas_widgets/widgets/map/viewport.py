"""The part of the land that the map shows."""

from collections.abc import Iterable
from typing import NamedTuple

from ...rules.atlas.places import Atlas, Point

_REGION = ((-85.0, -208.0), (275.0, 106.0))
_BLANK = ((-100.0, -90.0), (100.0, 90.0))
_MARGIN = 0.06


class Viewport(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def bar(self) -> int:
        """Return the miles of the scale bar."""
        return max([10, *(n for n in (25, 50, 100, 250, 500, 1_000) if n < self.width / 6)])


def frame_of(atlas: Atlas, points: Iterable[Point]) -> Viewport:
    """Return the region, grown to hold whatever lies outside it."""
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
    return Viewport(*map(round, box))
