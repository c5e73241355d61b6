"""The map and the way ahead, as players know them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import takewhile
from typing import Any

from ..almanac.lost import as_believed
from ..amounts import total
from ..course import Course, Stage, without_hidden_names
from ..errors import AthasError
from ..route import Journey, Leg
from ..world import Group, W, World
from .lines import ENDLESS
from .places import Atlas, Spot, spot_at
from .position import Position
from .redrawing import without_places
from .ways import across_country, usual_way
from .whereabouts import locate

_ONWARD = "onward"


def _position(atlas: Atlas, at: Position) -> Position:
    """Return a position without its road or line, if that would point to something hidden."""
    parts = (atlas.by_id.get(at.spot), atlas.by_id.get(at.toward), at.road(atlas))
    if not any(part and part.hidden for part in parts):
        return at
    place = at.place(atlas)
    return Position(at.as_spot(atlas), beyond=at.beyond, oasis=bool(place and place.water))


def _known(atlas: Atlas) -> Atlas:
    places = tuple(place for place in atlas.places if not place.hidden)
    ids = {place.id for place in places}
    roads = tuple(road for road in atlas.roads if not road.hidden and ids.issuperset(road.ends))
    return replace(atlas, places=places, roads=roads)


def _is_at_hidden(stage: Stage) -> bool:
    return bool(stage.place and stage.place.hidden)


def _stretches(course: Course) -> Iterator[list[Stage]]:
    """Divide a course at the stops that the players know of."""
    stages = []
    for stage in course.legs:
        stages.append(stage)
        if stage is course.legs[-1] or (stage.stop and not _is_at_hidden(stage)):
            yield stages
            stages = []


def _way_round(atlas: Atlas, stages: Sequence[Stage]) -> Sequence[Leg]:
    """Return the legs that a stretch would have if nothing hidden were on it.

    There are none if its end is hidden, or if the players know of no way there.
    """
    start, end = _position(atlas, stages[0].origin), stages[-1]
    if _is_at_hidden(end):
        return ()
    if any(stage.given.miles for stage in stages) or not start.is_mapped:
        return [Leg(total([stage.miles for stage in stages]), to=end.to, across=end.across)]
    if start.spot in atlas.by_id and atlas.by_id[start.spot].hidden:
        start = Position(spot_at(atlas.point(start.spot)))
    # A way to a hidden stop has to leave the road, which says nothing of what the GM prefers.
    by_choice = all(stage.across for stage in stages) and not any(s.stop for s in stages[:-1])
    try:
        return (across_country if by_choice else usual_way)(_known(atlas), start, [end.to]).given
    except AthasError:
        return ()


def _journey(world: World, group: Group) -> Journey | None:
    """Return a journey as players know it: its places and how far it is, but not the going."""
    journey, course, atlas = group.journey, world.course_of(group), world.atlas
    if not (journey and journey.legs and course):
        return journey
    legs: list[Leg] = []
    for stages in _stretches(course):
        plain = [
            Leg(stage.given.miles, to=stage.to, across=stage.across)
            for stage in takewhile(lambda stage: not stage.is_secret, stages)
        ]
        if plain and not legs:
            plain[0] = replace(plain[0], name=without_hidden_names(atlas, stages[0].given.name))
        if not (known := plain if len(plain) == len(stages) else _way_round(atlas, stages)):
            return Journey((*legs, *plain, Leg(Fraction(ENDLESS))), _ONWARD)
        legs += known
    return replace(journey, legs=tuple(legs), name=without_hidden_names(atlas, journey.name))


def _group(world: World, group: Group) -> Group:
    atlas, today = world.atlas, group.marched
    # They have seen the water of a hidden place that they reached today.
    found = (atlas.by_id[spot] for spot in today.waters if spot)
    waters = (*today.waters, *{"" for place in found if place.hidden and place.water})
    return replace(
        group,
        position=_position(atlas, group.position),
        journey=_journey(world, group),
        # With its leg's conditions gone from the journey, today's must stand by themselves.
        standing=group.conditions,
        overrides={name: getattr(group.conditions, name) for name in world.book.terms.ground},
        for_today={},
        marched=replace(today, waters=waters, conditions=None),
    )


def as_players_know(world: W) -> W:
    """Put each group where it believes that it is, on a map without what is hidden."""
    world = replace(as_believed(world), routes=())
    atlas = world.atlas
    holders = (
        replace(h, position=_position(atlas, h.position)) for h in world.holders if h.position
    )
    world = world.put(*(_group(world, group) for group in world.groups), *holders)
    hidden = {place.id for place in atlas.places if place.hidden}
    if not (hidden or any(p.dried for p in atlas.places) or any(r.hidden for r in atlas.roads)):
        return world
    known = _known(atlas)
    visited = {spot for group in world.groups for spot in group.trail}
    places = tuple(
        replace(place, water=place.id not in visited, dried=False) if place.dried else place
        for place in known.places
    )
    return replace(without_places(world, hidden), own_atlas=replace(known, places=places))


def miles_told(world: World, group: str) -> dict[str, Any]:
    """Return a fact's data for the miles to go: as the players reckon, and for the GM truly."""
    course = world.course(group)
    assert course
    if not course.is_secret:
        return {"miles": course.miles}
    known = as_players_know(world)
    journey, reckoned = known.group(group).journey, known.course(group)
    said = {"miles": reckoned.miles} if journey and reckoned and not journey.heading else {}
    return said | {"hidden": {"miles": course.miles}}


def place_told(atlas: Atlas, spot: Spot) -> dict[str, Any]:
    """Return a fact's data for a spot's name, which only the GM hears if it is hidden."""
    place = atlas.by_id.get(spot)
    if place and place.hidden:
        return {"place": "", "hidden": {"place": place.name}}
    return {"place": atlas.name(spot)}


def where_told(world: World, group: str) -> dict[str, Any]:
    """Return a fact's data for where a group is: as its players know, and for the GM truly."""
    known = as_players_know(world)
    said, true = (locate(each, each.group(group)).phrase for each in (known, world))
    return {"where": said} | ({"hidden": {"where": true}} if true != said else {})
