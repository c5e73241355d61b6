"""Checking a state's map, and whatever it says is on the map."""

import re

from ...engine import limits
from ...rules.atlas.places import FARTHEST, Spot
from ...rules.world import AnyWorld
from .values import require

_POINT = re.compile(r"-?[0-9]{1,4}(\.[0-9])?,-?[0-9]{1,4}(\.[0-9])?")


def _spots(world: AnyWorld) -> set[Spot]:
    journeys = [group.journey for group in world.groups if group.journey]
    routes = [*world.routes, *(journey.route for journey in journeys)]
    return {
        *(spot for route in routes for leg in route.legs for spot in (leg.start, *leg.to)),
        *(spot for group in world.groups for spot in (group.spot, *group.trail)),
        *(holder.spot for holder in world.holders),
        *(journey.origin for journey in journeys),
    }


def check_atlas(world: AnyWorld) -> None:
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
