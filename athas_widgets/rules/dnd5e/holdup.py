"""Who or what holds a group back today, and what would help."""

from dataclasses import dataclass, replace
from typing import Literal

from ..caravan import walkers
from ..world import Holder
from .balance import balance, shared_out
from .load import Burden, allowance, haul_speed, speed, speed_under
from .pace import pace_share, slowest
from .state import Character, Dnd5eWorld
from .travel import best_pace, morning_pace

_MOUNTS_TRIED = 3


@dataclass(frozen=True)
class Holdup:
    holder: Holder
    cause: Literal["no team", "cannot walk", "weary", "haul", "load"]
    speed: int = 0
    mounts: tuple[Holder, ...] = ()
    """The mounts and vehicles that would speed the group up if this member rode them."""
    sharing_helps: bool = False


def holdup(world: Dnd5eWorld, group: str) -> Holdup | None:
    if morning_pace(world, group) == 1:
        return None
    world = shared_out(world, group) or world
    slow = slowest(world, group)
    if not isinstance(member := slow.holder, Character):
        return Holdup(slow.holder, "no team") if slow.holder else None
    unladen, feet = speed_under(member, Burden.UNENCUMBERED, world.house), speed(world, member)
    if not unladen or pace_share(member, unladen) == slow.share:
        return Holdup(member, "weary" if unladen else "cannot walk", feet, _mounts(world, member))
    hauling = member.hauls and haul_speed(world, world.store(member.hauls)) is not None
    helps = (
        not world.group(group).conditions.share_loads
        and slowest(balance(world, group), group).share > slow.share
    )
    return Holdup(member, "haul" if hauling else "load", feet, sharing_helps=helps)


def _mounts(world: Dnd5eWorld, rider: Character) -> tuple[Holder, ...]:
    if world.riders(rider):
        return ()
    group, pace = rider.group, slowest(world, rider.group).share
    vehicles = [s for s in world.at_hand(group) if s.kind == "vehicle" and world.haulers(s)]
    able = [m for m in walkers(world, group) if m.id != rider.id and speed(world, m)]
    able.sort(key=lambda member: (not member.beast, -allowance(world, member)))

    def helps(mount: Holder) -> bool:
        after = world.put(replace(rider, rides=mount.id, hauls=None))
        slow = best_pace(after, group)
        # Someone else may be as slow, and need a mount next.
        bearers = {mount.id, *(m.id for m in after.members if m.hauls == mount.id)}
        as_slow = slow.share == pace and slow.holder and slow.holder.id not in bearers
        return slow.share > pace or bool(as_slow)

    return tuple(filter(helps, [*vehicles, *able][:_MOUNTS_TRIED]))
