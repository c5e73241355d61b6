"""What is drawn on the map, in the picture's own terms: miles east, and miles south."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

from ...engine.rulebook import AnyRulebook
from ...rules.atlas.places import Atlas, Point, Road, Spot
from ...rules.atlas.whereabouts import ahead, milestones, spot_along, whereabouts
from ...rules.road.weather import becalmed
from ...rules.world import AnyWorld, Group
from ..core.supplies import Stock, stocks
from .frame import Frame, frame_of
from .labels import label_sides


def line(atlas: Atlas, spots: Iterable[Spot]) -> str:
    """An SVG path. An empty spot lifts the pen."""
    steps, pen = [], "M"
    for spot in spots:
        if spot:
            x, y = atlas.point(spot)
            steps.append(f"{pen}{x:g} {-y:g}")
        pen = "L" if spot else "M"
    return "".join(steps)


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
    tags = {each.group.id: (each.group.name, each.point) for each in markers if each.point}
    return Drawing(atlas, frame, label_sides(atlas, tags, frame), roads, markers, remains(world))
