"""The sums that Foundry and D&D Beyond both leave to their reader: levels, health and bonuses."""

import math
from dataclasses import dataclass
from fractions import Fraction

from ..engine.dnd5e.fields import HIT_DIE_SIDES, MOST_HIT_DICE, spell_hit_dice
from ..rules.dnd5e.exhaustion import max_hp
from ..rules.dnd5e.house import HouseRules
from ..rules.dnd5e.state import Character, HitDice, modifier
from .drafts import Draft
from .json_tree import Node


@dataclass(frozen=True)
class ClassLevels:
    name: str
    levels: int
    sides: int
    spent: int
    first: bool
    """The class taken at level 1, whose first hit die counts in full."""

    def fixed_hit_points(self, level: int) -> int:
        return self.sides if self.first and level == 1 else self.sides // 2 + 1


def checked_classes(classes: list[ClassLevels], node: Node) -> list[ClassLevels]:
    classes = [each for each in classes if each.levels > 0]
    if sum(each.levels for each in classes) > MOST_HIT_DICE:
        raise node.refusal(f"come to more than {MOST_HIT_DICE} levels")
    for each in classes:
        if each.sides not in HIT_DIE_SIDES:
            raise node.refusal(f"give the class “{each.name}” no hit die from d4 to d20")
    return classes


def trained_bonus(score: int, level: int, training: Fraction) -> int:
    """Of a skill or a save. `training` is the share of the proficiency bonus that it gets."""
    proficiency = 2 + (max(1, level) - 1) // 4
    return modifier(score) + math.floor(proficiency * training)


def write_size(draft: Draft, size: str | None) -> None:
    if size:
        draft.sheet["size"] = size
    else:
        draft.assume("No size was found, so a new member has the race’s, or Medium.")


def write_health(
    draft: Draft, classes: list[ClassLevels], most: int, now: int, house: HouseRules
) -> None:
    """The sheet's exhaustion must be written first, since it may halve the maximum."""
    if classes:
        spent = [HitDice(c.sides, min(c.spent, c.levels)) for c in classes if c.spent > 0]
        draft.sheet["hit_dice"] = spell_hit_dice(tuple(HitDice(c.sides, c.levels) for c in classes))
        draft.sheet["hit_dice_spent"] = spell_hit_dice(tuple(spent))
    else:
        draft.assume("No class or hit dice were found, so a new member has 1d8.")
    if most < 1:
        draft.assume("No hit points were found, so a new member has 8.")
        return
    body = Character(id="", name="", base_max_hp=most, exhaustion=draft.sheet["exhaustion"])
    draft.sheet |= {"max_hp": most, "hp": max(0, min(now, max_hp(body, house)))}
