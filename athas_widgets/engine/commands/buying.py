"""Buying, as one entry that moves both the goods and the coins."""

from dataclasses import replace
from fractions import Fraction

from ...rules.amounts import ZERO, show
from ...rules.errors import AthasError
from ...rules.goods import CONTAINERS, Container, Lot, Pack, in_cp
from ...rules.grammar import so_many
from ...rules.money import local_price, pay_from, rounded_up
from ...rules.prices import PriceKind, Ware, price_list
from ...rules.stowing import fill_order, stow_water
from ...rules.turn import Turn
from ...rules.words import spelling
from ...rules.world import VEHICLES, Holder, World
from .. import limits
from ..command import Command
from ..fields import Amount, Name, find
from ..rulebook import AnyRulebook
from .goods import check_supplies, receive
from .sheet import next_name
from .trade import PARTY, HolderOrParty, TradeBase, whole_count


def ware_named(world: World, name: str) -> Ware:
    """Find a ware by its name, in the singular or the plural."""
    wares, said = price_list(world.wares), spelling(name)
    listed = (wares.get(said.removesuffix(ending)) for ending in ("", "s", "es"))
    return next(filter(None, listed), None) or find(list(wares.values()), name, "ware", "ware")


def apply_silently(
    world: World, rules: AnyRulebook, turn: Turn, name: str, /, **given: object
) -> World:
    """Run another command as a part of this one. What it would have told is left out."""
    told, command = len(turn.facts), rules.commands[name].read(given, world)
    assert isinstance(command, Command)
    world = command.apply(world, turn, rules)
    del turn.facts[told:]
    return world


def deliver(
    world: World, ware: Ware, count: int, group: str, turn: Turn, rules: AnyRulebook
) -> World:
    """Add new beasts or vehicles to a group. Beasts that are bought together are a crew."""
    if count > limits.MEMBERS:
        raise AthasError(f"At most {limits.MEMBERS} can be bought at once.", "count")
    for _ in range(count):
        if ware.kind == "beast":
            kind = ware.race.title()
            crew = kind if count > 1 or any(m.crew == kind for m in world.members) else ""
            name = next_name(world, crew) if crew else world.free_name(kind)
            sheet = {"name": name, "race": ware.race, "beast": True}
            world = apply_silently(world, rules, turn, "add_member", **sheet, group=group, count=1)
            world = world.put(replace(world.members[-1], ware=ware.id, crew=crew))
        else:
            weight = ware.weight or VEHICLES.get(ware.id)
            world = apply_silently(
                world, rules, turn, "add_vehicle", kind=ware.name, weight=weight, group=group
            )
            world = world.put(replace(world.stores[-1], ware=ware.id))
    return world


def _in_words(name: str, kind: PriceKind, count: Fraction) -> str:
    if kind == "water" or kind == "food":
        return Pack().plus(Lot(kind, count)).listed()[0]
    if kind in ("beast", "vehicle", "container") and name.isalpha():
        return so_many(int(count), name.lower())
    return name if count == 1 else f"{name} ×{show(count)}"


def _with_room(world: World, group: str, pounds: Fraction, rules: AnyRulebook) -> Holder:
    """Find who carries the party's goods: the first with room, of wagons, beasts and people."""
    holders = fill_order(world, group)
    rooms = ((holder, rules.allowance(world, holder)) for holder in holders)
    return next((holder for holder, room in rooms if room is None or room >= pounds), holders[0])


class Buy(TradeBase):
    """Buy from the price list, for a holder or the "party". `price` is the whole sum, if haggled.

    A hero pays from their own purse, and anything else from the party's, unless `purse` says.
    """

    positional = ("holder", "ware", "count")

    holder: HolderOrParty
    """Who gets it, or the "party"."""
    ware: Name
    """Its name on the price list."""
    count: Amount = Fraction(1)
    """How many, or the gallons or pounds."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        holder = None if self.holder == PARTY else world.holder(self.holder)
        (group, payers, whose), ware = self.sides(world, holder), ware_named(world, self.ware)
        whole_count(self.count, ware.kind)
        check_supplies(rules, food=ware.kind == "food")
        listed = local_price(world, group, ware) * self.count
        cost = rounded_up(listed if self.price is None else self.price)
        world = pay_from(world, payers, cost, whose)
        world = self._handed(world, ware, holder and world.holder(holder.id), group, turn, rules)
        turn.tell(
            "bought", holder, buyer=holder.name if holder else world.group(group).name,
            goods=_in_words(ware.name, ware.kind, self.count), price=in_cp(cost), purse=whose,
            change={ware.kind: self.count},
        )  # fmt: skip
        return world

    def _handed(
        self,
        world: World,
        ware: Ware,
        holder: Holder | None,
        group: str,
        turn: Turn,
        rules: AnyRulebook,
    ) -> World:
        def taker(pounds: Fraction) -> Holder:
            return holder or _with_room(world, group, pounds * self.count, rules)

        count = int(self.count)
        if ware.kind in ("beast", "vehicle"):
            return deliver(world, ware, count, group, turn, rules)
        if ware.kind == "water":
            room = (
                holder.pack.room if holder else sum(h.pack.room for h in world.within_reach(group))
            )
            if self.count > room:
                whose = holder.name if holder else world.group(group).name
                raise AthasError(
                    f"{whose}’s containers are {show(self.count - room)} gal short of room for "
                    "that. Buy another first.",
                    "count",
                )
            first = holder.id if holder else ""
            return stow_water(world, group, Lot("water", self.count), first)[0]
        if ware.kind == "food":
            return receive(world, taker(Fraction(1)), Pack().plus(Lot("food", self.count)))
        if ware.kind == "container":
            usual = CONTAINERS.get(ware.id, Container(ware.name))
            bought = Container(
                ware.name, ware.weight or usual.weight, count, ware.gallons or usual.gallons
            )
            return receive(world, taker(bought.weight), Pack(containers=(bought,)))
        if ware.kind == "gear":
            weight = ware.weight or rules.catalogue(world).get(ware.name, ZERO)
            gear = {"name": ware.name, "weight": weight, "count": count}
            return apply_silently(world, rules, turn, "add_gear", holder=taker(weight).id, **gear)
        return world
