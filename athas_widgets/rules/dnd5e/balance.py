"""Moving water and food so that a group is as fast as it can be, and then least encumbered."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from ..amounts import ZERO, total
from ..copies import replace
from ..goods import POUNDS_PER, SUPPLIES, Lot, Supply, merged_lots, split_lots
from ..memo import remembered
from ..stowing import fill, fill_order
from ..world import Holder, Store
from .load import DRAGGING_SPEED, Burden, burden, haul_limits, load, speed_under, thresholds
from .pace import pace_share, slowest
from .state import Dnd5eWorld

_BOUNDLESS = Fraction(10**12)
_GALLON = POUNDS_PER["water"]


@dataclass(frozen=True)
class Carrier:
    """A walker, vehicle or dragged pile, with its riders. Its figures leave out shared supplies."""

    holders: tuple[Holder, ...]
    room: Fraction
    """The gallons that it has room for."""
    limits: tuple[Fraction, ...]
    """The pounds that it can take on at each `Burden`: negative where it is past that already."""
    paces: tuple[Fraction, ...]
    """The group's best pace with it at each `Burden`."""

    @cached_property
    def least(self) -> int:
        return sum(limit < 0 for limit in self.limits)

    def gallons(self, step: int) -> Fraction:
        return min(self.room, self.limits[step] / _GALLON)


def _shared(holders: Sequence[Holder], supply: Supply) -> Fraction:
    lots = (lot for holder in holders for lot in holder.pack.lots)
    return total([lot.amount for lot in lots if lot.supply == supply and not lot.private])


def carriers(world: Dnd5eWorld, group: str) -> list[Carrier]:
    """List a group's carriers in the order that they are filled: vehicles, beasts, people."""
    found = []
    for holder in fill_order(world, group):
        if isinstance(holder, Store):
            if not (team := world.haulers(holder)):
                continue
            easily, at_all = haul_limits(world, holder)
            most = [Fraction(easily), Fraction(easily), Fraction(at_all)]
            crawl = min(
                pace_share(m, speed_under(m, Burden.UNENCUMBERED, world.house, DRAGGING_SPEED))
                for m in team
            )
            paces = [Fraction(1), Fraction(1), crawl, ZERO]
        else:
            member = world.member(holder.id)
            if member.rides:
                continue
            most = list(thresholds(member))
            paces = [pace_share(member, speed_under(member, b, world.house)) for b in Burden]
        holders = (holder, *world.riders(holder))
        water, food = (_shared(holders, supply) for supply in SUPPLIES)
        bare = load(world, holder) - water * _GALLON - food
        limits = (*(limit - bare for limit in most), _BOUNDLESS)
        room = total([water, *(holder.pack.room for holder in holders)])
        found.append(Carrier(holders, room, limits, tuple(paces)))
    return found


def choose_burdens(team: Sequence[Carrier], water: Fraction, food: Fraction) -> list[int]:
    """Choose the `Burden` that each carrier is filled to."""
    # Scale everything to integers, which are as exact as fractions and much quicker.
    amounts = [water, food, *(amount for c in team for amount in (c.room, *c.limits))]
    parts = math.lcm(*(amount.denominator for amount in amounts))

    def whole(amount: Fraction) -> int:
        return amount.numerator * parts // amount.denominator

    limits = [[whole(limit) for limit in c.limits] for c in team]
    wet = [[min(whole(c.room) * _GALLON, whole(limit)) for limit in c.limits] for c in team]

    def unplaced(steps: Sequence[int]) -> tuple[int, int]:
        """The pounds that would not fit at these burdens: of water, and of the whole load."""
        pounds = whole(water) * _GALLON
        return (
            pounds - sum(its[step] for its, step in zip(wet, steps, strict=True)),
            pounds + whole(food) - sum(its[step] for its, step in zip(limits, steps, strict=True)),
        )

    def ceilings(pace: Fraction) -> list[int]:
        return [max(c.least, sum(p >= pace for p in c.paces) - 1) for c in team]

    best = min(carrier.paces[carrier.least] for carrier in team)
    paces = sorted({p for c in team for p in c.paces if p <= best}, reverse=True)
    top = next(top for top in map(ceilings, paces) if max(unplaced(top)) <= 0)
    floor = [carrier.least for carrier in team]
    # Worst burden first, put as few carriers in it as possible by picking those who take most.
    for step in (Burden.OVERLOADED, Burden.HEAVILY_ENCUMBERED, Burden.ENCUMBERED):
        steps = [max(low, min(high, step - 1)) for low, high in zip(floor, top, strict=True)]
        while max(left := unplaced(steps)) > 0:
            _, chosen = min(
                (max(0, left[0] - w[step] + w[now], left[1] - lb[step] + lb[now]), place)
                for place, (w, lb, now) in enumerate(zip(wet, limits, steps, strict=True))
                if now < step <= top[place]
            )
            steps[chosen] = floor[chosen] = step
    return floor


def strain(world: Dnd5eWorld, group: str) -> tuple[Fraction, int, int]:
    """Return what balancing makes as small as it can, most important first."""
    burdens = [burden(world, member) for member in world.present(group)]
    heavy = sum(b >= Burden.HEAVILY_ENCUMBERED for b in burdens)
    return -slowest(world, group).share, heavy, sum(b >= Burden.ENCUMBERED for b in burdens)


def balance(world: Dnd5eWorld, group: str) -> Dnd5eWorld:
    """Repack, unless the loads are better as they are."""
    repacked = repack(world, group)
    return repacked if strain(repacked, group) <= strain(world, group) else world


@remembered
def shared_out(world: Dnd5eWorld, group: str) -> Dnd5eWorld | None:
    """R19: return the world with the load shared out, or None.

    It is shared if the group does that, and would be faster or have fewer heavily laden.
    """
    if not world.group(group).conditions.share_loads:
        return None
    pace, heavy, _ = strain(world, group)
    if pace == -1 and not heavy:
        return None
    repacked = repack(world, group)
    return repacked if strain(repacked, group)[:2] < (pace, heavy) else None


def repack(world: Dnd5eWorld, group: str) -> Dnd5eWorld:
    """Share a group's water and food among its carriers.

    Private supplies, and whatever would be left behind, stay where they are.
    """
    if not (team := carriers(world, group)):
        return world
    moving = [holder for carrier in team for holder in carrier.holders]
    pool = merged_lots(lot for holder in moving for lot in holder.pack.lots if not lot.private)
    water, food = (_shared(moving, supply) for supply in SUPPLIES)
    pairs = list(zip(team, choose_burdens(team, water, food), strict=True))
    gallons = fill(water, [carrier.gallons(step) for carrier, step in pairs])
    spare = [c.limits[step] - g * _GALLON for (c, step), g in zip(pairs, gallons, strict=True)]
    packed = []
    for carrier, its_water, its_food in zip(team, gallons, fill(food, spare), strict=True):
        rooms = [holder.pack.room + _shared([holder], "water") for holder in carrier.holders]
        for holder, share in zip(carrier.holders, fill(its_water, rooms), strict=True):
            lots: tuple[Lot, ...] = tuple(lot for lot in holder.pack.lots if lot.private)
            for supply, amount in zip(SUPPLIES, (share, its_food), strict=True):
                pool, taken = split_lots(pool, supply, amount)
                lots += taken
            its_food = ZERO
            packed.append(replace(holder, pack=holder.pack.with_lots(lots)))
    return world.put(*packed)
