"""Containers, gear and coins, and moving or losing anything that a holder keeps."""

from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Literal

from ...rules.almanac.kinds import notes_for_fact
from ...rules.amounts import ZERO, show, total
from ...rules.caravan import groups_beside
from ...rules.errors import AthasError
from ...rules.goods import CONTAINERS, SUPPLIES, UNIT, Container, Item, Lot, Pack, in_cp
from ...rules.stowing import fill_order, stow
from ...rules.turn import Turn
from ...rules.world import Holder, Member, World
from .. import limits
from ..command import Command, PlayerAccess, check_together
from ..fields import Amount, Coins, HolderId, HowMany, Name, check_room, fold, one_of
from ..rulebook import AnyRulebook
from .edits import change, differences, tell_loss

Loss = Literal["lost", "spilled", "destroyed", "stolen", "dropped", "spent"]


def check_supplies(rules: AnyRulebook, *, food: object) -> None:
    if food and "food" not in rules.supplies:
        raise AthasError(f"The {rules.title} rules do not track food.", "food")


def check_living(holder: Holder) -> None:
    if isinstance(holder, Member) and not holder.alive:
        raise AthasError(f"{holder.name} is dead, and can be given nothing.")


def receive(world: World, holder: Holder, goods: Pack, field: str = "water") -> World:
    """Add goods to a pack, whose containers must hold its water."""
    check_living(holder)
    pack = holder.pack + goods
    if pack.room < 0:
        raise AthasError(
            f"{holder.name} has container room for only {show(pack.gallons - holder.pack.water)} "
            f"gal more, not {show(goods.water)}. Add a container first.",
            field,
        )
    check_room((pack.gear + pack.containers)[1:], limits.THINGS_A_HOLDER, "things a holder")
    return world.repacked({holder.id: pack})


def thing_of(holder: Holder, name: str) -> Item:
    for thing in holder.pack.containers + holder.pack.gear:
        if fold(thing.name) == fold(name):
            return thing
    raise AthasError(f"{holder.name} has nothing called “{name}”.", "item")


def take(
    holder: Holder,
    *,
    water: Fraction = ZERO,
    food: Fraction = ZERO,
    coins: Fraction = ZERO,
    item: str | None = None,
    count: int | None = None,
    everything: bool = False,
) -> tuple[Pack, Pack]:
    """Take goods from a holder's pack, and return what is left and what is taken."""
    left, taken = holder.pack, Pack()
    if everything:
        left, taken = taken, left
    if item and not everything:
        thing = thing_of(holder, item)
        if (count := count or 1) > thing.count:
            raise AthasError(f"{holder.name} has only {thing.count} of {thing.name}.", "count")
        take_out = left.take_containers if isinstance(thing, Container) else left.take_gear
        left, taken = take_out(thing, count)  # type: ignore[arg-type]
    for supply, amount in zip(SUPPLIES, (water, food), strict=True):
        if amount > left.amount(supply):
            has = f"{show(left.amount(supply))} {UNIT[supply]} of {supply}"
            raise AthasError(f"{holder.name} has only {has}, not {show(amount)}.", supply)
        left, some = left.take(supply, amount)
        taken += some
    if coins > left.purse:
        raise AthasError(f"{holder.name} has only {in_cp(left.purse)} ceramic pieces.", "coins")
    if coins:
        left, taken = left.with_purse(left.purse - coins), taken + Pack().with_purse(coins)
    if taken.empty:
        raise AthasError("Say what: some water, food, coins or an item.")
    return left, taken


class Goods(Command):
    """A choice of what one holder keeps. A container goes with the water in it."""

    water: Amount = ZERO
    """Gallons of water."""
    food: Amount = ZERO
    """Pounds of food."""
    coins: Coins = ZERO
    """Ceramic pieces."""
    item: Name | None = None
    """The name of a piece of gear or a container."""
    count: HowMany | None = None
    """How many."""
    everything: bool = False
    """Whether all that the holder has goes."""

    def taken_from(self, holder: Holder) -> tuple[Pack, Pack]:
        return take(holder, **{name: getattr(self, name) for name in Goods.model_fields})


class HandOver(Goods):
    """Give goods to another holder of the same group, or of one at the same spot.

    With `share`, water that does not fit goes to the others.
    """

    # A refusal for lack of room would tell a player how much of it a hoard takes up.
    player_access = PlayerAccess(
        "pack", "giver", "taker water food coins item count everything", always={"share": True}
    )
    positional = ("giver", "taker")

    giver: HolderId
    """A member, vehicle or pile."""
    taker: HolderId
    """A member, vehicle or pile."""
    share: bool = False
    """Whether water that does not fit goes to the others."""

    def _parties(self, world: World) -> tuple[Holder, Holder]:
        giver, taker = world.holder(self.giver), world.holder(self.taker)
        if giver is taker:
            raise AthasError(f"{giver.name} has it already. Choose someone else.", "taker")
        check_together(world, giver, taker, "taker", groups_beside(world, giver.group))
        return giver, taker

    def from_player(self, seen: World) -> None:
        giver, taker = self._parties(seen)
        loose = -self.taken_from(giver)[1].room
        if loose > taker.pack.gallons:
            raise AthasError(
                f"{taker.name}’s containers hold only {show(taker.pack.gallons)} gal. "
                "Hand over a full container instead.",
                "water",
            )
        if loose > total([h.pack.room for h in seen.within_reach(taker.group) if h is not giver]):
            raise AthasError(
                "The others have no room for that much. Hand over a full container instead.",
                "water",
            )

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        giver, taker = self._parties(world)
        left, taken = self.taken_from(giver)
        world, taken = world.repacked({giver.id: left}), taken.shared()
        poured = self.share and taken.room < 0
        turn.tell("handed", giver, goods=taken.itemised(), to=taker.name, poured=poured)
        if not poured:
            return receive(world, taker, taken)
        kept, over = taken.take("water", max(ZERO, -taken.room - taker.pack.room))
        world = receive(world, taker, kept)
        if over.water:
            turn.tell("overflowed", taker, amount=over.water, audience=taker.id)
        for lot in over.lots:
            others = (h for h in fill_order(world, taker.group) if h.id != giver.id)
            holders = [*others, world.holder(giver.id)]
            world, _ = stow(world, lot, holders, [holder.pack.room for holder in holders])
        return world


class Lose(Goods):
    """Goods are spilled, destroyed, stolen, dropped or spent, and are gone."""

    player_access = PlayerAccess("pack", "holder", "how water food coins item count everything")
    positional = ("holder", "item")

    holder: HolderId
    """A member, vehicle or pile."""
    how: Annotated[Loss, one_of(Loss)] = "lost"
    """How the goods were lost."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        holder = world.holder(self.holder)
        left, taken = self.taken_from(holder)
        if self.how == "spilled" and taken.containers:
            if not taken.water:
                raise AthasError(f"{holder.name} has no water there to spill.", "item")
            left = replace(left, containers=holder.pack.containers)
            taken = replace(taken, containers=())
        tell_loss("lost", holder, taken, turn, how=self.how)
        return world.repacked({holder.id: left})


def _figures(thing: Item, world: World, holder: Holder, rules: AnyRulebook) -> list[str]:
    """Describe, for the chronicle, a thing that no list describes."""
    said = [f"holds {show(thing.gallons)} gal"] if isinstance(thing, Container) else []
    if rules.allowance(world, holder) is not None:
        said.append(f"weighs {show(thing.weight)} lb")
    return [("each " if thing.count > 1 else "") + " and ".join(said)] if said else []


class AddContainer(Command):
    """Add a waterskin, canteen, jug or barrel by name, or any container by its gallons."""

    # At the next well, an empty container is as good as a full one.
    player_access = PlayerAccess("gain", "holder", "name gallons weight count full")
    positional = ("holder", "name")

    holder: HolderId
    """A member, vehicle or pile."""
    name: Name | None = None
    """Its name."""
    gallons: Amount | None = None
    """What one holds."""
    weight: Amount | None = None
    """Of one, in pounds."""
    count: HowMany = 1
    """How many."""
    full: bool = False
    """Whether it comes full of water."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        known = CONTAINERS.get(fold(self.name or ("canteen" if self.gallons is None else "")))
        gallons = known.gallons if known and self.gallons is None else self.gallons
        if not gallons:
            raise AthasError("Say how many gallons it holds: more than 0.", "gallons")
        kind = known or Container(self.name or f"Skin of {show(gallons)} gal")
        weight = kind.weight if self.weight is None else self.weight
        stack = Container(kind.name, weight, self.count, gallons)
        water = gallons * self.count if self.full else ZERO
        goods = Pack(containers=(stack,)).plus(Lot("water", water))
        holder = world.holder(self.holder)
        notes = [] if replace(stack, count=1) == known else _figures(stack, world, holder, rules)
        turn.tell(
            "gained", holder, goods=goods.itemised(), change=change(Pack(), goods),
            **notes_for_fact(notes),
        )  # fmt: skip
        return receive(world, holder, goods)


class AddGear(Command):
    """Add gear. The weight of one may be left out for an item of the SRD's or the GM's own."""

    player_access = PlayerAccess("pack", "holder", "name weight count remember")
    positional = ("holder", "name", "weight")

    holder: HolderId
    """A member, vehicle or pile."""
    name: Name
    """Its name."""
    weight: Amount | None = None
    """Of one, in pounds."""
    count: HowMany = 1
    """How many."""
    remember: bool = True
    """Whether gear that is not on the list is added to it."""

    def from_player(self, seen: World) -> None:
        if self.remember:
            raise AthasError("Only the GM can add to the list of gear.")

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        if fold(self.name) in CONTAINERS:
            raise AthasError(f"A {fold(self.name)} holds water: add it as a container.", "name")
        listed = {fold(name): Item(name, lb) for name, lb in rules.catalogue(world).items()}
        known = listed.get(fold(self.name))
        weight: Fraction | None = self.weight
        if (
            weight is None
            and not known
            and rules.allowance(world, world.holder(self.holder)) is not None
        ):
            raise AthasError(f"“{self.name}” is not on the list. Give its weight, or 0.", "weight")
        item = known or Item(self.name)
        item = item if weight is None else replace(item, weight=weight)
        if item != known and self.remember:
            others = [own for own in world.own_items if fold(own.name) != fold(item.name)]
            world = replace(world, own_items=(*others, item)[-limits.OWN_ITEMS :])
        goods, holder = Pack(gear=(replace(item, count=self.count),)), world.holder(self.holder)
        listed_now = item == known or self.remember
        notes = [] if listed_now else _figures(goods.gear[0], world, holder, rules)
        turn.tell("gained", holder, goods=goods.itemised(), **notes_for_fact(notes))
        return receive(world, holder, goods)


class EditItem(Command):
    """Correct a piece of gear or a container. Water that no longer fits is refused."""

    positional = ("holder", "item")

    holder: HolderId
    """A member, vehicle or pile."""
    item: Name
    """The name of a piece of gear or a container."""
    name: Name = ""
    """Its name."""
    weight: Amount = ZERO
    """Of one, in pounds."""
    count: HowMany = 1
    """How many."""
    gallons: Amount = ZERO
    """What one holds."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        holder, given = world.holder(self.holder), self.given("holder", "item")
        old = thing_of(holder, self.item)
        if "gallons" in given and not (self.gallons and isinstance(old, Container)):
            raise AthasError("Only a container has gallons, and more than 0.", "gallons")
        new = replace(old, **given)
        # Adding it all to an empty pack stacks like things, and keeps the names apart.
        pack = Pack() + replace(
            holder.pack,
            gear=tuple(new if item is old else item for item in holder.pack.gear),
            containers=tuple(new if c is old else c for c in holder.pack.containers),  # type: ignore[misc]
        )
        if pack.room < 0:
            raise AthasError(
                f"That leaves {show(-pack.room)} gal of {holder.name}’s water with no container. "
                "Hand it over or spill it first.",
                next(iter(given)),
            )
        changes = [
            [f"{old.name} {what}", *values] for what, *values in differences(vars(old), given)
        ]
        turn.tell("edited", holder, changes=changes)
        return world.repacked({holder.id: pack})
