"""Checking a state's map, and whatever it says is on the map."""

import re

from ...engine import limits
from ...rules.atlas.lines import HEADINGS
from ...rules.atlas.places import FARTHEST, Spot
from ...rules.atlas.position import Position
from ...rules.route import Journey, Leg, Route
from ...rules.world import World
from .values import require

_POINT = re.compile(r"-?[0-9]{1,4}(\.[0-9])?,-?[0-9]{1,4}(\.[0-9])?")


def all_legs(world: World) -> list[Leg]:
    journeys = (group.journey for group in world.groups if group.journey)
    ways: list[Route | Journey] = [*world.routes, *journeys]
    return [leg for way in ways for leg in way.legs]


def _positions(world: World) -> list[Position]:
    held = (at for holder in world.holders for at in (holder.position, holder.believed) if at)
    return [*(group.position for group in world.groups), *held]


def _spots(world: World) -> set[Spot]:
    return {
        *(spot for leg in all_legs(world) for spot in (leg.start, leg.to)),
        *(spot for at in _positions(world) for spot in (at.spot, at.toward)),
        *(spot for group in world.groups for spot in group.trail),
        *(group.journey.origin for group in world.groups if group.journey),
    }


def _check_ways(world: World) -> None:
    places = world.atlas.by_id.keys()
    for at in _positions(world):
        require(
            at.share < 1 and (not at.share or (at.spot and at.toward)), "a position that cannot be"
        )
    require(
        all(leg.miles or leg.to for leg in all_legs(world)) and all(r.legs for r in world.routes),
        "a route with no miles",
    )
    for group in world.groups:
        named = {*group.marched.waters, *group.marched.tolls_settled} - {""} | group.tolls.keys()
        require(places >= named, "somewhere that is not on the map")
        if journey := group.journey:
            require(journey.heading in ("", *HEADINGS), "a route that leads nowhere")
            require(journey.legs or journey.heading, "a route that leads nowhere")
            require((course := world.course(group.id)) and course.legs, "a route with no miles")


def check_atlas(world: World) -> None:
    atlas = world.atlas
    require(
        all(_POINT.fullmatch(spot) for spot in _spots(world) - atlas.by_id.keys() - {""}),
        "somewhere that is not on the map",
    )
    require(
        not world.own_atlas
        or (
            len(atlas.places) == len(atlas.by_id) <= limits.PLACES
            and len(atlas.roads) <= limits.ROADS
            and all(max(abs(place.x), abs(place.y)) <= FARTHEST for place in atlas.places)
            and all(road.miles and atlas.by_id.keys() >= set(road.ends) for road in atlas.roads)
        ),
        "a map that cannot be",
    )
    _check_ways(world)
