"""Parting a list into phrases, and each phrase into its figures and its name."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Literal

from ....engine.gear_list import words_of
from .figures import Quantity, Unit, figures_in
from .names import BAGS, FULLNESS, KINDS, MARKS

_WHOLE = r'"[^"]*"|“[^”]*”|\([^()]*\)'
_SEPARATOR = re.compile(
    rf"(?i){_WHOLE}|(?P<comma> ?[,;•](?: ?(?:and|&|plus) )? ?| [+/] )|(?P<and> (?:and|&|plus) )"
)
_QUOTED = re.compile(r'"([^"]*)"|“([^”]*)”')
_FILLER = re.compile(
    r"(?i)^(?:(?:add|adds|found|finds?|gains?|gets?|got|also|and|about|some|the|another) "
    r"|(?:loot|treasure): ?|a few |several |\+(?=[23] [a-z]+s$)"
    r"|\+(?=\d\d|[4-9]|\d ?(?:gal|lb|cp|bit|ration|water|food|day))|[•*+] |- (?=\D))+"
)
_TAKING = re.compile(
    r"(?i)(?:^|[ (:])[-−–—][\d.¼½¾]|^[-−–—] \d"
    r"|^(?:minus|less|remove|lose|loses|subtract|spend|spent|drop|drank|no) "
)
_UNSETTLED = re.compile(r"(?i)\b\d*d\d+\b|\d(?:[-–]| to | or )\d")
_PER = re.compile(
    r"(?i)(?:\b(?P<each>each|ea|apiece)|\b(?:in all|(?:in )?total|altogether))\b\.?(?=[ ,)\0]*$)"
    r"|\b(?:(?P<first>each)|total)(?= \0)"
)
_LINK = r"with|in|holding|containing|of"


@dataclass(frozen=True)
class Phrase:
    """One thing in a list."""

    text: str
    name: str = ""
    figures: dict[Unit, Quantity] = field(default_factory=dict)
    count: Fraction | None = None
    per: Literal["each", "all", ""] = ""
    """What it says that its weight is of."""
    in_bulk: bool = False
    """Whether it begins with its weight, as "40 lb of salt" does."""
    quoted: bool = False
    trouble: str = ""

    @property
    def words(self) -> tuple[str, ...]:
        return words_of(self.name)

    def amount(self, measure: Unit) -> Fraction | None:
        return self.figures[measure].amount if measure in self.figures else None


def read_phrase(text: str) -> Phrase:
    if quoted := _QUOTED.search(text):
        rest = read_phrase(f"{text[: quoted.start()]} it {text[quoted.end() :]}".strip())
        if rest.name == "it":
            name = (quoted[1] or quoted[2] or "").strip()
            return replace(rest, text=text, name=name, quoted=True)
    plain = _FILLER.sub("", text)
    found = [figure for figure in figures_in(plain) if not _in_name(figure, plain)]
    rest_of = plain
    for figure in reversed(found):
        rest_of = f"{rest_of[: figure.start]} \0 {rest_of[figure.end :]}"
    per = _PER.search(rest_of := " ".join(rest_of.split()))
    figures = {figure.measure: figure for figure in found}
    count, counts = None, [figure for figure in found if figure.measure == "count"]
    if counts:
        count = counts[0].amount * (counts[1].amount if counts[1:] else 1)
    return Phrase(
        text,
        _name(_PER.sub("", rest_of)),
        figures,
        count,
        per="" if not per else "each" if per["each"] or per["first"] else "all",
        in_bulk=bool(found) and (found[0].measure, found[0].start) == ("pounds", 0),
        trouble=_trouble(plain, found),
    )


def _in_name(figure: Quantity, text: str) -> bool:
    """Say whether a figure is part of a name, as in "+1 sword" or "Ring of 3 wishes"."""
    before, after = text[: figure.start].lower(), text[figure.end :]
    between_words = before.endswith((" of ", " for ")) and after[1:2].isalpha()
    return figure.measure == "count" and (before.endswith("+") or between_words)


def _name(text: str) -> str:
    """Return the name that is left once each figure has been replaced by a NUL."""
    text = re.sub(r"(?i)\b(?:weigh(?:s|ing|t)|holds|at|for)[ :]*\0|\0 (?:of|more)\b|\0", " ", text)
    text = re.sub(r"\([ ,]*\)", " ", text)
    text = re.sub(r" (?=[,)])|(?<=\() ", "", " ".join(text.split()))
    return re.sub(r"(?i)^of | (?:of|with)$", "", text.strip(" ,.:;=~-–—!"))


def _trouble(text: str, found: list[Quantity]) -> str:
    if _UNSETTLED.search(text):
        return "Say exactly how much: roll the dice, or choose one number."
    if _TAKING.search(text):
        return "This box only adds. To take something away, use Drop or Use."
    for figure in found:
        if figure.trouble or not (figure.amount or figure.measure == "pounds"):
            return figure.trouble or "The amount must be more than 0."
    counts = [figure for figure in found if figure.measure == "count"]
    # "2 Arrows (20)" are two bundles, but "10 arrows (10)" may say one thing twice.
    in_brackets = [f for f in counts if re.search(r"\([^)]*$", text[: f.start])]
    bundles = len(counts) == 2 and len(in_brackets) == 1 and counts[0].amount != counts[1].amount
    repeated = len(found) - len({figure.measure for figure in found})
    if repeated > (1 if bundles else 0):
        return "It has too many numbers. Put a comma between two things, or a name in quotes."
    return ""


def phrases_in(text: str, is_known: Callable[[Phrase], bool]) -> list[Phrase]:
    """Split a list into phrases.

    `is_known` tells a comma or an "and" in a name from one between two things.
    """
    phrases: list[Phrase] = []
    for separator, piece in _pieces(text):
        phrase = read_phrase(piece)
        if phrases and ";" not in separator:
            last, joined = phrases[-1], read_phrase(phrases[-1].text + separator + piece)
            if _belongs(last, phrase, joined, is_known, by_comma=separator.strip()[0] in ",+/•"):
                phrases[-1] = joined
                continue
        phrases.append(phrase)
    return [each for phrase in phrases for each in _run_on(phrase, is_known)]


def _pieces(text: str) -> Iterator[tuple[str, str]]:
    """Yield each piece of a list, with the separator before it."""
    start, separator = 0, ""
    in_figures = {place for f in figures_in(text) for place in range(f.start, f.end)}
    for found in _SEPARATOR.finditer(text):
        if not found.lastgroup or found.start() in in_figures:
            continue
        if piece := text[start : found.start()].strip():
            yield separator, piece
        start, separator = found.end(), found[0]
    if piece := text[start:].strip():
        yield separator, piece


def _belongs(
    last: Phrase, this: Phrase, joined: Phrase, is_known: Callable[[Phrase], bool], by_comma: bool
) -> bool:
    if set(this.words) <= MARKS | FULLNESS:
        # It only says more of the last: "6 canteens, full", or "hide, 30 lb".
        return by_comma and not this.figures.keys() & last.figures.keys()
    if any(figure.start == 0 for figure in this.figures.values()):
        return False
    if by_comma and set(this.words) <= KINDS:
        return True
    if is_known(last) and is_known(this):
        return False
    return is_known(joined) or not (by_comma or last.figures or is_known(last) or is_known(this))


def _run_on(phrase: Phrase, is_known: Callable[[Phrase], bool]) -> list[Phrase]:
    """Part things that have no comma: "5 gal water 10 lb food", or "a pouch with 30 cp"."""
    text = _FILLER.sub("", phrase.text)
    if _TAKING.search(text):
        return [phrase]
    masked = re.sub(_WHOLE, lambda whole: "_" * len(whole[0]), text)
    found = list(figures_in(masked))
    begins = bool(found) and found[0].start == 0
    for figure in found:
        linked = re.search(rf"(?i) (?:{_LINK}) $", text[: figure.start])
        # Where the first thing's figure follows its name, so do the others'.
        cut = figure.start if begins or linked or figure is found[-1] else figure.end
        left = read_phrase(text[: linked.start() if linked else cut].strip())
        if not left.words or not (rest := text[cut:].strip()):
            continue
        right = read_phrase(rest)
        if not (right.name or (linked and "gallons" in right.figures)):
            continue
        if is_known((others := _run_on(right, is_known))[0]):
            in_a_bag = linked and set(left.words) <= BAGS and left.count in (None, 1)
            return others if in_a_bag else [left, *others]
        break
    return [phrase]
