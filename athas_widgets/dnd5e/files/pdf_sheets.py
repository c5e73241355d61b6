"""D&D Beyond's PDF and the 2014 form-fillable sheet. Both hold finished figures, as typed."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import partial
from itertools import takewhile

from ...files.drafts import MemberDraft, tidy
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
    write_health,
    write_size,
    write_speed,
)
from .features import SheetEntry, write_features
from .pdf_gear import GEAR_BOXES, write_gear
from .pdf_names import box, boxes

_SCORES = ("strength", "constitution", "wisdom")
_BONUSES = {
    "survival": ("Survival bonus", "wisdom", "checkbox40"),
    "con_save": ("Constitution save", "constitution", "checkbox19"),
}
"""Each bonus's label, score, and tick for proficiency on the fillable sheet."""
_LINES_OF_A_FEATURE, _LETTERS = 12, 500
_HIT_DICE = {
    6: "sorcerer wizard",
    8: "artificer bard cleric druid monk rogue warlock",
    10: "fighter paladin ranger",
    12: "barbarian",
}


def read_pdf_sheet(fields: Mapping[str, str], file: str, house: HouseRules) -> MemberDraft:
    text = partial(box, fields)
    if not any(map(text, (*_SCORES, "classes", "max_hp"))) and "charactername" not in fields:
        raise AthasError(
            f"{file} is a form, but no ability scores, class or hit points were found in its "
            "fields. Type the figures into a roster."
        )
    draft = MemberDraft(file, {"name": text("name"), "exhaustion": 0})
    for score in _SCORES:
        _write_score(draft, score, *boxes(fields, score)[:2])
    if race := text("race"):
        draft.sheet["race"] = race
    write_size(draft, next((size for size in SIZES if size in text("size").casefold()), None))
    write_body_weight(draft, text("body_lb"))
    write_speed(draft, text("speed"))
    features = [v for name, v in fields.items() if re.search("feat|(?:racial|species)trait", name)]
    if carries_as_larger(" ".join(features)):
        draft.sheet["powerful_build"] = True
    levels = text("classes") or f"{text('class')} {text('level')}"
    listed = _classes(draft, levels, text("dice"), text("dice left"))
    classes = checked_classes(draft, listed, Node(None, file, "the hit dice"))
    most = _number(draft, "The maximum hit points", text("max_hp"), "max_hp") or 0
    now = _number(draft, "The current hit points", text("hp"), "hp")
    if now and now > 0 and not text("max_hp"):
        most = now
        draft.assume("No maximum hit points were found, so they are the current ones.", "max_hp")
    write_health(draft, classes, most, most if now is None else now, house)
    for line, (label, score, tick) in _BONUSES.items():
        if (bonus := _number(draft, label, text(line), line)) is not None:
            draft.sheet[line] = bonus
        elif tick in fields:
            level = sum(each.levels for each in classes)
            draft.sheet[line] = trained_bonus(draft.sheet.get(score, 10), level, Fraction(1))
        elif not text(line):
            draft.assume(f"No {label} was found, so for a new member it follows the score.", line)
    write_gear(draft, fields)
    gear = (v for name, v in fields.items() if re.fullmatch(rf"eqname\d+|{GEAR_BOXES}", name))
    had = [each for written in (*features, *gear) for each in _sheet_entries(written)]
    if "outlander" in fields.get("background", "").casefold():
        had.append(SheetEntry("Wanderer"))
    write_features(draft, had, (v for name, v in fields.items() if name.startswith("spell")))
    return draft


def _sheet_entries(written: str) -> Iterator[SheetEntry]:
    """Yield features and items, by the words that lead each line.

    D&D Beyond writes "* Name • Book", then its description, and then "| Choice".
    """
    lines = [line.strip() for line in re.split(r"[\r\n]+", written)]
    for n, line in enumerate(lines):
        after = lines[n + 1 : n + _LINES_OF_A_FEATURE] if line.startswith("*") else []
        below = list(takewhile(lambda other: not other.startswith(("*", "=")), after))
        chosen, about = " ".join(each for each in below if each.startswith("|")), " ".join(below)
        for part in re.split(r"[,;] (?!Sustenance|[^()]{0,80}\))", line):
            name = re.split(r"[•.]|\s[-–—]\s", part.strip(" *•-|"))[0]
            if re.search(r"\w", name):
                yield SheetEntry(
                    tidy(name), f"{part} {chosen[:_LETTERS]}", f"{part} {about[:_LETTERS]}"
                )


def _number(draft: MemberDraft, label: str, text: str, line: str) -> int | None:
    """Read a whole number. From text such as "12/31", read the first."""
    plain = text.replace("−", "-").replace("–", "-").replace(" ", "")
    if typed := re.fullmatch(r"\(?([-+]?\d{1,4})\)?(?:/\d+|hp|\*)?", plain, re.IGNORECASE):
        return int(typed[1])
    if text:
        draft.assume(f"{label} “{text}” is not understood, so it is left out.", line)
    return None


def _write_score(draft: MemberDraft, score: str, *typed: str) -> None:
    """Write an ability score.

    Players put the score in either box, and its modifier in the other.
    """
    label = score.title()
    numbers = [(n, text) for text in typed if (n := _number(draft, label, text, score)) is not None]
    unsigned = [n for n, text in numbers if n > 0 and "+" not in text]
    # Alone, a small number is more likely a modifier.
    if unsigned and (max(unsigned) > 5 or len(numbers) == 2):
        draft.sheet[score] = value = max(unsigned)
        if len(numbers) == 2 and sum(n for n, _ in numbers) - value not in (modifier(value), value):
            draft.assume(f"{label} is taken as {value}, though its modifier does not match.", score)
    elif numbers:
        draft.sheet[score] = value = 10 + 2 * numbers[0][0]
        draft.assume(f"{label} has only a modifier, so the score is taken as {value}.", score)
    elif not typed:
        draft.assume(f"No {label} was found, so a new member has the race’s, or 10.", score)


def _classes(draft: MemberDraft, levels: str, totals: str, left: str) -> list[ClassLevels]:
    """Read classes from "Fighter 3 / Rogue 2" if they are known, and else from "3d10 + 2d8"."""
    text = re.sub(r"\((?!\d\d?\))[^)]*\)|\d{3,}", "", levels.casefold())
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
            unclear = f"The hit dice are not clear, so they are taken as {level}d{taken[0][1]}."
            draft.assume(unclear, "hit_dice")
    return [ClassLevels(levels, count, sides, 0, first=False) for count, sides in taken]
