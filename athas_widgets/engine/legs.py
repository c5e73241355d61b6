"""Routes as people give them: legs as dicts, and the ready routes from Tyr."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import Annotated, Any

from pydantic import BeforeValidator, model_validator

from ..rules.amounts import read_number, show
from ..rules.atlas.places import tyr_region
from ..rules.atlas.ways import by_road
from ..rules.errors import AthasError
from ..rules.road.reading import NONE
from ..rules.route import Leg, Route
from ..rules.world import AnyWorld
from . import limits
from .commands.conditions import FOR_TODAY
from .fields import Amount, Name, check_room, find, fold, text
from .forms import Form
from .rulebook import AnyRulebook
from .spots import SpotName, SpotNames, stops_of

_CITIES = ("gulg", "urik", "raam", "balic", "nibenay", "draj")


@cache
def from_tyr() -> tuple[Route, ...]:
    """Each is one dry leg, of the road's miles. A saved route of the same name takes its place."""
    region, routes = tyr_region(), []
    for city in _CITIES:
        road = by_road(region, ["tyr", city])
        leg = Leg(road.miles, start="tyr", to=tuple(leg.to[0] for leg in road.legs))
        routes.append(Route(f"Tyr to {region.name(city)}", (leg,)))
    return tuple(routes)


def _plain(value: object) -> object:
    if isinstance(value, list | tuple) and all(isinstance(each, str) for each in value):
        return list(value)
    return value if isinstance(value, int) else str(value)


def _plain_legs(value: object) -> list[dict[str, Any]]:
    """Check the list's shape, and reduce its values to those that JSON can hold."""
    if isinstance(value, list | tuple) and value and all(isinstance(v, Leg) for v in value):
        value = as_given(Route("", tuple(value)))
    if not isinstance(value, list | tuple) or not all(isinstance(v, Mapping) for v in value):
        raise ValueError('must be a list such as [{"miles": 40}, {"miles": 91, "oasis": True}]')
    if not 1 <= len(value) <= limits.LEGS:
        raise ValueError(f"must number from 1 to {limits.LEGS}")
    return [{str(k): _plain(v) for k, v in leg.items() if v is not None} for leg in value]


Legs = Annotated[list[dict[str, Any]], BeforeValidator(_plain_legs)]
RouteName = Annotated[str, text(limits.NAME_LETTERS)]
"""A `Route` may be given for it, which `Headed` takes apart."""


def routes_on_offer(world: AnyWorld) -> list[Route]:
    """A route from Tyr is off the map if the GM has removed a place that it passes."""

    def mapped(route: Route) -> Route:
        (leg,) = route.legs
        there = world.atlas.by_id.keys() >= {leg.start, *leg.to}
        return route if there else replace(route, legs=(Leg(leg.miles),))

    saved = {fold(route.name) for route in world.routes}
    return [*world.routes, *(mapped(r) for r in from_tyr() if fold(r.name) not in saved)]


class Headed(Form):
    """The arguments that say where a journey goes."""

    route: RouteName | None = None
    legs: Legs | None = None
    start: SpotName | None = None
    to: SpotName | None = None
    via: SpotNames = []

    @model_validator(mode="before")
    @classmethod
    def _take_apart(cls, given: Any) -> Any:
        if isinstance(given, Mapping) and isinstance(route := given.get("route"), Route):
            return {**given, "route": route.name, "legs": route.legs}
        return given

    def way(self, world: AnyWorld, group: str, rules: AnyRulebook) -> Route | None:
        if self.to is None and (self.start or self.via):
            raise AthasError("Say where it goes, with `to`.", "to")
        if self.to and (self.route or self.legs):
            raise AthasError("Give either `to` or a route, not both.", "to")
        if self.to:
            stops = stops_of(self.start or world.group(group).spot, self.via, self.to)
            return grounded(by_road(world.atlas, stops), world, rules)
        if self.legs:
            return replace(read_legs(self.legs, world, rules), name=self.route or "")
        return find(routes_on_offer(world), self.route, "route", "route") if self.route else None


def grounded(route: Route, world: AnyWorld, rules: AnyRulebook) -> Route:
    """With the conditions that its legs' grounds set."""
    check_room(route.legs[1:], limits.LEGS, "legs")
    return replace(read_legs(as_given(route), world, rules), name=route.name)


def _typed(miles: Fraction) -> str:
    return show(miles) if read_number(show(miles)) == miles else str(miles)


def as_given(route: Route) -> list[dict[str, Any]]:
    """Its legs as `read_legs` takes them."""
    return [
        {"miles": _typed(leg.miles), "name": leg.name, "oasis": leg.oasis}
        | ({"start": leg.start} if leg.start else {})
        | ({"to": list(leg.to)} if leg.to else {})
        | {name: NONE if value == "" else value for name, value in leg.conditions.items()}
        for leg in route.legs
    ]


_NOT_BY_LEG = ("group", "member", "guide", *FOR_TODAY)


class _Stretch(Form):
    """The fields of a leg that are not conditions."""

    miles: Amount
    name: Name = ""
    oasis: bool = False
    start: SpotName = ""
    to: SpotNames = []


def read_legs(legs: Sequence[Mapping[str, Any]], world: AnyWorld, rules: AnyRulebook) -> Route:
    """A route with no name. Each leg has miles, and may have a name, an oasis and conditions."""
    setting: Any = rules.commands["set_conditions"]
    conditions = [name for name in setting.model_fields if name not in _NOT_BY_LEG]

    def read(given: Mapping[str, Any]) -> Leg:
        own = {name: v for name, v in given.items() if name in _Stretch.model_fields and v != ""}
        for name in given.keys() - {*_Stretch.model_fields, *conditions}:
            known = ", ".join([*_Stretch.model_fields, *conditions])
            raise AthasError(f"There is no “{name:.40}”. A leg takes {known}.")
        stretch = _Stretch.read(own, world)
        if not stretch.miles:
            raise AthasError("Miles must be more than 0.", "miles")
        said = setting.read({name: v for name, v in given.items() if name in conditions}, world)
        asked = said.asked(world.groups[0].conditions)
        return Leg(
            stretch.miles, stretch.name, asked, stretch.oasis, stretch.start, tuple(stretch.to)
        )

    found = []
    for place, given in enumerate(legs):
        try:
            found.append(read(given))
        except AthasError as error:
            raise AthasError(f"Leg {place + 1}: {error}", f"legs.{place}.{error.field}") from None
    return Route("", tuple(found))
