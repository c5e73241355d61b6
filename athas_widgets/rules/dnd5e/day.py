"""Ending a day: the march, the meal, and each member's night."""

from functools import partial

from ..caravan import walkers
from ..dice import Dice
from ..errors import AthasError
from ..frozen import replace
from ..nightfall import empty_sources, groups_to_reckon, next_morning, travel
from ..turn import Turn
from .d20 import ORDINARY
from .death import die
from .exhaustion import DEATH, max_hp
from .load import Burden, allowance, burden
from .orders import Orders
from .sleep import sleep
from .state import Character, Crossing
from .supper import supper
from .travel import (
    FORCED_MARCH,
    forced_march,
    hurrying,
    march_hours,
    miles_today,
    morning_pace,
    slowest,
)


def end_day(world: Crossing, orders: Orders, turn: Turn) -> Crossing:
    for group in groups_to_reckon(world):
        world = _march(world, group, orders, turn)
        world, evenings = supper(world, group, orders, turn)
        nights = [sleep(evening, orders, turn) for evening in evenings]
        causes = {member.id: cause for member, cause in nights if cause}
        world = die(world.put(*(member for member, _ in nights)), causes, turn)
        world = empty_sources(world, group, partial(allowance, up_to=Burden.UNENCUMBERED), turn)
    world = world.put(*(replace(m, foraged=()) for m in world.members if m.foraged))
    return next_morning(
        world, {m.id: m.exhaustion if m.alive else DEATH for m in world.members}, turn
    )


def marchers(world: Crossing, group: str) -> list[Character]:
    """Those who walk past the eighth hour today."""
    if not march_hours(world.group(group).conditions) or not miles_today(world, group):
        return []
    return walkers(world, group)


def too_late_to_hurry(world: Crossing, group: str) -> str:
    """R11: why the group cannot end this day at a fast pace, or nothing."""
    forager = next((member for member in world.present(group) if member.foraged), None)
    if not (forager and hurrying(world, group)):
        return ""
    return f"{forager.name} has foraged today, which a fast pace rules out. Slow down, or undo it."


def _march(world: Crossing, group: str, orders: Orders, turn: Turn) -> Crossing:
    miles, today = miles_today(world, group), world.group(group).conditions
    if obstacle := too_late_to_hurry(world, group):
        raise AthasError(obstacle)
    held = slowest(world, group).holder if morning_pace(world, group) < 1 else None
    turn.tell(
        "travelled", group=world.group(group).name, miles=miles, held_by=held.name if held else "",
        pace=today.pace,
        terrain=today.terrain, hours=today.hours, hot=today.hot, shelter=today.shelter,
    )  # fmt: skip
    marching, tired = {member.id for member in marchers(world, group)}, []
    for member in world.present(group):
        if member.id not in marching and member.id not in orders.march_rolls:
            continue
        dice = Dice(turn, member, orders.march_rolls.get(member.id, ()), "march_rolls")
        if member.id in marching:
            heavy = burden(world, member) >= Burden.HEAVILY_ENCUMBERED
            occasion, hours = orders.occasions.get(member.id, ORDINARY), march_hours(today)
            member = forced_march(
                member, hours, occasion, dice, world.house, turn, heavily_encumbered=heavy
            )
            tired.append(replace(member, hp=min(member.hp, max_hp(member, world.house))))
        dice.put_away(20)
    world = travel(world.put(*tired), group, miles, turn)
    return die(world, {m.id: FORCED_MARCH for m in tired if m.exhaustion == DEATH}, turn)
