"""The 5e figures of the party sheet and the camp."""

from collections.abc import Mapping
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from ...engine.dnd5e.day import EndDay
from ...engine.dnd5e.fields import spell_hit_dice, spell_spent
from ...rules.caravan import walkers
from ...rules.dnd5e import load, travel
from ...rules.dnd5e.day import too_late_to_hurry
from ...rules.dnd5e.exhaustion import effects, max_hp
from ...rules.dnd5e.forage import why_not
from ...rules.dnd5e.house import SIZES
from ...rules.dnd5e.preview import Outlook, march_saves, preview
from ...rules.dnd5e.rest import long_rest_allows_hit_dice
from ...rules.dnd5e.starvation import hunger_limit
from ...rules.dnd5e.state import Character, Crossing, modifier
from ...rules.goods import Supply
from ...rules.world import Holder, Ration, Store


class Row(NamedTuple):
    max_hp: int
    effects: tuple[str, ...]
    poisoned: bool
    hunger_limit: int
    load: Fraction
    thresholds: tuple[Fraction, ...]
    burden: int
    speed: int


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
    def pace(group: str) -> tuple[Fraction, travel.Slowest]:
        slowest = travel.slowest(world, group)
        return travel.miles_at(world.group(group).conditions, slowest.share), slowest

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

    def could_heal(member: Character) -> bool:
        if not (0 < member.hp < max_hp(member, world.house) and member.hit_dice_left):
            return False
        today = world.conditions(member)
        return today.long_rest and long_rest_allows_hit_dice(today.shelter, world.house)

    def wanting_water(outlooks: list[Outlook]) -> dict[str, Fraction]:
        thirsty = (o.evening for o in outlooks if o.evening.had["water"] is not Ration.FULL)
        return {e.member.id: e.needs["water"] - world.member(e.member.id).drunk for e in thirsty}

    def lifts(group: str) -> list[Holder]:
        """What someone who cannot keep up could ride."""
        vehicles = [s for s in world.at_hand(group) if s.kind == "vehicle" and world.haulers(s)]
        return [*vehicles, *(m for m in walkers(world, group) if m.beast and not m.hauls)]

    groups = [group.id for group in world.peopled]
    return {
        "previews": {group: preview(world, group, orders) for group in groups},
        "could_heal": could_heal,
        "wanting_water": wanting_water,
        "slowest": partial(travel.slowest, world),
        "row": partial(row, world),
        "lifts": lifts,
        "march_saves": march_saves,
        "too_late_to_hurry": partial(too_late_to_hurry, world),
        "hunger_limit": hunger_limit,
    }


def player(world: Crossing) -> dict[str, Any]:
    def obstacle(member: Character, supply: Supply) -> str:
        return why_not(world, member, supply, world.conditions(member).abundance(supply))

    return {"row": partial(row, world), "why_not": obstacle}
