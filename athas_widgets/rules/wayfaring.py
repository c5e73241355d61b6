"""Following a route: each leg's conditions, its oases, and arriving."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, NamedTuple

from .amounts import ZERO, total
from .atlas.whereabouts import put_at
from .road.kinds import noted
from .route import Journey, Leg, Route
from .turn import Turn
from .world import SOURCES, Group, W


class Footing(NamedTuple):
    """What is underfoot on one leg."""

    terrain: Any
    ground: str

    @classmethod
    def of(cls, conditions: Any) -> "Footing":
        return cls(conditions.terrain, conditions.ground)

    def under(self, world: W, group: str) -> W:
        """The world with the group on it, and its other conditions as they are."""
        party = world.group(group)
        if self == Footing.of(party.conditions):
            return world
        return world.put(replace(party, conditions=replace(party.conditions, **self._asdict())))


@dataclass(frozen=True)
class Stretch:
    """The distance that a group covers in one day."""

    miles: Fraction = ZERO
    shares: dict[Footing, Fraction] = field(default_factory=dict)
    """The share of the day's hours that is spent on each, in the order that they are met."""

    @property
    def share(self) -> Fraction:
        """Below 1 if the route ends today."""
        return total(list(self.shares.values()))

    @property
    def terrains(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(footing.terrain for footing in self.shares))

    @property
    def mostly(self) -> Footing:
        """Where most of the hours are spent, which is where the way must be found."""
        return max(self.shares, key=self.shares.__getitem__)


def stretch(group: Group[Any], miles_on: Callable[[Footing], Fraction]) -> Stretch:
    """R20: the day is spent leg by leg. `miles_on` gives a whole day's miles."""
    today = Footing.of(group.conditions)
    if not (whole_day := miles_on(today)):
        return Stretch()
    if not (left := group.way_left):
        return Stretch(whole_day, {today: Fraction(1)})
    miles, spent, shares = ZERO, ZERO, dict[Footing, Fraction]()
    for place, leg in enumerate(left.legs):
        # The leg under way has set its conditions already, and the GM may have changed them.
        footing = Footing.of(leg.over(group.conditions)) if place else today
        whole_day = miles_on(footing) if place else whole_day
        step = min(leg.miles, whole_day * (1 - spent))
        shares[footing] = shares.get(footing, ZERO) + step / whole_day
        miles, spent = miles + step, spent + step / whole_day
        if spent == 1:
            break
    return Stretch(miles, shares)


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
    ends = zip(party.journey.route.legs, party.journey.route.ends, strict=True)
    if not (reached := [leg for leg, end in ends if leg.oasis and come - miles < end <= come]):
        return world
    places = (world.atlas.by_id.get(leg.to[-1]) for leg in reached if leg.to)
    # Players read this too.
    names = (place.name for place in places if place and not place.hidden)
    turn.tell("oasis_reached", group=party.name, **noted(names, "places"))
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
    """Players know the places on their way and how far it is, and not what the going is like.

    They expect water where their map shows it, whether or not there is any.
    """
    on_the_map = world.atlas.by_id.__contains__

    def expects_water(leg: Leg, *, last: bool) -> bool:
        place = world.atlas.by_id.get(leg.to[-1]) if leg.to else None
        # A town at the route's end sells its water.
        return bool(place and place.water and (place.kind == "water" or not last))

    for group in world.groups:
        if journey := group.journey:
            *first, last = (
                Leg(
                    leg.miles,
                    leg.name * (place <= journey.leg),
                    oasis=expects_water(leg, last=place == len(journey.route.legs) - 1),
                    to=tuple(filter(on_the_map, leg.to)),
                )
                for place, leg in enumerate(journey.route.legs)
            )
            *way, end = journey.route.legs[-1].to or ("",)
            legs = (*first, replace(last, to=(*filter(on_the_map, way), end)) if end else last)
            known = replace(journey, route=replace(journey.route, legs=legs))
            world = world.put(replace(group, journey=known))
    return replace(world, routes=())
