"""Where a group, a pile or a grave is."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction

from ..amounts import ZERO
from .places import Atlas, Place, Point, Road, Spot, spot_at


@dataclass(frozen=True)
class Position:
    """Somewhere to be: at `spot`, part of the way `toward` another, or off the map `beyond` that.

    It keeps a share and not miles, so that it stays on its road when the map is changed.
    """

    spot: Spot = ""
    toward: Spot = ""
    share: Fraction = ZERO
    across: bool = False
    """Whether it is on the straight line, even if a road joins the two."""
    beyond: Fraction = ZERO
    oasis: bool = False
    """Whether it is at water that the map does not show."""

    @property
    def is_mapped(self) -> bool:
        return bool(self.spot) and not self.beyond

    @property
    def is_at_spot(self) -> bool:
        """Say whether it is at a place, or at a point that was made for.

        A group stays at either.
        """
        return self.is_mapped and not self.share

    def place(self, atlas: Atlas) -> Place | None:
        return atlas.by_id.get(self.spot) if self.is_at_spot else None

    def road(self, atlas: Atlas) -> Road | None:
        return None if self.across or self.beyond else atlas.road(self.spot, self.toward)

    def length(self, atlas: Atlas) -> Fraction:
        """Return the miles of the whole road or line that it is on."""
        road = self.road(atlas)
        return road.miles if road else Fraction(atlas.across(self.spot, self.toward))

    def point(self, atlas: Atlas) -> Point | None:
        """Return the point where it is, or was last on the map."""
        if not self.spot:
            return None
        (x, y), share = atlas.point(self.spot), float(self.share)
        far_x, far_y = atlas.point(self.toward or self.spot)
        return x + (far_x - x) * share, y + (far_y - y) * share

    def as_spot(self, atlas: Atlas) -> Spot:
        point = self.point(atlas)
        return spot_at(point) if point and self.share else self.spot

    def facing(self, to: Spot, atlas: Atlas, *, across: bool) -> "Position":
        """Return the same place, on the way to `to`. Part of the way along, both ends are open."""
        if not self.is_mapped:
            return self
        if self.share and not (across and self.road(atlas)):
            if to == self.toward:
                return self
            if to == self.spot:
                return replace(self, spot=self.toward, toward=to, share=1 - self.share)
        return Position(self.as_spot(atlas), to, across=across)

    def off_the_map(self, miles: Fraction) -> "Position":
        return replace(self, beyond=self.beyond + miles, oasis=False)

    def miles_from(self, other: "Position", atlas: Atlas) -> Fraction:
        """Measure the miles along the way if both are on one, and otherwise in a straight line."""
        if replace(self, beyond=other.beyond, oasis=other.oasis) == other:
            return abs(self.beyond - other.beyond)
        for one, two in ((self, other), (other, self)):
            if one.share and one.is_mapped and two.is_mapped:
                two = two.facing(one.toward, atlas, across=one.across)
                if (two.spot, two.toward) == (one.spot, one.toward):
                    return abs(one.share - two.share) * one.length(atlas)
                if two.spot == one.toward:
                    return (1 - one.share) * one.length(atlas)
        here, there = self.point(atlas), other.point(atlas)
        between = round(math.dist(here, there)) if here and there else 0
        return between + self.beyond + other.beyond
