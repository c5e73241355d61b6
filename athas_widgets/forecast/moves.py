"""What a traveller could do otherwise, from where and when the group is."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice, pairwise, takewhile
from operator import itemgetter, lt
from typing import NamedTuple

from ..engine.commands.travelling_light import heavy_gear
from ..engine.legs import as_given
from ..engine.perform import perform
from ..rules.amounts import total
from ..rules.atlas.places import TOWNS, Place, Spot
from ..rules.atlas.position import Position
from ..rules.atlas.ways import across_country, by_road, usual_way
from ..rules.caravan import unhauled_stores
from ..rules.course import Course, survey
from ..rules.errors import AthasError
from ..rules.goods import SUPPLIES, UNIT
from ..rules.grammar import series
from ..rules.rationing import on_less_than_their_group
from ..rules.route import Leg, Route
from ..rules.world import Store
from .plan import Trip

_WATERS, _TOWNS = 4, 2
_REACH = 72
"""Miles in a straight line: three days' march."""
_SHORT_CUT = Fraction(4, 5)
"""Open ground is tried beside the road where it is no more than this share of the miles."""
_LIGHT_LB, _NAMED, _TEAM = 5, 3, 4
_WAY = frozenset({"way"})


class CommandCall(NamedTuple):
    command: str
    arguments: Mapping[str, object]


@dataclass(frozen=True, eq=False)
class Move:
    name: str
    gives_up: str
    steps: Sequence[CommandCall]
    sets: frozenset[str]
    """Two that set the same thing do not go together."""
    abandons: bool = False
    """It gives up the destination."""
    is_hardship: bool = False

    @property
    def is_a_way(self) -> bool:
        return self.sets == _WAY


def moves(trip: Trip) -> Iterator[Move]:
    yield from _ways(trip)
    setting = trip.rules.commands["set_conditions"].model_fields
    for order in trip.plan.other_orders(trip):
        command = "set_conditions" if order.conditions.keys() <= setting.keys() else "change_route"
        step = CommandCall(command, order.conditions)
        yield Move(
            order.name,
            order.gives_up,
            [step],
            frozenset(order.conditions),
            is_hardship=order.is_hardship,
        )
    if trip.rules.rest_of_march(trip.world, trip.group).miles:
        begun = trip.world.group(trip.group).marched.hours
        name, lost = (
            ("Camp here", "the rest of today’s march") if begun else ("Rest a day", "a day")
        )
        yield Move(name, lost, [CommandCall("make_camp", {})], frozenset({"today"}))
    yield from hitchings(trip)
    yield from _own_rations_ended(trip)
    yield from _lighter(trip)


def hitchings(trip: Trip) -> Iterator[Move]:
    """Offer the fullest idle vehicle to the free beasts, and to the strongest person."""
    world = trip.world
    idle = [store for store in unhauled_stores(world, trip.group) if store.kind == "vehicle"]
    if not (vehicle := max(idle, key=lambda store: store.pack.weight, default=None)):
        return
    free = [m for m in world.present(trip.group) if not (m.hauls or world.riders(m))]
    free.sort(key=lambda member: -(trip.rules.allowance(world, member) or 0))
    beasts, people = ([m for m in free if m.beast is beast] for beast in (True, False))
    for team in filter(None, (beasts[: 1 if idle[1:] else _TEAM], people[:1])):
        steps = [CommandCall("hitch", {"member": m.id, "load": vehicle.id}) for m in team]
        name = f"Hitch {series(sorted(member.name for member in team))} to {vehicle.name}"
        yield Move(name, "", steps, frozenset({"vehicles"}))


def _own_rations_ended(trip: Trip) -> Iterator[Move]:
    for member in islice(on_less_than_their_group(trip.world, trip.group), _NAMED):
        rations = {f"{supply}_ration": None for supply in trip.rules.supplies}
        step = CommandCall("set_conditions", {"member": member.id, **rations})
        yield Move(f"Put {member.name} on the group’s rations", "", [step], frozenset({member.id}))


def _lighter(trip: Trip) -> Iterator[Move]:
    world, group = trip.world, trip.group
    if stores := world.at_hand(group):
        names = series([store.name for store in stores])
        step = CommandCall("travel_light", {"vehicles": True})
        lost = names + _left_in(trip, stores, step)
        hauled = any(map(world.haulers, stores)) or any(map(world.riders, stores))
        name = f"Leave {names}" if hauled else f"Unload {names}"
        yield Move(name, lost, [step], frozenset({"vehicles"}))
    if trip.plan.carried(trip) is None:
        return
    stacks = [item.weight * item.count for _, item in heavy_gear(world, group, Fraction(_LIGHT_LB))]
    heaviest = {min(lb for lb in stacks if lb * 2 > max(stacks))} if stacks else set()
    for pounds in sorted({*heaviest, *sorted(stacks)[:1]}, reverse=True):
        items = [item for _, item in heavy_gear(world, group, pounds)]
        kinds = list(
            dict.fromkeys(x.name for x in sorted(items, key=lambda x: -x.weight * x.count))
        )
        named = "; ".join(kinds[:_NAMED]) + ("; and more" if kinds[_NAMED:] else "")
        lost = f"{round(total([x.weight * x.count for x in items])):,} lb of gear"
        lost += "" if named == "Gear" else f" ({named})"
        name = (
            "Leave the heaviest gear" if pounds in heaviest else "Leave all but the lightest gear"
        )
        yield Move(
            name, lost, [CommandCall("travel_light", {"pounds": pounds})], frozenset({"gear"})
        )


def _left_in(trip: Trip, stores: list[Store], step: CommandCall) -> str:
    """Name the water and food that nobody can take from those stores."""
    with suppress(AthasError):
        world = perform(
            trip.world, trip.rules, step.command, {**step.arguments, "group": trip.group}
        )[0]
        stores = [world.store(store.id) for store in stores]
    left = {supply: round(total([x.pack.amount(supply) for x in stores])) for supply in SUPPLIES}
    said = [f"{amount:,} {UNIT[supply]} of {supply}" for supply, amount in left.items() if amount]
    return f", with {series(said)}" if said else ""


def _ways(trip: Trip) -> Iterator[Move]:
    """Yield the detours, shortest first, and then the ways out. None is by a hidden place."""
    world, party = trip.world, trip.world.group(trip.group)
    if not party.position.is_mapped:
        yield from _back_off_the_map(trip)
        return
    atlas, here = world.atlas, party.position.as_spot(world.atlas)
    wet = (p for p in atlas.places if p.water and not p.hidden and p.id != here)
    near = sorted(wet, key=lambda place: atlas.across(here, place.id))
    end = trip.route.legs[-1].to if trip.by_miles else ""
    if end:
        detours = _round_by_water(trip, [place for place in near if place.id != end], end)
        yield from (detour for _, detour in sorted(detours, key=itemgetter(0)))
    behind = next((p for spot in party.trail[::-1] for p in near if p.id == spot), None)
    behind = behind if party.journey and party.journey.made else None
    towns = [place for place in near if place.kind in TOWNS][:_TOWNS]
    # Any town that is farther than the destination would only be a longer journey.
    for place in dict.fromkeys(filter(None, (behind, *takewhile(lambda p: p.id != end, towns)))):
        for way, how in _ways_to(trip, place) if place.id != end else ():
            name = f"{'Turn back to' if place is behind else 'Make for'} {place.name}{how}"
            yield _abandoning(trip, name, as_given(Route("", way)))


def _abandoning(trip: Trip, name: str, legs: list[dict[str, object]]) -> Move:
    place = trip.route.legs[-1].place if trip.by_miles else None
    bound = trip.by_miles or bool(trip.world.group(trip.group).journey)
    lost = f"the journey{f' to {place.name}' if place else ''}" if bound else ""
    return Move(name, lost, [CommandCall("start_route", {"legs": legs})], _WAY, abandons=bound)


def _back_off_the_map(trip: Trip) -> Iterator[Move]:
    party = trip.world.group(trip.group)
    at, made = party.position, party.journey.made if party.journey else 0
    place = trip.world.atlas.by_id.get(at.spot) if not at.share else None
    if miles := at.beyond if place else made:
        leg = Leg(Fraction(miles), conditions=_underfoot(trip), to=place.id if place else "")
        name = f"Turn back to {place.name}" if place else "Turn back"
        yield _abandoning(trip, name, as_given(Route("", (leg,))))


def _underfoot(trip: Trip) -> dict[str, object]:
    """Return the conditions of the leg under way: leaving the way does not leave its ground."""
    course = trip.world.course(trip.group)
    return dict(course.legs[0].sets) if course and course.legs else {}


def _ways_to(trip: Trip, place: Place) -> Iterator[tuple[tuple[Leg, ...], str]]:
    """Yield the road, and the way across country if much shorter, with words for each."""
    atlas, at = trip.world.atlas, trip.world.group(trip.group).position
    found: list[Course] = []
    with suppress(AthasError):  # The sea may be in the way.
        found.append(road := by_road(atlas, at, [place.id]))
        if (country := across_country(atlas, at, [place.id])).miles <= road.miles * _SHORT_CUT:
            found.append(country)
    for way in found:
        if not way.is_secret:
            first, *later = way.given
            first = replace(first, miles=_typed_miles(trip, first), conditions=_underfoot(trip))
            yield (first, *later), "" if way is found[0] else " across country"


def _typed_miles(trip: Trip, leg: Leg) -> Fraction:
    """Return the miles to an end of the leg under way if the GM typed its length, or 0."""
    course = trip.world.course(trip.group)
    if not (course and course.legs and course.legs[0].given.miles):
        return Fraction()
    stage = course.legs[0]
    at = stage.origin
    behind: Fraction = (stage.miles * at.share / (1 - at.share)).limit_denominator(10)
    miles: dict[Spot, Fraction] = {at.spot: behind, at.toward: stage.miles}
    return miles.get(leg.to, Fraction())


def _round_by_water(trip: Trip, near: list[Place], end: Spot) -> Iterator[tuple[Fraction, Move]]:
    """Yield each detour that cuts a dry stretch, with its miles in all."""
    atlas, route = trip.world.atlas, trip.route
    here = (party := trip.world.group(trip.group)).position.as_spot(atlas)
    on_the_way = {place.id for _, place, _ in route.places()}
    stops = [stage.to for stage in route.legs[:-1] if stage.stop and stage.to]
    off = (p for p in near if p.id not in on_the_way and atlas.across(here, p.id) <= _REACH)
    for place in islice(off, _WATERS):
        for way, how in _ways_to(trip, place):
            with suppress(AthasError):
                onward = usual_way(atlas, Position(place.id), [*stops, end])
                if onward.is_secret and not route.is_secret:
                    continue
                course = survey(atlas, (*way, *onward.given), party.position)
                ends = [stage.to for stage in course.legs]
                if len(set(ends)) < len(ends) and place.id not in party.trail:
                    continue  # It would pass the same place twice.
                if not any(map(lt, _dry_miles(course), _dry_miles(route))):
                    continue
                legs = as_given(Route("", (*way, *onward.given)))
                step = CommandCall("change_route", {"legs": legs})
                back = party.journey and party.journey.made and place.id in party.trail
                name = (
                    f"Go back to {place.name}{how} for water"
                    if back
                    else f"Go round by {place.name}{how}"
                )
                yield course.miles, Move(name, "", [step], _WAY)


def _dry_miles(course: Course) -> tuple[Fraction, Fraction, Fraction]:
    """Return the miles to the first water, of the longest dry stretch, and in all."""
    gaps = [far - near for near, far in pairwise([Fraction(), *course.oases(), course.miles])]
    return gaps[0], max(gaps), course.miles
