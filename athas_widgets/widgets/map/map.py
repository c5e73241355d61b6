"""The places and roads, where each group is, and the way from anywhere to anywhere."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple, Unpack, get_args

from ...campaign.api import Campaign
from ...engine import limits
from ...engine.fields import fold
from ...engine.legs import as_given
from ...engine.speech import plural
from ...engine.spots import read_spot
from ...rules.atlas.places import Place, PlaceKind, Point, Spot
from ...rules.atlas.position import Position
from ...rules.course import Course
from ...rules.errors import AthasError
from ...rules.money import tolls
from ...rules.world import Group, World
from .. import road_drawer
from ..core.base import Reply, Widget
from ..core.rendered import Options
from ..core.table import Table
from ..prep.form import PrepForm, arguments, prep_form
from .drawing import Drawing, drawing_of, line_of
from .ways import Asked, OfferedWay, Ways


class ChosenWay(NamedTuple):
    key: str
    way: OfferedWay
    path: str
    tolls: Fraction


@dataclass(frozen=True)
class MapView:
    drawing: Drawing
    group: Group
    stops: list[tuple[Spot, str, Point]]
    from_here: bool
    """Whether the way starts where the group is, and not at the first of the stops."""
    moves_group: bool
    ways: dict[str, OfferedWay]
    chosen: ChosenWay | None
    trouble: str
    editing: bool
    place: Place | None
    """The place that is being edited."""
    point: Point | None
    """The open ground that was clicked while editing."""
    grounds: dict[str, str]
    prep_at: Place | None
    """The last place that the GM has clicked, for which a note can be prepared."""
    prep_form: PrepForm
    has_planner: bool
    kinds: tuple[str, ...] = get_args(PlaceKind)


class Map(Widget):
    """Click a place for the way there. `value` is that route, or None.

    Players see only what is not hidden, and are where they believe that they are.
    """

    page, title = "widgets/map/map", "Map"
    for_players = True
    scripts = ("map",)

    def __init__(self, campaign: Campaign | Table, **traits: Unpack[Options]) -> None:
        self._stops: list[Spot] = []
        self._ways = Ways(lambda: self.table.lock, self.redraw)
        super().__init__(campaign, **traits)

    def close(self) -> None:
        self._ways.job.stop()
        super().close()

    def wait(self, timeout: float | None = None) -> "Map":
        """Until the odds of the ways on offer are worked out."""
        self._ways.job.wait(timeout)
        return self

    def _group(self, world: World) -> Group:
        own = (member.group for member in world.members if member.id == self.actor.member)
        wanted = next(own, self.ui.get("group"))
        return next((group for group in world.groups if group.id == wanted), world.main_group)

    @property
    def _way(self) -> tuple[str, OfferedWay] | None:
        offered = self._ways.offered
        key = self.ui["by"] if self.ui.get("by") in offered else next(iter(offered), "")
        return (key, offered[key]) if offered else None

    def view_model(self, world: World) -> MapView:
        atlas, group = world.atlas, self._group(world)
        self._stops = stops = [spot for spot in self._stops if "," in spot or spot in atlas.by_id]
        from_here = group.position.is_mapped and self.ui.get("start") != "named"
        asked = Asked(group.position, stops, group.id)
        asked = asked if from_here or not stops else Asked(stops[0], stops[1:], group.id)
        self._ways.find(world, self.repo.rules, asked, odds=self.actor.is_gm)
        editing = self._is_editing
        picked = self.ui.get("picked", "") if editing else ""
        return MapView(
            drawing_of(world, self._ways.ranges),
            group,
            [(spot, atlas.name(spot), atlas.point(spot)) for spot in self._stops],
            from_here,
            bool(stops and group.position.spot)
            and not from_here
            and group.position != Position(stops[0]),
            self._ways.offered,
            self._chosen(world, group),
            self._ways.trouble,
            editing,
            atlas.by_id.get(picked),
            atlas.point(read_spot(atlas, picked)) if "," in picked else None,
            road_drawer.article_choices(world, "ground"),
            atlas.by_id.get(stops[-1]) if stops and self.actor.is_gm else None,
            prep_form(world),
            bool(self.table.planner),
        )

    def _chosen(self, world: World, group: Group) -> ChosenWay | None:
        if not self._way:
            return None
        key, way = self._way
        path = line_of(world.atlas, way.route)
        return ChosenWay(key, way, path, tolls(world, way.route, group.id))

    def current_value(self, world: World) -> Course | None:
        return self._way[1].route if self._way and not self.folded else None

    @property
    def _is_editing(self) -> bool:
        return self.actor.is_gm and bool(self.ui.get("edit"))

    def do_pick(self, spot: object = None) -> Reply | None:
        """Answer a click on a place or a point."""
        if spot is None:
            return None
        atlas = self.world.atlas
        picked = read_spot(atlas, spot)
        if self._is_editing and self.ui.get("moving") in atlas.by_id:
            place, (x, y) = self.ui.pop("moving"), atlas.point(picked)
            return self.announce(self.submit("edit_place", {"place": place, "x": x, "y": y}))
        if self._is_editing:
            self.do_show(picked=picked)
        elif picked in self._stops:
            self._choose([stop for stop in self._stops if stop != picked])
        elif not self._stops and Position(picked) == self._group(self.world).position:
            # Clicking where they are, and then where they go, is the same way.
            self.ui["start"] = "named"
            self._choose([picked])
        elif len(self._stops) < limits.LEGS:
            self._choose([*self._stops, picked])
        if not self._way:
            return None
        way, end = self._way[1], atlas.name(self._stops[-1]) or "open ground"
        return {"say": f"{way.title} to {end}: {plural(round(way.route.miles), 'mile')}."}

    def _choose(self, stops: list[Spot]) -> None:
        self._stops = stops
        self.do_show(by="", saving="", **({} if stops else {"start": ""}))

    def do_clear(self) -> None:
        self._choose([])

    def do_reverse(self) -> None:
        self._choose(self._stops[::-1])

    def _route(self) -> Course:
        if not self._way:
            raise AthasError("Choose where they are going first.")
        return self._way[1].route

    def do_save(self, name: str = "") -> Reply:
        """Save the way as a route, from the point where the group now is if it starts there."""
        if any(fold(route.name) == fold(str(name)) for route in self.world.routes):
            raise AthasError(f"A route is saved as “{name}” already. Choose another name.", "name")
        first, *later = as_given(route := self._route())
        first["start"] = route.legs[0].origin.as_spot(self.world.atlas)
        reply = self.announce(self.submit("save_route", {"name": name, "legs": [first, *later]}))
        self.do_show(saving="")
        return reply

    def _and_clear(self, command: str, **given: object) -> Reply:
        entry = self.submit(command, {**given, "group": self._group(self.world).id})
        self.do_clear()
        return self.announce(entry)

    def do_set_out(self) -> Reply:
        return self._and_clear("start_route", legs=as_given(self._route()))

    def do_plan(self) -> None:
        if self.table.planner and self.actor.is_gm:
            self.table.planner.take_up(self._group(self.world).id, self._route())

    def do_put(self, place: str) -> Reply:
        return self._and_clear("place_group", place=place)

    def do_prepare(self, **form: Any) -> Reply:
        reply = self.announce(self.submit("prepare", arguments("at", **form)))
        self.do_show(preparing="")
        return reply

    def do_add(self, **place: object) -> Reply:
        reply = self.announce(self.submit("add_place", place))
        self.do_show(picked=self.world.atlas.places[-1].id)
        return reply
