"""What the hired are owed."""

from dataclasses import replace

from .amounts import ZERO
from .crews import title_of
from .world import Member, W


def with_a_days_wages(world: W) -> W:
    owed = dict(world.wages_owed)
    for member in world.members:
        if member.wage and member.hired and member.present:
            title = title_of(member)
            owed[title] = owed.get(title, ZERO) + member.wage
    return world if owed == world.wages_owed else replace(world, wages_owed=owed)


def with_debt_moved(world: W, was: Member) -> W:
    """Move a debt to a member's new name, once nobody has the old one."""
    old, new = title_of(was), title_of(world.member(was.id))
    if old not in world.wages_owed or old in map(title_of, world.members):
        return world
    owed = dict(world.wages_owed)
    owed[new] = owed.pop(old) + owed.get(new, ZERO)
    return replace(world, wages_owed=owed)
