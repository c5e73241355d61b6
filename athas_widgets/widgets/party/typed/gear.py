"""Phrases that name gear, listed or not."""

import re
from dataclasses import replace
from fractions import Fraction

from ....rules.amounts import ZERO, show
from ....rules.bundles import BUNDLES, as_counted
from ....rules.goods import Item
from . import names
from .parts import Gain, ReaderContext, TypedPart, titled, whole
from .phrases import Phrase

_LENGTH = re.compile(r"(?<=\()([1-9]\d{0,5}) ft(?=\)$)")
_CUT_TO_LENGTH = {"rope", "chain"}


def listed_name(phrase: Phrase, setting: ReaderContext) -> str | None:
    """Return the listed gear that the phrase names, if its figures make sense for that."""
    gear = setting.gear
    if phrase.quoted:
        return gear.exactly(phrase.name)
    unbagged = gear.find(" ".join(word for word in phrase.words if word not in names.BAGS))
    name = gear.find(phrase.name) or (unbagged if unbagged in BUNDLES else None)
    if not name or phrase.figures.keys() & {"gallons", "days"}:
        return None
    return name if "feet" not in phrase.figures or _LENGTH.search(name) else None


def read_listed(part: TypedPart, phrase: Phrase, setting: ReaderContext, name: str) -> None:
    item = Item(name, setting.gear.weights[name], _count(part, phrase, setting, name))
    if name in BUNDLES:
        item = as_counted(name, item.weight, item.count)
    elif (feet := phrase.amount("feet")) and (usual := _LENGTH.search(name)):
        lengths = feet / int(usual[1])
        if lengths.denominator == 1 and (lengths == 1 or _CUT_TO_LENGTH & set(phrase.words)):
            item = replace(item, count=item.count * int(lengths))
        else:
            item = Item(_LENGTH.sub(f"{show(feet)} ft", name), item.weight * lengths, item.count)
    remember = False
    if setting.weighs and (pounds := phrase.amount("pounds")) is not None:
        if phrase.count is None and not phrase.per:
            phrase = replace(phrase, per="all")
        each = part.weight_of_one(phrase, pounds, item.count, item.weight)
        if each != item.weight and item.name == name and setting.is_gm:
            choices = {"this": "Only this time", "list": "From now on"}
            usually = f"It usually weighs {show(item.weight)} lb."
            remember = part.choose("keep", usually, choices, "this") == "list"
        item = replace(item, weight=each)
    _add(part, setting, item, remember=remember)


def _count(part: TypedPart, phrase: Phrase, setting: ReaderContext, name: str) -> int:
    """Return how many there are, in pieces if it comes in bundles."""
    is_plural = _is_plural(phrase.name) and not _is_plural(name)
    if bundle := BUNDLES.get(name):
        in_bags = not names.BAGS.isdisjoint(phrase.words) and "(" not in phrase.name
        if in_bags or (phrase.count is None and _is_plural(phrase.name)):
            return whole((phrase.count or 1) * bundle.pieces)
    if phrase.count:
        return whole(phrase.count if is_plural else _unpaired(phrase))
    if not is_plural or "feet" in phrase.figures:
        return 1
    pounds, each = phrase.amount("pounds"), setting.gear.weights[name]
    if pounds and each and not phrase.per and (pounds / each).denominator == 1:
        return int(pounds / each)
    return whole(part.ask("count", "How many?", "Number"))


def _is_plural(name: str) -> bool:
    """Say whether a name is plural, as "torches", "potions of healing" and "Spikes, iron" are."""
    return bool(re.search(r"(?i)[a-z][^\Wsu]s(?:$|,| of | \()", name))


def _unpaired(phrase: Phrase) -> Fraction:
    """Return the count, taking a pair of boots or of manacles as one thing."""
    count, figure = phrase.count or Fraction(1), phrase.figures.get("count")
    return count / 2 if figure and "pair" in figure.text.lower() else count


def read_unlisted(
    part: TypedPart, phrase: Phrase, setting: ReaderContext, like: str | None = None
) -> None:
    """Read a phrase as gear that is not listed.

    `like` is the listed gear that it weighs the same as.
    """
    count, pounds = whole(_unpaired(phrase)), phrase.amount("pounds")
    # A measure that the rules have no use for is kept in the name.
    kept = [
        figure.text.strip(" .")
        for measure, figure in phrase.figures.items()
        if measure != "count" and (measure != "pounds" or (phrase.in_bulk and not setting.weighs))
    ]
    name = titled(phrase.name) + (f" ({', '.join(kept)})" if kept else "")
    if not setting.weighs:
        each = ZERO
    elif like:
        each = setting.gear.weights[like]
    elif pounds is not None:
        each = part.weight_of_one(phrase, pounds, count)
    elif listed := setting.gear.exactly(name):
        each = setting.gear.weights[listed]
    else:
        asking = f"It is not on the list. What does {'it' if count == 1 else 'one'} weigh?"
        each = part.ask("pounds", asking, "Pounds", or_none=True)
    is_new = not (phrase.in_bulk or setting.gear.exactly(name))
    _add(part, setting, Item(name, each, count), remember=setting.is_gm and is_new)


def _add(part: TypedPart, setting: ReaderContext, item: Item, *, remember: bool) -> None:
    part.gains.append(Gain("add_gear", {**vars(item), "remember": remember}))
    part.said = item.name + (f" ×{item.count}" if item.count > 1 else "")
    if setting.weighs:
        part.said += f", {show(item.weight * item.count)} lb{' in all' if item.count > 1 else ''}"
