"""What a PDF sheet lists as carried: rows with weights on D&D Beyond's, or else free text."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache

from ...engine import limits
from ...engine.fields import fold
from ...files.drafts import Draft, tidy
from ...files.json_tree import Node
from ...rules.amounts import read_number
from ...rules.dnd5e.equipment import EQUIPMENT
from .inventory import METALS, Inventory
from .item_names import Rations, counted, supply_named

_FIGURE = r"(?:\d{1,3} )?\d{1,2}/[1-9]\d?|\d{0,3}[½¼¾]|\d[\d,]{0,6}(?:\.\d{1,3})?|\.\d{1,3}"
_POUNDS = rf"({_FIGURE}) ?(?:lbs?|pounds?)\b\.?( ?(?:each|ea\b\.?|apiece))?"


def write_gear(draft: Draft, fields: Mapping[str, str]) -> None:
    """A sheet that lists nothing leaves a member's goods alone."""
    things = [*_rows(draft, fields), *_free_text(fields.get("equipment", ""))]
    purse = {metal: _whole(draft, fields[metal]) for metal in METALS if metal in fields}
    inventory = Inventory(draft)
    for name, each_lb, count in things:
        inventory.add(name, each_lb, count)
    if purse:
        inventory.add_coins(Node(purse, draft.place))
    inventory.write()
    if not things:
        draft.gear = None
        draft.assume("No equipment is listed, so a new member carries none.")


def _whole(draft: Draft, text: str) -> int:
    digits = re.sub(r"[,. ](?=\d{3}\b)", "", text).strip("-")
    if re.fullmatch(r"[0-9]{0,6}", digits):
        return int(digits or 0)
    draft.assume(f"The amount “{tidy(text)}” is not understood, so it is left out.")
    return 0


def _rows(draft: Draft, fields: Mapping[str, str]) -> Iterator[tuple[str, Fraction | None, int]]:
    """A row's weight is its total, and "--" is none."""
    for key, name in fields.items():
        if row := re.fullmatch(r"eqname(\d+)", key):
            count = _whole(draft, fields.get(f"eqqty{row[1]}", "").strip("-") or "1")
            weight = fields.get(f"eqweight{row[1]}", "")
            total = Fraction(0) if weight.startswith("-") else _weight(f"{weight} lb")
            if count:
                yield tidy(name), None if total is None else total / count, count


def _weight(text: str) -> Fraction | None:
    typed = re.search(_POUNDS, text, re.IGNORECASE)
    try:
        return read_number(re.sub(r",(?=\d{3})", "", typed[1])) if typed else None
    except ValueError:
        return None


def _free_text(text: str) -> Iterator[tuple[str, Fraction | None, int]]:
    """Weights are those written beside a thing, or else the SRD's."""
    for line in re.split(r"[\r\n;•]+", text)[: limits.THINGS_A_HOLDER]:
        bare = counted(line := tidy(line, limits.NOTE_LETTERS))[0]
        # A comma parts two things, unless it is in brackets or in one name: "Rope, silk".
        whole = _key(bare) in _listed() or re.match(r"(?i)water, ", bare)
        for part in [line] if whole else re.split(r",(?![^()]*\)|\d{3})| and ", line):
            weight = _weight(part)
            named = re.sub(rf"(?i)[-:(, ]*{_POUNDS}\)?", "", tidy(part))
            name, count = counted(re.sub(r"(?i)^(?:an?|and) ", "", named.strip(" .")))
            if name and count:
                listed = None if supply_named(name) else _listed().get(_key(name))
                # A weight is of them all, unless it says or can only be that of one.
                of_one = re.search(r"(?i)\b(each|ea|apiece)\b", part) or weight == listed
                if weight and isinstance(supply_named(name), Rations):
                    of_one = of_one or weight < count
                yield name, listed if weight is None else weight / (1 if of_one else count), count


@cache
def _listed() -> dict[frozenset[str], Fraction]:
    return {_key(name): weight for name, weight in EQUIPMENT.items()}


def _key(name: str) -> frozenset[str]:
    """The same for "Crossbow, light" and "light crossbows"."""
    words = re.findall(r"[a-z]+", re.sub(r"\(.*\)|['’]s?", "", fold(name)))
    singular = {re.sub(r"(?<=ch)es$|(?<!s)s$", "", word) for word in words}
    return frozenset(singular - {"of", "set", "ft", "feet", "foot", "armor"})
