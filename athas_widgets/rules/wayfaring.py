"""Following a route: each leg's conditions, its oases, and arriving."""

from fractions import Fraction

from .frozen import replace
from .route import Journey, Route
from .turn import Turn
from .world import SOURCES, W


def begin_journey(world: W, group: str, route: Route) -> W:
    party = world.group(group)
    route = route.settled(party.conditions)
    conditions = route.legs[0].over(party.conditions)
    return world.put(replace(party, conditions=conditions, journey=Journey(route, party.miles)))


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
            conditions = leg.over(group.conditions)
            world = world.put(
                replace(group, conditions=conditions, journey=replace(journey, leg=place))
            )
    return world


def without_secrets(world: W) -> W:
    """Players know how far they have to go, and nothing of what lies on the way."""
    for group in world.groups:
        if journey := group.journey:
            legs = tuple(
                replace(leg, name=leg.name * (place <= journey.leg), conditions={}, oasis=False)
                for place, leg in enumerate(journey.route.legs)
            )
            known = replace(journey, route=replace(journey.route, legs=legs))
            world = world.put(replace(group, journey=known))
    return replace(world, routes=())
