"""D&D Beyond's PDF and the 2014 form-fillable sheet. Both hold finished figures, as typed."""

import re
from collections.abc import Mapping
from fractions import Fraction

from ...files.drafts import Draft, tidy
from ...files.json_tree import Node
from ...rules.dnd5e.house import SIZES, HouseRules
from ...rules.dnd5e.state import modifier
from ...rules.errors import AthasError
from .characters import (
    ClassLevels,
    carries_as_larger,
    checked_classes,
    trained_bonus,
    write_body_weight,
    write_features,
    write_health,
    write_size,
    write_speed,
)
from .pdf_gear import write_gear

_SCORES = {"strength": "str", "constitution": "con", "wisdom": "wis"}
_BONUSES = {
    "survival": ("Survival", "wisdom", "survival", "checkbox40"),
    "con_save": ("Constitution save", "constitution", "stconstitution", "checkbox19"),
}
"""Each one's label, score, field, and tick for proficiency on the fillable sheet."""
_HIT_DICE = {
    6: "sorcerer wizard",
    8: "artificer bard cleric druid monk rogue warlock",
    10: "fighter paladin ranger",
    12: "barbarian",
}


def read_pdf_sheet(fields: Mapping[str, str], file: str, house: HouseRules) -> Draft:
    def text(*names: str) -> str:
        found = next((fields[name] for name in names if name in fields), "")
        return tidy(found) if found.strip("-–— ") else ""

    if not any(text(short, f"{short}mod") for short in _SCORES.values()):
        raise AthasError(
            f"{file} is a form, but has no ability scores where D&D Beyond’s PDF or the 2014 "
            "fillable sheet has them. Bring one of those, or type the figures into a roster."
        )
    if not (name := text("charactername", "charactername2")):
        raise AthasError(f"{file} has no character name. Fill that in, and save it again.")
    draft = Draft(file, {"name": name, "exhaustion": 0})
    for score, short in _SCORES.items():
        _write_score(draft, score, text(short), text(f"{short}mod"))
    if race := text("race", "species"):
        draft.sheet["race"] = race
    write_size(draft, next((size for size in SIZES if size in text("size").casefold()), None))
    write_body_weight(draft, text("weight"))
    write_speed(draft, text("speed"))
    if carries_as_larger(" ".join(v for name, v in fields.items() if name.startswith("feat"))):
        draft.sheet["powerful_build"] = True
    listed = _classes(draft, text("classlevel"), text("total", "hdtotal"), text("hd"))
    classes = checked_classes(listed, Node(None, file, "the hit dice"))
    most = _number(draft, "The maximum hit points", text("maxhp", "hpmax")) or 0
    now = _number(draft, "The current hit points", text("currenthp", "hpcurrent"))
    write_health(draft, classes, most, most if now is None else now, house)
    for line, (label, score, field, tick) in _BONUSES.items():
        if (bonus := _number(draft, label, text(field))) is not None:
            draft.sheet[line] = bonus
        elif tick in fields:
            level = sum(each.levels for each in classes)
            draft.sheet[line] = trained_bonus(draft.sheet.get(score, 10), level, Fraction(1))
        else:
            draft.assume(f"{label} is blank, so for a new member it follows the score.")
    write_gear(draft, fields)
    _write_features(draft, fields)
    return draft


def _write_features(draft: Draft, fields: Mapping[str, str]) -> None:
    """From the words that lead each line or item."""
    boxes = (v for name, v in fields.items() if name.startswith(("feat", "eqname", "equipment")))
    parts = (part for box in boxes for part in re.split(r"[\r\n]+|[,;] (?!Sustenance)", box))
    names = [re.split(r"[•.]|\s[-–—]\s", part.strip(" *•-|"))[0] for part in parts]
    names += ["Wanderer"] * ("outlander" in fields.get("background", "").casefold())
    write_features(draft, names, (v for name, v in fields.items() if name.startswith("spell")))


def _number(draft: Draft, label: str, text: str) -> int | None:
    """Read a whole number. From text such as "12/31", read the first."""
    plain = text.replace("−", "-").replace("–", "-").replace(" ", "")
    if typed := re.fullmatch(r"\(?([-+]?\d{1,4})\)?(?:/\d+|hp|\*)?", plain, re.IGNORECASE):
        return int(typed[1])
    if text:
        draft.assume(f"{label} “{text}” is not understood, so it is left out.")
    return None


def _write_score(draft: Draft, score: str, *boxes: str) -> None:
    """Players put the score in either box, and its modifier in the other."""
    label = score.title()
    numbers = [(n, box) for box in boxes if (n := _number(draft, label, box)) is not None]
    unsigned = [n for n, box in numbers if n > 0 and "+" not in box]
    # Alone, a small number is more likely a modifier.
    if unsigned and (max(unsigned) > 5 or len(numbers) == 2):
        draft.sheet[score] = value = max(unsigned)
        if len(numbers) == 2 and sum(n for n, _ in numbers) - value != modifier(value):
            draft.assume(f"{label} is taken as {value}, though its modifier does not match.")
    elif numbers:
        draft.sheet[score] = value = 10 + 2 * numbers[0][0]
        draft.assume(f"{label} has only a modifier, so the score is taken as {value}.")
    else:
        draft.assume(f"{label} is blank, so a new member has the race’s, or 10.")


def _classes(draft: Draft, levels: str, totals: str, left: str) -> list[ClassLevels]:
    """From "Fighter 3 / Rogue 2" where the classes are known, and else from "3d10 + 2d8"."""
    text = re.sub(r"\([^)]*\)|\d{3,}", "", levels.casefold())
    counts = [int(count) for count in re.findall(r"\d+", text)]
    words = re.findall(r"[a-z]+", text)
    known = [die for word in words for die, names in _HIT_DICE.items() if word in names.split()]
    pools = [(int(n or 0), int(die)) for n, die in re.findall(r"(?i)(\d{0,2})d(\d{1,2})", totals)]
    counted = sum(count for count, _ in pools)
    level = sum(counts) or counted or (int(totals) if re.fullmatch(r"[0-9]{1,2}", totals) else 0)
    if counted and counted == level:
        taken = pools
    elif known and len(known) == len(counts):
        taken = list(zip(counts, known, strict=True))
    else:
        sizes = [*map(int, re.findall(r"(?i)d(\d{1,2})", f"{totals} {left}")), *known]
        taken = [(level or 1, sizes[0] if sizes else 8)] if sizes or level else []
        if level and len(set(sizes)) != 1:
            draft.assume(f"The hit dice are not clear, so they are taken as {level}d{taken[0][1]}.")
    return [ClassLevels(levels, count, sides, 0, first=False) for count, sides in taken]
