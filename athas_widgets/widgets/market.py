"""The price list, and buying and selling from it."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple, get_args

from ..rules.atlas.places import Place
from ..rules.atlas.whereabouts import place_of
from ..rules.money import is_hero, local_price, purse
from ..rules.prices import PriceKind, Ware, price_list
from ..rules.world import Group, Holder, Member, Store, World
from .core.base import Widget

SHELVES: dict[str, tuple[PriceKind, ...]] = {
    "Supplies": ("water", "food", "container"),
    "Beasts and wagons": ("beast", "vehicle"),
    "Gear": ("gear",),
    "Lodging": ("lodging",),
}
_TRADES = ("buy", "sell", "pay", "buy_load")


class PricedWare(NamedTuple):
    ware: Ware
    here: Fraction
    is_own: bool
    is_ours: bool
    elsewhere: list[tuple[str, Fraction]]
    """The other places where it has a price of its own."""


@dataclass(frozen=True)
class MarketView:
    group: Group
    place: Place | None
    purse: Fraction
    """The whole group's coins."""
    holders: list[Holder]
    holder: Holder | None
    """Who is buying or selling. None is the party."""
    has_own_purse: bool
    room: Fraction
    shelf: str
    wares: list[PricedWare]
    sellable: list[tuple[str, str]]
    """The holder's goods, each as `sell` names it and in words. The holder itself is ""."""
    latest: str
    """The last trade, if nothing has been done since."""
    shelves: tuple[str, ...] = tuple(SHELVES)
    kinds: tuple[str, ...] = tuple(k for k in get_args(PriceKind) if k not in ("water", "food"))


def _sellable(holder: Holder) -> list[tuple[str, str]]:
    pack = holder.pack
    names = [
        *(s for s in ("water", "food") if getattr(pack, s)),
        *(x.name for x in pack.containers + pack.gear),
    ]
    is_ware = (
        holder.beast
        if isinstance(holder, Member)
        else isinstance(holder, Store) and holder.kind == "vehicle"
    )
    goods = list(zip(names, pack.listed(), strict=False))
    return [*goods, ("", holder.name)] if is_ware else goods


class Market(Widget):
    """Buy and sell at the prices where a group is. `value` is the coins in its purse."""

    page, title = "widgets/market", "Market"

    def _group(self, world: World) -> Group:
        return next((g for g in world.groups if g.id == self.ui.get("group")), world.main_group)

    def view_model(self, world: World) -> MarketView:
        group, supplies = self._group(world), self.repo.rules.supplies
        place, holders = (
            place_of(group, world.atlas),
            [*world.present(group.id), *world.at_hand(group.id)],
        )
        holder = next((each for each in holders if each.id == self.ui.get("holder")), None)
        shelf = self.ui["shelf"] if self.ui.get("shelf") in SHELVES else next(iter(SHELVES))
        others = [other for other in world.atlas.places if other != place]
        wares = [
            PricedWare(
                ware,
                local_price(world, group.id, ware),
                replace(ware, places={}) != price_list().get(id),
                id in price_list(),
                [(at.name, ware.places[at.id]) for at in others if at.id in ware.places],
            )
            for id, ware in price_list(world.wares).items()
            if ware.kind in SHELVES[shelf] and (ware.kind != "food" or "food" in supplies)
        ]
        return MarketView(
            group,
            place,
            purse(holders),
            holders,
            holder,
            bool(holder and is_hero(holder)),
            Fraction(sum(each.pack.room for each in ([holder] if holder else holders))),
            shelf,
            wares,
            _sellable(holder) if holder else [],
            self.announce(last)["say"] if (last := self.repo.head.entry).name in _TRADES else "",
        )

    def current_value(self, world: World) -> Fraction:
        return purse(world.within_reach(self._group(world).id))
