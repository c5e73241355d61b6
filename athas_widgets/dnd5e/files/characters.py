"""What the readers of character files share: working out levels, health, bonuses and body."""

import math
import re
from dataclasses import dataclass, replace
from fractions import Fraction

from ...files.drafts import MemberDraft
from ...files.json_tree import Node
from ...rules.amounts import read_number
from ...rules.dnd5e.exhaustion import max_hp
from ...rules.dnd5e.house import HouseRules
from ...rules.dnd5e.state import Character, HitDice, modifier
from ..commands.fields import HIT_DIE_SIDES, MOST_HIT_DICE, spell_hit_dice

# Foundry's own round figures.
POUNDS = {"lb": Fraction(1), "kg": Fraction(5, 2), "tn": Fraction(2000), "Mg": Fraction(2500)}
FEET_A_METRE = Fraction(10, 3)
_LARGER_LOADS = re.compile(
    r"(?:powerful|equine|hippo) build|little giant|beast of burden|aspect of the (?:beast\W+)?bear"
)
_FIGURE = r"(\d{1,4}(?:[.,]\d{1,2})?)(?![\d,.]?\d)"


@dataclass(frozen=True)
class ClassLevels:
    name: str
    levels: int
    sides: int
    spent: int
    first: bool
    """Whether it is the class taken at level 1, whose first hit die counts in full."""

    def fixed_hit_points(self, level: int) -> int:
        return self.sides if self.first and level == 1 else self.sides // 2 + 1


def checked_classes(
    draft: MemberDraft, classes: list[ClassLevels], node: Node
) -> list[ClassLevels]:
    classes = [each for each in classes if each.levels > 0]
    if sum(each.levels for each in classes) > MOST_HIT_DICE:
        raise node.refusal(f"come to more than {MOST_HIT_DICE} levels")
    for each in classes:
        if each.sides not in HIT_DIE_SIDES:
            no_die = f"“{each.name}” has no hit die from d4 to d20, so it is taken as a d8."
            draft.assume(no_die, "hit_dice")
    return [each if each.sides in HIT_DIE_SIDES else replace(each, sides=8) for each in classes]


def proficiency(level: int) -> int:
    return 2 + (max(1, level) - 1) // 4


def trained_bonus(score: int, level: int, training: Fraction) -> int:
    """Return a skill's or save's bonus.

    `training` is the share of the proficiency bonus that it gets.
    """
    return modifier(score) + math.floor(proficiency(level) * training)


def carries_as_larger(features: str) -> bool:
    """Say whether the names of these features include one that doubles what can be carried."""
    return bool(_LARGER_LOADS.search(features.casefold().replace("-", " ")))


def write_body_weight(draft: MemberDraft, text: str) -> None:
    """Write the body weight from text as it is typed: "180", "180 lb." or "82 kg"."""
    plain = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text.casefold())
    if typed := re.fullmatch(rf"~? ?{_FIGURE} ?(?:lbs?|pounds?|#|(kgs?|kilos?))?\.?", plain):
        if pounds := read_number(typed[1]) * (Fraction(11, 5) if typed[2] else 1):
            draft.sheet["body_lb"] = round(pounds)
    elif text:
        draft.assume(f"The body weight “{text}” is not understood, so it is left out.", "body_lb")


def write_speed(draft: MemberDraft, text: str) -> None:
    """Write the speed from text such as "30ft", "9 m" or "40 ft. (Flying), 25 ft. (Walking)"."""
    parts = re.split(r"[;/]|,(?!\d)", text.casefold())
    walking = (part for part in parts if not re.search("fly|swim|climb|burrow", part))
    pattern = rf"{_FIGURE} ?(m\b|met)?[a-z. ]*(?:\+ ?(\d{{1,3}}))?"
    if typed := next(filter(None, (re.search(pattern, part) for part in walking)), None):
        speed = read_number(typed[1]) + int(typed[3] or 0)
        draft.sheet["speed"] = round(speed * (FEET_A_METRE if typed[2] else 1))
    else:
        found = f"The speed “{text}” is not understood" if text else "No walking speed was found"
        draft.assume(f"{found}, so a new member has the race’s, or 30 ft.", "speed")


def write_size(draft: MemberDraft, size: str | None) -> None:
    if size:
        draft.sheet["size"] = size
    else:
        draft.assume("No size was found, so a new member has the race’s, or Medium.", "size")


def write_health(
    draft: MemberDraft, classes: list[ClassLevels], most: int, now: int, house: HouseRules
) -> None:
    """Write the hit dice and hit points.

    The sheet's exhaustion must be written first, since it may halve the maximum.
    """
    if classes:
        spent = [HitDice(c.sides, min(c.spent, c.levels)) for c in classes if c.spent > 0]
        draft.sheet["hit_dice"] = spell_hit_dice(tuple(HitDice(c.sides, c.levels) for c in classes))
        draft.sheet["hit_dice_spent"] = spell_hit_dice(tuple(spent))
    else:
        draft.assume("No class or hit dice were found, so a new member has 1d8.", "hit_dice")
    if most < 1:
        return
    body = Character(id="", name="", base_max_hp=most, exhaustion=draft.sheet["exhaustion"])
    draft.sheet |= {"max_hp": most, "hp": max(0, min(now, max_hp(body, house)))}
