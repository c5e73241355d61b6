"""Routes as people give them: legs as dicts, and the arguments that say where a journey goes."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Any

from pydantic import BeforeValidator, model_validator

from ..rules.almanac.reading import NONE
from ..rules.amounts import ZERO, read_number, show
from ..rules.atlas.lines import Heading
from ..rules.atlas.places import Atlas, Spot
from ..rules.atlas.position import Position
from ..rules.atlas.ways import usual_way
from ..rules.course import Course, Stage, survey
from ..rules.errors import AthasError
from ..rules.route import Journey, Leg, Route
from ..rules.world import Group, World
from . import limits
from .commands.conditions import FOR_TODAY
from .fields import Amount, Name, check_room, find, fold, one_of, text
from .forms import Form
from .rulebook import AnyRulebook
from .spots import SpotName, SpotNames, read_place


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
"""A `Route` may be given for it, which `JourneyForm` takes apart."""


def _unhyphenated(value: object) -> str:
    return str(value).replace("-", "").replace(" ", "")


HeadingName = Annotated[Heading, one_of(Heading), BeforeValidator(_unhyphenated)]


def saved_course(world: World, route: Route, group: Group) -> Course:
    """Lay a saved route over the map, from where the group is unless it names its start."""
    return replace(survey(world.atlas, route.legs, group.position, route.name), id=route.id)


def named_way(world: World, name: str) -> Course | None:
    """Return the usual way for a name such as "Tyr to Urik", or None if it names no two places."""
    words = name.split()
    for middle in (place for place, word in enumerate(words) if fold(word) == "to"):
        try:
            start, end = (
                read_place(world.atlas, " ".join(w)) for w in (words[:middle], words[middle + 1 :])
            )
        except AthasError:
            continue
        return usual_way(world.atlas, start, [end])
    return None


def routes_by_name(world: World) -> dict[str, Course]:
    """Return the saved routes, and the ways from Tyr to the other cities."""
    found = {r.name: saved_course(world, r, world.main_group) for r in world.routes}
    atlas, saved = world.atlas, {fold(route.name) for route in world.routes}
    cities = (
        p for p in atlas.places if p.kind == "city" and p.id != "tyr" and "tyr" in atlas.by_id
    )
    for city in cities:
        with suppress(AthasError):
            if fold(name := f"{atlas.name('tyr')} to {city.name}") not in saved:
                found[name] = replace(usual_way(atlas, "tyr", [city.id]), name=name)
    return found


def start_of(group: Group, start: Spot | None) -> Position | Spot:
    if start or group.position.is_mapped:
        return start or group.position
    if group.position.spot:
        off = f"{show(round(group.position.beyond))} miles off the map"
        raise AthasError(f"{group.name} is {off}. Put it on the map, or name a start.", "start")
    raise AthasError("The group is not on the map. Say where the route starts.", "start")


class JourneyForm(Form):
    """The arguments that say where a journey goes."""

    route: RouteName | None = None
    """A route's name."""
    legs: Legs | None = None
    """Such as [{"miles": 40, "oasis": True}]. A leg may set conditions too."""
    start: SpotName | None = None
    """The place where it starts."""
    to: SpotName | None = None
    """The place where it ends."""
    via: SpotNames = []
    """Places to go by."""
    heading: HeadingName | None = None
    """One of the eight points of the compass, such as "northeast"."""

    @model_validator(mode="before")
    @classmethod
    def _take_apart(cls, given: object) -> object:
        """Turn a `Route` into its name and its legs.

        A route that was only found has no name of the GM's, and so is not saved.
        """
        if isinstance(given, Mapping) and isinstance(route := given.get("route"), Route):
            return {**given, "route": route.name if route.id else None, "legs": route.legs}
        return given

    def journey(self, world: World, group: str, rules: AnyRulebook) -> Journey | None:
        said = [
            self.to and "`to`",
            (self.route or self.legs) and "a route",
            self.heading and "a heading",
        ]
        if len(ways := [way for way in said if way]) > 1:
            raise AthasError(f"Give either {ways[0]} or {ways[1]}, not both.", "to")
        if not self.to and (self.via or (self.start and not ways)):
            raise AthasError("Say where it goes, with `to`.", "to")
        if self.heading:
            return Journey(heading=self.heading, origin=self.start or "")
        if self.to:
            start = start_of(world.group(group), self.start)
            name, legs = "", usual_way(world.atlas, start, [*self.via, self.to]).given
        elif self.legs:
            name, legs = self.route or "", read_legs(self.legs, world, rules).legs
        elif self.route:
            saved = any(fold(self.route) == fold(route.name) for route in world.routes)
            way = None if saved else named_way(world, self.route)
            route = way or find(
                [*world.routes, *routes_by_name(world).values()], self.route, "route", "route"
            )
            name, legs = ("", way.given) if way else (route.name, route.legs)
        else:
            return None
        check_room(legs[1:], limits.LEGS, "legs")
        return Journey(legs, name=name, origin=self.start or legs[0].start)


def _typed(miles: Fraction) -> str:
    return show(miles) if read_number(show(miles)) == miles else str(miles)


def as_given(route: Route) -> list[dict[str, Any]]:
    """Return a route's legs as `read_legs` takes them, without what was read from the map."""

    def given(leg: Leg) -> dict[str, Any]:
        said = {"miles": leg.miles and _typed(leg.miles), "name": leg.name, "oasis": leg.oasis}
        said |= {"start": leg.start, "to": leg.to, "across": leg.across}
        return (
            {name: value for name, value in said.items() if value}
            | ({"stop": leg.stop} if leg.to else {})
            | {name: NONE if value == "" else value for name, value in leg.conditions.items()}
        )

    return [given(leg.given if isinstance(leg, Stage) else leg) for leg in route.legs]


_NOT_BY_LEG = ("group", "member", "guide", *FOR_TODAY)


class _LegForm(Form):
    """The fields of a leg that are not conditions."""

    miles: Amount | None = None
    name: Name = ""
    oasis: bool = False
    start: SpotName = ""
    to: SpotNames = []
    across: bool = False
    stop: bool | None = None


def on_the_map(atlas: Atlas, leg: Leg, start: Spot, spots: Sequence[Spot]) -> Iterator[Leg]:
    """Split a leg into one for each spot that it goes to, without whatever only repeats the map.

    Miles that differ from the map's are the GM's, and are spread as on the map.
    """
    if not spots:
        yield leg
        return
    first = Position(start or spots[0])
    by_road, straight = (
        survey(atlas, [Leg(to=spot, across=across) for spot in spots], first)
        for across in (leg.across, True)
    )
    across = leg.across or bool(start and straight.miles == leg.miles != by_road.miles)
    measured = not leg.miles or bool(start and leg.miles in (by_road.miles, straight.miles))
    lengths = {stage.to: stage.miles for stage in by_road.legs}
    weights = [lengths.get(spot, Fraction(1)) for spot in spots]
    for place, spot in enumerate(spots):
        last, known = place == len(spots) - 1, atlas.name(spot)
        name = (
            "" if leg.name in (f"To {known}", f"Across to {known or 'open ground'}") else leg.name
        )
        yield Leg(
            ZERO if measured else leg.miles * weights[place] / sum(weights), name, leg.conditions,
            leg.oasis and last and not known, "" if place else leg.start, spot, across,
        )  # fmt: skip


def read_legs(legs: Sequence[Mapping[str, Any]], world: World, rules: AnyRulebook) -> Route:
    """Read legs as a route with no name.

    Each leg has miles or goes `to` a spot, and may have more.
    """
    setting: Any = rules.commands["set_conditions"]
    conditions = [name for name in setting.model_fields if name not in _NOT_BY_LEG]

    def read(given: Mapping[str, Any], start: Spot, *, last: bool) -> list[Leg]:
        own = {name: v for name, v in given.items() if name in _LegForm.model_fields and v != ""}
        for name in given.keys() - {*_LegForm.model_fields, *conditions}:
            known = ", ".join([*_LegForm.model_fields, *conditions])
            raise AthasError(f"There is no “{name:.40}”. A leg takes {known}.")
        form = _LegForm.read(own, world)
        if form.miles == 0:
            raise AthasError("Miles must be more than 0.", "miles")
        if not (form.miles or form.to):
            raise AthasError("Miles is needed.", "miles")
        said = setting.read({name: v for name, v in given.items() if name in conditions}, world)
        asked = said.asked(world.groups[0].conditions)
        leg = Leg(form.miles or ZERO, form.name, asked, form.oasis, form.start, across=form.across)
        *first, end = on_the_map(world.atlas, leg, form.start or start, form.to)
        # A place that the GM typed is one that she chose to go by.
        typed = bool(end.to and not last and (end.miles or not form.miles))
        return [*first, replace(end, stop=typed if form.stop is None else form.stop)]

    found: list[Leg] = []
    for place, given in enumerate(legs):
        try:
            found += read(given, found[-1].to if found else "", last=place == len(legs) - 1)
        except AthasError as error:
            raise AthasError(f"Leg {place + 1}: {error}", f"legs.{place}.{error.field}") from None
    check_room(found[1:], limits.LEGS, "legs")
    return Route("", tuple(found))
