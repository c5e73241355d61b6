"""Packing for a journey."""

from dataclasses import replace

from ...rules.amounts import ZERO
from ...rules.errors import AthasError
from ...rules.goods import CONTAINERS, Lot, Pack
from ...rules.turn import Turn
from ...rules.world import AnyWorld
from ..command import Command
from ..fields import Amount, Count, HolderId
from ..rulebook import AnyRulebook
from .goods import check_living, check_supplies


class Provision(Command):
    """Give holders so much clean, shared water and food in place of theirs.

    Each gets the new `barrels` and `canteens` given, and more canteens if the water needs them.
    """

    water: dict[HolderId, Amount] = {}
    food: dict[HolderId, Amount] = {}
    canteens: dict[HolderId, Count] = {}
    barrels: dict[HolderId, Count] = {}

    def apply(self, world: AnyWorld, turn: Turn, rules: AnyRulebook) -> AnyWorld:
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
                "provisioned", holder, goods=Pack().plus(*new).listed(), barrels=barrels,
                canteens=int(pack.gallons - gallons),
                change={s: pack.amount(s) - holder.pack.amount(s) for s in rules.supplies},
            )  # fmt: skip
            world = world.repacked({holder.id: pack})
        return world
