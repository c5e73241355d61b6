"""Lifting and carrying, and what a load does to speed."""

from bisect import bisect_left
from enum import IntEnum
from fractions import Fraction
from functools import cache

from ..almanac.effects import among, product
from ..amounts import ZERO, total
from ..world import Holder, Store
from .exhaustion import exhausted_speed
from .house import SIZES, HouseRules
from .state import Character, Dnd5eWorld

_POUNDS_PER_STRENGTH = (5, 10, 10, 20, 40, 80, 160)
"""The pounds for each point of Strength, from Tiny to one step past Gargantuan.

That last is for Powerful Build.
"""
DRAGGING_SPEED = 5


class Burden(IntEnum):
    UNENCUMBERED = 0
    ENCUMBERED = 1
    HEAVILY_ENCUMBERED = 2
    OVERLOADED = 3


_BURDENS = tuple(Burden)


def capacity(member: Character) -> int:
    """Return the pounds that a member can carry.

    A feature's part in it is a matter of build, and holds while its owner is unconscious.
    """
    carries_as = SIZES.index(member.size) + (1 if member.powerful_build else 0)
    pounds = member.strength * _POUNDS_PER_STRENGTH[carries_as]
    more = [effect for feature in member.features for effect in among(feature.own, "capacity")]
    return max(1, int(pounds * product(more))) if more else pounds


def thresholds(member: Character) -> tuple[Fraction, Fraction, Fraction]:
    """Return the most that can be carried at each burden (R15, R16).

    The last is push, drag or lift.
    """
    return _thresholds(capacity(member))


@cache
def _thresholds(most: int) -> tuple[Fraction, Fraction, Fraction]:
    return Fraction(most, 2), Fraction(most), Fraction(most * 2)


def load(world: Dnd5eWorld, holder: Holder) -> Fraction:
    """Return the pounds of a holder's pack, and of any riders with their packs.

    A vehicle's own weight counts too.
    """
    riders = [rider.body_lb + rider.pack.weight for rider in world.riders(holder)]
    own = [holder.weight] if isinstance(holder, Store) else []
    return total([holder.pack.weight, *riders, *own])


def burden(world: Dnd5eWorld, member: Character) -> Burden:
    return _BURDENS[bisect_left(thresholds(member), load(world, member))]


def haul_limits(world: Dnd5eWorld, store: Store) -> tuple[int, int]:
    """Return the most pounds that its haulers can move at full speed, and the most at any speed."""
    strength = sum(capacity(member) for member in world.haulers(store))
    return (strength * 5, strength * 5) if store.kind == "vehicle" else (strength, strength * 2)


def haul_speed(world: Dnd5eWorld, store: Store) -> int | None:
    """Return the speed that its weight limits its haulers to, or None if it does not slow them."""
    easily, at_all = haul_limits(world, store)
    pounds = load(world, store)
    return None if pounds <= easily else DRAGGING_SPEED if pounds <= at_all else 0


def speed_under(
    member: Character, burden: Burden, house: HouseRules, held_to: int | None = None
) -> int:
    """Return a member's speed at a burden.

    R17: the load takes its 10 or 20 feet first, and exhaustion then halves what is left.
    """
    if burden is Burden.OVERLOADED or not member.alive or member.hp == 0:
        return 0
    feet = max(0, member.base_speed - 10 * burden)
    return exhausted_speed(
        feet if held_to is None else min(feet, held_to), member.exhaustion, house
    )


def speed(world: Dnd5eWorld, member: Character) -> int:
    held_to = haul_speed(world, world.store(member.hauls)) if member.hauls else None
    return speed_under(member, burden(world, member), world.house, held_to)


def allowance(world: Dnd5eWorld, holder: Holder, up_to: Burden = Burden.ENCUMBERED) -> Fraction:
    """Return the pounds that a holder can add before it, or its mount, is worse than `up_to`."""
    if isinstance(holder, Store):
        return max(ZERO, haul_limits(world, holder)[0] - load(world, holder))
    member = world.member(holder.id)
    own = max(ZERO, thresholds(member)[up_to] - load(world, member))
    return min(own, allowance(world, world.holder(member.rides), up_to)) if member.rides else own
