"""Saving routes, setting out on one, and changing it on the way."""

from dataclasses import replace
from typing import Annotated, Any

from ...rules.atlas.whereabouts import unnamed
from ...rules.errors import AthasError
from ...rules.facts import GM_ONLY
from ...rules.road.lost import with_bearings
from ...rules.route import Journey
from ...rules.turn import Turn
from ...rules.wayfaring import begin_journey, change_journey
from ...rules.world import AnyWorld, Group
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
from ..legs import Headed, Legs, read_legs
from ..rulebook import AnyRulebook
from .conditions import Conditioned


class SaveRoute(Command):
    """Save a route, in place of any of that name.

    Each leg is a dict of `miles` and, if wanted, a `name`, an `oasis` at its end, the
    places that it has as its `start` and goes `to`, and any conditions that `set_conditions` takes.
    """

    positional = ("name", "legs")

    name: Name
    legs: Legs

    def apply(self, world: AnyWorld, turn: Turn, rules: AnyRulebook) -> AnyWorld:
        others = tuple(route for route in world.routes if fold(route.name) != fold(self.name))
        check_free(others, self.name)
        check_room(others, limits.ROUTES, "routes")
        route = replace(read_legs(self.legs, world, rules), name=self.name, id=turn.new_id())
        replaced = [
            old.miles for old in world.routes if old not in others and old.legs != route.legs
        ]
        turn.tell(
            "route_saved", route=route.name, miles=route.miles, replaced=replaced, audience=GM_ONLY
        )
        return replace(world, routes=(*others, route))


class RemoveRoute(Command):
    """Forget a saved route. A group that is on it carries on."""

    positional = ("route",)

    route: Name

    def apply(self, world: AnyWorld, turn: Turn, rules: AnyRulebook) -> AnyWorld:
        route = find(world.routes, self.route, "saved route", "route")
        turn.tell("route_removed", route=route.name, audience=GM_ONLY)
        return replace(world, routes=tuple(r for r in world.routes if r is not route))


class StartRouteBase(Conditioned, Headed):
    """A group follows a route, leg by leg: one by name, or the shortest road `to` a place.

    With a name and `legs`, the route is saved first.
    """

    positional = ("route",)

    def apply(self, world: AnyWorld, turn: Turn, rules: AnyRulebook) -> AnyWorld:
        group = self.group or world.main_group.id
        if not (route := self.way(world, group, rules)) or not route.name:
            raise AthasError("Name the route, or say where it goes with `to`.", "route")
        if self.legs:
            world = SaveRoute(name=route.name, legs=self.legs).apply(world, turn, rules)
            route = world.routes[-1]
        world = self.for_journey(world, turn, group)
        world = world.put(with_bearings(world.group(group), turn))
        was, route = world.group(group), unnamed(world.atlas, route)
        world = begin_journey(world, group, route)
        if was.spot not in ("", spot := world.group(group).spot):
            turn.tell("placed", group=was.name, place=world.atlas.name(spot), audience=GM_ONLY)
        turn.tell("set_out", group=was.name, route=route.name, miles=route.miles)
        return world


def _on_a_route(world: AnyWorld, id: str | None) -> tuple[Group[Any], Journey]:
    group = world.group(id or world.main_group.id)
    if not group.journey:
        raise AthasError(f"{group.name} is not on a route.", "group")
    return group, group.journey


class ChangeRouteBase(Conditioned):
    """Change the plan of the route under way, and keep the miles made.

    `legs` take the place of the rest of the way. `dry` is the number of a leg, counting from the
    route's start, whose oasis has no water.
    """

    legs: Legs = []
    dry: Annotated[int, whole(1, limits.LEGS)] | None = None

    def apply(self, world: AnyWorld, turn: Turn, rules: AnyRulebook) -> AnyWorld:
        group, _ = _on_a_route(world, self.group)
        world = self.for_journey(world, turn, group.id)
        if self.legs:
            world = change_journey(world, group.id, read_legs(self.legs, world, rules))
            group, journey = _on_a_route(world, group.id)
            check_room(journey.route.legs[1:], limits.LEGS, "legs, with those already made")
            left = journey.route.beyond(group.miles - journey.start).miles
            turn.tell("route_changed", group=group.name, miles=left)
        return self._dried(world, group.id, self.dry, turn) if self.dry else world

    def _dried(self, world: AnyWorld, id: str, number: int, turn: Turn) -> AnyWorld:
        group, journey = _on_a_route(world, id)
        legs = journey.route.legs
        if not (journey.leg < number <= len(legs) and legs[number - 1].oasis):
            raise AthasError(f"No oasis lies ahead at the end of leg {number}.", "dry")
        turn.tell("oasis_dry", number=number, audience=GM_ONLY)
        route = journey.route.without_oasis(number - 1)
        return world.put(replace(group, journey=replace(journey, route=route)))


class LeaveRoute(Command):
    """A group gives up its route. The conditions stay as they are."""

    positional = ("group",)

    group: GroupId | None = None

    def apply(self, world: AnyWorld, turn: Turn, rules: AnyRulebook) -> AnyWorld:
        group, journey = _on_a_route(world, self.group)
        turn.tell("route_left", group=group.name, route=journey.route.name)
        return world.put(replace(with_bearings(group, turn), journey=None))
