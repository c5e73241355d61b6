"""How much of a day's miles a group can make, without moving any loads."""

from dataclasses import dataclass
from fractions import Fraction

from ..amounts import ZERO
from ..caravan import stuck_vehicle, walkers
from ..memo import remembered
from ..world import Holder
from .load import speed
from .state import Character, Dnd5eWorld


@dataclass(frozen=True)
class Slowest:
    """The share of a day's miles that a group can make, and who or what holds it to that."""

    share: Fraction
    holder: Holder | None = None


def pace_share(member: Character, feet: int) -> Fraction:
    """R18: return the current speed over the lesser of base speed and 30, at most 1."""
    usual = min(member.base_speed, 30)
    return Fraction(min(feet, usual), usual) if usual else ZERO


@remembered
def slowest(world: Dnd5eWorld, group: str) -> Slowest:
    """Find who or what sets a group's pace. Riders and passengers do not count."""
    if vehicle := stuck_vehicle(world, group):
        return Slowest(ZERO, vehicle)
    shares = [(pace_share(m, speed(world, m)), m) for m in walkers(world, group)]
    slowed = [Slowest(share, member) for share, member in shares if share != 1]
    return min(slowed, key=lambda slow: slow.share, default=Slowest(Fraction(bool(shares))))
