"""Who rides and hauls what, and what stays behind when a group moves."""

from dataclasses import replace

from .almanac.lost import left_by
from .atlas.secrets import where_told
from .turn import Turn
from .world import Group, M, Member, Store, W, World


def end_parted_rides_and_hauls(world: W, turn: Turn) -> W:
    """End every ride and haul whose two ends are no longer alive and together."""
    reach = {holder.id: holder.group for holder in world.within_reach()}
    changed = []
    for member in world.members:
        here = reach.get(member.id)
        if member.rides and (not here or reach.get(member.rides) != here):
            changed.append(replace(member, rides=None))
            if here:
                turn.tell("dismounted", member)
        elif member.hauls and (not here or reach.get(member.hauls) != here):
            changed.append(replace(member, hauls=None))
    return world.put(*changed) if changed else world


def as_dead(world: World[M], who: str, cause: str) -> M:
    member = world.member(who)
    return left_by(world, member.group, replace(member, alive=False, cause_of_death=cause))


def tell_death(world: World, member: Member, turn: Turn) -> None:
    turn.tell("died", member, cause=member.cause_of_death, **where_told(world, member.group))


def groups_beside(world: World, group: str) -> list[Group]:
    """List the other groups that stand where this one does."""
    one = world.group(group)

    def is_beside(other: Group) -> bool:
        here, there = one.position, other.position
        # On a road, two who face opposite ways have unlike positions.
        meet = here.is_mapped and there.is_mapped and not here.miles_from(there, world.atlas)
        # A lost group keeps the position where it left its way.
        return (here == there or meet) and one.astray == other.astray

    return [other for other in world.groups if other.id != group and is_beside(other)]


def walkers(world: World[M], group: str) -> list[M]:
    return [member for member in world.present(group) if not member.rides]


def unhauled_stores(world: World, group: str) -> list[Store]:
    return [store for store in world.at_hand(group) if not world.haulers(store)]


def stuck_vehicle(world: World, group: str) -> Store | None:
    """Find a vehicle with passengers and nobody to pull it, which holds its group where it is."""
    return next((store for store in unhauled_stores(world, group) if world.riders(store)), None)


def leave_behind(world: W, group: str, turn: Turn) -> W:
    """Leave behind whatever nobody hauls, and any well that the group stood at."""
    left = unhauled_stores(world, group)
    for store in left:
        turn.tell("left_behind", store, goods=store.pack.itemised())
    if any(source.stays for source in world.sources_of(group)):
        kept = (source for source in world.sources if not (source.stays and source.group == group))
        world = replace(world, sources=tuple(kept))
    stores = [left_by(world, group, replace(store, left_on=world.day)) for store in left]
    return world.put(*stores) if stores else world
