"""A route laid over the map as it now is: each leg's miles, water and ground."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from .amounts import show
from .atlas.lines import ENDLESS, end_of_heading, places_along
from .atlas.places import UNKNOWN, Atlas, Place, Road, Spot
from .atlas.position import Position
from .grammar import series
from .route import Journey, Leg, Route

_NAME_LETTERS = 80


@dataclass(frozen=True, kw_only=True)
class Stage(Leg):
    """A leg whose miles, name and oasis are filled in. It is never stored."""

    given: Leg
    origin: Position
    road: Road | None
    place: Place | None
    """The place at its end."""

    @property
    def sets(self) -> dict[str, Any]:
        """Return the leg's conditions, over its road's ground."""
        ground = {"ground": self.road.ground} if self.road and self.road.ground else {}
        return ground | self.conditions

    @property
    def end(self) -> Position:
        end = Position(self.to) if self.to else self.origin.off_the_map(self.miles)
        return replace(end, oasis=self.oasis and not self.place)

    @property
    def is_secret(self) -> bool:
        return any(part and part.hidden for part in (self.place, self.road))

    def after(self, miles: Fraction) -> "Stage":
        """Return what is left of the leg, once some but not all has been marched."""
        origin, left = self.origin, self.miles - miles
        if self.to and origin.is_mapped:
            share = origin.share + (1 - origin.share) * miles / self.miles
            origin = replace(origin, share=share, oasis=False)
        else:
            origin = origin.off_the_map(miles)
        given = replace(self.given, start="", miles=self.given.miles and left)
        return replace(self, miles=left, start="", origin=origin, given=given)


@dataclass(frozen=True, repr=False)
class Course(Route):
    legs: tuple[Stage, ...]

    def __repr__(self) -> str:
        by = [stage.place.name for stage in self.legs[:-1] if stage.place]
        miles = f"{show(self.miles)} mile{'' if self.miles == 1 else 's'}"
        return f"{self.name or 'A route'}: {miles}{f', through {series(by)}' if by else ''}."

    @property
    def given(self) -> tuple[Leg, ...]:
        return tuple(stage.given for stage in self.legs)

    @property
    def is_secret(self) -> bool:
        return any(stage.is_secret for stage in self.legs)

    def beyond(self, miles: Fraction) -> "Course":
        """Return the rest of the course, after that many miles."""
        left = (
            stage if end - stage.miles >= miles else stage.after(miles - end + stage.miles)
            for stage, end in zip(self.legs, self.ends, strict=True)
            if end > miles
        )
        return replace(self, legs=tuple(left))

    def position(self, miles: Fraction) -> Position:
        """Return the position after that many miles, or at the course's end."""
        reached = [stage for stage, end in zip(self.legs, self.ends, strict=True) if end == miles]
        rest = self.beyond(miles).legs
        return rest[0].origin if rest and not reached else (reached or self.legs)[-1].end

    def places(self) -> Iterator[tuple[Fraction, Place, Stage]]:
        """Yield each place on the way, with the miles to it and the leg that ends there."""
        pairs = zip(self.ends, self.legs, strict=True)
        return ((end, stage.place, stage) for end, stage in pairs if stage.place)

    def stops(self) -> Iterator[tuple[Fraction, Place]]:
        """Yield the places that the GM chose to go by, and any that are hidden."""
        return ((end, place) for end, place, stage in self.places() if stage.stop or place.hidden)

    def without_oasis(self, place: int) -> "Course":
        legs = (replace(leg, oasis=False) if n == place else leg for n, leg in enumerate(self.legs))
        return replace(self, legs=tuple(legs))


def survey(atlas: Atlas, legs: Sequence[Leg], at: Position, name: str = "") -> Course:
    """Lay legs over the map, from `at` unless the first names another start."""
    stages: list[Stage] = []
    for leg in legs:
        at = Position(leg.start) if leg.start else at
        if not leg.miles and at.is_at_spot and at.spot == leg.to:
            continue
        origin = at.facing(leg.to, atlas, across=leg.across) if leg.to else at
        place, road = atlas.by_id.get(leg.to), origin.road(atlas) if leg.to else None
        called = f"{'To' if road or leg.miles else 'Across to'} {place.name}" if place else ""
        stage = Stage(
            leg.miles or _miles_left(atlas, origin, leg.to), leg.name or called, leg.conditions,
            place.water if place else leg.oasis, leg.start, leg.to, leg.across, leg.stop,
            given=leg, origin=origin, road=road, place=place,
        )  # fmt: skip
        stages.append(stage)
        at = stage.end
    return Course(name, tuple(stages))


def _miles_left(atlas: Atlas, origin: Position, to: Spot) -> Fraction:
    if origin.is_mapped:
        return (1 - origin.share) * origin.length(atlas)
    # Commands ask for the miles of a leg that begins off the map, but the map can change later.
    return origin.beyond + atlas.across(origin.spot or to, to)


def course_of(atlas: Atlas, journey: Journey | None, at: Position) -> Course | None:
    """Return what is left of a journey, from where its group is."""
    if not journey:
        return None
    legs = journey.legs or _on_heading(atlas, at, journey.heading)
    return survey(atlas, legs, at, title(atlas, journey))


def _on_heading(atlas: Atlas, at: Position, heading: str) -> list[Leg]:
    """Find a heading's legs afresh, so that it goes by a place that is added in its way."""
    if not at.is_mapped:
        return [Leg(Fraction(ENDLESS))]
    if not (end := end_of_heading(atlas, at.spot, heading)):
        return []
    made = float(at.share * at.length(atlas)) if at.share else 0
    # Miles are rounded, so the place that it is making for can seem to be just behind it.
    ahead = places_along(atlas, at.spot, end, made)
    seems_behind = at.toward in places_along(atlas, at.spot, end) and at.toward not in ahead
    way = [at.toward, *ahead] if seems_behind else ahead
    return [Leg(to=spot, across=True) for spot in (*way, end)]


def title(atlas: Atlas, journey: Journey, *, for_gm: bool = False) -> str:
    """Name a journey, such as "Tyr to Urik". Only the GM's name for it shows a hidden place."""
    if journey.name:
        return journey.name if for_gm else without_hidden_names(atlas, journey.name)
    if journey.heading:
        return journey.heading.capitalize()
    return title_between(atlas, journey.origin, journey.legs[-1].to, for_gm=for_gm)


def without_hidden_names(atlas: Atlas, name: str) -> str:
    """Take the names of hidden places out of a route's name, which players hear."""
    if not (hidden := [re.escape(place.name) for place in atlas.places if place.hidden]):
        return name
    return re.sub(rf"(?<!\w)(?:{'|'.join(hidden)})(?!\w)", UNKNOWN, name)[:_NAME_LETTERS]


def title_between(atlas: Atlas, start: Spot, end: Spot, *, for_gm: bool = False) -> str:
    def called(spot: Spot) -> str:
        place = atlas.by_id.get(spot)
        return (UNKNOWN if place.hidden and not for_gm else place.name) if place else ""

    if not end:
        return f"Out of {called(start)}" if called(start) else "Onward"
    start, end = called(start).replace(UNKNOWN, ""), called(end) or "open ground"
    return f"{start:.36} to {end:.36}" if start else f"To {end:.72}"
