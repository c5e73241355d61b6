"""Balance loads: move water and food for the fastest group, then the fewest encumbered."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from ..amounts import ZERO, total
from ..frozen import replace
from ..goods import POUNDS_PER, SUPPLIES, Lot, merged_lots, split_lots
from ..stowing import fill, fill_order
from ..world import Holder, Store
from .load import DRAGGING_SPEED, Burden, burden, haul_limits, load, speed_under, thresholds
from .state import Crossing
from .travel import pace_share, slowest

_BOUNDLESS = Fraction(10**12)
_GALLON = POUNDS_PER["water"]


@dataclass(frozen=True)
class Carrier:
    """A walker or something hauled, with whoever rides it, emptied of shared supplies."""

    holders: tuple[Holder, ...]
    room: Fraction
    """Gallons."""
    limits: tuple[Fraction, ...]
    """The pounds that it can take on at each `Burden`: negative where it is past that already."""
    paces: tuple[Fraction, ...]
    """The group's best pace with it at each `Burden`."""

    @property
    def least(self) -> int:
        return sum(limit < 0 for limit in self.limits)

    def gallons(self, step: int) -> Fraction:
        return min(self.room, self.limits[step] / _GALLON)


def carriers(world: Crossing, group: str) -> list[Carrier]:
    """In the order that they are filled: vehicles, beasts, people."""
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
        limits = (*(limit - load(world, holder) for limit in most), _BOUNDLESS)
        found.append(Carrier(holders, total([h.pack.room for h in holders]), limits, tuple(paces)))
    return found


def choose_burdens(team: Sequence[Carrier], water: Fraction, food: Fraction) -> list[int]:
    """The `Burden` that each carrier is filled to."""
    pounds = water * _GALLON + food

    def unplaced(steps: Sequence[int]) -> Fraction:
        pairs = list(zip(team, steps, strict=True))
        dry = water - total([carrier.gallons(step) for carrier, step in pairs])
        return max(ZERO, dry * _GALLON, pounds - total([c.limits[step] for c, step in pairs]))

    def ceilings(pace: Fraction) -> list[int]:
        return [max(c.least, sum(p >= pace for p in c.paces) - 1) for c in team]

    best = min(carrier.paces[carrier.least] for carrier in team)
    paces = sorted({p for c in team for p in c.paces if p <= best}, reverse=True)
    top = next(top for top in map(ceilings, paces) if not unplaced(top))
    floor = [carrier.least for carrier in team]
    # From the worst burden down, raise as few as possible to it: whoever takes the most.
    for step in (Burden.OVERLOADED, Burden.HEAVILY_ENCUMBERED, Burden.ENCUMBERED):
        steps = [max(low, min(high, step - 1)) for low, high in zip(floor, top, strict=True)]
        while unplaced(steps):
            able = [i for i in range(len(team)) if steps[i] < step <= top[i]]
            chosen = min(able, key=lambda i: unplaced([*steps[:i], step, *steps[i + 1 :]]))
            steps[chosen] = floor[chosen] = step
    return floor


def strain(world: Crossing, group: str) -> tuple[Fraction, int, int]:
    """What balancing makes as small as it can, most important first."""
    burdens = [burden(world, member) for member in world.present(group)]
    heavy = sum(b >= Burden.HEAVILY_ENCUMBERED for b in burdens)
    return -slowest(world, group).share, heavy, sum(b >= Burden.ENCUMBERED for b in burdens)


def balance(world: Crossing, group: str) -> Crossing:
    """Repack, unless the loads are better as they are."""
    repacked = repack(world, group)
    return repacked if strain(repacked, group) <= strain(world, group) else world


def repack(world: Crossing, group: str) -> Crossing:
    """Private supplies, and whatever would be left behind, stay where they are."""
    moving = [holder for carrier in carriers(world, group) for holder in carrier.holders]
    if not moving:
        return world
    pool = merged_lots(lot for holder in moving for lot in holder.pack.lots if not lot.private)
    bare = world.repacked(
        {h.id: h.pack.with_lots(lot for lot in h.pack.lots if lot.private) for h in moving}
    )
    team = carriers(bare, group)
    water, food = (total([x.amount for x in pool if x.supply == supply]) for supply in SUPPLIES)
    pairs = list(zip(team, choose_burdens(team, water, food), strict=True))
    gallons = fill(water, [carrier.gallons(step) for carrier, step in pairs])
    spare = [c.limits[step] - g * _GALLON for (c, step), g in zip(pairs, gallons, strict=True)]
    packed = []
    for carrier, its_water, its_food in zip(team, gallons, fill(food, spare), strict=True):
        shares = fill(its_water, [holder.pack.room for holder in carrier.holders])
        for holder, share in zip(carrier.holders, shares, strict=True):
            lots: tuple[Lot, ...] = ()
            for supply, amount in zip(SUPPLIES, (share, its_food), strict=True):
                pool, taken = split_lots(pool, supply, amount)
                lots += taken
            its_food = ZERO
            packed.append(replace(holder, pack=holder.pack.plus(*lots)))
    return world.put(*packed)
