"""What happened, as data. The journal keeps facts; prose is made from them when shown."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from .amounts import ZERO

EVERYONE = "all"
GM_ONLY = "gm"


@dataclass(frozen=True)
class Roll:
    """One die as it fell."""

    sides: int
    face: int
    typed: bool = False
    kept: bool = True


@dataclass(frozen=True)
class Fact:
    """One thing that happened."""

    kind: str
    day: int
    who: str = ""
    """The id of the holder that it is about."""
    data: dict[str, Any] = field(default_factory=dict)
    hidden: dict[str, Any] = field(default_factory=dict)
    """Details for the GM alone, such as a difficulty."""
    rolls: tuple[Roll, ...] = ()
    cards: tuple[str, ...] = ()
    water: Fraction = ZERO
    """Gallons that entered (or, if negative, left) the packs of the campaign."""
    food: Fraction = ZERO
    audience: str = EVERYONE
    """`EVERYONE`, `GM_ONLY`, or the id of the one member whose player may see it too."""
