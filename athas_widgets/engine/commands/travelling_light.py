"""Leaving the wagons or the heavy gear, to go faster."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from ...rules.errors import AthasError
from ...rules.goods import Item, Pack
from ...rules.stowing import hand_out
from ...rules.turn import Turn
from ...rules.world import Holder, Store, World
from ..command import Command
from ..fields import Amount, GroupId
from ..rulebook import AnyRulebook
from .caravan import with_store


def heavy_gear(world: World, group: str, pounds: Fraction) -> list[tuple[Holder, Item]]:
    """List each stack of so many pounds or more that a member carries."""
    return [
        (member, item)
        for member in world.present(group)
        for item in member.pack.gear
        if item.weight * item.count >= pounds
    ]


class TravelLight(Command):
    """A group leaves its `vehicles`, or every stack of gear of at least so many `pounds`.

    From a vehicle or a dragged pile they take what water, food and coins they can carry. The gear
    becomes a pile. `pick_up` fetches either again.
    """

    vehicles: bool = False
    """Leave every vehicle and dragged pile."""
    pounds: Amount | None = None
    """Leave each stack of gear that weighs at least this."""
    group: GroupId | None = None
    """A group's name."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        group, before = world.group(self.group or world.main_group.id), world
        stores = world.at_hand(group.id) if self.vehicles else []
        if self.pounds is not None:
            world = _without_gear(world, group.id, self.pounds, turn)
        for store in stores:
            world = _unloaded(world, store, turn, rules)
        if world == before:
            raise AthasError(f"{group.name} has no such vehicle or gear to leave.", "vehicles")
        return world


def _without_gear(world: World, group: str, pounds: Fraction, turn: Turn) -> World:
    goods = Pack()
    for holder, item in heavy_gear(world, group, pounds):
        kept, taken = world.holder(holder.id).pack.take_gear(item, item.count)
        world, goods = world.repacked({holder.id: kept}), goods + taken
    if goods.empty:
        return world
    name = world.free_name("Heavy gear")
    pile = Store(id=turn.new_id(), name=name, group=group, kind="pile", pack=goods)
    turn.tell("piled", pile, goods=goods.itemised())
    return with_store(world, pile)


def _unloaded(world: World, store: Store, turn: Turn, rules: AnyRulebook) -> World:
    for rider in world.riders(store):
        turn.tell("dismounted", rider)
        world = world.put(replace(rider, rides=None))
    for hauler in world.haulers(store):
        turn.tell("unhitched", hauler)
        world = world.put(replace(hauler, hauls=None))
    takers = sorted(world.present(store.group), key=lambda member: not member.beast)
    rest = replace(store.pack, gear=())
    # First what slows nobody, which is as much as they would pack of a source's food.
    for allowance in (partial(rules.room_at_a_source, supply="food"), rules.allowance):
        present = [world.holder(taker.id) for taker in takers]
        world, rest = hand_out(world, rest, present, allowance, turn)
    return world.repacked({store.id: replace(rest, gear=store.pack.gear)})
