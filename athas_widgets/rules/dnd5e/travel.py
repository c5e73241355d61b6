"""Pace, miles and the forced march."""

import math
from dataclasses import replace
from fractions import Fraction
from itertools import takewhile

from ..almanac.effects import among, miles_under
from ..almanac.kinds import notes_on_miles
from ..amounts import HALF
from ..caravan import walkers
from ..dice import Dice
from ..marching import DAY_HOURS, Footing, Stretch, stretch
from ..memo import remembered
from ..turn import Turn
from .balance import shared_out
from .d20 import D20Test, Occasion
from .exhaustion import DEATH, saving_throw
from .pace import Slowest, slowest
from .state import Character, Conditions, Dnd5eWorld, Pace, Terrain

MILES: dict[Pace, int] = {"halted": 0, "slow": 18, "normal": 24, "fast": 30}
GOING: dict[Terrain, Fraction] = {"normal": Fraction(1), "difficult": HALF}
FORCED_MARCH = "a forced march"
"""A forced march, as a cause of death."""


def best_pace(world: Dnd5eWorld, group: str) -> Slowest:
    """Return the group's pace after sharing out the load, if it is set to share."""
    return slowest(shared_out(world, group) or world, group)


def morning_pace(world: Dnd5eWorld, group: str) -> Fraction:
    known = world.group(group).morning_pace
    return best_pace(world, group).share if known is None else known


def set_out(world: Dnd5eWorld, group: str, turn: Turn) -> Dnd5eWorld:
    """Share out the load (R19), and fix the pace before finds and meals change it (R18)."""
    party = world.group(group)
    if party.morning_pace is not None:
        return world
    if shared := shared_out(world, group):
        before, after = (slowest(w, group).share for w in (world, shared))
        miles = [miles_at(world, group, party.conditions, share) for share in (before, after)]
        turn.tell("shared_out", group=party.name, miles=miles)
        world = shared
    return world.put(replace(party, morning_pace=slowest(world, group).share))


def set_out_afresh(before: Dnd5eWorld, after: Dnd5eWorld) -> Dnd5eWorld:
    """Forget the morning's pace of any group that is new, or whose pace a command has changed."""

    def paces(world: Dnd5eWorld, group: str) -> tuple[Fraction, Fraction]:
        return slowest(world, group).share, best_pace(world, group).share

    known = {group.id for group in before.groups}
    changed = [
        replace(group, morning_pace=None)
        for group in after.groups
        if group.morning_pace is not None
        and (group.id not in known or paces(before, group.id) != paces(after, group.id))
    ]
    return after.put(*changed) if changed else after


def too_late_to_hurry(world: Dnd5eWorld, group: str) -> Character | None:
    """R11: find someone who has foraged today, and so keeps the group from its fast pace."""
    if world.group(group).conditions.pace != "fast":
        return None
    return next((member for member in world.present(group) if member.foraged), None)


def conditions_today(world: Dnd5eWorld, group: str) -> Conditions:
    conditions = world.group(group).conditions
    return replace(conditions, pace="normal") if too_late_to_hurry(world, group) else conditions


def run_of(world: Dnd5eWorld, member: Character) -> int:
    """Return the miles that a member can add by running, if all on foot do."""
    return member.constitution if among(world.effects_on(member), "run") else 0


def _run(world: Dnd5eWorld, group: str) -> int:
    """Return the miles that a group adds by running.

    Stops at the first who cannot run, as nearly always someone cannot.
    """
    runs = list(takewhile(bool, (run_of(world, m) for m in walkers(world, group))))
    return min(runs) if runs and len(runs) == len(walkers(world, group)) else 0


def open_miles(world: Dnd5eWorld, group: str, conditions: Conditions, run: int) -> Fraction:
    """Return a day's miles on normal terrain, with nobody slowed."""
    effects, miles = world.effects(group), MILES[conditions.pace]
    return miles_under(miles and miles + run, effects) * conditions.hours / DAY_HOURS


def is_sure_footed(world: Dnd5eWorld, group: str) -> bool:
    return bool(among(world.effects(group), "ignore difficult terrain"))


def miles_at(
    world: Dnd5eWorld,
    group: str,
    conditions: Conditions,
    share: Fraction,
    footing: Footing | None = None,
) -> Fraction:
    """Return a whole day's miles. `footing` is for a later leg than the one under way."""
    footing = footing or Footing.of(conditions)
    going = GOING[footing.terrain]
    if going < 1 and is_sure_footed(footing.with_group_on(world, group), group):
        going = Fraction(1)
    return open_miles(world, group, conditions, _run(world, group)) * share * going


def miles_notes(world: Dnd5eWorld, group: str) -> list[str]:
    notes = notes_on_miles(world.effects(group))
    if run := _run(world, group):
        runner = walkers(world, group)[0]
        notes.insert(0, f"+{run}, {among(world.effects_on(runner), 'run')[0].name}")
    rough = (each for each in stretch_today(world, group).footings if GOING[each.terrain] < 1)
    there = (effect for each in rough for effect in each.with_group_on(world, group).effects(group))
    easing = among(tuple(there), "ignore difficult terrain")
    return notes + [f"not slowed, {effect.name}" for effect in easing[:1]]


@remembered
def stretch_today(world: Dnd5eWorld, group: str) -> Stretch:
    """Return what is left of today's march."""
    today, share = conditions_today(world, group), morning_pace(world, group)
    return stretch(world, group, today.hours, lambda on: miles_at(world, group, today, share, on))


def is_hurrying(world: Dnd5eWorld, group: str) -> bool:
    """Say whether a group keeps a fast pace today.

    A group that does not move today is halted, whatever pace it meant to keep.
    """
    if conditions_today(world, group).pace != "fast":
        return False
    return bool(world.group(group).marched.miles or stretch_today(world, group).miles)


def hours_today(world: Dnd5eWorld, group: str) -> int:
    """R20: return the whole day's hours, which are fewer if the route ends today.

    Part hours round up.
    """
    return math.ceil(world.group(group).marched.hours + stretch_today(world, group).hours)


def forced_hours(hours: int) -> range:
    """Return the hours past the eighth, each of which needs a save."""
    return range(DAY_HOURS + 1, hours + 1)


def march_save(
    world: Dnd5eWorld, member: Character, level: int, *, heavy: bool, hour: int
) -> D20Test:
    dc = 10 + hour - DAY_HOURS
    save = saving_throw(dc, member.con_save, level, world.house, heavily_encumbered=heavy)
    return save.with_effects(world.effects_on(member), "march")


def forced_march(
    member: Character,
    hours: range,
    occasion: Occasion,
    dice: Dice,
    world: Dnd5eWorld,
    turn: Turn,
    *,
    heavily_encumbered: bool,
) -> Character:
    """Each hour past the eighth is a Constitution save, or a level of exhaustion."""
    level = member.exhaustion
    for hour in hours:
        test = march_save(world, member, level, heavy=heavily_encumbered, hour=hour)
        save = test.on(occasion).roll(dice, f"save for hour {hour}")
        level += not save.success
        turn.tell(
            "forced_march", member, rolls=save.rolls, hour=hour, exhaustion=level,
            hidden={"dc": test.dc}, **save.details(),
        )  # fmt: skip
        if level == DEATH:
            break
    return replace(member, exhaustion=level)
