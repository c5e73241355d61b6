"""Vehicles, mounts and piles."""

from dataclasses import replace

from ...rules.amounts import ZERO
from ...rules.errors import AthasError
from ...rules.goods import Pack
from ...rules.stowing import fill_order, hand_out
from ...rules.turn import Turn
from ...rules.world import VEHICLES, Member, Store, World
from .. import limits
from ..command import Command, PlayerAccess, check_present, check_together
from ..crew_command import CrewCommand, best_first, worst_first
from ..fields import (
    Amount,
    GroupId,
    HolderId,
    Name,
    StoreId,
    check_free,
    check_room,
    fold,
)
from ..member_fields import Mounts, ids_of
from ..rulebook import AnyRulebook
from .edits import differences, tell_loss
from .goods import Goods, receive


def with_store(world: World, store: Store) -> World:
    check_free(world.holders, store.name)
    check_room(world.stores, limits.STORES, "vehicles and piles")
    return replace(world, stores=(*world.stores, store))


def _without_store(world: World, store: Store) -> World:
    return replace(world, stores=tuple(other for other in world.stores if other.id != store.id))


class AddVehicle(Command):
    """Add a "cart" (200 lb), a "wagon" (400 lb), or any vehicle by its weight."""

    positional = ("name",)

    name: Name | None = None
    """Its name."""
    kind: Name | None = None
    """Which vehicle."""
    weight: Amount | None = None
    """In pounds, when empty."""
    group: GroupId | None = None
    """A group's name."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        kind = fold(self.kind or ("cart" if "cart" in fold(self.name or "") else "wagon"))
        if (weight := VEHICLES.get(kind) if self.weight is None else self.weight) is None:
            raise AthasError(f"Say what a {kind} weighs, or choose a cart or a wagon.", "weight")
        name = self.name or world.free_name(kind.capitalize())
        group = self.group or world.main_group.id
        vehicle = Store(id=turn.new_id(), name=name, group=group, kind="vehicle", weight=weight)
        turn.tell("vehicle_added", vehicle)
        return with_store(world, vehicle)


class LeavePile(Goods):
    """Put goods down as a pile, which stays behind when the group moves unless it is dragged."""

    player_access = PlayerAccess("pack", "holder", "water food coins item count everything")
    positional = ("holder", "name")

    holder: HolderId
    """A member, vehicle or pile."""
    name: Name | None = None
    """Its name."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        holder = world.holder(self.holder)
        if holder not in world.within_reach():
            raise AthasError(f"{holder.name} is not with the party, and can leave no pile.")
        left, taken = self.taken_from(holder)
        # Loose water needs something to stay in: it takes its containers along, smallest first.
        for stack in sorted(left.containers, key=lambda container: container.gallons):
            count = min(stack.count, -(taken.room // stack.gallons), left.room // stack.gallons)
            if count > 0:
                left = replace(left, containers=left.take_containers(stack, count)[0].containers)
                taken += Pack(containers=(replace(stack, count=count),))
        if taken.room < 0:
            raise AthasError(
                f"{holder.name} has no container to spare for that water. Leave a whole container.",
                "water",
            )
        name = self.name or world.free_name("Cache")
        pile = Store(
            id=turn.new_id(), name=name, group=holder.group, kind="pile", pack=taken.shared()
        )
        turn.tell("piled", pile, goods=taken.itemised())
        return with_store(world.repacked({holder.id: left}), pile)


class PickUp(Command):
    """Fetch a pile or vehicle, however far off. A pile goes to `taker`, or to all who have room."""

    positional = ("store", "taker")

    store: StoreId
    """A vehicle or pile."""
    taker: HolderId | None = None
    """A member, vehicle or pile."""
    group: GroupId | None = None
    """A group's name."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        store = world.store(self.store)
        taker = world.holder(self.taker) if self.taker else None
        group = world.group(taker.group if taker else self.group or store.group)
        if store.position and (miles := store.position.miles_from(group.position, world.atlas)):
            # The distance could show the players that they are lost, or where something is hidden.
            turn.tell("fetched", store, hidden={"miles": miles})
        store = replace(store, left_on=None, position=None, believed=None, group=group.id)
        world = world.put(store)
        if taker:
            if taker.id == store.id:
                raise AthasError(f"{store.name} cannot pick itself up.", "taker")
            check_together(world, taker, store, "taker")
            turn.tell("took", taker, goods=store.pack.itemised())
            world, store = receive(world, taker, store.pack), replace(store, pack=Pack())
        elif store.kind == "pile":
            piles = {other.id for other in world.stores if other.kind == "pile"}
            takers = [h for h in fill_order(world, store.group) if h.id not in piles]
            world, rest = hand_out(world, store.pack, takers, rules.allowance, turn)
            store = replace(store, pack=rest)
        gone = store.kind == "pile" and store.pack.empty
        turn.tell("picked_up", store, gone=gone, goods=store.pack.itemised())
        return _without_store(world, store) if gone else world.put(store)


class EditStore(Command):
    """Correct a vehicle or pile."""

    positional = ("store",)

    store: StoreId
    """A vehicle or pile."""
    name: Name = ""
    """Its name."""
    weight: Amount = ZERO
    """In pounds, when empty."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        store, given = world.store(self.store), self.given("store")
        check_free(world.holders, self.name or store.name, store.id)
        turn.tell("edited", store, changes=differences(vars(store), given))
        return world.put(replace(store, **given))


class RemoveStore(Command):
    """A vehicle or pile is gone, with all that it holds."""

    positional = ("store",)

    store: StoreId
    """A vehicle or pile."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        store = world.store(self.store)
        tell_loss("removed", store, store.pack, turn)
        return _without_store(world, store)


class Ride(CrewCommand):
    """Ride a mount, be carried, or sit in a vehicle. With no mount, dismount.

    On a crew of beasts, each rider takes one that is free.
    """

    positional = ("member", "mount")

    mount: Mounts | None = None
    """A member or a vehicle. None dismounts."""

    def _free(self, world: World, group: str) -> list[str]:
        mounts = map(world.holder, ids_of(self.mount))
        idle = (m for m in mounts if not (world.riders(m) or getattr(m, "hauls", None)))
        return [mount.id for mount in idle if mount in world.within_reach(group)]

    def first_taken(self, world: World, members: list[Member], rules: AnyRulebook) -> list[Member]:
        """Order the members so that the worst off ride first, and the best off walk first."""
        if not self.mount:
            return best_first(world, [member for member in members if member.rides], rules)
        others = [m for m in members if m.present and m.rides not in ids_of(self.mount)]
        riders = sorted(worst_first(world, others, rules), key=lambda member: bool(member.rides))
        if isinstance(self.mount, str) or not riders:
            return riders
        return riders[: max(1, len(self._free(world, riders[0].group)))]

    def apply_to(self, world: World, member: Member, turn: Turn, rules: AnyRulebook) -> World:
        if not self.mount:
            turn.tell("dismounted", member)
            return world.put(replace(member, rides=None))
        is_one = isinstance(self.mount, str)
        if not (free := ids_of(self.mount) if is_one else self._free(world, member.group)):
            raise AthasError("None of those is free to be ridden.", "mount")
        mount = world.holder(free[0])
        check_present(member, "ride", "mount")
        if isinstance(mount, Member):
            check_present(mount, "be ridden", "mount")
        check_together(world, member, mount, "mount")
        if mount is member:
            raise AthasError(f"{member.name} cannot ride {member.name}.", "mount")
        if isinstance(mount, Member) and mount.rides:
            raise AthasError(f"{mount.name} is riding, and riders cannot be ridden.", "mount")
        if world.riders(member):
            raise AthasError(f"{member.name} has a rider, and riders cannot be ridden.", "mount")
        herd = mount.crew if isinstance(mount, Member) and not is_one else ""
        turn.tell("mounted", member, mount=mount.name, herd=herd)
        return world.put(replace(member, rides=mount.id, hauls=None))


class Hitch(CrewCommand):
    """Hitch a member or a crew to a vehicle. With no load, unhitch."""

    positional = ("member", "load")

    load: StoreId | None = None
    """A vehicle or pile. None lets go."""

    def first_taken(self, world: World, members: list[Member], rules: AnyRulebook) -> list[Member]:
        others = (member for member in members if member.present and member.hauls != self.load)
        return sorted(others, key=lambda m: bool(m.hauls or m.rides or world.riders(m)))

    def apply_to(self, world: World, member: Member, turn: Turn, rules: AnyRulebook) -> World:
        if not self.load:
            turn.tell("unhitched", member)
            return world.put(replace(member, hauls=None))
        load = world.store(self.load)
        check_present(member, "haul", "load")
        check_together(world, member, load, "load")
        turn.tell("hitched", member, load=load.name, vehicle=load.kind == "vehicle")
        return world.put(replace(member, hauls=load.id, rides=None))


class Drag(Hitch):
    """Have a member drag a pile along. With no load, let go."""
