"""Miles a day."""

from fractions import Fraction

from ..almanac.effects import miles_under
from ..caravan import stuck_vehicle
from ..marching import DAY_HOURS, Stretch, stretch
from ..world import Holder
from .state import SagaWorld, Terrain

MILES_ON_FOOT: dict[Terrain, int] = {
    "road": 30,
    "clear": 25,
    "hills": 20,
    "desert": 15,
    "mountains": 5,
}


def on_foot(world: SagaWorld, group: str) -> Holder | None:
    """Find the first person who walks or is in a wagon, and so denies a mounted pace."""
    mounts = {member.id for member in world.members}
    return next((m for m in world.present(group) if not m.beast and m.rides not in mounts), None)


def days_on_foot(world: SagaWorld, group: str) -> int:
    """Return how many days' walk the group makes in one: two when every person is mounted."""
    if world.group(group).conditions.travel == "inactive" or stuck_vehicle(world, group):
        return 0
    mounted = not on_foot(world, group) and any(member.rides for member in world.present(group))
    return 2 if mounted else 1


def miles_a_day(world: SagaWorld, group: str, terrain: Terrain) -> Fraction:
    return miles_under(MILES_ON_FOOT[terrain] * days_on_foot(world, group), world.effects(group))


def stretch_today(world: SagaWorld, group: str) -> Stretch:
    """Return what is left of today's march."""
    return stretch(world, group, DAY_HOURS, lambda on: miles_a_day(world, group, on.terrain))
