"""Following a route: each leg's conditions, its oases, and arriving."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from .amounts import ZERO, total
from .atlas.whereabouts import put_at
from .route import Journey, Leg, Route
from .turn import Turn
from .world import SOURCES, Group, W


@dataclass(frozen=True)
class Stretch:
    """The distance that a group covers in one day."""

    miles: Fraction = ZERO
    share: Fraction = ZERO
    """The share of the day's hours that it takes. Below 1 if the route ends today."""
    terrains: tuple[str, ...] = ()


def stretch(group: Group[Any], miles_on: Callable[[Any], Fraction]) -> Stretch:
    """R20: the day is spent leg by leg. `miles_on` gives a whole day's miles on a terrain."""
    today = group.conditions.terrain
    if not (whole_day := miles_on(today)):
        return Stretch()
    if not (left := group.way_left):
        return Stretch(whole_day, Fraction(1), (today,))
    miles, spent, terrains = ZERO, ZERO, []
    for place, leg in enumerate(left.legs):
        # The leg under way has set its terrain already, and the GM may have changed it.
        terrains.append(leg.conditions.get("terrain", today) if place else today)
        whole_day = miles_on(terrains[-1])
        step = min(leg.miles, whole_day * (1 - spent))
        miles, spent = miles + step, spent + step / whole_day
        if spent == 1:
            break
    return Stretch(miles, spent, tuple(dict.fromkeys(terrains)))


def begin_journey(world: W, group: str, route: Route) -> W:
    party = world.group(group)
    route = route.settled(party.usual or party.conditions)
    origin = route.legs[0].start or (party.spot if route.legs[0].to or not party.beyond else "")
    party = put_at(party, origin) if origin else party
    journey = Journey(route, party.miles, origin=origin)
    return world.put(replace(party.under(route.legs[0].over), journey=journey))


def change_journey(world: W, group: str, rest: Route) -> W:
    """Other legs for the rest of the way. The first of them carries on the leg under way."""
    party = world.group(group)
    assert party.journey
    route, come = party.journey.route, party.miles - party.journey.start
    place = route.leg_at(come)
    first, *later = rest.settled(party.usual or party.conditions).legs
    made = come - total([leg.miles for leg in route.legs[:place]])
    legs = (*route.legs[:place], replace(first, miles=made + first.miles), *later)
    if not any(leg.to for leg in rest.legs):
        # Legs that name no places still lead where the old ones did.
        way = tuple(spot for leg in route.legs[place:] for spot in leg.to)
        legs = (*legs[:-1], replace(legs[-1], to=way))
    journey = replace(party.journey, route=replace(route, legs=legs), leg=place)
    return world.put(replace(party.under(first.over), journey=journey))


def reach_oasis(world: W, group: str, miles: Fraction, turn: Turn) -> W:
    """An oasis that today's miles have reached or passed is tonight's source."""
    party = world.group(group)
    if not party.journey:
        return world
    come = party.miles - party.journey.start
    if not any(come - miles < oasis <= come for oasis in party.journey.route.oases()):
        return world
    turn.tell("oasis_reached", group=party.name)
    oasis = replace(SOURCES["oasis"], id=f"oasis{group}", group=group)
    return replace(world, sources=(*world.sources, oasis))


def follow_routes(world: W, turn: Turn) -> W:
    """A day takes the conditions of the leg that it starts on."""
    for group in world.groups:
        if not (journey := group.journey):
            continue
        route = journey.route
        place = route.leg_at(group.miles - journey.start)
        if place == len(route.legs):
            turn.tell("arrived", group=group.name, route=route.name)
            world = world.put(replace(group, journey=None))
        elif place != journey.leg:
            leg = route.legs[place]
            turn.tell("leg_begun", group=group.name, leg=leg.name, number=place + 1)
            world = world.put(replace(group.under(leg.over), journey=replace(journey, leg=place)))
    return world


def without_secrets(world: W) -> W:
    """Players know how far they have to go, and nothing of what lies on the way."""
    for group in world.groups:
        if journey := group.journey:
            legs = tuple(
                Leg(leg.miles, leg.name * (place <= journey.leg))
                for place, leg in enumerate(journey.route.legs)
            )
            known = replace(journey, route=replace(journey.route, legs=legs))
            world = world.put(replace(group, journey=known))
    return replace(world, routes=())
