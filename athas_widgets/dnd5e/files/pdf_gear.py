"""What a PDF sheet lists as carried: rows with weights on D&D Beyond's, or else free text."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction

from ...engine import limits
from ...engine.fields import fold
from ...files.drafts import MemberDraft, tidy
from ...files.json_tree import Node
from ...rules.amounts import ZERO, read_number, show
from ...rules.bundles import BUNDLES, as_counted
from ...rules.dnd5e.equipment import EQUIPMENT
from ...rules.errors import AthasError
from ...rules.goods import COINS_PER_POUND, SUPPLIES, Lot, Pack
from .inventory import Inventory
from .item_names import RationsItem, Water, name_and_count, supply_named
from .pdf_names import box
from .purses import METALS
from .srd_names import listed_as, variant_of

GEAR_BOXES = r"(?:equipment|inventory|gear)(?:list)?[0-9]?"
_FIGURE = r"(?:\d{1,3} )?\d{1,2}/[1-9]\d?|\d{0,3}[½¼¾]|\d[\d,]{0,6}(?:\.\d{1,3})?|\.\d{1,3}"
_POUNDS = rf"({_FIGURE}) ?(?:lbs?|pounds?)\b\.?( ?(?:each|ea\b\.?|apiece))?"
_PACK_S_CONTENTS = re.compile(r"(?i)(?<=pack) ?(?:\(([^,)]*,.*)\)|:(?! ?\d+$)(.*))")
_NEAR_LB = 1
"""How far a total may be from its list, since sheets round their totals."""


def write_gear(draft: MemberDraft, fields: Mapping[str, str]) -> None:
    """Write the gear and coins. A sheet that lists nothing leaves a member's goods alone."""
    written = "\n".join(text for name, text in fields.items() if re.fullmatch(GEAR_BOXES, name))
    if len(re.findall(r"[\r\n;•]+|,|\sand\s", written)) > limits.CHARACTER_ITEMS:
        raise AthasError(f"{draft.place} lists more than {limits.CHARACTER_ITEMS:,} things.")
    things = [*_rows(draft, fields), *_free_text(draft, written)]
    purse = {metal: _whole(draft, fields[metal], "coins") for metal in METALS if metal in fields}
    inventory = Inventory(draft)
    for name, each_lb, count in things:
        inventory.add(name, each_lb, count)
    if purse:
        inventory.add_coins(Node(purse, draft.place))
    inventory.write()
    if not things:
        draft.gear = None
    if (stated := _weight(f"{box(fields, 'carried')} lb")) is not None:
        _write_total(draft, stated, Fraction(sum(purse.values()), COINS_PER_POUND))
    if not things and "gear_lb" not in draft.sheet:
        draft.assume("No equipment was found, so a new member carries none.", "gear_lb")


def _write_total(draft: MemberDraft, stated: Fraction, coins_lb: Fraction) -> None:
    """Reconcile the listed gear with the sheet's stated total.

    The total knows of magic bags, and of rows past the page. It may or may not count coins.
    """
    pack = Pack(containers=tuple(draft.containers), gear=tuple(draft.gear or ()))
    listed = pack.with_lots(Lot(supply, draft.sheet[supply]) for supply in SUPPLIES).weight
    if listed - _NEAR_LB <= stated <= listed + coins_lb + _NEAR_LB:
        return
    said = f"The sheet’s total is {show(stated)} lb, and its list comes to {show(listed)}."
    if stated:
        more = stated - listed - (coins_lb if stated > listed else 0)
        draft.sheet["gear_lb"] = max(ZERO, pack.gear_lb + more)
    draft.assume(f"{said} The {'total' if stated else 'list'} is taken.", "gear_lb")


def _whole(draft: MemberDraft, text: str, line: str) -> int:
    digits = re.sub(r"[,. ](?=\d{3}\b)", "", text).strip("-")
    if re.fullmatch(r"[0-9]{0,6}", digits):
        return int(digits or 0)
    draft.assume(f"The amount “{tidy(text)}” is not understood, so it is left out.", line)
    return 0


def _rows(
    draft: MemberDraft, fields: Mapping[str, str]
) -> Iterator[tuple[str, Fraction | None, int]]:
    """Yield the name, unit weight and count of each row.

    A row's weight is its total, and "--" is none.
    """
    for key, name in fields.items():
        if row := re.fullmatch(r"eqname(\d+)", key):
            count = _whole(draft, fields.get(f"eqqty{row[1]}", "").strip("-") or "1", "gear_lb")
            weight = fields.get(f"eqweight{row[1]}", "")
            total = Fraction(0) if weight.startswith("-") else _weight(f"{weight} lb")
            if count and total is not None:
                yield tidy(name), total / count, count
            elif count:
                yield _at_srd_weight(draft, tidy(name), count)


def _weight(text: str) -> Fraction | None:
    typed = re.search(_POUNDS, text, re.IGNORECASE)
    try:
        return read_number(re.sub(r",(?=\d{3})", "", typed[1])) if typed else None
    except ValueError:
        return None


def _free_text(draft: MemberDraft, text: str) -> Iterator[tuple[str, Fraction | None, int]]:
    """Yield the name, unit weight and count of each thing in free text.

    Weights are those written beside a thing, or else the SRD's.
    """
    for line in re.split(r"[\r\n;•]+", text):
        for part in _parts(_PACK_S_CONTENTS.sub(r", \1\2", tidy(line, limits.NOTE_LETTERS))):
            weight = _weight(part)
            name, count = _named(part)
            if not (name and count):
                continue
            if weight is None:
                yield _at_srd_weight(draft, name, count)
                continue
            # A weight is of them all, unless it says or can only be that of one.
            listed = listed_as(name) or ""
            of_one = re.search(r"(?i)\b(each|ea|apiece)\b", part) or (
                listed not in BUNDLES and weight == EQUIPMENT.get(listed)
            )
            if weight and isinstance(supply_named(name), RationsItem):
                of_one = of_one or weight < count
            yield name, weight / (1 if of_one else count), count


def _named(part: str) -> tuple[str, int]:
    named = re.sub(rf"(?i)[-:(, ]*{_POUNDS}\)?", "", tidy(part))
    return name_and_count(re.sub(r"(?i)^(?:an?|and) ", "", named.strip(" .,")))


def _parts(line: str) -> Iterator[str]:
    """Split a line at its commas, except those in brackets or in one name: "Rope, silk"."""
    part, *pieces = re.split(r"(,(?![^()]{0,80}\)|\d{3})| and )", line)
    for joint, piece in zip(pieces[::2], pieces[1::2], strict=True):
        if _is_one_thing(part, joint, piece):
            part += joint + piece
        else:
            yield part
            part = piece
    yield part


def _is_one_thing(part: str, joint: str, piece: str) -> bool:
    if len(joined := part + joint + piece) > limits.NAME_LETTERS:
        return False
    first, second, name = (_named(text)[0] for text in (part, piece, joined))
    if fold(first) == "water":
        return isinstance(supply_named(name), Water)
    # A weight or a count alone, or the rest of a name.
    return not re.search(r"[^\W\d]", second) or listed_as(name) not in (None, listed_as(second))


def _at_srd_weight(draft: MemberDraft, name: str, count: int) -> tuple[str, Fraction | None, int]:
    listed = None if supply_named(name) else listed_as(name) or variant_of(name)
    if not listed:
        return name, None, count
    if not listed_as(name):
        remark = f"“{name}” is given the weight of “{listed}”: {show(EQUIPMENT[listed])} lb."
        draft.assume(remark, "gear_lb")
    # "Iron spikes", "2 bags of caltrops" and "Spikes, iron (10) x2" count bundles.
    if listed not in BUNDLES or re.search(r"(?i)\d|bag", name) or count == 1:
        return name, EQUIPMENT[listed], count
    item = as_counted(listed, EQUIPMENT[listed], count)
    return item.name, item.weight, item.count
