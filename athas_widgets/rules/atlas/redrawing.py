"""Keeping everyone where they are when places leave the map."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from ..amounts import ZERO
from ..course import survey
from ..route import Leg
from ..world import Group, W
from .places import Spot, spot_at
from .position import Position


def without_places(world: W, gone: Collection[Spot]) -> W:
    """Turn each of those places into a point of open ground, wherever the world refers to it."""
    atlas = world.atlas

    def spot(old: Spot) -> Spot:
        return spot_at(atlas.point(old)) if old in gone else old

    def position(old: Position) -> Position:
        return replace(old, spot=spot(old.spot), toward=spot(old.toward))

    def legs(old: Sequence[Leg]) -> tuple[Leg, ...]:
        return tuple(replace(leg, start=spot(leg.start), to=spot(leg.to)) for leg in old)

    def group(old: Group) -> Group:
        journey = old.journey and replace(
            old.journey, origin=spot(old.journey.origin), legs=legs(old.journey.legs)
        )
        trail = tuple(map(spot, old.trail))
        return _forgetting(
            replace(old, position=position(old.position), journey=journey, trail=trail), gone
        )

    holders = (
        replace(h, position=position(h.position), believed=h.believed and position(h.believed))
        for h in world.holders
        if h.position
    )
    routes = tuple(replace(route, legs=legs(route.legs)) for route in world.routes)
    return replace(world.put(*map(group, world.groups), *holders), routes=routes)


def _forgetting(group: Group, gone: Collection[Spot]) -> Group:
    today = group.marched
    waters, settled = (
        tuple(spot for spot in spots if spot not in gone)
        for spots in (today.waters, today.tolls_settled)
    )
    tolls = {place: owed for place, owed in group.tolls.items() if place not in gone}
    return replace(group, marched=replace(today, waters=waters, tolls_settled=settled), tolls=tolls)


def without_map(world: W) -> W:
    """Take all off the map and keep the miles, since its points mean nothing on another."""
    atlas = world.atlas

    def legs(old: Sequence[Leg], at: Position) -> tuple[Leg, ...]:
        stages = survey(atlas, old, at).legs
        return tuple(
            Leg(stage.miles, stage.name[:80], stage.conditions, stage.oasis) for stage in stages
        )

    def group(old: Group) -> Group:
        journey, course = old.journey, world.course_of(old)
        if journey and course:
            ahead = legs(journey.legs, old.position)
            journey = replace(journey, origin="", legs=ahead, name=course.name if ahead else "")
        new = replace(old, position=Position(beyond=old.miles), journey=journey, trail=())
        return _forgetting(new, atlas.by_id)

    def lies_back(holder: Any) -> Position:
        party = world.group(holder.group)
        back = holder.position.miles_from(party.position, atlas)
        return Position(beyond=max(party.miles - back, ZERO))

    holders = (
        replace(h, position=lies_back(h), believed=None) for h in world.holders if h.position
    )
    routes = tuple(replace(route, legs=legs(route.legs, Position())) for route in world.routes)
    return replace(world.put(*map(group, world.groups), *holders), routes=routes)
