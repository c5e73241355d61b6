"""Saving routes, setting out on one, and changing it on the way."""

from dataclasses import replace
from typing import Annotated, Any

from ...rules.almanac.lost import with_bearings
from ...rules.atlas.position import Position
from ...rules.atlas.secrets import miles_told, place_told
from ...rules.course import Course, survey, title
from ...rules.errors import AthasError
from ...rules.facts import GM_ONLY
from ...rules.turn import Turn
from ...rules.wayfaring import change_journey, end_journey
from ...rules.world import Group, World
from .. import limits
from ..command import Command
from ..fields import (
    GroupId,
    Name,
    check_free,
    check_room,
    find,
    fold,
    whole,
)
from ..legs import JourneyForm, Legs, read_legs
from ..rulebook import AnyRulebook
from .atlas import EditPlace
from .conditions import Conditioned


class SaveRoute(Command):
    """Save a route, in place of any of that name.

    Each leg is a dict of `miles`, or of the place that it goes `to`, whose miles and water are read
    from the map. It may have a `name`, a `start`, an `oasis` at its end, and any conditions that
    `set_conditions` takes.
    """

    positional = ("name", "legs")

    name: Name
    """Its name."""
    legs: Legs
    """Such as [{"miles": 40, "oasis": True}]. A leg may set conditions too."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        others = tuple(route for route in world.routes if fold(route.name) != fold(self.name))
        check_free(others, self.name)
        check_room(others, limits.ROUTES, "routes")
        route = replace(read_legs(self.legs, world, rules), name=self.name, id=turn.new_id())
        stages = survey(world.atlas, route.legs, Position()).legs
        if any(not (stage.given.miles or stage.origin.is_mapped) for stage in stages):
            raise AthasError("A saved leg needs its miles, or a start on the map.", "legs")
        miles, *replaced = (
            survey(world.atlas, each.legs, Position()).miles
            for each in (route, *world.routes)
            if each is route or (each not in others and each.legs != route.legs)
        )
        turn.tell("route_saved", route=route.name, miles=miles, replaced=replaced, audience=GM_ONLY)
        return replace(world, routes=(*others, route))


class RemoveRoute(Command):
    """Forget a saved route. A group that is on it carries on."""

    positional = ("route",)

    route: Name
    """A route's name."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        route = find(world.routes, self.route, "saved route", "route")
        turn.tell("route_removed", route=route.name, audience=GM_ONLY)
        return replace(world, routes=tuple(r for r in world.routes if r is not route))


def _route_told(world: World, group: Group, course: Course) -> dict[str, Any]:
    """Return a fact's miles and route name, which for the GM names what is hidden."""
    assert group.journey
    told = {"route": course.name, **miles_told(world, group.id)}
    hidden = told.pop("hidden", {})
    if (true := title(world.atlas, group.journey, for_gm=True)) != course.name:
        hidden["route"] = true
    if not group.journey.name:
        end = None if group.journey.heading else course.legs[-1].place
        told["end"] = end.name if end and not end.hidden else ""
        hidden |= {"end": end.name} if end and end.hidden else {}
    return told | {"hidden": hidden}


class StartRouteBase(Conditioned, JourneyForm):
    """A group sets out from where it is, or from a `start`: `to` a place or a point, on a compass
    `heading`, along `legs`, or on a route by name, such as "Tyr to Urik".

    With a name and `legs`, the route is saved first.
    """

    positional = ("route",)

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        group = self.group or world.main_group.id
        if not (journey := self.journey(world, group, rules)):
            raise AthasError("Name the route, or say where it goes with `to`.", "route")
        if self.legs and self.route:
            world = SaveRoute(name=self.route, legs=self.legs).apply(world, turn, rules)
        world = world.put(was := with_bearings(world.group(group), turn))
        world = self.for_journey(world, turn, group, journey)
        if was.position.spot and journey.origin and was.position != Position(journey.origin):
            turn.tell("placed", group=was.name, **place_told(world.atlas, journey.origin))
        going, course = _on_a_route(world, group)
        if journey.heading:
            turn.tell("headed", group=was.name, heading=journey.heading)
        else:
            turn.tell("set_out", group=was.name, **_route_told(world, going, course))
        return world


def _on_a_route(world: World, id: str | None) -> tuple[Group, Course]:
    group = world.group(id or world.main_group.id)
    if not (course := world.course(group.id)):
        raise AthasError(f"{group.name} is not on a route.", "group")
    return group, course


class ChangeRouteBase(Conditioned):
    """Change the plan of the route under way, and keep the miles made.

    `legs` take the place of the rest of the way. `dry` is the number of a leg, counting from the
    route's start, whose oasis has no water. If that is a place, it stays dry on the map.
    """

    legs: Legs = []
    """Such as [{"miles": 40, "oasis": True}]. A leg may set conditions too."""
    dry: Annotated[int, whole(1, limits.LEGS)] | None = None
    """The number of a leg whose oasis is dry."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        group, _ = _on_a_route(world, self.group)
        world = self.for_journey(world, turn, group.id)
        if self.legs:
            world = change_journey(world, group.id, read_legs(self.legs, world, rules).legs)
            _on_a_route(world, group.id)
            turn.tell("route_changed", group=group.name, **miles_told(world, group.id))
        return self._dried(world, group.id, self.dry, turn, rules) if self.dry else world

    def _dried(self, world: World, id: str, number: int, turn: Turn, rules: AnyRulebook) -> World:
        group, course = _on_a_route(world, id)
        assert group.journey
        ahead = number - 1 - group.journey.legs_made
        if not (0 <= ahead < len(course.legs) and course.legs[ahead].oasis):
            raise AthasError(f"No oasis lies ahead at the end of leg {number}.", "dry")
        if place := course.legs[ahead].place:
            return EditPlace.read({"place": place.id, "water": False}, world).apply(
                world, turn, rules
            )
        turn.tell("oasis_dry", number=number, audience=GM_ONLY)
        legs = (replace(x, oasis=False) if n == ahead else x for n, x in enumerate(course.given))
        return world.put(replace(group, journey=replace(group.journey, legs=tuple(legs))))


class LeaveRoute(Command):
    """A group gives up its route or its heading. Between two places, it goes on off the map."""

    positional = ("group",)

    group: GroupId | None = None
    """A group's name."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        group, course = _on_a_route(world, self.group)
        turn.tell("route_left", group=group.name, **_route_told(world, group, course))
        return end_journey(world.put(with_bearings(group, turn)), group.id)
