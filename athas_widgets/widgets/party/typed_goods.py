"""Reading what is typed into the box that adds anything to a pack."""

import re
from collections.abc import Iterable
from typing import Any

from ...engine.fields import fold
from ...rules.amounts import read_number
from ...rules.errors import AthasError
from ...rules.goods import CONTAINERS, RATION_LB

_NUMBER = r"(?:\d+ )?\d+/\d+|\d*[.,]?\d+[¼½¾]?|[¼½¾]"
_UNITS = {"gallons": r"gal(?:lon)?s?", "weight": r"lbs?|pounds?"}
_MARKS = ("private", "defiled", "unnoticed", "empty", "full")
_COINS = r"cp|coins?|ceramics?(?: pieces?)?"


def _taken(pattern: str, text: str) -> tuple[str, str]:
    """What the pattern's group matched, and the text without the match."""
    found = re.search(pattern, text, re.IGNORECASE)
    if not found:
        return "", text
    return found[1], " ".join(f"{text[: found.start()]} {text[found.end() :]}".split()).strip(" ,")


def _listed(name: str, names: Iterable[str]) -> str | None:
    """In the singular or the plural."""
    known = {fold(each): each for each in names}
    spellings = (fold(name).removesuffix(ending) for ending in ("", "s", "es"))
    return next((known[each] for each in spellings if each in known), None)


def _number(text: str) -> Any:
    try:
        return read_number(text)
    except ValueError as error:
        raise AthasError(f"The amount {error}.", "text") from None


def read_goods(typed: str, catalogue: Iterable[str]) -> tuple[str, dict[str, Any]]:
    """The command that adds it, and its arguments but for the holder."""
    text, catalogue = " ".join(typed[:200].split()), list(catalogue)
    if name := _listed(text, catalogue):
        return "add_gear", {"name": name}
    command, goods = _read(text, catalogue, _MARKS)
    # In the name of a piece of gear, such as "Private letter", those words are not marks.
    return _read(text, catalogue, ()) if command == "add_gear" else (command, goods)


def _read(text: str, catalogue: list[str], known: Iterable[str]) -> tuple[str, dict[str, Any]]:
    marks, figures = set(), {}
    for mark in known:
        found, text = _taken(rf"(?:^|,? )({mark})\b(?!-)", text)
        marks |= {mark} if found else set()
    for field, unit in _UNITS.items():
        figures[field], text = _taken(
            rf"\(?({_NUMBER}) ?(?:{unit})\b\.?(?: each)?\)?(?: of\b)?", text
        )
    count, text = _taken(rf"^({_NUMBER})(?: ?[x×] | |(?=cp)|$)", text)
    if not count and not _listed(text, catalogue):
        count, text = _taken(rf"(?: [x×]? ?|×)({_NUMBER})$", text)
    supply = fold(text) or ("water" if figures["gallons"] else "")
    if supply in ("water", "food") or _listed(text, ["ration"]):
        amount = figures["gallons" if supply == "water" else "weight"] or count
        if not amount:
            raise AthasError("Say how much, as in “5 gal water” or “10 lb food”.", "text")
        times = RATION_LB if supply not in ("water", "food") and not figures["weight"] else 1
        taint = next((mark for mark in ("unnoticed", "defiled") if mark in marks), "clean")
        lot = {"water" if supply == "water" else "food": _number(amount) * times, "taint": taint}
        return "add_supplies", {**lot, "private": "private" in marks, "share": True}
    if re.fullmatch(_COINS, supply):
        return "add_supplies", {"coins": count or 1}
    if re.fullmatch("[gsep]p|gold|silver", supply):
        raise AthasError("Coins are counted in ceramic pieces, as in “20 cp”.", "text")
    if not text:
        raise AthasError("Say what: “5 gal water”, “3 torches”, “barrel” or “20 cp”.", "text")
    given = {field: value for field, value in {**figures, "count": count}.items() if value}
    if (container := _listed(text, CONTAINERS)) or figures["gallons"]:
        return "add_container", {"name": container or text, "full": "empty" not in marks, **given}
    return "add_gear", {"name": _listed(text, catalogue) or text, **given}
