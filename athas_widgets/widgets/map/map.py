"""The places and roads, where each group is, and the way from anywhere to anywhere."""

import json
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple, Unpack, get_args
from urllib.parse import urlencode

from ...campaign.api import Campaign
from ...engine import limits
from ...engine.legs import as_given
from ...engine.spots import read_spot
from ...rules.atlas.places import Kind, Place, Point, Spot
from ...rules.atlas.ways import with_stop
from ...rules.errors import AthasError
from ...rules.money import tolls
from ...rules.route import Route
from ...rules.world import AnyWorld, Group
from .. import road
from ..core.base import Reply, Widget
from ..core.rendered import Options
from ..core.table import Table
from .drawing import Drawing, drawing_of, line
from .ways import Way, Ways


class Chosen(NamedTuple):
    key: str
    way: Way
    path: str
    tolls: Fraction
    address: str
    """The part after the # that opens it in the planner."""


@dataclass(frozen=True)
class MapView:
    drawing: Drawing
    group: Group[Any]
    stops: list[tuple[Spot, str, Point]]
    ways: dict[str, Way]
    chosen: Chosen | None
    trouble: str
    editing: bool
    place: Place | None
    """The one that is being edited."""
    point: Point | None
    """The open ground that was clicked while editing."""
    grounds: dict[str, str]
    kinds: tuple[str, ...] = get_args(Kind)


class Map(Widget):
    """Click two places for the way between them. `value` is that route, or None.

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

    def _group(self, world: AnyWorld) -> Group[Any]:
        own = (member.group for member in world.members if member.id == self.actor.member)
        wanted = next(own, self.ui.get("group"))
        return next((group for group in world.groups if group.id == wanted), world.main_group)

    @property
    def _way(self) -> tuple[str, Way] | None:
        offered = self._ways.offered
        key = self.ui["by"] if self.ui.get("by") in offered else "road"
        return (key, offered[key]) if offered else None

    def view_model(self, world: AnyWorld) -> MapView:
        atlas, rules, group, trouble = world.atlas, self.repo.rules, self._group(world), ""
        self._stops = [spot for spot in self._stops if "," in spot or spot in atlas.by_id]
        try:
            self._ways.find(world, rules, self._stops, group.id, odds=self.actor.is_gm)
        except AthasError as error:
            trouble = str(error)
        editing = self._is_editing
        picked = self.ui.get("picked", "") if editing else ""
        return MapView(
            drawing_of(world, rules),
            group,
            [(spot, atlas.name(spot), atlas.point(spot)) for spot in self._stops],
            self._ways.offered,
            self._chosen(world, group),
            trouble,
            editing,
            atlas.by_id.get(picked),
            atlas.point(read_spot(atlas, picked)) if "," in picked else None,
            road.choices(world, "ground"),
        )

    def _chosen(self, world: AnyWorld, group: Group[Any]) -> Chosen | None:
        if not self._way:
            return None
        key, way = self._way
        route = json.dumps({"route": way.route.name, "legs": as_given(way.route)})
        address = urlencode({"group": group.id, "way": route})
        path = line(world.atlas, way.spots)
        return Chosen(key, way, path, tolls(world, way.route, group.id), address)

    def current_value(self, world: AnyWorld) -> Route | None:
        return self._way[1].route if self._way and not self.folded else None

    @property
    def _is_editing(self) -> bool:
        return self.actor.is_gm and bool(self.ui.get("edit"))

    def do_pick(self, spot: object = None) -> Reply | None:
        """A place or a point was clicked."""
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
        elif len(self._stops) < limits.LEGS:
            self._choose(with_stop(atlas, self._stops, picked))
        return (
            {"say": f"{self._way[1].route.name}: {self._way[1].route.miles} miles."}
            if self._way
            else None
        )

    def _choose(self, stops: list[Spot]) -> None:
        self._stops = stops
        self.do_show(by="")

    def do_clear(self) -> None:
        self._choose([])

    def do_reverse(self) -> None:
        self._choose(self._stops[::-1])

    def _issue(self, command: str, **arguments: Any) -> Reply:
        if not self._way:
            raise AthasError("Choose two places first.")
        route = self._way[1].route
        named = {"name" if command == "save_route" else "route": route.name}
        return self.announce(self.submit(command, {**named, "legs": as_given(route), **arguments}))

    def do_save(self) -> Reply:
        return self._issue("save_route")

    def do_set_out(self) -> Reply:
        reply = self._issue("start_route", group=self._group(self.world).id)
        self.do_clear()
        return reply

    def do_add(self, **place: Any) -> Reply:
        reply = self.announce(self.submit("add_place", place))
        self.do_show(picked=self.world.atlas.places[-1].id)
        return reply
