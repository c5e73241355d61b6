"""What a group's holders keep, in every run, and where more of it goes."""

import math
from collections.abc import Iterable
from fractions import Fraction

import numpy as np

from ..rules.almanac.effects import HazardTerms
from ..rules.almanac.losses import pounds_lost
from ..rules.amounts import ZERO, total
from ..rules.errors import AthasError
from ..rules.goods import (
    COINS_PER_POUND,
    CONTAINERS,
    POUNDS_PER,
    SUPPLIES,
    USE_ORDER,
    Container,
    Pack,
    Supply,
    Taint,
)
from ..rules.world import Holder, Member, Store
from .arrays import Array, Belongings, Runs, added, column, fill
from .plan import Trip

LotKind = tuple[Taint, bool]
"""Of a lot: its taint, and whether it is private."""
Bulk = tuple[Fraction, Fraction]
"""A container, a piece of gear or a coin: its pounds, and the pounds of water that it holds."""
GALLON = POUNDS_PER["water"]
WATER, FOOD = SUPPLIES.index("water"), SUPPLIES.index("food")
CANTEEN: Bulk = (CONTAINERS["canteen"].weight, CONTAINERS["canteen"].gallons * GALLON)
BARREL: Bulk = (CONTAINERS["barrel"].weight, CONTAINERS["barrel"].gallons * GALLON)
_COIN: Bulk = (Fraction(1, COINS_PER_POUND), ZERO)
_FINEST = 10**7
"""Parts to a pound. Amounts that share no coarser unit are rounded to this."""


def things_in(pack: Pack) -> dict[Bulk, int]:
    counts = {_COIN: pack.coins}
    for item in pack.containers + pack.gear:
        thing = (item.weight, item.gallons * GALLON if isinstance(item, Container) else ZERO)
        counts[thing] = counts.get(thing, 0) + item.count
    return {thing: count for thing, count in counts.items() if count and any(thing)}


def _inherited_first(thing: Bulk) -> tuple[bool, bool, Fraction, Fraction]:
    """Order things as `stowing.pass_on` does: small containers, heavy gear, coins."""
    weight, volume = thing
    return not volume, thing == _COIN, volume, weight if volume else -weight


def by_cell(array: Array) -> Array:
    """Join holders and runs into one axis, to pick a different holder in each run."""
    return array.reshape(*array.shape[:-2], -1)


class Packs:
    """The holders as rows, in the order that they drain: piles, vehicles, beasts, people.

    The last pile is the ground, for what nobody can take from the dead.
    """

    def __init__(
        self,
        trip: Trip,
        taints: Iterable[Taint],
        pounds: Iterable[Fraction],
        most: Fraction,
        on_sale: Iterable[Bulk] = (),
    ) -> None:
        """Choose units that keep `pounds` exact, and a dtype that holds `most` more."""
        world = trip.world
        holders = world.within_reach(trip.group)
        self.ground = sum(isinstance(h, Store) and h.kind == "pile" for h in holders)
        holders.insert(self.ground, Store(id="", name="", kind="pile"))
        self.holders: list[Holder] = holders
        self.row = {holder.id: row for row, holder in enumerate(holders)}
        self.members = [holder for holder in holders if isinstance(holder, Member)]
        self.stores = [holder for holder in holders if isinstance(holder, Store)]
        self.first_member = len(self.stores)
        """The first member's row. A member's place, in arrays by member, counts from there."""
        self.beasts = sum(member.beast for member in self.members)
        self.place = {member.id: place for place, member in enumerate(self.members)}
        self.sheet_order = [self.place[member.id] for member in world.present(trip.group)]
        """The members' places, in the order of the party sheet."""
        self.teams = [[self.place[m.id] for m in world.haulers(store)] for store in self.stores]
        """By store, the places of those who haul it."""
        self.rides = [
            (self.place[m.id], self.row[m.rides]) for m in world.present(trip.group) if m.rides
        ]
        """Each rider's place, and its mount's row."""
        self.supplies = trip.rules.supplies

        lots = [*world.group(trip.group).excess, *(x for h in holders for x in h.pack.lots)]
        found = {(taint, False) for taint in ("clean", *taints, *(lot.taint for lot in lots))}
        found |= {(lot.taint, lot.private) for lot in lots}
        self.kinds: list[LotKind] = [
            (t, p) for p in (False, True) for t in USE_ORDER if (t, p) in found
        ]
        self.shared_kinds = sum(not private for _, private in self.kinds)
        """The kinds before this place are shared."""
        self.clean = self.kinds.index(("clean", False))
        kept = dict.fromkeys([*(t for h in holders for t in things_in(h.pack)), CANTEEN, *on_sale])
        self.things = sorted(kept, key=_inherited_first)

        exact = [*pounds, *(part for thing in self.things for part in thing)]
        exact += [lot.amount * POUNDS_PER[lot.supply] for lot in lots]
        exact += [store.weight for store in self.stores]
        self.parts = min(_FINEST, math.lcm(*(amount.denominator for amount in exact)))
        most += total([h.pack.weight + h.pack.room * GALLON for h in holders])
        most += total([store.weight for store in self.stores])
        # Sums run over every holder, and each may be offered the whole stock.
        largest = most * self.parts * max(2, len(holders))
        if not (fits := [t for t in (np.int16, np.int32, np.int64) if largest < np.iinfo(t).max]):
            raise AthasError("The group’s loads are too large to forecast. Check for a typo.")
        self.dtype = fits[0]
        self.weights = column((self.units(weight) for weight, _ in self.things), self.dtype)
        self.volumes = column((self.units_up(volume) for _, volume in self.things), self.dtype)

    def units(self, amount: Fraction | int, supply: Supply = "food") -> int:
        """Convert pounds, or gallons of water, to units, rounding down."""
        return amount.numerator * POUNDS_PER[supply] * self.parts // amount.denominator

    def units_up(self, amount: Fraction, supply: Supply = "food") -> int:
        """Convert to units rounding up, for room and portions that must not fall short."""
        return -(-amount.numerator * POUNDS_PER[supply] * self.parts // amount.denominator)

    def amount(self, units: int, supply: Supply) -> Fraction:
        return Fraction(int(units), POUNDS_PER[supply] * self.parts)

    def start(self) -> dict[str, Array]:
        """Make the arrays of one run."""
        lots = np.zeros((len(self.supplies), len(self.kinds), len(self.holders), 1), self.dtype)
        things = np.zeros((len(self.things), len(self.holders), 1), self.dtype)
        for row, holder in enumerate(self.holders):
            for lot in holder.pack.lots:
                kind = self.kinds.index((lot.taint, lot.private))
                lots[SUPPLIES.index(lot.supply), kind, row] = self.units(lot.amount, lot.supply)
            for thing, count in things_in(holder.pack).items():
                things[self.things.index(thing), row] = count
        weight = added(things * self.weights[..., None])
        unladen = column((self.units(store.weight) for store in self.stores), self.dtype)
        weight[: self.first_member] += unladen
        room = added(things * self.volumes[..., None])
        return {"lots": lots, "things": things, "weight": weight, "room": room}

    def hauled(self, alive: Array) -> Array:
        """Mark, by store and run, those that a living member pulls."""
        hauled = np.zeros((self.first_member, alive.shape[-1]), bool)
        for store, team in enumerate(self.teams):
            for member in team:
                hauled[store] |= alive[member]
        return hauled

    def riding(self, alive: Array) -> list[tuple[int, int, Array]]:
        """List each rider's place among the members, its mount's row, and the runs it rides in."""
        first = self.first_member
        return [
            (rider, mount, alive[rider] & (mount < first or alive[mount - first]))
            for rider, mount in self.rides
        ]

    def stuck(self, alive: Array) -> Array:
        """Twin of `caravan.stuck_vehicle`."""
        held = np.zeros(alive.shape[-1], bool)
        for rider, mount in self.rides:
            if mount < self.first_member:
                held |= alive[rider] & ~alive[self.teams[mount]].any(axis=0)
        return held

    def stow(self, runs: Runs, amount: Array, rooms: Array) -> Array:
        """Share an amount out in `stowing.fill_order`: what would be left behind comes last."""
        of_stores, of_members = rooms[: self.first_member], rooms[self.first_member :]
        loose = of_stores * ~self.hauled(runs.alive)
        if not loose.any():
            return fill(amount, rooms)
        shares = fill(amount, [*(of_stores - loose), *of_members, *loose])
        shares[: self.first_member] += shares[len(rooms) :]
        return shares[: len(rooms)]

    def free_room(self, runs: Runs) -> Array:
        room: Array = runs.room - added(runs.lots[WATER])
        return room

    def stow_water(self, runs: Runs, amount: Array, kind: int) -> Array:
        """Put water in the group's containers, and return what none had room for."""
        if not amount.any():
            return amount
        shares = self.stow(runs, amount, self.free_room(runs))
        runs.lots[WATER, kind] += shares
        rest: Array = amount - added(shares)
        return rest

    def stow_finds(self, runs: Runs, found: Array, kind: int) -> Array:
        """Put each finder's water in their own containers first. Return what none had room for."""
        kept = np.minimum(found, self.free_room(runs)[self.first_member :])
        runs.lots[WATER, kind, self.first_member :] += kept
        return self.stow_water(runs, added(found - kept), kind)

    def spill(self, runs: Runs, failed: Array, hazard: HazardTerms) -> None:
        """Twin of `losses.spill`. `failed` is by member."""
        for lots, share in zip(runs.lots, (hazard.water, hazard.food), strict=False):
            if share:
                held = lots[:, self.first_member :]
                lost = added(held).astype(np.int64)
                lost = lost if share == 1 else pounds_lost(lost, share) // self.parts * self.parts
                held -= fill((lost * failed).astype(self.dtype), held)

    def has_loose_goods(self, runs: Runs) -> bool:
        """Say whether moving would leave anything behind, in any run."""
        goods = runs.room[: self.first_member] + added(added(runs.lots[:, :, : self.first_member]))
        return bool((goods * ~self.hauled(runs.alive)).any())

    def leave_behind(self, runs: Runs, moved: Array) -> None:
        kept = self.hauled(runs.alive) | ~moved
        runs.lots[:, :, : self.first_member] *= kept
        runs.room[: self.first_member] *= kept

    def take_all(self, runs: Runs, rows: Array, places: Array) -> Belongings:
        """Empty one holder in each of those runs. Return its `things`, and its `lots` as shared."""
        cells = rows * len(runs) + places
        lots, things = (by_cell(a).take(cells, axis=-1) for a in (runs.lots, runs.things))
        for array in (runs.lots, runs.things, runs.room, runs.weight):
            for row in array.reshape(-1, runs.room.size):
                row[cells] = 0
        for kind in range(self.shared_kinds, len(self.kinds)):
            lots[:, self.kinds.index((self.kinds[kind][0], False))] += lots[:, kind]
            lots[:, kind] = 0
        return Belongings(lots=lots, things=things)

    def give(self, runs: Runs, goods: Belongings, rows: Array, places: Array) -> None:
        cells = rows * len(runs) + places
        for array, more in (
            (runs.lots, goods.lots),
            (runs.things, goods.things),
            (runs.room, added(goods.things * self.volumes)),
            (runs.weight, added(goods.things * self.weights)),
        ):
            pairs = zip(
                array.reshape(-1, runs.room.size), more.reshape(-1, len(cells)), strict=True
            )
            for row, part in pairs:
                if part.any():
                    row[cells] += part

    def stock(self, runs: Runs) -> Array:
        """Add up each supply, by run."""
        return np.array([added(added(lots)) for lots in runs.lots])
