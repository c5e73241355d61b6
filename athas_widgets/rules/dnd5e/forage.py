"""Scavenging for food and water."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from ..almanac.effects import among, product
from ..almanac.kinds import note, notes_for_fact
from ..dice import Dice
from ..errors import AthasError
from ..goods import Lot, Supply, Taint
from ..stowing import stow_find
from ..turn import Turn
from .d20 import ORDINARY, D20Test, Occasion
from .exhaustion import ability_check
from .house import Abundance, HouseRules
from .state import Character, Dnd5eWorld, modifier
from .travel import conditions_today, is_hurrying, set_out

TOO_EXHAUSTED = 5
_HURRYING = "is travelling at a fast pace"


def forage_dc(supply: Supply, abundance: Abundance, house: HouseRules) -> int:
    return (house.water_dc if supply == "water" else house.food_dc)[abundance]


def forage_yield(face: int, wisdom: int, times: Fraction) -> int:
    """R12: return the pounds or gallons found, never below 0, and rounded down."""
    return max(0, face + modifier(wisdom)) * times.numerator // times.denominator


def forage_check(
    world: Dnd5eWorld, member: Character, supply: Supply, abundance: Abundance
) -> D20Test:
    dc, poisoned = forage_dc(supply, abundance, world.house), world.poisoned(member)
    check = ability_check(dc, member.survival, member.exhaustion, world.house, poisoned=poisoned)
    travel = world.group(member.group).conditions.travel
    return check.with_effects(world.effects_on(member), "forage").in_the(travel)


def why_not(world: Dnd5eWorld, member: Character, supply: Supply, abundance: Abundance) -> str:
    """R11: say what stops a member from foraging, or return ""."""
    if not member.alive:
        return "is dead"
    if member.off_screen:
        return "is off-screen"
    if supply in member.foraged:
        return f"has already looked for {supply} today"
    if member.hp == 0:
        return "is unconscious"
    if member.exhaustion >= TOO_EXHAUSTED:
        return f"is at exhaustion {member.exhaustion}"
    if abundance == "none":
        return f"is on land with no {supply} to find"
    for effect in among(world.effects_on(member), "no foraging"):
        return f"is stopped by {effect.name}"
    if is_hurrying(world, member.group):
        return _HURRYING
    return ""


def why_player_cannot(world: Dnd5eWorld, member: Character, supply: Supply) -> str:
    """Say what stops a player's own try, or return "".

    A fast pace stops a player even at a standstill, which they could bring about with a load.
    """
    fast = conditions_today(world, member.group).pace == "fast"
    land = world.conditions(member).abundance(supply)
    return why_not(world, member, supply, land) or (_HURRYING if fast else "")


def foragers(
    world: Dnd5eWorld, group: str | None = None, abundance: Abundance | None = None
) -> Iterator[tuple[Character, Supply]]:
    """Yield everyone who is set to look for something, and can, in sheet order."""
    return (
        (member, supply)
        for member in world.present(group)
        for supply in member.forages
        if not why_not(
            world, member, supply, abundance or world.conditions(member).abundance(supply)
        )
    )


def forage(
    world: Dnd5eWorld,
    who: str,
    supply: Supply,
    turn: Turn,
    *,
    abundance: Abundance | None = None,
    land: Taint | None = None,
    occasion: Occasion = ORDINARY,
    typed: Sequence[int] = (),
    field: str = "rolls",
) -> Dnd5eWorld:
    """Make one try at foraging. `abundance` and `land` default to the group's conditions."""
    member = world.member(who)
    today = world.conditions(member)
    abundance, land = abundance or today.abundance(supply), land or today.land
    if obstacle := why_not(world, member, supply, abundance):
        raise AthasError(f"{member.name} {obstacle}, and cannot forage.")
    world = set_out(world, member.group, turn)
    member, dice = world.member(who), Dice(turn, member, typed, field)
    check = forage_check(world, member, supply, abundance).on(occasion).roll(dice, "forage check")
    yielded = [dice.roll(world.house.yield_die, "yield")] if check.success else []
    more = among(world.effects_on(member), "yield", supply)
    found = Fraction(sum(forage_yield(roll.face, member.wisdom, product(more)) for roll in yielded))
    member = replace(member, foraged=(*member.foraged, supply))
    world = world.put(member)
    world, stowed = stow_find(world, member, Lot(supply, found, land))
    turn.tell(
        "foraged", member, rolls=[*check.rolls, *yielded], supply=supply, found=found,
        yield_face=yielded[0].face if yielded else 0, wisdom=modifier(member.wisdom),
        excess=found - stowed, defiled=land == "defiled", change={supply: stowed},
        hidden={"dc": check.test.dc, "unnoticed": land == "unnoticed"}, **check.details(),
        **notes_for_fact(map(note, more), "yield_notes"),
    )  # fmt: skip
    dice.put_away(max(20, world.house.yield_die))
    return world
