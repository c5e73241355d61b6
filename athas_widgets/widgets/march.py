"""What Camp shows of a group's march: where it is going, what today reaches, and where to halt."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from ..engine.commands.marching import at_dusk
from ..engine.rulebook import AnyRulebook
from ..rules.atlas.places import TOWNS, Place
from ..rules.atlas.whereabouts import whereabouts
from ..rules.course import Course, title
from ..rules.marching import Stop, Stretch, is_staying, next_stop
from ..rules.wells import tolls_due
from ..rules.world import World

_NEAREST, _CITIES = 5, 8
_COMPASS = (
    ("northwest", "NW"), ("north", "N"), ("northeast", "NE"),
    ("west", "W"), ("east", "E"),
    ("southwest", "SW"), ("south", "S"), ("southeast", "SE"),
)  # fmt: skip


class PlaceAhead(NamedTuple):
    """A place or an oasis that the way comes to."""

    place: Place | None
    water: bool
    miles: Fraction
    hours: Fraction | None
    """The hours from now, if today's march reaches it."""
    leg: int
    """The number of the leg that it ends."""


@dataclass(frozen=True)
class MarchView:
    title: str
    where: str
    here: Place | None
    course: Course | None
    rest: Stretch
    """What End day would march."""
    has_marched: bool
    has_nowhere_to_go: bool
    stop: Stop | None
    today: list[PlaceAhead]
    next_water: PlaceAhead | None
    """The next water ahead, if today's march reaches none."""
    tolls: list[tuple[Place, Fraction]]

    @property
    def is_in_town(self) -> bool:
        return bool(self.here and self.here.kind in TOWNS)

    @property
    def waits_at_place(self) -> bool:
        """Say whether the group has marched to a place today and could go farther.

        The GM then has a choice to make.
        """
        return bool(self.here and self.has_marched and self.rest.miles)

    @property
    def halts(self) -> list[tuple[int, Fraction]]:
        """List each whole hour from now that leaves some of the march, with its miles."""
        hours = range(1, math.ceil(self.rest.hours))
        return [(hour, self.rest.first_hours(Fraction(hour)).miles) for hour in hours]


def march_view(world: World, group: str, rules: AnyRulebook) -> MarchView:
    party, course, rest = world.group(group), world.course(group), rules.rest_of_march(world, group)
    ahead = []
    if course and party.journey:
        numbered = enumerate(
            zip(course.legs, course.ends, strict=True), party.journey.legs_made + 1
        )
        for number, (stage, end) in numbered:
            hours = rest.first_miles(end).hours if end <= rest.miles and not party.lost else None
            if stage.place or stage.oasis:
                ahead.append(PlaceAhead(stage.place, stage.oasis, end, hours, number))
    today, stop = [each for each in ahead if each.hours], next_stop(world, group, rest)
    wet = (each for each in ahead if each.water)
    due = tolls_due(at_dusk(world, group, rules), group)
    return MarchView(
        title(world.atlas, party.journey, for_gm=True) if party.journey else "",
        whereabouts(world, party),
        party.position.place(world.atlas),
        course,
        rest,
        bool(party.marched.hours),
        is_staying(party),
        stop,
        today,
        None if any(each.water for each in today) else next(wet, None),
        [(world.atlas.by_id[place], owed) for place, owed in due.items()],
    )


@dataclass(frozen=True)
class Destinations:
    is_mapped: bool
    every: list[Place]
    near: list[tuple[Place, int]]
    """The nearest places, each with its miles in a straight line, as in `cities`."""
    cities: list[tuple[Place, int]]
    compass: tuple[tuple[str, str], ...] = _COMPASS


def destinations(world: World, group: str) -> Destinations:
    """List where a group could go. Nothing is near a group that is off the map."""
    atlas, at = world.atlas, world.group(group).position
    every = sorted((p for p in atlas.places if p != at.place(atlas)), key=lambda p: p.name)
    if not at.is_mapped:
        return Destinations(False, every, [], [])
    here = at.as_spot(atlas)
    others = sorted(((p, atlas.across(here, p.id)) for p in every), key=lambda each: each[1])
    cities = [each for each in others if each[0].kind == "city"][:_CITIES]
    near = [each for each in others if each not in cities][:_NEAREST]
    return Destinations(True, every, near, cities)
