"""Routes, and a group's way along one."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import accumulate
from typing import Any, TypeVar

from .amounts import ZERO, total
from .atlas.places import Spot

C = TypeVar("C")


@dataclass(frozen=True)
class Leg:
    miles: Fraction
    name: str = ""
    conditions: dict[str, Any] = field(default_factory=dict)
    """The conditions that this leg sets, by name."""
    oasis: bool = False
    """An oasis lies at the leg's end. The group drinks and refills on the day it gets there."""
    start: Spot = ""
    """Where on the map it begins, if that is said."""
    to: tuple[Spot, ...] = ()
    """The spots that it passes, and last the one where it ends."""

    def over(self, conditions: C) -> C:
        # A saved ration is read back as plain text, so convert each value to the old one's type.
        known: Any = conditions
        typed = {name: type(getattr(known, name))(v) for name, v in self.conditions.items()}
        changed: C = replace(known, **typed)
        return changed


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
        """The miles from the start to the end of each leg."""
        return list(accumulate(leg.miles for leg in self.legs))

    def leg_at(self, miles: Fraction) -> int:
        """The index of the leg at that distance, or `len(legs)` on arrival."""
        return sum(end <= miles for end in self.ends)

    def oases(self) -> list[Fraction]:
        return [end for end, leg in zip(self.ends, self.legs, strict=True) if leg.oasis]

    def without_oasis(self, place: int) -> "Route":
        legs = (replace(leg, oasis=False) if n == place else leg for n, leg in enumerate(self.legs))
        return replace(self, legs=tuple(legs))

    def settled(self, conditions: object) -> "Route":
        """Fill each leg's gaps from `conditions`, so that no leg inherits from the one before."""
        usual = {name: getattr(conditions, name) for leg in self.legs for name in leg.conditions}
        legs = (replace(leg, conditions=usual | leg.conditions) for leg in self.legs)
        return replace(self, legs=tuple(legs))

    def beyond(self, miles: Fraction) -> "Route":
        """The rest of the route after that many miles."""
        pairs = zip(self.legs, self.ends, strict=True)
        left = (replace(leg, miles=min(leg.miles, end - miles)) for leg, end in pairs)
        return replace(self, legs=tuple(leg for leg in left if leg.miles > 0))


@dataclass(frozen=True)
class Journey:
    """A route under way. It keeps its own copy, which editing the saved route leaves alone."""

    route: Route
    start: Fraction = ZERO
    """The group's miles when it set out."""
    leg: int = 0
    """The index of the leg whose conditions were last applied."""
    origin: Spot = ""
    """Where on the map the group set out from."""
