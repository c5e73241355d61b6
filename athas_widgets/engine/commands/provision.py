"""Packing for a journey."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated, Any

from pydantic import BeforeValidator

from ...rules.amounts import ZERO
from ...rules.errors import AthasError
from ...rules.goods import CONTAINERS, Lot, Pack, in_cp
from ...rules.grammar import so_many
from ...rules.money import bill, pay_from, wares_gained
from ...rules.turn import Turn
from ...rules.world import World
from .. import limits
from ..command import Command
from ..fields import Amount, Count, GroupId, HolderId, Name, as_json, whole
from ..rulebook import AnyRulebook
from ..subjects import in_a_sentence
from .buying import apply_silently, deliver, ware_named
from .goods import check_living, check_supplies


@dataclass(frozen=True)
class Outfit:
    """Beasts to buy, by their name on the price list."""

    beast: str = ""
    count: int = 0
    vehicle: str = ""
    ridden: bool = False

    def wares(self, world: World) -> dict[str, Fraction | int]:
        names = filter(None, (self.beast, self.vehicle))
        return {ware_named(world, name).id: self.count for name in names}

    def __str__(self) -> str:
        use = " to ride" if self.ridden else ""
        if self.vehicle:
            use = f"{', each' if self.count > 1 else ''} with a {self.vehicle.lower()}"
        return f"{so_many(self.count, in_a_sentence(self.beast))}{use}" if self.count else ""


class Provision(Command):
    """Give holders so much clean, shared water and food in place of theirs.

    Each gets the new `barrels` and `canteens` given, and more canteens if the water needs them.
    """

    water: dict[HolderId, Amount] = {}
    """Gallons, by holder."""
    food: dict[HolderId, Amount] = {}
    """Pounds, by holder."""
    canteens: dict[HolderId, Count] = {}
    """New canteens, by holder."""
    barrels: dict[HolderId, Count] = {}
    """New barrels, by holder."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        check_supplies(rules, food=sum(self.food.values(), ZERO))
        if not (ids := dict.fromkeys([*self.water, *self.food, *self.canteens, *self.barrels])):
            raise AthasError("Say who gets how much water or food.", "water")
        for holder in map(world.holder, ids):
            check_living(holder)
            new = [Lot("water", self.water[holder.id])] if holder.id in self.water else []
            new += [Lot("food", self.food[holder.id])] if holder.id in self.food else []
            replaced = {lot.supply for lot in new}
            kept = [lot for lot in holder.pack.lots if lot.private or lot.supply not in replaced]
            pack = holder.pack.with_lots([*kept, *new])
            if barrels := self.barrels.get(holder.id, 0):
                pack += Pack(containers=(replace(CONTAINERS["barrel"], count=barrels),))
            gallons, pack = pack.gallons, pack.with_canteens(self.canteens.get(holder.id, 0))
            turn.tell(
                "provisioned", holder, goods=Pack().plus(*new).itemised(), barrels=barrels,
                canteens=int(pack.gallons - gallons),
                change={s: pack.amount(s) - holder.pack.amount(s) for s in rules.supplies},
            )  # fmt: skip
            world = world.repacked({holder.id: pack})
        return world


def with_outfit(world: World, outfit: Outfit, group: str, turn: Turn, rules: AnyRulebook) -> World:
    """Add the outfit's beasts, each pulling a new vehicle or carrying someone, if it is to."""
    if not outfit.beast:
        return world
    for _ in range(outfit.count):
        walker = next(
            (m for m in world.present(group) if not (m.beast or m.rides or m.hauls)), None
        )
        world = deliver(world, ware_named(world, outfit.beast), 1, group, turn, rules)
        beast = world.members[-1].id
        if outfit.vehicle:
            world = deliver(world, ware_named(world, outfit.vehicle), 1, group, turn, rules)
            world = apply_silently(
                world, rules, turn, "hitch", member=beast, load=world.stores[-1].id
            )
        elif outfit.ridden and walker:
            world = apply_silently(world, rules, turn, "ride", member=walker.id, mount=beast)
    return world


class BuyLoad(Command):
    """Pack a `load`, as `provision` does, and pay for what is new from the party's purse.

    Defiled supplies are replaced, and so paid for. First it buys `count` of a `beast`,
    each with a `vehicle` to pull or `ridden`, if any is named.
    """

    load: Annotated[dict[str, Any], BeforeValidator(as_json)]
    """The arguments of `provision`."""
    beast: Name = ""
    """Its name on the price list."""
    count: Annotated[int, whole(0, limits.MEMBERS)] = 0
    """How many."""
    vehicle: Name = ""
    """Its name on the price list."""
    ridden: bool = False
    """Whether someone on foot rides each."""
    group: GroupId | None = None
    """A group's name."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        group = world.group(self.group or world.main_group.id)
        outfit = Outfit(self.beast, self.count, self.vehicle, self.ridden)
        for name in filter(None, (outfit.beast, outfit.vehicle)):
            if ware_named(world, name).kind != ("beast" if name is outfit.beast else "vehicle"):
                raise AthasError(f"{name} is not that kind of ware.")
        after = with_outfit(world, outfit, group.id, turn, rules)
        after = Provision.read(self.load, after).apply(after, turn, rules)
        cost = bill(world, group.id, wares_gained(world, after, group.id) | outfit.wares(world))
        reason = f"the load, with {outfit}" if outfit.count else "the load"
        if cost or outfit.count:
            turn.tell("paid", purse=group.name, price=in_cp(cost), reason=reason)
        return pay_from(after, after.within_reach(group.id), cost, group.name)
