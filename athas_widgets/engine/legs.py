"""Routes as people give them: legs as dicts, and the ready routes from Tyr."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Annotated, Any

from pydantic import BeforeValidator

from ..rules.amounts import read_number, show
from ..rules.errors import AthasError
from ..rules.road.reading import NONE
from ..rules.route import Leg, Route
from ..rules.world import AnyWorld
from . import limits
from .commands.conditions import FOR_TODAY
from .fields import Amount, Name, fold
from .forms import Form
from .rulebook import AnyRulebook

FROM_TYR = tuple(
    Route(f"Tyr to {city}", (Leg(Fraction(miles)),))
    for city, miles in {
        "Gulg": 130, "Urik": 131, "Raam": 163, "Balic": 163, "Nibenay": 182, "Draj": 220,
    }.items()
)  # fmt: skip
"""One fan map's figures. Maps disagree, so a saved route of the same name takes its place."""


def _plain_legs(value: object) -> list[dict[str, Any]]:
    """Check the list's shape, and reduce its values to those that JSON can hold."""
    if not isinstance(value, list | tuple) or not all(isinstance(v, Mapping) for v in value):
        raise ValueError('must be a list such as [{"miles": 40}, {"miles": 91, "oasis": True}]')
    if not 1 <= len(value) <= limits.LEGS:
        raise ValueError(f"must number from 1 to {limits.LEGS}")
    return [
        {str(k): v if isinstance(v, int) else str(v) for k, v in leg.items() if v is not None}
        for leg in value
    ]


Legs = Annotated[list[dict[str, Any]], BeforeValidator(_plain_legs)]


def routes_on_offer(world: AnyWorld) -> list[Route]:
    saved = {fold(route.name) for route in world.routes}
    return [*world.routes, *(route for route in FROM_TYR if fold(route.name) not in saved)]


def _typed(miles: Fraction) -> str:
    return show(miles) if read_number(show(miles)) == miles else str(miles)


def as_given(route: Route) -> list[dict[str, Any]]:
    """Its legs as `read_legs` takes them."""
    return [
        {"miles": _typed(leg.miles), "name": leg.name, "oasis": leg.oasis}
        | {name: NONE if value == "" else value for name, value in leg.conditions.items()}
        for leg in route.legs
    ]


_NOT_BY_LEG = ("group", "member", "guide", *FOR_TODAY)


class _Stretch(Form):
    """The fields of a leg that are not conditions."""

    miles: Amount
    name: Name = ""
    oasis: bool = False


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
        return Leg(
            stretch.miles, stretch.name, said.asked(world.groups[0].conditions), stretch.oasis
        )

    found = []
    for place, given in enumerate(legs):
        try:
            found.append(read(given))
        except AthasError as error:
            raise AthasError(f"Leg {place + 1}: {error}", f"legs.{place}.{error.field}") from None
    return Route("", tuple(found))
