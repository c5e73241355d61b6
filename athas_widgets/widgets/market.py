"""The price list, and buying and selling from it."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple, get_args

from ..engine.commands.selling import is_ware, listed_price, sold_as, to_spare
from ..engine.commands.trade import PARTY
from ..engine.rulebook import AnyRulebook
from ..rules.amounts import ZERO, show
from ..rules.atlas.places import Place
from ..rules.atlas.whereabouts import place_of
from ..rules.crews import crews
from ..rules.goods import SUPPLIES, in_words
from ..rules.money import is_hero, local_price, purse
from ..rules.prices import PriceKind, Ware, price_list
from ..rules.world import Group, Holder, Member, Store, World
from .core.base import Reply, Widget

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


class Offer(NamedTuple):
    """Something that could be sold."""

    holder: str
    ware: str
    """Its name for `sell`, or "" for the beast or the vehicle itself."""
    words: str
    price: Fraction | None
    """What one fetches here, if it is on the list."""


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
    sellable: list[Offer]
    latest: str
    """The last trade, if nothing has been done since."""
    shelves: tuple[str, ...] = tuple(SHELVES)
    kinds: tuple[str, ...] = tuple(k for k in get_args(PriceKind) if k not in ("water", "food"))


def _goods_of(holder: Holder) -> dict[str, Fraction]:
    pack = holder.pack
    things = {each.name: Fraction(each.count) for each in pack.containers + pack.gear}
    return {**{s: pack.amount(s) for s in SUPPLIES if pack.amount(s)}, **things}


def _in_words(name: str, count: Fraction) -> str:
    if name in SUPPLIES:
        return in_words((count, name))
    return name if count == 1 else f"{name} ×{show(count)}"


def _offers(world: World, group: str, holder: Holder | None) -> list[Offer]:
    """List what one holder could sell or, with like goods together, the whole group."""
    holders, goods = [holder] if holder else world.within_reach(group), dict[str, Fraction]()
    for each in holders:
        for name, count in (_goods_of(each) if holder else to_spare(each)).items():
            goods[name] = goods.get(name, ZERO) + count
    # A herd is offered one at a time, beginning with any that is unloaded.
    herds = crews(filter(is_ware, holders))
    selves = (max(reversed(herd.members), key=lambda h: h.pack.empty) for herd in herds)
    names = sorted(goods, key=lambda name: (name != "water", name != "food", name.casefold()))
    seller = holder.id if holder else PARTY
    return [
        *(Offer(seller, n, _in_words(n, goods[n]), listed_price(world, group, n)) for n in names),
        *(Offer(h.id, "", h.name, listed_price(world, group, sold_as(world, h))) for h in selves),
    ]


def _free_beast(world: World, vehicle: Store, among: set[str], rules: AnyRulebook) -> Member | None:
    """Find the strongest of these beasts that is idle, and could pull the vehicle alone."""
    spare: dict[str, Fraction] = {}
    for beast in world.present(vehicle.group):
        is_busy = beast.hauls or beast.rides or world.riders(beast)
        if beast.id in among and beast.beast and not is_busy:
            pounds = rules.allowance(world.put(replace(beast, hauls=vehicle.id)), vehicle)
            if pounds != 0:
                spare[beast.id] = pounds or ZERO
    return world.member(max(spare, key=spare.__getitem__)) if spare else None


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
        last = self.repo.head.entry
        has_traded = (
            self.repo.undone_with(last)[0] if last.name == "hitch" else last
        ).name in _TRADES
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
            _offers(world, group.id, holder),
            self.announce(last)["say"] if has_traded else "",
        )

    def current_value(self, world: World) -> Fraction:
        return purse(world.within_reach(self._group(world).id))

    def do_buy(self, **form: object) -> Reply:
        """Buy, and hitch a free beast to a vehicle that has none, if either is new."""
        had = {holder.id for holder in self.world.holders}
        entry = self.submit("buy", form)
        everyone = {member.id for member in self.world.members}
        for store in self.world.at_hand():
            if store.kind == "vehicle" and not self.world.haulers(store):
                among = everyone - had if store.id in had else everyone
                if beast := _free_beast(self.world, store, among, self.repo.rules):
                    entry = self.submit("hitch", {"member": beast.id, "load": store.id})
        return self.announce(entry)
