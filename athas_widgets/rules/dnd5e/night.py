"""One member's reckoning at the day's end: thirst, hunger, death and the long rest, in order."""

from dataclasses import dataclass
from fractions import Fraction

from ..world import Ration
from .exhaustion import DEATH
from .house import HouseRules
from .starvation import days_without_food, hunger_levels
from .thirst import thirst_levels


@dataclass(frozen=True)
class Night:
    """A member's state after the night, and what caused it."""

    exhaustion: int
    days_without_food: Fraction
    starving: bool
    thirst: int
    """The levels of exhaustion gained from thirst."""
    hunger: int
    recovered: int
    """The levels that resting took off."""
    cause_of_death: str
    """Thirst if it gave a level tonight, unless hunger gave most. Empty if the member lives."""


def reckon(
    exhaustion: int,
    count: Fraction,
    *,
    starving: bool,
    limit: int,
    drunk: Ration,
    eaten: Ration,
    saved: bool,
    long_rest: bool,
    sheds: bool,
    house: HouseRules,
) -> Night:
    """Work out what a night does to one member.

    With `sheds`, the day's short rest takes a level off, on the same terms as a long one.
    """
    already_exhausted = exhaustion > 0
    thirst = thirst_levels(drunk, saved=saved, already_exhausted=already_exhausted)
    count = days_without_food(count, eaten, house, starving=starving)
    hunger = hunger_levels(count, eaten, limit)
    starving = bool(hunger) or (starving and count > 0)
    # Each day with no food past the limit has given a level, which no rest could take off.
    wasted = eaten is Ration.NONE and exhaustion >= DEATH // 2 and count - limit > DEATH // 2
    exhaustion = min(DEATH, exhaustion + thirst + hunger)
    cause = "" if exhaustion < DEATH else "thirst" if thirst and not wasted else "starvation"
    locked = 1 if starving else 0
    recovers = (
        locked < exhaustion < DEATH
        and Ration.NONE not in (drunk, eaten)
        and (already_exhausted or house.rest_removes_new_level)  # R5
    )
    recovered = min(long_rest + sheds, exhaustion - locked) if recovers else 0
    exhaustion = max(locked, exhaustion - recovered)
    return Night(exhaustion, count, starving, thirst, hunger, recovered, cause)
