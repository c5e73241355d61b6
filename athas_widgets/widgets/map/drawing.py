"""What is drawn on the map, in the picture's own terms: miles east, and miles south."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from ...rules.atlas.places import Atlas, Point, Road, Spot, sea_of_silt
from ...rules.atlas.whereabouts import whereabouts
from ...rules.course import Course
from ...rules.world import Group, Holder, World
from .labels import label_sides
from .viewport import Viewport, frame_of

if TYPE_CHECKING:
    from ...forecast.water_range import WaterRange


def line(atlas: Atlas, spots: Iterable[Spot]) -> str:
    """Draw spots as an SVG path. An empty spot lifts the pen."""
    steps, pen = [], "M"
    for spot in spots:
        if spot:
            x, y = atlas.point(spot)
            steps.append(f"{pen}{x:g} {-y:g}")
        pen = "L" if spot else "M"
    return "".join(steps)


def line_of(atlas: Atlas, course: Course) -> str:
    """Draw the legs of a course that begin and end on the map."""
    mapped = (stage for stage in course.legs if stage.to and stage.origin.is_mapped)
    return "".join(line(atlas, [stage.origin.as_spot(atlas), stage.to]) for stage in mapped)


@dataclass(frozen=True)
class Marker:
    group: Group
    where: str
    point: Point | None
    trail: str
    route: str
    water: "WaterRange | None"
    """How far its water reaches, or None until the forecast has worked it out."""
    ring: Fraction | None
    """The miles that its water reaches over open ground, if it has no route."""
    runs_dry: Point | None
    """The last camp of its route with enough water."""


def marker(world: World, group: Group, water: "WaterRange | None") -> Marker:
    atlas, course, at = world.atlas, world.course(group.id), group.position
    miles = water.miles if water else None
    dry = course.position(miles) if course and miles is not None else None
    return Marker(
        group,
        whereabouts(world, group),
        at.point(atlas),
        line(atlas, [*group.trail, at.as_spot(atlas)]),
        line_of(atlas, course) if course else "",
        water,
        None if course else miles,
        dry.point(atlas) if dry and dry.is_mapped else None,
    )


class Remains(NamedTuple):
    """The dead, or the caches, at one spot."""

    kind: str
    point: Point
    names: list[str]


def remains(world: World) -> list[Remains]:
    left: dict[str, Sequence[Holder]] = {"cache": world.stores, "grave": world.members}
    found: dict[tuple[str, Point], list[str]] = {}
    for kind, holders in left.items():
        for holder in holders:
            if holder.position and (point := holder.position.point(world.atlas)):
                found.setdefault((kind, point), []).append(holder.name)
    return [Remains(kind, point, names) for (kind, point), names in found.items()]


@dataclass(frozen=True)
class Drawing:
    atlas: Atlas
    frame: Viewport
    sides: dict[str, str]
    roads: list[tuple[Road, str]]
    markers: list[Marker]
    remains: list[Remains]
    sea: str = "M" + "L".join(f"{x:g} {-y:g}" for x, y in sea_of_silt()) + "Z"


def drawing_of(world: World, ranges: Mapping[str, "WaterRange"] = {}) -> Drawing:
    atlas, markers = world.atlas, [marker(world, g, ranges.get(g.id)) for g in world.peopled]
    points = [(place.x, place.y) for place in atlas.places]
    frame = frame_of(atlas, [*points, *filter(None, (each.point for each in markers))])
    roads = [(road, line(atlas, road.ends)) for road in atlas.roads]
    tags = {each.group.id: (each.group.name, each.point) for each in markers if each.point}
    return Drawing(atlas, frame, label_sides(atlas, tags, frame), roads, markers, remains(world))
