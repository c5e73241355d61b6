"""Ending a day: the march, the meal, and each member's night."""

from ..caravan import walkers
from ..dice import Dice
from ..frozen import replace
from ..nightfall import groups_to_reckon, next_morning, travel
from ..turn import Turn
from .d20 import ORDINARY
from .death import die
from .exhaustion import DEATH, max_hp
from .load import Burden, burden
from .orders import Orders
from .pace import slowest
from .sleep import sleep
from .state import Character, Crossing
from .supper import supper
from .travel import (
    FORCED_MARCH,
    conditions_today,
    forced_hours,
    forced_march,
    hours_today,
    morning_pace,
    set_out,
    stretch_today,
)


def end_day(world: Crossing, orders: Orders, turn: Turn) -> Crossing:
    for group in groups_to_reckon(world):
        world = _march(set_out(world, group, turn), group, orders, turn)
        world, evenings = supper(world, group, orders, turn)
        nights = [sleep(evening, orders, turn) for evening in evenings]
        causes = {member.id: cause for member, cause in nights if cause}
        world = die(world.put(*(member for member, _ in nights)), causes, turn)
    world = world.put(*(replace(m, foraged=()) for m in world.members if m.foraged))
    # The slain have no exhaustion to chart.
    charted = (member for member in world.members if member.alive or member.exhaustion == DEATH)
    return next_morning(world, {member.id: member.exhaustion for member in charted}, turn)


def marchers(world: Crossing, group: str) -> list[Character]:
    """Those who walk past the eighth hour today."""
    return walkers(world, group) if forced_hours(hours_today(world, group)) else []


def _march(world: Crossing, group: str, orders: Orders, turn: Turn) -> Crossing:
    way, today = stretch_today(world, group), conditions_today(world, group)
    hours = hours_today(world, group)
    held = slowest(world, group).holder if morning_pace(world, group) < 1 else None
    turn.tell(
        "travelled", group=world.group(group).name, miles=way.miles, hours=hours, pace=today.pace,
        held_by=held.name if held else "", hot=today.hot, shelter=today.shelter,
        terrain="mixed" if way.terrains[1:] else today.terrain,
    )  # fmt: skip
    marching, tired = {member.id for member in marchers(world, group)}, []
    for member in world.present(group):
        if member.id not in marching and member.id not in orders.march_rolls:
            continue
        dice = Dice(turn, member, orders.march_rolls.get(member.id, ()), "march_rolls")
        if member.id in marching:
            heavy = burden(world, member) >= Burden.HEAVILY_ENCUMBERED
            occasion, late = orders.occasions.get(member.id, ORDINARY), forced_hours(hours)
            member = forced_march(
                member, late, occasion, dice, world.house, turn, heavily_encumbered=heavy
            )
            tired.append(replace(member, hp=min(member.hp, max_hp(member, world.house))))
        dice.put_away(20)
    world = travel(world.put(*tired), group, way.miles, turn)
    return die(world, {m.id: FORCED_MARCH for m in tired if m.exhaustion == DEATH}, turn)
