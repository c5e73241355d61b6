"""The kinds of argument that only 5e commands take."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Annotated

from pydantic import BeforeValidator, PlainSerializer, PlainValidator, ValidationInfo

from ...engine.fields import MemberId, one_of, whole
from ...engine.member_fields import crew_named
from ...rules.amounts import read_number, show
from ...rules.dnd5e.exhaustion import max_hp
from ...rules.dnd5e.house import Abundance, Size
from ...rules.dnd5e.rest import Spending
from ...rules.dnd5e.shelters import Shelter
from ...rules.dnd5e.state import Character, HitDice, Pace, Terrain, Travel

HIT_DIE_SIDES = (4, 6, 8, 10, 12, 20)
MOST_HIT_DICE = 60


def read_hit_dice(value: object) -> tuple[HitDice, ...]:
    if isinstance(value, tuple) and all(isinstance(dice, HitDice) for dice in value):
        return value
    counts: Counter[int] = Counter()
    for part in re.split(r"\s*[+,;/]\s*|\s+(?=\d*d)", str(value)[:200].strip().lower()):
        typed = re.fullmatch(r"(\d{0,3})d(\d{1,3})", part)
        if not typed or int(typed[2]) not in HIT_DIE_SIDES:
            raise ValueError(f"must be like 3d8 or 5d10 + 5d6, from d4 to d20, not “{value!s:.40}”")
        counts[int(typed[2])] += int(typed[1] or 1)
    if counts.total() > MOST_HIT_DICE:
        raise ValueError(f"can number at most {MOST_HIT_DICE}")
    return tuple(HitDice(sides, n) for sides, n in sorted(counts.items(), reverse=True) if n)


def _read_spending(value: object) -> Spending:
    if "d" in str(value).lower():
        return read_hit_dice(value)
    count = read_number(value)
    if count < 0 or count.denominator != 1:
        raise ValueError(f"must be a whole number, 0 or more, not {show(count)}")
    return int(count)


def spell_hit_dice(dice: Spending) -> str:
    if isinstance(dice, int):
        return str(dice)
    return " + ".join(f"{pool.count}d{pool.sides}" for pool in dice) or "0"


def spell_spent(member: Character) -> str:
    return spell_hit_dice([HitDice(d.sides, d.spent) for d in member.hit_dice if d.spent])


Pools = Annotated[
    tuple[HitDice, ...], PlainValidator(read_hit_dice), PlainSerializer(spell_hit_dice)
]
SomeHitDice = Annotated[Spending, PlainValidator(_read_spending), PlainSerializer(spell_hit_dice)]
Score = Annotated[int, whole(1, 30)]
HitPoints = Annotated[int, whole(0, 9999)]
SizeName = Annotated[Size, one_of(Size)]
AbundanceName = Annotated[Abundance, one_of(Abundance)]
PaceName = Annotated[Pace, one_of(Pace)]
TerrainName = Annotated[Terrain, one_of(Terrain)]
ShelterName = Annotated[Shelter, one_of(Shelter)]
TravelName = Annotated[Travel, one_of(Travel)]


def _for_crews(value: object, info: ValidationInfo) -> object:
    """Spread a crew's hit dice to each of it who is hurt, and has any dice left."""
    if not isinstance(value, Mapping) or not (world := info.context):
        return value
    by_crew = {
        member.id: dice
        for name, dice in value.items()
        for member in map(world.member, crew_named(world, name))
        if member.present and member.hit_dice_left and member.hp < max_hp(member, world.house)
    }
    return by_crew | {name: dice for name, dice in value.items() if not crew_named(world, name)}


HitDiceByMember = Annotated[dict[MemberId, SomeHitDice], BeforeValidator(_for_crews)]
