"""Places and roads."""

import math
import tomllib
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Literal

from ..amounts import ZERO

PlaceKind = Literal["city", "village", "fort", "water", "ruin", "landmark"]
Point = tuple[float, float]
"""Miles east and north of Tyr."""
Spot = str
"""A place's id, or a point written as "x,y". It is empty for nowhere."""
TOWNS: tuple[PlaceKind, ...] = ("city", "village", "fort")
FARTHEST = 5_000
UNKNOWN = "parts unknown"
"""What players hear a hidden place called."""


@dataclass(frozen=True, kw_only=True)
class Place:
    id: str
    name: str
    x: int
    y: int
    kind: PlaceKind = "landmark"
    water: bool = False
    """Whether a route can count on filling up here."""
    dried: bool = False
    """Whether its water has failed, which the players learn only by going there."""
    toll: Fraction = ZERO
    """Ceramic pieces a head, for the water."""
    prices: Fraction = Fraction(1)
    """What its market multiplies the list by."""
    note: str = ""
    hidden: bool = False
    """Whether it is hidden from the players."""


@dataclass(frozen=True)
class Road:
    ends: tuple[str, str]
    miles: Fraction
    ground: str = ""
    hidden: bool = False


def spot_at(point: Point) -> Spot:
    # Adding 0 turns -0 into 0.
    return f"{round(point[0], 1) + 0:g},{round(point[1], 1) + 0:g}"


@dataclass(frozen=True)
class Atlas:
    places: tuple[Place, ...] = ()
    roads: tuple[Road, ...] = ()
    drawn: bool = True
    """Whether the Tyr region's land is drawn beneath it."""

    @cached_property
    def by_id(self) -> dict[str, Place]:
        return {place.id: place for place in self.places}

    @cached_property
    def roads_from(self) -> dict[str, dict[str, Road]]:
        """Index the roads by one end, and then by the other."""
        roads: dict[str, dict[str, Road]] = {}
        for road in self.roads:
            for near, far in (road.ends, road.ends[::-1]):
                roads.setdefault(near, {})[far] = road
        return roads

    def road(self, one: Spot, other: Spot) -> Road | None:
        return self.roads_from.get(one, {}).get(other)

    def point(self, spot: Spot) -> Point:
        if place := self.by_id.get(spot):
            return place.x, place.y
        x, y = map(float, spot.split(","))
        return x, y

    def name(self, spot: Spot) -> str:
        """Return a spot's name, which is empty for open ground."""
        return self.by_id[spot].name if spot in self.by_id else ""

    def across(self, one: Spot, other: Spot) -> int:
        """Return the miles in a straight line."""
        return max(1, round(math.dist(self.point(one), self.point(other))))


@cache
def _region() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("region.toml").read_text("utf-8"))


@cache
def sea_of_silt() -> tuple[Point, ...]:
    return tuple((x, y) for x, y in _region()["sea"])


@cache
def tyr_region() -> Atlas:
    written = _region()
    places = (
        Place(id=id, kind=kind, **{**place, "toll": Fraction(place.get("toll", 0))})
        for kind, each in written["places"].items()
        for id, place in each.items()
    )
    roads = (
        Road((one, other), Fraction(miles))
        for one, others in written["roads"].items()
        for other, miles in others.items()
    )
    return Atlas(tuple(places), tuple(roads))
