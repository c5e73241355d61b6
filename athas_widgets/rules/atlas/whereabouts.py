"""Where a group is on the map, and where it has been."""

import re
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from ..amounts import ZERO, show, total
from ..route import Journey, Route
from ..world import AnyWorld, Group, W
from .places import UNKNOWN, Atlas, Place, Spot, spot_at

_LONGEST_TRAIL, _NAME_LETTERS = 300, 80


class Milestone(NamedTuple):
    mile: Fraction
    spot: Spot
    ends_leg: bool = True


def milestones(atlas: Atlas, route: Route, origin: Spot = "") -> list[Milestone]:
    """The spots of a route that are known. The miles between are spread as on the map."""
    found, begun = [Milestone(ZERO, origin)] if origin else [], ZERO
    for leg in route.legs:
        if leg.start and not (found and found[-1][:2] == (begun, leg.start)):
            found.append(Milestone(begun, leg.start))
        spots = [found[-1].spot if found else leg.to[0], *leg.to] if leg.to else []
        roads = ((atlas.road(*pair), atlas.across(*pair)) for pair in pairwise(spots))
        lengths = [road.miles if road else Fraction(across) for road, across in roads]
        since, whole, begun = found[-1].mile if found else begun, total(lengths), begun + leg.miles
        for spot, come in zip(leg.to, accumulate(lengths), strict=True):
            found.append(Milestone(since + (begun - since) * come / whole, spot, come == whole))
    return found


def spot_along(atlas: Atlas, stones: list[Milestone], mile: Fraction) -> tuple[Spot, Fraction]:
    """The spot at that mile or, past the last that is known, that one and the miles beyond it."""
    behind = [stone for stone in stones if stone.mile <= mile]
    if not behind:
        return "", ZERO
    last = behind[-1]
    if last.mile == mile or len(behind) == len(stones):
        return last.spot, mile - last.mile
    ahead = stones[len(behind)]
    share = float((mile - last.mile) / (ahead.mile - last.mile))
    (x, y), (far_x, far_y) = atlas.point(last.spot), atlas.point(ahead.spot)
    return spot_at((x + (far_x - x) * share, y + (far_y - y) * share)), ZERO


def _of(atlas: Atlas, journey: Journey | None) -> list[Milestone]:
    return milestones(atlas, journey.route, journey.origin) if journey else []


def _with_trail(group: Group[Any], *spots: Spot) -> tuple[Spot, ...]:
    trail = group.trail
    for spot in spots:
        trail += (spot,) * (trail[-1:] != (spot,))
    return trail[-_LONGEST_TRAIL:]


def moved(atlas: Atlas, group: Group[Any], miles: Fraction) -> Group[Any]:
    """So many miles on, along its route if that is on the map."""
    after = replace(group, miles=group.miles + miles)
    stones, come = (
        _of(atlas, group.journey),
        after.miles - (group.journey.start if group.journey else 0),
    )
    spot, beyond = spot_along(atlas, stones, come)
    if not spot:
        return replace(after, beyond=max(ZERO, group.beyond + miles)) if group.spot else after
    passed = (stone.spot for stone in stones if come - miles < stone.mile <= come)
    return replace(after, spot=spot, beyond=beyond, trail=_with_trail(group, *passed))


def put_at(group: Group[Any], spot: Spot) -> Group[Any]:
    """An empty spot in a trail is a gap in it."""
    if group.spot == spot and not group.beyond:
        return replace(group, trail=_with_trail(group, spot))
    gap = (group.spot, "") if group.spot else ()
    return replace(group, spot=spot, beyond=ZERO, trail=_with_trail(group, *gap, spot))


def ahead(atlas: Atlas, group: Group[Any]) -> list[Milestone]:
    """With the miles counted from where the group is."""
    come = group.miles - group.journey.start if group.journey else ZERO
    stones = _of(atlas, group.journey)
    return [stone._replace(mile=stone.mile - come) for stone in stones if stone.mile > come]


def place_of(group: Group[Any], atlas: Atlas) -> Place | None:
    return None if group.beyond else atlas.by_id.get(group.spot)


def whereabouts(world: AnyWorld, group: Group[Any]) -> str:
    """Such as "Urik", or "38 miles to Silver Spring". Empty if it is not on the map."""
    atlas = world.atlas

    def miles(amount: Fraction | int) -> str:
        return f"{show(whole := max(1, round(amount)))} mile{'s' * (whole > 1)}"

    if place := place_of(group, atlas):
        return place.name
    for stone in ahead(atlas, group):
        if stone.ends_leg and (name := atlas.name(stone.spot)):
            return f"{miles(stone.mile)} to {name}"
    if not (group.spot and atlas.places):
        return ""
    if name := atlas.name(group.spot):
        return f"{miles(group.beyond)} out of {name}"
    nearest = min(atlas.places, key=lambda place: atlas.across(place.id, group.spot))
    far = miles(atlas.across(nearest.id, group.spot))
    return (
        f"Last mapped {far} from {nearest.name}" if group.beyond else f"{far} from {nearest.name}"
    )


def respotted(world: W, change: Callable[[Spot], Spot]) -> W:
    """With every spot that the campaign holds changed."""

    def each(spots: tuple[Spot, ...]) -> tuple[Spot, ...]:
        return tuple(spot and change(spot) for spot in spots)

    def of(thing: Any, name: str) -> Any:
        return replace(thing, **{name: each((getattr(thing, name),))[0]})

    def route(old: Route) -> Route:
        legs = (replace(of(leg, "start"), to=tuple(filter(None, each(leg.to)))) for leg in old.legs)
        return replace(old, legs=tuple(legs))

    def group(old: Group[Any]) -> Group[Any]:
        journey = old.journey and replace(of(old.journey, "origin"), route=route(old.journey.route))
        new: Group[Any] = of(old, "spot")
        beyond = old.beyond if new.spot else ZERO
        return replace(
            new, trail=each(old.trail) if new.spot else (), journey=journey, beyond=beyond
        )

    holders = (of(of(holder, "spot"), "supposed") for holder in world.holders)
    world = world.put(*map(group, world.groups), *holders)
    return replace(world, routes=tuple(map(route, world.routes)))


def unnamed(atlas: Atlas, route: Route) -> Route:
    """Players hear a route's names, so those of hidden places are taken out."""
    if not (hidden := [re.escape(place.name) for place in atlas.places if place.hidden]):
        return route
    hide = partial(re.compile(rf"(?<!\w)(?:{'|'.join(hidden)})(?!\w)").sub, UNKNOWN)
    legs = tuple(replace(leg, name=hide(leg.name)[:_NAME_LETTERS]) for leg in route.legs)
    return replace(route, name=hide(route.name)[:_NAME_LETTERS], legs=legs)


def as_players_know(world: W) -> W:
    """Without the hidden places and roads."""
    atlas = world.atlas
    hidden = {place.id for place in atlas.places if place.hidden}
    if not (hidden or any(road.hidden for road in atlas.roads)):
        return world
    roads = (road for road in atlas.roads if not (road.hidden or hidden & set(road.ends)))
    places = (place for place in atlas.places if not place.hidden)
    world = respotted(world, lambda spot: spot_at(atlas.point(spot)) if spot in hidden else spot)
    for group in world.groups:
        if journey := group.journey:
            journey = replace(journey, route=unnamed(atlas, journey.route))
            world = world.put(replace(group, journey=journey))
    return replace(world, own_atlas=replace(atlas, places=tuple(places), roads=tuple(roads)))
