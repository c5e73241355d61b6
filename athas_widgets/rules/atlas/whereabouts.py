"""Where a group is, in words, and where it has been."""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from ..amounts import show
from ..course import Course
from ..world import Group, World
from .places import Atlas, Place, Spot
from .position import Position

_LONGEST_TRAIL = 300


def _with_trail(group: Group, *spots: Spot) -> tuple[Spot, ...]:
    trail = group.trail
    for spot in spots:
        if trail[-1:] != (spot,):
            trail += (spot,)
    return trail[-_LONGEST_TRAIL:]


def move_along(group: Group, course: Course | None, miles: Fraction) -> Group:
    """Move a group so many miles along its course or, with none, off the map."""
    group = replace(group, miles=group.miles + miles)
    if not (course and course.legs and (journey := group.journey)):
        return replace(group, position=group.position.off_the_map(miles))
    rest, first = course.beyond(miles), course.legs[0].origin
    passed = course.legs[: len(course.legs) - len(rest.legs)]
    journey = replace(
        journey,
        legs=rest.given if journey.legs else (),
        made=journey.made + miles,
        legs_made=journey.legs_made + len(passed),
    )
    waters = (
        stage.place.id if stage.place else "" for stage in passed if stage.place or stage.oasis
    )
    today = replace(
        group.marched,
        waters=tuple(dict.fromkeys([*group.marched.waters, *waters])),
        arrived=not rest.legs,
    )
    # Where it turned off, if that was between two places.
    turned = [first.spot] if first.is_at_spot else []
    return replace(
        group,
        position=course.position(miles),
        journey=journey if rest.legs else None,
        marched=today,
        trail=_with_trail(group, *turned, *(stage.to for stage in passed if stage.to)),
    )


def put_at(group: Group, spot: Spot, atlas: Atlas) -> Group:
    """Put a group at a spot, without marching there. An empty spot in a trail is a gap in it."""
    was = group.position
    if was.is_at_spot and was.spot == spot:
        return replace(group, trail=_with_trail(group, spot))
    gap = (was.as_spot(atlas), "") if was.spot else ()
    return replace(group, position=Position(spot), trail=_with_trail(group, *gap, spot))


def place_of(group: Group, atlas: Atlas) -> Place | None:
    return group.position.place(atlas)


class Whereabouts(NamedTuple):
    """So many miles in some relation to a place. With no miles it is at the place."""

    place: str = ""
    miles: int = 0
    relation: str = ""
    last_mapped: bool = False

    def _with(self, relation: str) -> str:
        return f"{show(self.miles)} mile{'s' if self.miles > 1 else ''} {relation} {self.place}"

    def __str__(self) -> str:
        """Write it as a heading: "Urik", or "38 miles to Silver Spring"."""
        words = self._with(self.relation) if self.miles else self.place
        return f"Last mapped {words}" if self.last_mapped else words

    @property
    def phrase(self) -> str:
        """Write it for a sentence: "at Urik", or "38 miles short of Silver Spring"."""
        if self.last_mapped or not self.place:
            return ""
        relation = "short of" if self.relation == "to" else self.relation
        return self._with(relation) if self.miles else f"at {self.place}"


def locate(world: World, group: Group) -> Whereabouts:
    atlas, at = world.atlas, group.position

    def near(place: str, miles: Fraction | int, relation: str) -> Whereabouts:
        return Whereabouts(place, max(1, round(miles)), relation)

    if place := at.place(atlas):
        return Whereabouts(place.name)
    if group.journey and group.journey.legs and (course := world.course_of(group)):
        for miles, place, _ in course.places():
            return near(place.name, miles, "to")
    if not (at.spot and atlas.places):
        return Whereabouts()
    if at.beyond and not at.share and (name := atlas.name(at.spot)):
        return near(name, at.beyond, "out of")
    here = at.as_spot(atlas)
    nearest = min(atlas.places, key=lambda place: atlas.across(place.id, here))
    found = near(nearest.name, atlas.across(nearest.id, here), "from")
    return found._replace(last_mapped=bool(at.beyond))


def whereabouts(world: World, group: Group) -> str:
    """Say where a group is, such as "Urik" or "38 miles to Silver Spring".

    Empty if it is not on the map.
    """
    return str(locate(world, group))


def where_and_whither(world: World, group: Group) -> str:
    """Say where a group is and where it is going, such as "at Tyr, bound for Urik"."""
    here, course = locate(world, group).phrase, world.course_of(group)
    end = course.legs[-1].place if course and course.legs else None
    bound = f"bound for {end.name}" if end and not here.endswith(end.name) else ""
    return ", ".join(filter(None, (here, bound)))
