"""The map and the way ahead, as players know them."""

from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import takewhile
from typing import Any

from ..almanac.lost import as_believed
from ..course import without_hidden_names
from ..route import Journey, Leg
from ..world import Group, W, World
from .lines import ENDLESS
from .places import Atlas
from .position import Position
from .redrawing import without_places
from .whereabouts import locate

_ONWARD = "onward"


def _position(atlas: Atlas, at: Position) -> Position:
    """Return a position without its road or line, if that would point to something hidden."""
    parts = (atlas.by_id.get(at.spot), atlas.by_id.get(at.toward), at.road(atlas))
    if not any(part and part.hidden for part in parts):
        return at
    place = at.place(atlas)
    return Position(at.as_spot(atlas), beyond=at.beyond, oasis=bool(place and place.water))


def _journey(world: World, group: Group) -> Journey | None:
    """Return a journey as players know it: its places and how far it is, but not the going."""
    journey, course, hide = (
        group.journey,
        world.course_of(group),
        partial(without_hidden_names, world.atlas),
    )
    if not (journey and journey.legs and course):
        return journey
    legs = [
        Leg(stage.given.miles, to=stage.to, across=stage.across)
        for stage in takewhile(lambda stage: not stage.is_secret, course.legs)
    ]
    legs[:1] = (replace(leg, name=hide(course.legs[0].given.name)) for leg in legs[:1])
    if course.is_secret:
        return Journey((*legs, Leg(Fraction(ENDLESS))), _ONWARD)
    return replace(journey, legs=tuple(legs), name=hide(journey.name))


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
    roads = tuple(road for road in atlas.roads if not (road.hidden or hidden & set(road.ends)))
    visited = {spot for group in world.groups for spot in group.trail}
    places = tuple(
        replace(place, water=place.id not in visited, dried=False) if place.dried else place
        for place in atlas.places
        if not place.hidden
    )
    known = replace(atlas, places=places, roads=roads)
    return replace(without_places(world, hidden), own_atlas=known)


def where_told(world: World, group: str) -> dict[str, Any]:
    """Return a fact's data for where a group is: as its players know, and for the GM truly."""
    known = as_players_know(world)
    said, true = (locate(each, each.group(group)).phrase for each in (known, world))
    return {"where": said} | ({"hidden": {"where": true}} if true != said else {})
