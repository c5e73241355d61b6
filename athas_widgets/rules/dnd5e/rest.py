"""Healing on short and long rests, by shelter."""

from collections.abc import Sequence
from dataclasses import replace

from ..almanac.effects import Effect, among
from ..almanac.kinds import notes_for_fact
from ..dice import Dice
from ..errors import AthasError
from ..turn import Turn
from .exhaustion import max_hp
from .house import HouseRules
from .shelters import Shelter
from .state import Character, Conditions, Dnd5eWorld, HitDice, modifier

Spending = int | Sequence[HitDice]
"""So many hit dice, largest first; or so many of each size."""


def takes_long_rest(member: Character, *, wanted: bool) -> bool:
    """Say whether a member takes a long rest, which needs 1 hit point."""
    return wanted and member.hp > 0


def shedding_effect(world: Dnd5eWorld, member: Character) -> Effect | None:
    """Find the effect that lets a short rest take off a level of exhaustion, if any does."""
    return next(iter(among(world.effects_on(member), "shed exhaustion")), None)


def long_rest_allows_hit_dice(shelter: Shelter, house: HouseRules) -> bool:
    """R6: say whether hit dice may be spent on a long rest.

    In permanent shelter there is nothing left for them to heal.
    """
    return shelter == "temporary" or (shelter == "none" and house.unsheltered_hit_dice)


def why_no_healing(member: Character, today: Conditions, house: HouseRules) -> str:
    """Say what keeps a night's rest from healing a member, or return ""."""
    if not member.hp:
        return "is at 0 hit points, and cannot rest until healed to 1"
    if not today.long_rest:
        return "takes no long rest"
    if today.shelter == "none" and not house.unsheltered_hit_dice:
        return "has no shelter"
    return ""


def dice_to_spend(member: Character, spending: Spending) -> list[int]:
    """Return the sides of each die asked for."""
    if not spending:
        return []
    left = [dice.sides for dice in member.hit_dice for _ in range(dice.left)]
    if isinstance(spending, int):
        asked, enough = left[:spending], spending <= len(left)
    else:
        asked = [dice.sides for dice in spending for _ in range(dice.count)]
        enough = all(asked.count(sides) <= left.count(sides) for sides in set(asked))
    if not enough:
        has = " + ".join(f"{d.left}d{d.sides}" for d in member.hit_dice if d.left)
        raise AthasError(
            f"{member.name} has {f'only {has}' if has else 'no hit dice'} left to spend.",
            f"hit_dice.{member.id}",
        )
    return asked


def spend_hit_dice(
    member: Character,
    sizes: list[int],
    dice: Dice,
    world: Dnd5eWorld,
    turn: Turn,
    bonus: int = 0,
    *,
    until_whole: bool = False,
) -> Character:
    """Spend hit dice, each of which heals its roll + Constitution modifier, at least 0.

    The unhurt spend none.
    """
    most = max_hp(member, world.house)
    if not sizes or member.hp == most:
        return member
    each, rolls, healing = modifier(member.constitution), [], 0
    better = among(world.effects_on(member), "hit dice")
    least, cause = max([(0, ""), *((int(effect.by) * each, effect.name) for effect in better)])
    for sides in sizes:
        rolls.append(dice.roll(sides, "hit die"))
        healing += max(least, rolls[-1].face + each)
        if until_whole and member.hp + healing >= most:
            break
    hp = min(most, member.hp + max(0, healing + bonus))
    turn.tell(
        "hit_dice", member, rolls=rolls, faces=[roll.face for roll in rolls], each=each,
        bonus=bonus, healed=hp - member.hp, hp=hp,
        **notes_for_fact([f"at least {least} each, {cause}"] if least else []),
    )  # fmt: skip
    spent = [roll.sides for roll in rolls]
    pools = tuple(replace(d, spent=d.spent + spent.count(d.sides)) for d in member.hit_dice)
    return replace(member, hp=hp, hit_dice=pools)


def regain_hit_dice(member: Character, house: HouseRules) -> Character:
    """R7: half of the member's total come back, at least 1, largest first."""
    due = member.level if house.exhaustion_2024 else max(1, member.level // 2)
    pools = []
    for dice in member.hit_dice:
        back = min(due, dice.spent)
        due -= back
        pools.append(replace(dice, spent=dice.spent - back))
    return replace(member, hit_dice=tuple(pools))


def long_rest(
    member: Character,
    shelter: Shelter,
    sizes: list[int] | None,
    dice: Dice,
    world: Dnd5eWorld,
    turn: Turn,
) -> Character:
    """Heal a member for a night's rest.

    `sizes` are the hit dice to spend. With None, as many are spent as it takes.
    """
    house = world.house
    if shelter == "permanent" and member.hp < (full := max_hp(member, house)):
        turn.tell("slept_indoors", member, healed=full - member.hp, hp=full)
        member = replace(member, hp=full)
    if long_rest_allows_hit_dice(shelter, house):
        offered = dice_to_spend(member, member.hit_dice_left) if sizes is None else sizes
        member = spend_hit_dice(member, offered, dice, world, turn, until_whole=sizes is None)
    if member.hit_dice_left == member.level:
        return member
    rested = regain_hit_dice(member, house)
    turn.tell("hit_dice_back", member, count=rested.hit_dice_left - member.hit_dice_left)
    return rested
