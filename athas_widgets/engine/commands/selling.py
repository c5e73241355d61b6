"""Selling, as one entry that moves both the goods and the coins."""

from dataclasses import replace
from fractions import Fraction

from ...rules.amounts import show
from ...rules.errors import AthasError
from ...rules.goods import Pack, in_cp
from ...rules.grammar import so_many
from ...rules.money import local_price, rounded_down, share_coins
from ...rules.prices import price_list
from ...rules.turn import Turn
from ...rules.words import spelling
from ...rules.world import VEHICLES, Holder, Member, Store, World
from ..fields import Amount, HolderId, Name, fold
from ..rulebook import AnyRulebook
from .goods import take, thing_of
from .party import without_member
from .trade import TradeBase, whole_count


class Sell(TradeBase):
    """Sell a holder's water, food or item. With no `ware`, sell the beast or the vehicle itself."""

    positional = ("holder", "ware", "count")

    holder: HolderId
    """A member, vehicle or pile."""
    ware: Name | None = None
    """"water", "food" or an item."""
    count: Amount = Fraction(1)
    """How many, or the gallons or pounds."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        holder = world.holder(self.holder)
        group, takers, whose = self.sides(world, holder)
        if self.ware:
            after, name, goods = self._without_goods(world, holder, self.ware)
            words = goods.listed()[0]
        else:
            after, name = _without_holder(world, holder, rules), _sold_as(world, holder)
            takers, goods = [h for h in takers if h is not holder], Pack()
            is_nameless = holder.name.isalpha() and spelling(holder.name) in price_list(world.wares)
            words = so_many(1, holder.name.lower()) if is_nameless else holder.name
        if not takers:
            raise AthasError("Nobody is there to take the coins.", "purse")
        price = rounded_down(self._listed(world, group, name) if self.price is None else self.price)
        if not price and self.price is None:
            raise AthasError("That is worth less than a bit. Sell more, or give a price.", "count")
        turn.tell(
            "sold", holder, seller=holder.name if self.ware else whose, goods=words,
            price=in_cp(price), purse=whose, change={"water": -goods.water, "food": -goods.food},
        )  # fmt: skip
        return share_coins(after, takers, price)

    def _listed(self, world: World, group: str, name: str) -> Fraction:
        if not (ware := price_list(world.wares).get(spelling(name))):
            raise AthasError(f"{name} is not on the price list. Give the price.", "price")
        return local_price(world, group, ware) * (self.count if self.ware else 1)

    def _without_goods(self, world: World, holder: Holder, ware: str) -> tuple[World, str, Pack]:
        count, pack = whole_count(self.count, fold(ware)), holder.pack
        if fold(ware) in ("water", "food"):
            left, sold = (
                take(holder, water=self.count)
                if fold(ware) == "water"
                else take(holder, food=self.count)
            )
            return world.repacked({holder.id: left}), ware, sold
        thing = thing_of(holder, ware)
        left, sold = take(holder, item=thing.name, count=count)
        # The water stays, so the other containers must hold it.
        left, sold = replace(left, lots=pack.lots), replace(sold, lots=())
        if left.room < 0:
            raise AthasError(
                f"That leaves {show(-left.room)} gal of {holder.name}’s water with no container.",
                "count",
            )
        return world.repacked({holder.id: left}), thing.name, sold


def _sold_as(world: World, holder: Holder) -> str:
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
    if not (
        holder.beast if isinstance(holder, Member) else getattr(holder, "kind", "") == "vehicle"
    ):
        raise AthasError(f"Say which of {holder.name}’s goods are sold.", "ware")
    if not holder.pack.empty:
        goods = ", ".join(holder.pack.listed())
        raise AthasError(f"{holder.name} still carries {goods}. Hand that over first.", "holder")
    if isinstance(holder, Member):
        return without_member(world, holder.id, rules)
    return replace(world, stores=tuple(s for s in world.stores if s is not holder))
