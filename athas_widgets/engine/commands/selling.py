"""Selling, as one entry that moves both the goods and the coins."""

from dataclasses import replace
from fractions import Fraction

from ...rules.amounts import show, total
from ...rules.errors import AthasError
from ...rules.goods import SUPPLIES, UNLISTED_GEAR, Pack, in_cp
from ...rules.grammar import series, so_many
from ...rules.money import local_price, rounded_down, share_coins
from ...rules.prices import price_list
from ...rules.stowing import fill
from ...rules.turn import Turn
from ...rules.words import spelling
from ...rules.world import VEHICLES, Holder, Member, Store, World
from ..fields import Amount, Name, fold
from ..rulebook import AnyRulebook
from .goods import take, thing_of
from .party import without_member
from .trade import PARTY, HolderOrParty, TradeBase, whole_count


def listed_price(world: World, group: str, name: str) -> Fraction | None:
    """Return what one fetches where a group is, if it is on the price list."""
    ware = price_list(world.wares).get(spelling(name))
    return local_price(world, group, ware) if ware else None


def is_ware(holder: Holder) -> bool:
    return holder.beast if isinstance(holder, Member) else getattr(holder, "kind", "") == "vehicle"


def to_spare(holder: Holder) -> dict[str, Fraction]:
    """Count what the party can sell of a holder's: no hoard, and no container that is in use."""
    pack = holder.pack
    counts: dict[str, Fraction | int] = {
        **{
            s: total([x.amount for x in pack.lots if x.supply == s and not x.private])
            for s in SUPPLIES
        },
        **{each.name: min(each.count, pack.room // each.gallons) for each in pack.containers},
        **{each.name: each.count for each in pack.gear if each.name != UNLISTED_GEAR},
    }
    return {name: Fraction(count) for name, count in counts.items() if count > 0}


class Sell(TradeBase):
    """Sell water, food or an item, from a holder or the "party".

    With no `ware`, sell the beast or the vehicle itself.
    """

    positional = ("holder", "ware", "count")

    holder: HolderOrParty
    """A member, vehicle or pile, or the "party"."""
    ware: Name | None = None
    """"water", "food" or an item."""
    count: Amount = Fraction(1)
    """How many, or the gallons or pounds."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        holder = None if self.holder == PARTY else world.holder(self.holder)
        group, takers, whose = self.sides(world, holder)
        seller = holder.name if holder else world.group(group).name
        if self.ware:
            whole_count(self.count, fold(self.ware))
            after, goods = world, Pack()
            shares = {holder.id: self.count} if holder else self._shares(world, group, self.ware)
            for id, count in shares.items():
                after, name, sold = _without_goods(after, after.holder(id), self.ware, count)
                goods += sold
            words = series(goods.listed())
        elif holder and is_ware(holder):
            after, name = _without_holder(world, holder, rules), sold_as(world, holder)
            takers, goods = [h for h in takers if h is not holder], Pack()
            is_nameless = holder.name.isalpha() and spelling(holder.name) in price_list(world.wares)
            words = so_many(1, holder.name.lower()) if is_nameless else holder.name
        else:
            raise AthasError(f"Say which of {seller}’s goods are sold.", "ware")
        if not takers:
            raise AthasError("Nobody is there to take the coins.", "purse")
        price = rounded_down(self._listed(world, group, name) if self.price is None else self.price)
        if not price and self.price is None:
            raise AthasError("That is worth less than a bit. Sell more, or give a price.", "count")
        turn.tell(
            "sold", holder, seller=seller if self.ware else whose, goods=words,
            price=in_cp(price), purse=whose, change={"water": -goods.water, "food": -goods.food},
        )  # fmt: skip
        return share_coins(after, takers, price)

    def _listed(self, world: World, group: str, name: str) -> Fraction:
        if (each := listed_price(world, group, name)) is None:
            raise AthasError(f"{name} is not on the price list. Give the price.", "price")
        return each * (self.count if self.ware else 1)

    def _shares(self, world: World, group: str, ware: str) -> dict[str, Fraction]:
        """Say how much each holder gives up, in the order that they are drained."""
        spare = {
            holder.id: count
            for holder in world.within_reach(group)
            for name, count in to_spare(holder).items()
            if fold(name) == fold(ware)
        }
        if (most := total([*spare.values()])) < self.count:
            has = f"only {show(most)}" if most else "none"
            raise AthasError(f"{world.group(group).name} has {has} of that to spare.", "count")
        shares = zip(spare, fill(self.count, spare.values()), strict=True)
        return {id: share for id, share in shares if share}


def _without_goods(
    world: World, holder: Holder, ware: str, count: Fraction
) -> tuple[World, str, Pack]:
    if fold(ware) in SUPPLIES:
        left, sold = (
            take(holder, water=count) if fold(ware) == "water" else take(holder, food=count)
        )
        return world.repacked({holder.id: left}), ware, sold
    thing = thing_of(holder, ware)
    left, sold = take(holder, item=thing.name, count=int(count))
    # The water stays, so the other containers must hold it.
    left, sold = replace(left, lots=holder.pack.lots), replace(sold, lots=())
    if left.room < 0:
        raise AthasError(
            f"That leaves {show(-left.room)} gal of {holder.name}’s water with no container.",
            "count",
        )
    return world.repacked({holder.id: left}), thing.name, sold


def sold_as(world: World, holder: Holder) -> str:
    """Return a beast's or a vehicle's name on the price list."""
    if bought_as := price_list(world.wares).get(holder.ware):
        return bought_as.name
    if isinstance(holder, Member):
        beasts = (ware for ware in price_list(world.wares).values() if ware.kind == "beast")
        return next(
            (w.name for w in beasts if spelling(w.race) == spelling(holder.race)), holder.name
        )
    assert isinstance(holder, Store)
    vehicles = (ware for ware in price_list(world.wares).values() if ware.kind == "vehicle")
    alike = (w.name for w in vehicles if (w.weight or VEHICLES.get(w.id)) == holder.weight)
    return next(alike, holder.name)


def _without_holder(world: World, holder: Holder, rules: AnyRulebook) -> World:
    if not holder.pack.empty:
        goods = ", ".join(holder.pack.listed())
        raise AthasError(f"{holder.name} still carries {goods}. Hand that over first.", "holder")
    if isinstance(holder, Member):
        return without_member(world, holder.id, rules)
    return replace(world, stores=tuple(s for s in world.stores if s is not holder))
