"""The 5e figures of the party sheet and the camp."""

from collections.abc import Mapping
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from ...engine.dnd5e.day import EndDay
from ...engine.dnd5e.fields import spell_hit_dice, spell_spent
from ...engine.prose import plural
from ...rules.dnd5e import load, travel
from ...rules.dnd5e.balance import shared_out
from ...rules.dnd5e.exhaustion import effects, max_hp
from ...rules.dnd5e.forage import forage_check, why_not
from ...rules.dnd5e.holdup import holdup
from ...rules.dnd5e.house import SIZES
from ...rules.dnd5e.pace import slowest
from ...rules.dnd5e.preview import preview
from ...rules.dnd5e.rest import long_rest_allows_hit_dice, why_no_healing
from ...rules.dnd5e.starvation import hunger_limit
from ...rules.dnd5e.state import Character, Crossing, modifier
from ...rules.goods import Supply
from ...rules.world import Holder, Store


class Row(NamedTuple):
    max_hp: int
    effects: tuple[str, ...]
    poisoned: bool
    hunger_limit: int
    load: Fraction
    thresholds: tuple[Fraction, ...]
    burden: int
    speed: int


class Pace(NamedTuple):
    """A group's miles a day, and who holds it to them at what speed."""

    miles: Fraction
    today: Fraction
    held_by: Holder | None
    speed: int
    once_shared: bool


def row(world: Crossing, member: Character) -> Row:
    return Row(
        max_hp(member, world.house),
        effects(member.exhaustion, world.house),
        world.poisoned(member),
        hunger_limit(member.constitution),
        load.load(world, member),
        load.thresholds(member),
        load.burden(world, member),
        load.speed(world, member),
    )


def sheet(world: Crossing) -> dict[str, Any]:
    def pace(group: str) -> Pace:
        conditions, best = world.group(group).conditions, travel.best_pace(world, group)
        today = travel.conditions_today(world, group), travel.morning_pace(world, group)
        shared = shared_out(world, group) or world
        held = isinstance(best.holder, Character)
        return Pace(
            travel.miles_at(conditions, best.share),
            travel.miles_at(*today),
            best.holder,
            load.speed(shared, shared.member(best.holder.id)) if best.holder and held else 0,
            best.share > slowest(world, group).share,
        )

    def haul(store: Store) -> tuple[Fraction, int]:
        return load.load(world, store), load.haul_limits(world, store)[0]

    return {
        "row": partial(row, world),
        "pace": pace,
        "haul": haul,
        "spent": spell_spent,
        "spell_hit_dice": spell_hit_dice,
        "modifier": modifier,
        "SIZES": SIZES,
    }


def camp(world: Crossing, draft: Mapping[str, Any]) -> dict[str, Any]:
    orders = EndDay.read(draft, world).orders(world)

    def hurt(member: Character) -> str:
        """What tonight does for a member's wounds, if there are any."""
        if member.hp >= max_hp(member, world.house):
            return ""
        today = world.conditions(member)
        if why := why_no_healing(member, today, world.house):
            return f"{why[0].upper()}{why[1:]}." if not member.hp else f"Hurt, and {why}."
        if today.shelter == "permanent":
            return "Hurt, and heals in full under this roof."
        dice = plural(member.hit_dice_left, "hit die", "hit dice")
        return f"Hurt, with {dice} to spend."

    def could_heal(member: Character) -> bool:
        if not (0 < member.hp < max_hp(member, world.house) and member.hit_dice_left):
            return False
        today = world.conditions(member)
        return today.long_rest and long_rest_allows_hit_dice(today.shelter, world.house)

    groups = [group.id for group in world.peopled]
    return {
        "previews": {group: preview(world, group, orders) for group in groups},
        "hurt": hurt,
        "could_heal": could_heal,
        "holdup": partial(holdup, world),
        "too_late_to_hurry": partial(travel.too_late_to_hurry, world),
        "hunger_limit": hunger_limit,
    }


def player(world: Crossing) -> dict[str, Any]:
    def obstacle(member: Character, supply: Supply) -> str:
        return why_not(world, member, supply, world.conditions(member).abundance(supply))

    def dice_wanted(member: Character, supply: Supply) -> str:
        lean = forage_check(world, member, supply, "limited").lean
        d20s = ("With advantage: two d20s", "The d20", "At disadvantage: two d20s")[1 - lean]
        return f"{d20s}, then the d{world.house.yield_die} for the yield."

    return {"row": partial(row, world), "why_not": obstacle, "dice_wanted": dice_wanted}
