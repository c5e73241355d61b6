"""Writing on a 5e character's sheet."""

from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Any

from ...engine.commands.sheet import AddMemberBase, EditMemberBase, Sheet
from ...engine.fields import Amount, Bonus, Purse, SupplyName, Total, several, whole
from ...rules.amounts import ZERO, show
from ...rules.dnd5e.death import die
from ...rules.dnd5e.exhaustion import DEATH, max_hp
from ...rules.dnd5e.rest import dice_to_spend
from ...rules.dnd5e.state import Character, Dnd5eWorld, HitDice
from ...rules.errors import AthasError
from ...rules.goods import UNLISTED_GEAR, Item, Pack
from ...rules.turn import Turn
from ...rules.world import World
from .fields import MOST_HIT_DICE, HitPoints, Pools, Score, SizeName, SomeHitDice

_LEVEL_IS_DICE = "The level is the number of hit dice: change those to match."
_STORED_AS = {
    "survival": "own_survival",
    "con_save": "own_con_save",
    "body_lb": "own_body_lb",
    "speed": "base_speed",
    "max_hp": "base_max_hp",
}


class CharacterSheet(Sheet):
    """`survival`, `con_save`, `body_lb` and the needs follow the scores and size when None."""

    size: SizeName = "medium"
    """The creature's size."""
    strength: Score = 10
    """The score."""
    constitution: Score = 10
    """The score."""
    wisdom: Score = 10
    """The score."""
    survival: Bonus | None = None
    """The whole bonus. None follows Wisdom."""
    con_save: Bonus | None = None
    """The whole bonus. None follows Constitution."""
    speed: Annotated[int, whole(0, 500)] = 30
    """Walking speed in feet, before any load."""
    max_hp: Annotated[int, whole(1, 9999)] = 8
    """Maximum hit points."""
    hp: HitPoints = 8
    """Hit points now."""
    level: Annotated[int, whole(1, MOST_HIT_DICE)] = 1
    """The number of hit dice."""
    hit_dice: Pools = (HitDice(8, 1),)
    """Such as "3d10 + 1d8"."""
    hit_dice_spent: SomeHitDice = 0
    """How many, or which, as "1d6"."""
    powerful_build: bool = False
    """Whether it carries as one size larger."""
    body_lb: Amount | None = None
    """Body weight in pounds. None follows the size."""
    water_need: Amount | None = None
    """Gallons on a mild day. None follows the size or build."""
    food_need: Amount | None = None
    """Pounds a day. None follows the size."""
    ignores_heat: bool = False
    """Whether heat leaves the need for water alone."""
    forages: Annotated[tuple[SupplyName, ...], several()] = ("water", "food")
    """What the member looks for when all forage."""
    exhaustion: Annotated[int, whole(0, DEATH)] = 0
    """The level, from 0 to 6."""
    days_without_food: Total = ZERO
    """The count so far."""
    starving: bool = False
    """Whether the member is past the limit without food."""
    poisoned: bool = False
    """Whether the member is poisoned."""
    eaten: Total = ZERO
    """Pounds so far today."""
    gear_lb: Total = ZERO
    """The weight of all gear, in pounds."""
    coins: Purse = ZERO
    """Ceramic pieces."""

    def write(
        self, world: Dnd5eWorld, member: Character, lines: dict[str, Any], turn: Turn
    ) -> World:
        counted = sum(pool.count for pool in self.hit_dice)
        if {"level", "hit_dice"} <= self.model_fields_set and counted not in (1, self.level):
            raise AthasError(_LEVEL_IS_DICE, "level")
        unhurt = member.hp == max_hp(member, world.house)
        special = ("level", "hit_dice", "hit_dice_spent", "poisoned", "gear_lb", "coins")
        plain = {_STORED_AS.get(k, k): v for k, v in lines.items() if k not in special}
        if lines.get("beast") and not member.beast:
            plain.setdefault("forages", ())
        if "poisoned" in lines:
            plain["poisoned_until"] = world.day + 1 if lines["poisoned"] else 0
        new = replace(member, **plain, pack=_pack_from_lines(member, lines))
        new = _with_hunger(_with_hit_dice(new, lines), lines)
        most = max_hp(new, world.house)
        if lines.get("hp", 0) > most:
            raise AthasError(f"{new.name} has at most {most} hit points, not {new.hp}.", "hp")
        if lines.get("hp") and not new.alive:
            raise AthasError(f"{new.name} is dead. Revive them first.", "hp")
        raised = "max_hp" in lines and unhurt and "hp" not in lines
        world = world.put(replace(new, hp=most if raised else min(new.hp, most)))
        return die(
            world, {new.id: "exhaustion"} if new.alive and new.exhaustion == DEATH else {}, turn
        )


def _pack_from_lines(member: Character, lines: dict[str, Any]) -> Pack:
    """Write a sheet's coins and gear into the member's pack.

    `gear_lb` is the total, so one unlisted lump makes up whatever the items leave.
    """
    # A sheet shows whole pieces, so writing the same number back must leave the bits.
    coins = lines.get("coins", member.pack.coins)
    pack = member.pack if coins == member.pack.coins else member.pack.with_purse(coins)
    if "gear_lb" not in lines:
        return pack
    pack = replace(pack, gear=tuple(item for item in pack.gear if item.name != UNLISTED_GEAR))
    rest: Fraction = lines["gear_lb"] - pack.gear_lb
    if rest < 0:
        listed = f"{member.name}’s listed gear already weighs {show(pack.gear_lb)} lb"
        raise AthasError(f"{listed}. Remove some of it instead.", "gear_lb")
    return replace(pack, gear=(Item(UNLISTED_GEAR, rest), *pack.gear)) if rest else pack


def _with_hit_dice(member: Character, lines: dict[str, Any]) -> Character:
    pools: tuple[HitDice, ...] = lines.get("hit_dice", member.hit_dice)
    if not pools:
        raise AthasError("A member needs at least one hit die.", "hit_dice")
    if "level" in lines and lines["level"] != sum(pool.count for pool in pools):
        if len(pools) > 1:
            raise AthasError(_LEVEL_IS_DICE, "level")
        pools = (HitDice(pools[0].sides, lines["level"]),)
    member, before = replace(member, hit_dice=pools), member.hit_dice
    if "hit_dice_spent" in lines:
        whole_pools = replace(member, hit_dice=tuple(replace(pool, spent=0) for pool in pools))
        spent = dice_to_spend(whole_pools, lines["hit_dice_spent"])
    else:
        spent = [pool.sides for pool in before for _ in range(pool.spent)]
    pools = tuple(replace(pool, spent=min(pool.count, spent.count(pool.sides))) for pool in pools)
    return replace(member, hit_dice=pools)


def _with_hunger(member: Character, lines: dict[str, Any]) -> Character:
    """Keep a sheet's hunger and exhaustion consistent.

    R4: starving ends at 0 days without food. Until then, exhaustion is at least 1.
    """
    if not member.starving:
        return member
    if not member.days_without_food:
        if lines.get("starving"):
            raise AthasError("Starving needs a count of days without food above 0.", "starving")
        return replace(member, starving=False)
    if lines.get("exhaustion") == 0:
        raise AthasError(
            f"{member.name} is starving, which holds exhaustion at 1 until the days without food "
            "are back to 0.",
            "exhaustion",
        )
    return replace(member, exhaustion=max(1, member.exhaustion))


class AddMember(AddMemberBase, CharacterSheet):
    """Add a person or beast. Only the name is needed; a `race` brings its preset.

    With a `count`, or a name such as "12 guards", it is a crew of so many, each with those lines.
    """

    kind = Character


class EditMember(EditMemberBase, CharacterSheet):
    """Correct any line of a member's sheet, or of a crew's. A crew's new name is given to each."""

    body = {
        "beast": False,
        "size": "medium",
        "powerful_build": False,
        "body_lb": None,
        "water_need": None,
        "ignores_heat": False,
    }
