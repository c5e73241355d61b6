"""What sheets call their fields. Their words may come in any order, case and spacing."""

from collections.abc import Iterator, Mapping
from itertools import permutations, product

from ...files.drafts import tidy

_SAVE = "save saves savingthrow savingthrows"
_HP, _DICE = "hp hitpoints hitpoint", "hd hitdice hitdie"
_WORDS = {
    "name": ("character char pc + name", "character + name2", "name"),
    "race": ("race species", "character + race species"),
    "classes": ("class classes + level levels", "class classes + and + level levels"),
    "class": ("class", "character + class"),
    "level": ("level", "character + level"),
    "dice": ("total", f"{_DICE} + total max"),
    "dice left": (_DICE, f"{_DICE} + current"),
    "max_hp": (f"{_HP} + max maximum",),
    "hp": (f"{_HP} + current cur", _HP),
    "speed": ("speed", "speed + walk walking base"),
    "size": ("size", "size + category"),
    "body_lb": ("weight", "weight + body character"),
    "carried": ("weight + carried total",),
    "survival": ("survival surv", "survival + mod modifier bonus skill"),
    "con_save": (
        "stconstitution constitutionst stcon",
        f"con constitution + {_SAVE}",
        f"con constitution + st {_SAVE} + mod modifier bonus",
    ),
    **{
        score: (f"{short} {score} + score", short, f"{short} {score} + mod modifier bonus", score)
        for short, score in {"str": "strength", "con": "constitution", "wis": "wisdom"}.items()
    },
}
"""The names that sheets give to each field.

Each form is a word from each group between the plus signs. The surest form is first.
"""


def _spellings(form: str) -> Iterator[str]:
    for words in product(*(group.split() for group in form.split("+"))):
        yield from map("".join, permutations(words))


def boxes(fields: Mapping[str, str], what: str) -> list[str]:
    """Return the text of each field that is for this. A dash is no text."""
    names = dict.fromkeys(name for form in _WORDS[what] for name in _spellings(form))
    return [tidy(fields[name]) for name in names if fields.get(name, "").strip("-–— ")]


def box(fields: Mapping[str, str], what: str) -> str:
    return next(iter(boxes(fields, what)), "")
