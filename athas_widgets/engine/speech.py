"""Changes and figures as a GM would say them aloud."""

import re
import tomllib
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from pathlib import Path

from ..rules.amounts import show

_CHANGE = re.compile(r"(?P<what>.+?) from (?P<was>.+?) to (?P<to>.+)", re.DOTALL)
# A decimal before its unit, or before "of" and the figure that has the unit.
_FIGURE = re.compile(r"(?<![\w.,])\d{1,9}\.\d\d?(?=(?: of [\d./¼-¾⅓-⅞]+)? (?:gal|lb|miles?)\b)")


@cache
def _phrases() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name("phrases.toml").read_text("utf-8"))


def retold(changes: Iterable[str], who: str) -> str:
    """Facts keep a change as "hot from yes to no", which is told as "The heat breaks"."""

    def told(change: str) -> str:
        if not (parts := _CHANGE.fullmatch(change)):
            return f"{who}: {change}."
        own, usual, to = _phrases().get(parts["what"], {}), _phrases()["any"], parts["to"]
        phrase = own.get(to) or usual.get(to) or own.get("any") or usual["any"]
        whom = {"who": who, "for": "" if who == "Party" else f" for {who}"}
        return phrase.format_map(parts.groupdict() | whom) + "."

    return " ".join(map(told, changes)) or f"{who}: nothing changed."


def _roughly(amount: Fraction) -> str:
    """It says which side of the round figure it is, since half a need is a line that matters."""
    if amount < 10 and (amount * 10).denominator == 1:
        return show(amount)
    if amount < 1:
        return "under 1/10" if amount < 0.1 else f"about {amount.limit_denominator(10)}"
    near = Fraction(round(amount)) if amount >= 10 else Fraction(round(amount * 2), 2)
    return f"{'nearly' if amount < near else 'just over'} {show(near)}"


def aloud(text: str) -> str:
    """With "just over 10 gal" for "10.14 gal"."""

    def said(figure: re.Match[str]) -> str:
        words = _roughly(Fraction(figure[0]))
        begins = not figure.start() or text[: figure.start()].endswith(". ")
        return words.capitalize() if begins else words

    return _FIGURE.sub(said, text)
