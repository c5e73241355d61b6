"""What Camp shows of a group's march: where it is going, what today reaches, and where to halt."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from ..engine.commands.marching import at_dusk
from ..engine.rulebook import AnyRulebook
from ..rules.atlas.lines import HEADINGS
from ..rules.atlas.places import TOWNS, Place
from ..rules.atlas.whereabouts import whereabouts
from ..rules.course import Course
from ..rules.marching import Stretch, next_stop, stays
from ..rules.wells import tolls_due
from ..rules.world import AnyWorld

_NEAREST = 10


class Ahead(NamedTuple):
    """A place or an oasis that the way comes to."""

    place: Place | None
    water: bool
    miles: Fraction
    hours: Fraction | None
    """From now, if today's march reaches it."""
    leg: int
    """The number of the leg that it ends."""


@dataclass(frozen=True)
class MarchView:
    where: str
    here: Place | None
    course: Course | None
    rest: Stretch
    """What End day would march."""
    has_nowhere_to_go: bool
    stop: Place | None
    today: list[Ahead]
    next_water: Ahead | None
    """If today's march reaches none."""
    tolls: list[tuple[Place, Fraction]]

    @property
    def is_in_town(self) -> bool:
        return bool(self.here and self.here.kind in TOWNS)

    @property
    def halts(self) -> list[tuple[int, Fraction]]:
        """Each whole hour from now that leaves some of the march, with its miles."""
        hours = range(1, math.ceil(self.rest.hours))
        return [(hour, self.rest.first_hours(Fraction(hour)).miles) for hour in hours]


def march_view(world: AnyWorld, group: str, rules: AnyRulebook) -> MarchView:
    party, course, rest = world.group(group), world.course(group), rules.rest_of_march(world, group)
    ahead = []
    if course and party.journey:
        numbered = enumerate(
            zip(course.legs, course.ends, strict=True), party.journey.legs_made + 1
        )
        for number, (stage, end) in numbered:
            hours = rest.first_miles(end).hours if end <= rest.miles and not party.lost else None
            if stage.place or stage.oasis:
                ahead.append(Ahead(stage.place, stage.oasis, end, hours, number))
    today, stop = [each for each in ahead if each.hours], next_stop(world, group, rest)
    wet = (each for each in ahead if each.water)
    due = tolls_due(at_dusk(world, group, rules), group)
    return MarchView(
        whereabouts(world, party),
        party.position.place(world.atlas),
        course,
        rest,
        stays(party),
        stop[1] if stop else None,
        today,
        None if any(each.water for each in today) else next(wet, None),
        [(world.atlas.by_id[place], owed) for place, owed in due.items()],
    )


@dataclass(frozen=True)
class Destinations:
    near: list[tuple[Place, int]]
    """The cities and the nearest other places, each with its miles in a straight line."""
    every: list[Place]
    headings: tuple[str, ...] = HEADINGS


def destinations(world: AnyWorld, group: str) -> Destinations:
    """No places, for a group that is off the map."""
    atlas, at = world.atlas, world.group(group).position
    if not at.is_mapped:
        return Destinations([], [])
    here = at.as_spot(atlas)
    others = [(p, atlas.across(here, p.id)) for p in atlas.places if p.id != here]
    others.sort(key=lambda each: each[1])
    cities = [each for each in others[_NEAREST:] if each[0].kind == "city"][:_NEAREST]
    return Destinations(
        others[:_NEAREST] + cities, sorted((p for p, _ in others), key=lambda p: p.name)
    )
