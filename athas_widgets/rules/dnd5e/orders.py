"""What the GM says for one day only."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from ..goods import Supply
from .d20 import Occasion
from .rest import Spending


@dataclass(frozen=True)
class Orders:
    """What the GM says for one day only. Every mapping is by member id."""

    exact: Mapping[Supply, Mapping[str, Fraction]] = field(default_factory=dict)
    hit_dice: Mapping[str, Spending] = field(default_factory=dict)
    rolls: Mapping[str, Sequence[int]] = field(default_factory=dict)
    march_rolls: Mapping[str, Sequence[int]] = field(default_factory=dict)
    way_rolls: Mapping[str, Sequence[int]] = field(default_factory=dict)
    hazard_rolls: Mapping[str, Sequence[int]] = field(default_factory=dict)
    occasions: Mapping[str, Occasion] = field(default_factory=dict)
    forage: bool = False
    """Whether everyone who can forage does so before the march."""
    heal: bool = False
    """Whether the hurt spend hit dice on their long rest, as many as they need."""
