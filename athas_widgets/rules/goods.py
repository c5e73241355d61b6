"""What a holder keeps: water, food, containers, gear and coins."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal, TypeVar

from .amounts import HALF, ZERO, read_amount, show, total, total_of
from .copies import replace

Supply = Literal["water", "food"]
Taint = Literal["clean", "defiled", "unnoticed"]
SUPPLIES: tuple[Supply, ...] = ("water", "food")
UNIT: dict[Supply, str] = {"water": "gal", "food": "lb"}
USE_ORDER: tuple[Taint, ...] = ("unnoticed", "clean", "defiled")
"""R14: defiled supplies are used last, or first when nobody has noticed."""
POUNDS_PER: dict[Supply, int] = {"water": 10, "food": 1}
COINS_PER_POUND = 50
BITS = 10
RATION_LB = 2
"""A day's rations, as they are sold."""
_COIN_LB = Fraction(1, COINS_PER_POUND)


@dataclass(frozen=True)
class Lot:
    """So much water or food of one kind."""

    supply: Supply
    amount: Fraction
    taint: Taint = "clean"
    private: bool = False


UNLISTED_GEAR = "Gear"
"""The one item that stands for gear which is weighed and not listed."""


@dataclass(frozen=True)
class Item:
    name: str
    weight: Fraction = ZERO
    count: int = 1


@dataclass(frozen=True)
class Container(Item):
    """A stack of like containers for water. `weight` is that of one, empty."""

    gallons: Fraction = Fraction(1)


CONTAINERS = {
    "waterskin": Container("Waterskin", gallons=HALF),
    "canteen": Container("Canteen"),  # R8
    "jug": Container("Jug", Fraction(4)),
    "barrel": Container("Barrel", Fraction(70), gallons=Fraction(40)),
}

Thing = TypeVar("Thing", bound=Item)


@dataclass(frozen=True)
class Pack:
    """All that a holder has.

    Water fills the containers in the order listed, so each one's contents are known.
    """

    lots: tuple[Lot, ...] = ()
    containers: tuple[Container, ...] = ()
    gear: tuple[Item, ...] = ()
    coins: int = 0
    bits: int = 0
    """Small change, ten to a ceramic piece. It weighs nothing."""

    @property
    def purse(self) -> Fraction:
        return self.coins + Fraction(self.bits, BITS)

    def with_purse(self, amount: Fraction) -> "Pack":
        coins, bits = divmod(int(amount * BITS), BITS)
        return replace(self, coins=coins, bits=bits)

    def amount(self, supply: Supply) -> Fraction:
        return self.water if supply == "water" else self.food

    @cached_property
    def water(self) -> Fraction:
        return total([lot.amount for lot in self.lots if lot.supply == "water"])

    @cached_property
    def food(self) -> Fraction:
        return total([lot.amount for lot in self.lots if lot.supply == "food"])

    @cached_property
    def gallons(self) -> Fraction:
        """Return the gallons that the containers hold when full."""
        return total_of([(container.gallons, container.count) for container in self.containers])

    @cached_property
    def room(self) -> Fraction:
        return self.gallons - self.water

    @cached_property
    def gear_lb(self) -> Fraction:
        return total_of([(item.weight, item.count) for item in self.gear])

    @cached_property
    def _dry_lb(self) -> Fraction:
        things = [(thing.weight, thing.count) for thing in self.gear + self.containers]
        return total_of([*things, (_COIN_LB, self.coins)])

    @cached_property
    def weight(self) -> Fraction:
        supplies = [(lot.amount, POUNDS_PER[lot.supply]) for lot in self.lots]
        return total_of([(self._dry_lb, 1), *supplies])

    @cached_property
    def marked(self) -> tuple[Lot, ...]:
        """Return the lots that are private or not clean."""
        return tuple(lot for lot in self.lots if lot.private or lot.taint != "clean")

    @property
    def empty(self) -> bool:
        return self == Pack()

    def contents(self, container: Container) -> Fraction:
        """Return the water in all `count` of one of this pack's containers."""
        ahead = self.containers[: self.containers.index(container)]
        left = self.water - total_of([(c.gallons, c.count) for c in ahead])
        return max(ZERO, min(left, container.gallons * container.count))

    def __add__(self, other: "Pack") -> "Pack":
        return Pack(
            merged_lots(self.lots + other.lots),
            _stacked(self.containers, other.containers),
            _stacked(self.gear, other.gear),
            self.coins + other.coins,
            self.bits + other.bits,
        )

    def with_lots(self, lots: Iterable[Lot]) -> "Pack":
        pack = Pack(merged_lots(lots), self.containers, self.gear, self.coins, self.bits)
        # Every meal makes a new pack, in which only the supplies need adding up again.
        vars(pack).update({k: v for k, v in vars(self).items() if k in ("gallons", "_dry_lb")})
        return pack

    def plus(self, *lots: Lot) -> "Pack":
        return self.with_lots(self.lots + lots)

    def with_canteens(self, least: int = 0) -> "Pack":
        """Add enough canteens for any water that has no container, and no fewer than `least`."""
        count = max(least, math.ceil(-self.room))
        canteens = replace(CONTAINERS["canteen"], count=count)
        return self + Pack(containers=(canteens,)) if count else self

    def shared(self) -> "Pack":
        """Return the same goods with nothing private, as when they change hands."""
        return self.with_lots(replace(lot, private=False) for lot in self.lots)

    def take(self, supply: Supply, amount: Fraction) -> tuple["Pack", "Pack"]:
        """Return what is left, and up to `amount` taken out, private lots last."""
        left, taken = split_lots(self.lots, supply, amount)
        return self.with_lots(left), Pack(taken)

    def take_containers(self, container: Container, count: int) -> tuple["Pack", "Pack"]:
        """Return what is left, and the fullest `count` of these containers with their water."""
        left, water = self.take("water", min(self.contents(container), container.gallons * count))
        return (
            replace(left, containers=_fewer(self.containers, container, count)),
            replace(water, containers=(replace(container, count=count),)),
        )

    def take_gear(self, item: Item, count: int) -> tuple["Pack", "Pack"]:
        taken = Pack(gear=(replace(item, count=count),))
        return replace(self, gear=_fewer(self.gear, item, count)), taken

    def take_coins(self, count: int) -> tuple["Pack", "Pack"]:
        """Return what is left, and the coins taken. The small change goes with the last coin."""
        bits = self.bits if 0 < count == self.coins else 0
        left = replace(self, coins=self.coins - count, bits=self.bits - bits)
        return left, Pack(coins=count, bits=bits)

    def itemised(self) -> list["Itemised"]:
        """List everything in the pack, for a fact."""
        goods: list[Itemised] = [(n, s) for s in SUPPLIES if (n := self.amount(s))]
        for thing in self.containers + self.gear:
            if thing.name == UNLISTED_GEAR and thing.weight:
                goods.append((thing.weight * thing.count, "gear"))
            elif thing.name.istitle() and thing.name.lower() in CONTAINERS:
                goods.append((str(thing.count), thing.name.lower()))
            else:
                goods.append(_counted(thing.name, thing.count))
        pieces = "ceramic piece" if self.purse == 1 else "ceramic pieces"
        return goods + ([f"{in_cp(self.purse)} {pieces}"] if self.purse else [])

    def listed(self) -> list[str]:
        """List everything in the pack, a phrase each."""
        return list(map(in_words, self.itemised()))


Itemised = str | tuple[Fraction | str, str]
"""A thing by its name, or an amount and what it is of, which a story can say in its own way."""


def _counted(name: str, count: int) -> str:
    return f"{name} ×{count}" if count > 1 else name


def in_words(goods: Itemised, figure: Callable[[Fraction], str] = show) -> str:
    if isinstance(goods, str):
        return goods
    amount, of = goods
    if of in CONTAINERS:
        return f"a {of}" if int(amount) == 1 else f"{amount} {of}s"
    return f"{figure(read_amount(amount))} {'gal' if of == 'water' else 'lb'} of {of}"


def in_cp(amount: Fraction | int) -> str:
    """Write ceramic pieces with decimals and not fractions, since ten bits make one."""
    return f"{float(amount):.3f}".rstrip("0").rstrip(".")


def merged_lots(lots: Iterable[Lot]) -> tuple[Lot, ...]:
    """Merge lots into one of each kind, in the order of use, and none empty."""
    kinds: dict[tuple[str, bool, int], Lot] = {}
    for lot in lots:
        kind = (lot.supply, lot.private, USE_ORDER.index(lot.taint))
        known = kinds.get(kind)
        kinds[kind] = replace(lot, amount=known.amount + lot.amount) if known else lot
    return tuple(lot for _, lot in sorted(kinds.items()) if lot.amount)


def split_lots(
    lots: Iterable[Lot], supply: Supply, amount: Fraction
) -> tuple[tuple[Lot, ...], tuple[Lot, ...]]:
    """Return the lots left, and those that make up `amount`, taken in order."""
    left, taken = [], []
    for lot in lots:
        part = min(lot.amount, amount) if lot.supply == supply else ZERO
        amount -= part
        left.append(replace(lot, amount=lot.amount - part))
        taken.append(replace(lot, amount=part))
    return merged_lots(left), merged_lots(taken)


def _stacked(things: tuple[Thing, ...], more: tuple[Thing, ...]) -> tuple[Thing, ...]:
    """Add things to a list, stacking like ones.

    Unlike things of one name are numbered, so that a name picks one.
    """
    by_name = {thing.name.casefold(): thing for thing in things}
    for thing in more:
        name, number = thing.name, 1
        while (known := by_name.get(name.casefold())) and known != replace(
            thing, name=known.name, count=known.count
        ):
            number += 1
            name = f"{thing.name} ({number})"
        by_name[name.casefold()] = (
            replace(known, count=known.count + thing.count) if known else replace(thing, name=name)
        )
    return tuple(by_name.values())


def _fewer(things: tuple[Thing, ...], thing: Thing, count: int) -> tuple[Thing, ...]:
    left = (replace(t, count=t.count - count) if t == thing else t for t in things)
    return tuple(t for t in left if t.count)
