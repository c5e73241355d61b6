"""The guide's check to find the way."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from operator import attrgetter

from ..almanac.lost import guide, guides, way_dc
from ..dice import Dice
from ..facts import GM_ONLY
from ..marching import guided_off_road
from ..turn import Turn
from .d20 import D20Test
from .exhaustion import ability_check
from .state import Character, Dnd5eWorld
from .travel import conditions_today, stretch_today

USUAL_DC = 10
"""The DC when no ground is picked, which is our own figure."""
_PACE_BONUS = {"slow": 5, "fast": -5}
_SKILL = attrgetter("survival")


def in_line(world: Dnd5eWorld, group: str) -> list[Character]:
    return guides(world, group, _SKILL)


def way_check(world: Dnd5eWorld, member: Character) -> D20Test | None:
    """Return the check to find the way if this member were to lead, or None if there is none."""
    if not (dc := way_dc(world, member.group, USUAL_DC)):
        return None
    today = conditions_today(world, member.group)
    bonus, poisoned = member.survival + _PACE_BONUS.get(today.pace, 0), world.poisoned(member)
    check = ability_check(dc, bonus, member.exhaustion, world.house, poisoned=poisoned)
    return check.with_effects(world.effects_on(member), "way").in_the(today.travel)


def todays_check(world: Dnd5eWorld, group: str) -> tuple[Character, D20Test] | None:
    if not (afield := guided_off_road(world, group, stretch_today)):
        return None
    leader = guide(afield, group, _SKILL)
    check = way_check(afield, leader) if leader else None
    return (leader, check) if leader and check else None


def find_way(
    world: Dnd5eWorld, group: str, typed: Mapping[str, Sequence[int]], turn: Turn
) -> Dnd5eWorld:
    """Roll the guide's check. `typed` are real dice, by member."""
    due = todays_check(world, group)
    for other in world.present(group):
        if other.id in typed and not (due and due[0].id == other.id):
            Dice(turn, other, typed[other.id], "way_rolls").put_away(20)
    if not due:
        return world
    leader, check = due
    dice = Dice(turn, leader, typed.get(leader.id, ()), "way_rolls")
    result = check.roll(dice, "way check")
    turn.tell(
        "way_check", leader, rolls=result.rolls, hidden={"dc": check.dc}, audience=GM_ONLY,
        **result.details(),
    )  # fmt: skip
    dice.put_away(20)
    return world.put(replace(world.group(group), lost=not result.success))
