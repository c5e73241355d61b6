"""Gear that is listed by the bundle, and that people count by the piece."""

from fractions import Fraction
from typing import NamedTuple

from .goods import Item


class Bundle(NamedTuple):
    pieces: int
    piece: str
    """What one of them is called."""
    in_bags: bool
    """Whether it is used a bag at a time."""


BUNDLES = {
    "Ball bearings": Bundle(1000, "Ball bearing", in_bags=True),
    "Caltrops": Bundle(20, "Caltrop", in_bags=True),
    "Spikes, iron (10)": Bundle(10, "Spike, iron", in_bags=False),
}
_MOST_BAGS = 5
"""A count up to this is of bags: nobody carries 2 caltrops, or 20 bags of them."""


def as_counted(name: str, weight: Fraction, count: int) -> Item:
    """Read a count written beside a listed thing: "20 caltrops" are one bag, of 2 lb."""
    bundle = BUNDLES.get(name)
    if not bundle or (bundle.in_bags and count <= _MOST_BAGS):
        return Item(name, weight, count)
    if bundle.in_bags and count % bundle.pieces == 0:
        return Item(name, weight, count // bundle.pieces)
    return Item(bundle.piece, weight / bundle.pieces, count)
