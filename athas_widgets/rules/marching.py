"""The hours of a day's march, and the one function that advances a group."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from operator import itemgetter
from typing import Any, NamedTuple

from .almanac.kinds import notes_for_fact
from .almanac.lost import with_bearings, with_miles_strayed
from .amounts import ZERO, total
from .atlas.places import Place
from .atlas.whereabouts import move_along
from .caravan import leave_behind
from .conditions import mornings_leg, on_leg
from .course import Course
from .due_notes import bring_up_notes_passed, on_the_way
from .facts import EVERYONE, GM_ONLY
from .turn import Turn
from .world import ConditionsBase, Group, W, World

DAY_HOURS = 8
"""A usual day's march. A SAGA day is always so long (ours)."""


class Footing(NamedTuple):
    """What is underfoot on one leg."""

    terrain: Any
    ground: str
    road: bool = False
    """Whether it is on one of the map's roads, on which nobody gets lost."""

    @classmethod
    def of(cls, conditions: ConditionsBase, *, road: bool = False) -> "Footing":
        return cls(conditions.terrain, conditions.ground, road)

    def matches(self, conditions: ConditionsBase) -> bool:
        return (self.terrain, self.ground) == (conditions.terrain, conditions.ground)

    def with_group_on(self, world: W, group: str) -> W:
        """Put the group on this footing, and leave its other conditions as they are."""
        party = world.group(group)
        if self.matches(party.conditions):
            return world
        conditions = replace(party.conditions, terrain=self.terrain, ground=self.ground)
        return world.put(replace(party, conditions=conditions))


class MarchedPart(NamedTuple):
    footing: Footing
    miles: Fraction
    hours: Fraction


@dataclass(frozen=True)
class Stretch:
    """Some of a day's march, leg by leg."""

    parts: tuple[MarchedPart, ...] = ()

    @property
    def miles(self) -> Fraction:
        return total([part.miles for part in self.parts])

    @property
    def hours(self) -> Fraction:
        return total([part.hours for part in self.parts])

    @property
    def footings(self) -> list[Footing]:
        """List the footings in the order that they are met."""
        return list(dict.fromkeys(part.footing for part in self.parts))

    @property
    def mostly(self) -> Footing:
        """Return the footing of most of the hours, which is where the way must be found."""
        return max(
            self.footings, key=lambda f: total([p.hours for p in self.parts if p.footing == f])
        )

    def first_miles(self, miles: Fraction) -> "Stretch":
        return self._first(miles, lambda part: part.miles)

    def first_hours(self, hours: Fraction) -> "Stretch":
        return self._first(hours, lambda part: part.hours)

    def _first(self, amount: Fraction, measure: Callable[[MarchedPart], Fraction]) -> "Stretch":
        parts = []
        for part in self.parts:
            if (share := min(Fraction(1), amount / measure(part))) <= 0:
                break
            parts.append(MarchedPart(part.footing, part.miles * share, part.hours * share))
            amount -= measure(part)
        return Stretch(tuple(parts))


def is_staying(group: Group) -> bool:
    """Say whether a group stays at a place, as it does until it is given somewhere to go."""
    return not group.journey and group.position.is_at_spot


def stay_for_fact(world: World, group: str, rest: Stretch) -> dict[str, Any]:
    """Say where a day with no miles is spent, for its fact. Only the GM hears a hidden name."""
    party = world.group(group)
    place = party.position.place(world.atlas)
    moves = party.marched.miles or rest.miles or party.astray
    if not place or moves:
        return {}
    return {"hidden": {"place": place.name}} if place.hidden else {"place": place.name}


def way_ahead(world: World, group: str) -> Course | None:
    """Return what is left for today's march. A lost group spends its hours as if it were not."""
    party, course = world.group(group), world.course(group)
    return course.beyond(party.marched.strayed) if course and party.lost else course


def _footings(world: World, group: Group) -> Iterator[tuple[Footing, Fraction | None]]:
    """Yield each footing ahead with its miles, or with None if it has no end."""
    if not (course := way_ahead(world, group.id)):
        yield Footing.of(group.conditions), None
        return
    today = mornings_leg(world, group)
    for stage in course.legs:
        conditions = group.conditions if stage.sets == today else on_leg(world, group, stage.sets)
        yield Footing.of(conditions, road=bool(stage.road)), stage.miles


def stretch(
    world: World, group: str, hours: int, miles_on: Callable[[Footing], Fraction]
) -> Stretch:
    """R20: return what is left of a day of so many hours. `miles_on` gives a whole day's miles."""
    party = world.group(group)
    left, parts = hours - party.marched.hours, list[MarchedPart]()
    if party.marched.camped or party.marched.arrived or is_staying(party):
        return Stretch()
    for footing, most in _footings(world, party):
        if left <= 0 or not (whole_day := miles_on(footing)):
            break
        miles = whole_day * left / hours
        miles = miles if most is None else min(most, miles)
        parts.append(MarchedPart(footing, miles, hours * miles / whole_day))
        left -= parts[-1].hours
    return Stretch(tuple(parts))


class Stop(NamedTuple):
    march: Stretch
    place: Place | None
    """The place, or None for a mile of the road that the GM has prepared something for."""


def next_stop(world: World, group: str, rest: Stretch) -> Stop | None:
    """Find the first stop that the rest of today's march reaches."""
    if world.group(group).lost:
        return None
    course, places = world.course(group), world.atlas.by_id
    stops: list[tuple[Fraction, Place | None]] = [*(course.stops() if course else ())]
    stops += [(miles, places.get(note.at)) for miles, note in on_the_way(world, group, course)]
    miles, place = min(stops, key=itemgetter(0), default=(ZERO, None))
    return Stop(rest.first_miles(miles), place) if 0 < miles <= rest.miles else None


def advance(world: W, group: str, part: Stretch, turn: Turn) -> W:
    """March a group over a stretch, leaving what nobody hauls. Every march comes through here."""
    if not part.miles:
        return world
    world = leave_behind(world, group, turn)
    party = world.group(group)
    today = party.marched
    is_half_done = (hours := today.hours + part.hours) * 2 >= DAY_HOURS
    today = replace(
        today,
        hours=hours,
        travel=today.travel or (party.conditions.travel if is_half_done else ""),
        miles=today.miles + part.miles,
        terrains=tuple(dict.fromkeys([*today.terrains, *(f.terrain for f in part.footings)])),
        conditions=mornings_leg(world, party),
    )
    party, course = replace(party, marched=today), world.course(group)
    if party.lost:
        turn.tell("strayed", group=party.name, miles=part.miles, audience=GM_ONLY)
        return world.put(with_miles_strayed(party, part.miles, course, turn))
    party = with_bearings(party, turn)
    after = move_along(party, course, part.miles)
    if course:
        _tell_reached(party, after, course, part.miles, turn)
    reached = [place.id for end, place, _ in course.places() if end <= part.miles] if course else []
    return bring_up_notes_passed(world.put(after), group, part.miles, reached, turn)


def _tell_reached(before: Group, after: Group, course: Course, miles: Fraction, turn: Turn) -> None:
    """Tell of what a march has reached.

    Players read these too, so only the GM is told a hidden place's name.
    """
    assert before.journey
    reached = [stage for stage, end in zip(course.legs, course.ends, strict=True) if end <= miles]
    for stage in reached if after.journey else reached[:-1]:
        if stage.place and not stage.oasis:
            audience = GM_ONLY if stage.place.hidden else EVERYONE
            turn.tell("place_reached", group=after.name, place=stage.place.name, audience=audience)
    places = [stage.place for stage in reached if stage.oasis and stage.place]
    if any(stage.oasis for stage in reached):
        known = notes_for_fact((place.name for place in places if not place.hidden), "places")
        secret = (
            notes_for_fact((place.name for place in places), "places") if course.is_secret else {}
        )
        ends = not after.journey
        turn.tell("oasis_reached", group=after.name, arrives=ends, hidden=secret, **known)
    for place in (stage.place for stage in reached if stage.place and stage.place.note):
        turn.tell("place_note", place=place.name, text=place.note, audience=GM_ONLY)
    if not after.journey:
        end = reached[-1].place
        named: dict[str, Any] = {"place": end.name} if end else {}
        shown, secret = ({}, named) if end and end.hidden else (named, {})
        route: dict[str, Any] = {"route": course.name if before.journey.name else ""}
        turn.tell("arrived", group=after.name, hidden=secret, **shown, **route)
    elif reached and (next_leg := course.legs[len(reached)].given).miles:
        number = after.journey.legs_made + 1
        turn.tell("leg_begun", group=after.name, leg=next_leg.name, number=number)


@dataclass(frozen=True)
class Goal:
    """How far a group marches. With nothing said: to the next stop, or for the rest of the day."""

    hours: Fraction = ZERO
    miles: Fraction = ZERO

    def part_of(self, rest: Stretch, world: World, group: str) -> Stretch:
        if self.hours or self.miles:
            return rest.first_hours(self.hours) if self.hours else rest.first_miles(self.miles)
        stop = next_stop(world, group, rest)
        return stop.march if stop else rest


Goals = Mapping[str, Goal]
"""Each marching group's goal, by its id. The others stay where they are."""


def guided_off_road(world: W, group: str, today: Callable[[W, str], Stretch]) -> W | None:
    """Return the world with the group on today's ground, or None if no guide has a way to find."""
    if not world.group(group).conditions.guide:
        return None
    ahead = today(world, group)
    if not ahead.miles or ahead.mostly.road:
        return None
    return ahead.mostly.with_group_on(world, group)
