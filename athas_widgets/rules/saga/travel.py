"""Miles a day."""

from fractions import Fraction

from ..amounts import ZERO
from ..caravan import stuck
from ..world import Holder
from .state import Saga, Terrain

MILES_ON_FOOT: dict[Terrain, int] = {
    "road": 30,
    "clear": 25,
    "hills": 20,
    "desert": 15,
    "mountains": 5,
}


def on_foot(world: Saga, group: str) -> Holder | None:
    """The first who keeps the group from a mounted pace: a person walking, or one in a wagon."""
    mounts = {member.id for member in world.members}
    return next((m for m in world.present(group) if not m.beast and m.rides not in mounts), None)


def miles_today(world: Saga, group: str) -> Fraction:
    """Double when every person is mounted."""
    today = world.group(group).conditions
    if today.travel == "inactive" or stuck(world, group):
        return ZERO
    mounted = not on_foot(world, group) and any(member.rides for member in world.present(group))
    return Fraction(MILES_ON_FOOT[today.terrain] * (2 if mounted else 1))
