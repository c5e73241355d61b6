"""Water and food: gaining it, correcting it, marking it and consuming it."""

from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Any

from ...rules.amounts import ZERO, show, total
from ...rules.errors import AthasError
from ...rules.facts import EVERYONE, GM_ONLY
from ...rules.goods import SUPPLIES, Lot, Pack, Supply, merged_lots
from ...rules.larder import Larder, put_back
from ...rules.money import share_coins
from ...rules.rationing import ration_left, rations_of
from ...rules.rations import serve_exactly, serve_rationed
from ...rules.stowing import fill_order, stow_water
from ...rules.turn import Turn
from ...rules.wells import with_well_water
from ...rules.world import Holder, Ration, World
from ..command import Command, PlayerAccess, check_present
from ..fields import (
    Amount,
    Coins,
    GroupId,
    HolderId,
    MemberId,
    SupplyName,
    TaintName,
    several,
)
from ..rulebook import AnyRulebook
from .edits import change, differences
from .goods import check_living, check_supplies, receive
from .trade import PARTY, HolderOrParty


class AddSupplies(Command):
    """Add water, food or coins. With `share`, water that does not fit goes to the others.

    For the "party", coins are shared out among the heroes, and supplies go where there is room.
    """

    player_access = PlayerAccess("gain", "holder", "water food coins private")
    positional = ("holder",)

    holder: HolderOrParty
    """Who gets it, or the "party"."""
    group: GroupId | None = None
    """A group's name."""
    water: Amount = ZERO
    """Gallons of water."""
    food: Amount = ZERO
    """Pounds of food."""
    coins: Coins = ZERO
    """Ceramic pieces."""
    taint: TaintName = "clean"
    """Whether the supplies are defiled, and whether that is known."""
    private: bool = False
    """Whether the supplies are a hoard, which is not shared."""
    share: bool = False
    """Whether water that does not fit goes to the others."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        check_supplies(rules, food=self.food)
        water = Lot("water", self.water, self.taint, self.private)
        dry = Pack().with_purse(self.coins).plus(replace(water, supply="food", amount=self.food))
        if (goods := dry.plus(water)).empty:
            raise AthasError("Say how much to add.", "water")
        if self.holder == PARTY:
            return self._for_all(world, goods, turn)
        holder = world.holder(self.holder)
        self._tell(turn, holder, goods, audience=holder.id if self.private else EVERYONE)
        if not self.share or self.private or holder not in world.within_reach():
            return receive(world, holder, goods)
        return self._poured(receive(world, holder, dry), holder)

    def _tell(self, turn: Turn, holder: Holder | None, goods: Pack, **details: Any) -> None:
        turn.tell(
            "gained" if holder else "looted", holder, goods=goods.itemised(),
            defiled=self.taint == "defiled", private=self.private, change=change(Pack(), goods),
            hidden={"unnoticed": self.taint == "unnoticed"}, **details,
        )  # fmt: skip

    def _for_all(self, world: World, goods: Pack, turn: Turn) -> World:
        group = world.group(self.group or world.main_group.id)
        if self.private:
            raise AthasError("A hoard is one member’s. Say whose.", "private")
        if not world.present(group.id):
            raise AthasError(f"{group.name} has nobody to take it.", "group")
        self._tell(turn, None, goods, group=group.name)
        world = share_coins(world, world.within_reach(group.id), self.coins)
        carrier = fill_order(world, group.id)[0]
        food = Pack().plus(Lot("food", self.food, self.taint))
        return self._poured(receive(world, carrier, food), carrier)

    def _poured(self, world: World, first: Holder) -> World:
        water = Lot("water", self.water, self.taint)
        world, stowed = stow_water(world, first.group, water, first.id)
        if stowed < self.water:
            room = f"{show(stowed)} gal more, not {show(self.water)}"
            raise AthasError(
                f"The group’s containers have room for only {room}. Add a container first: "
                "a barrel holds 40 gal.",
                "water",
            )
        return world


class SetSupplies(Command):
    """Correct how much water, food or coin a holder has."""

    positional = ("holder",)

    holder: HolderId
    """A member, vehicle or pile."""
    water: Amount | None = None
    """Gallons of water."""
    food: Amount | None = None
    """Pounds of food."""
    coins: Coins | None = None
    """Ceramic pieces."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        check_supplies(rules, food=self.food)
        holder = world.holder(self.holder)
        check_living(holder)
        pack = holder.pack if self.coins is None else holder.pack.with_purse(self.coins)
        for supply, amount in zip(SUPPLIES, (self.water, self.food), strict=True):
            if amount is not None:
                more = amount - pack.amount(supply)
                pack = pack.plus(Lot(supply, more)) if more > 0 else pack.take(supply, -more)[0]
        if pack.room < 0:
            most = f"{show(pack.gallons)} gal, not {show(pack.water)}"
            raise AthasError(f"{holder.name}’s containers hold only {most}.", "water")
        before, after = (
            {k: p.purse if k == "coins" else getattr(p, k) for k in self.given("holder")}
            for p in (holder.pack, pack)
        )
        turn.tell(
            "edited", holder, changes=differences(before, after), change=change(holder.pack, pack),
            audience=GM_ONLY,
        )  # fmt: skip
        return world.repacked({holder.id: pack})


class MarkSupplies(Command):
    """Mark all of a holder's water or food as private or shared, clean, defiled or unnoticed."""

    player_access = PlayerAccess("pack", "holder", "supplies private")
    positional = ("holder", "supplies")

    holder: HolderId
    """A member, vehicle or pile."""
    supplies: Annotated[list[SupplyName], several()] = list(SUPPLIES)
    """Water, food or both."""
    private: bool | None = None
    """Whether the supplies are a hoard, which is not shared."""
    taint: TaintName | None = None
    """Whether the supplies are defiled, and whether that is known."""

    def from_player(self, seen: World) -> None:
        member = seen.member(self.holder)
        common = {lot.supply for lot in member.pack.lots if self.private and not lot.private}
        for supply in (supply for supply in self.supplies if supply in common):
            if rations_of(seen, member, supply).allowed is not Ration.FULL:
                raise AthasError(f"The {supply} is rationed, so ask the GM to make it a hoard.")

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        holder = world.holder(self.holder)
        marks = {k: v for k, v in self.given("holder", "supplies").items() if v is not None}
        lots = (replace(x, **marks) if x.supply in self.supplies else x for x in holder.pack.lots)
        if (pack := holder.pack.with_lots(lots)) == holder.pack:
            raise AthasError(f"{holder.name} has nothing that this would change.")
        words = [{True: "private", False: "shared"}.get(mark, mark) for mark in marks.values()]
        audience = GM_ONLY if self.taint else holder.id
        turn.tell("marked", holder, supplies=self.supplies, marks=words, audience=audience)
        return world.repacked({holder.id: pack})


class Purify(Command):
    """Make defiled water and food clean: one holder's, one group's, or all within reach."""

    positional = ("holder",)

    holder: HolderId | None = None
    """A member, vehicle or pile."""
    group: GroupId | None = None
    """A group's name."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        holders = [world.holder(self.holder)] if self.holder else world.within_reach(self.group)
        groups = [g for g in world.groups if not self.holder and self.group in (None, g.id)]
        lots = [x for h in holders for x in h.pack.lots] + [x for g in groups for x in g.excess]
        if not (foul := [lot for lot in lots if lot.taint != "clean"]):
            raise AthasError("Nothing there is defiled.")

        def cleaned(lots: tuple[Lot, ...]) -> tuple[Lot, ...]:
            return merged_lots(replace(lot, taint="clean") for lot in lots)

        water, food = (total([x.amount for x in foul if x.supply == s]) for s in SUPPLIES)
        turn.tell("purified", water=water, food=food, audience=GM_ONLY)
        world = world.repacked({h.id: h.pack.with_lots(cleaned(h.pack.lots)) for h in holders})
        return world.put(*(replace(group, excess=cleaned(group.excess)) for group in groups))


class Consume(Command):
    """Eat or drink now, from the group's stock. It counts towards the day's need.

    With `own`, it comes only from the sources and the member's own pack. With `rations`, what is
    beyond the GM's ration comes from the member's hoard.
    """

    player_access = PlayerAccess("pack", "member", "water food own", always={"rations": True})
    positional = ("member",)
    rearranges = False

    member: MemberId
    """A member's name."""
    water: Amount = ZERO
    """Gallons of water."""
    food: Amount = ZERO
    """Pounds of food."""
    own: bool = False
    """Whether others' packs are left alone."""
    rations: bool = False
    """Whether what is beyond the GM's ration comes from the hoard."""

    def _amounts(self) -> dict[Supply, Fraction]:
        return {s: n for s, n in zip(SUPPLIES, (self.water, self.food), strict=True) if n}

    def from_player(self, seen: World) -> None:
        if not self.own:
            raise AthasError("A player eats and drinks from their own pack.")

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        member = world.member(self.member)
        check_present(member, "eat or drink")
        check_supplies(rules, food=self.food)
        if not self._amounts():
            raise AthasError(f"Say how much {member.name} has.", "water")
        # Setting out may move what is in every pack, so a player first has what they reached for.
        morning = world
        world = world if self.own else rules.set_out(world, member.group, turn, morning)
        closed = {h.id: h.pack for h in world.holders if self.own and h.id != member.id}
        world = world.repacked({id: pack.with_lots(()) for id, pack in closed.items()})
        sources = {source.id for source in world.sources}
        # A group that will march on today drinks at a place only if it reached that today.
        resting = not rules.rest_of_march(world, member.group).miles
        world = with_well_water(world, member.group, at_nightfall=resting)
        for supply, amount in self._amounts().items():
            larder = Larder(world, member.group, supply, as_seen=self.rations)
            left = ration_left(world, member, supply, rules.need) if self.rations else None
            if left is None or amount > larder.available(member):
                serve_exactly(larder, member, supply, amount)
            else:
                serve_rationed(larder, member, amount, left, turn)
            world = put_back(world, member.group, larder)
            used = larder.helpings[member.id].from_packs
            turn.tell("consumed", member, supply=supply, had=amount, change={supply: -used})
        kept = tuple(source for source in world.sources if source.id in sources)
        world = replace(world.repacked(closed), sources=kept)
        world = rules.set_out(world, member.group, turn, morning)
        drunk: World = rules.after_drinking(world, member.id, turn) if self.water else world
        return drunk
