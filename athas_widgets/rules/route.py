"""Routes as they are kept, and a group's journey along one. `course.py` reads them off the map."""

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import accumulate
from typing import Any

from .amounts import ZERO, total
from .atlas.places import Spot


@dataclass(frozen=True)
class Leg:
    """One part of a route, which holds only what the GM said. The map gives the rest."""

    miles: Fraction = ZERO
    """Its length. With none, it is as long as the map has it."""
    name: str = ""
    conditions: dict[str, Any] = field(default_factory=dict)
    """The conditions that this leg sets, by name."""
    oasis: bool = False
    """Whether there is water at its end that is not on the map."""
    start: Spot = ""
    """Where on the map it begins, if not where the last one ended."""
    to: Spot = ""
    """Where it ends. With none, it leads off the map."""
    across: bool = False
    """Whether it goes straight over open ground, even if there is a road."""
    stop: bool = False
    """Whether the GM chose to go by its end, so that the march stops there."""


@dataclass(frozen=True)
class Route:
    name: str
    legs: tuple[Leg, ...]
    id: str = ""

    @property
    def miles(self) -> Fraction:
        return total([leg.miles for leg in self.legs])

    @property
    def ends(self) -> list[Fraction]:
        """Return the miles from the start to the end of each leg."""
        return list(accumulate(leg.miles for leg in self.legs))

    def oases(self) -> list[Fraction]:
        return [end for end, leg in zip(self.ends, self.legs, strict=True) if leg.oasis]


@dataclass(frozen=True)
class Journey:
    """Where a group is going, from where it is. Editing a saved route leaves it alone."""

    legs: tuple[Leg, ...] = ()
    """The legs that are left. The first is shortened as it is marched."""
    heading: str = ""
    """The way that a journey with no known end goes. With no legs, it is a point of the compass."""
    name: str = ""
    """The name that the GM gave it. With none, it is named for its ends."""
    origin: Spot = ""
    made: Fraction = ZERO
    """The miles behind it."""
    legs_made: int = 0


@dataclass(frozen=True)
class Marched:
    """How much of today's march is done."""

    hours: Fraction = ZERO
    miles: Fraction = ZERO
    strayed: Fraction = ZERO
    """The miles that were marched while lost, and gained nothing."""
    terrains: tuple[str, ...] = ()
    travel: str = ""
    """By day or by night, once half of a day is marched. That settles today's need for water."""
    conditions: dict[str, Any] | None = None
    """The conditions of the leg that the day began on, which hold until morning (R20)."""
    waters: tuple[Spot, ...] = ()
    """The places reached. An empty one is an oasis that is not on the map."""
    tolls_settled: tuple[Spot, ...] = ()
    camped: bool = False
    arrived: bool = False
