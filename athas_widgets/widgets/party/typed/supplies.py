"""Phrases that name water, food, coins or a container."""

import math
import re
from dataclasses import replace
from fractions import Fraction

from ....engine.gear_list import words_of
from ....engine.speech import plural
from ....rules.amounts import HALF, ZERO, show
from ....rules.goods import BITS, CONTAINERS, POUNDS_PER, RATION_LB, Container, in_cp
from . import names
from .parts import Gain, ReaderContext, TypedPart, Unsettled, titled
from .phrases import Phrase

VESSELS = names.VESSELS | CONTAINERS.keys()


def _unmarked(phrase: Phrase) -> list[str]:
    return [word for word in phrase.words if word not in names.MARKS]


def is_water(phrase: Phrase) -> bool:
    words = set(_unmarked(phrase))
    return words <= names.WATER and (
        "water" in words or (not words and "gallons" in phrase.figures)
    )


def is_food(phrase: Phrase, setting: ReaderContext) -> bool:
    """Say whether a phrase names food.

    It is known by its last word, which must not swallow something else that is listed.
    """
    words = _unmarked(phrase)
    if not words or words[-1] not in names.FOOD or not names.NOT_FOOD.isdisjoint(words):
        return False
    if phrase.figures.keys() & {"gallons", "feet"}:
        return False
    others = set(words) - names.FOOD - names.OF_RATIONS - names.FOOD_IN
    is_list = re.search(r"(?i)[,&+]|\b(?:and|plus)\b", phrase.name) and others
    return not (is_list or others & {"cp", "bit"} or any(map(setting.gear.find, others)))


def is_money(phrase: Phrase) -> bool:
    words = set(_unmarked(phrase)) - {"piece"}
    return bool(words) and words <= names.CERAMIC | names.METALS | {"bit"} and (
        phrase.figures.keys() <= {"count"}
    )  # fmt: skip


def container_named(phrase: Phrase, setting: ReaderContext) -> Container | None:
    """Return the container that a phrase names, with no gallons if it is of no known size.

    Every word must be known.
    """
    words = [word for word in _unmarked(phrase) if word not in names.FULLNESS]
    kept = [word for word in words if word not in names.WATER]
    core = [word for word in kept if word not in names.MATERIALS]
    if core == ["skin"] and "water" in words:
        return CONTAINERS["waterskin"]
    for known in setting.containers:
        called = list(words_of(known.name))
        if called in (words, kept, core) and not VESSELS.isdisjoint(called):
            return known
    holds_water = "water" in words or "gallons" in phrase.figures
    if len(core) == 1 and core[0] in names.VESSELS and holds_water:
        return Container(titled(" ".join(kept)), gallons=ZERO)
    return None


def _once_only(phrase: Phrase) -> None:
    if phrase.per == "each":
        raise Unsettled("Say how much in all: it goes into this one pack.")


def _supply(
    part: TypedPart, phrase: Phrase, setting: ReaderContext, supply: str, amount: Fraction
) -> str:
    """Add a supply to the part, and return its marks in words."""
    taint = next((mark for mark in ("unnoticed", "defiled") if mark in phrase.words), "")
    private = "private" in phrase.words
    marks = {"taint": taint, "private": private, "share": setting.is_gm and supply == "water"}
    part.gains.append(
        Gain("add_supplies", {supply: amount} | {k: v for k, v in marks.items() if v})
    )
    said = {"defiled": bool(taint), "unnoticed": taint == "unnoticed", "private": private}
    return "".join(f", {mark}" for mark, holds in said.items() if holds)


def read_water(part: TypedPart, phrase: Phrase, setting: ReaderContext) -> None:
    _once_only(phrase)
    gallons = (phrase.amount("gallons") or 1) * (phrase.count or Fraction(1))
    pounds = phrase.amount("pounds")
    fits = pounds is None or (
        "gallons" in phrase.figures and pounds == gallons * POUNDS_PER["water"]
    )
    if not (phrase.figures and fits) or phrase.figures.keys() & {"days", "feet"}:
        gallons = part.ask("gallons", "Water is counted in gallons: how much is it?", "Gallons")
    part.said = f"{show(gallons)} gal of water" + _supply(part, phrase, setting, "water", gallons)


def read_food(part: TypedPart, phrase: Phrase, setting: ReaderContext) -> None:
    pounds, days, count = phrase.amount("pounds"), phrase.amount("days"), phrase.count
    words, note = set(_unmarked(phrase)), ""
    by_the_day = words <= names.OF_RATIONS and bool(days or words & names.RATIONS)
    if by_the_day:
        # "5 rations (5 days)" says one thing twice.
        count = days * (count or 1) if days and days != count else count
    if pounds is None or not count:
        _once_only(phrase)
    if pounds == 0:
        raise Unsettled("The amount must be more than 0.")
    if pounds:
        usual = [Fraction(RATION_LB)] if by_the_day else []
        pounds = part.weight_of_one(phrase, pounds, count or 1, *usual) * (count or 1)
    elif count and by_the_day:
        pounds, note = count * RATION_LB, f" ({plural(count, 'ration')} of {RATION_LB} lb)"
    elif count and words == {"food"} and len(phrase.figures) == 1:
        pounds = count
    else:
        pounds = part.ask("pounds", "Food is counted in pounds: how much is it?", "Pounds")
    part.said = f"{show(pounds)} lb of food{note}" + _supply(part, phrase, setting, "food", pounds)


def read_money(part: TypedPart, phrase: Phrase) -> None:
    _once_only(phrase)
    in_bits, amount = "bit" in phrase.words, phrase.count
    if not names.METALS.isdisjoint(phrase.words):
        asking = "Coins are counted in ceramic pieces: how many is that?"
        amount, in_bits = part.ask("count", asking, "Ceramic pieces"), False
    amount = amount or part.ask("count", "How many?", "Bits" if in_bits else "Ceramic pieces")
    coins = amount / BITS if in_bits else amount
    if (coins * BITS).denominator != 1:
        raise Unsettled("Coins go no smaller than a bit, which is 0.1 cp.")
    part.gains.append(Gain("add_supplies", {"coins": coins}))
    part.said = f"{in_cp(coins)} cp" + (f" ({plural(amount, 'bit')})" if in_bits else "")


def read_container(
    part: TypedPart, phrase: Phrase, setting: ReaderContext, kind: Container, usually: str = "full"
) -> None:
    amount = phrase.count or Fraction(1)
    # Half a barrel of water comes with the whole barrel.
    count = math.ceil(amount)
    gallons = phrase.amount("gallons") or kind.gallons
    if not gallons or phrase.figures.keys() & {"days", "feet"}:
        gallons = part.ask("gallons", "How much does one hold?", "Gallons")
    water = amount * gallons * _fullness(part, phrase, setting, usually)
    made = replace(kind, gallons=gallons)
    if setting.weighs and (pounds := phrase.amount("pounds")) is not None:
        # A waterskin is often written down with its weight when full.
        usual = (kind.weight, kind.weight + gallons * POUNDS_PER["water"])
        each = part.weight_of_one(phrase, pounds, count, *usual)
        made = made if each in usual else replace(made, weight=each)
    listed = CONTAINERS.get(kind.name.casefold(), Container("", gallons=ZERO))
    unusual = {k: v for k in ("gallons", "weight") if (v := getattr(made, k)) != getattr(listed, k)}
    full = water == count * gallons and names.MARKS.isdisjoint(phrase.words)
    part.gains.append(
        Gain("add_container", {"name": kind.name, "count": count, "full": full, **unusual})
    )
    marks = _supply(part, phrase, setting, "water", water) if water and not full else ""
    holding = f"with {show(water)} gal of water{marks}" if water else "empty"
    size = [f"holds {show(gallons)} gal"] if water != count * gallons else []
    size += [f"{show(made.weight)} lb empty"] if "weight" in unusual else []
    part.said = f"{kind.name}{f' ×{count}' if count > 1 else ''}, {holding}"
    part.said += f" ({'each ' if count > 1 else ''}{', '.join(size)})" if size else ""


def _fullness(part: TypedPart, phrase: Phrase, setting: ReaderContext, usually: str) -> Fraction:
    words = set(phrase.words)
    if "half" in words:
        return HALF
    if "empty" in words:
        return ZERO
    # A "water jug" may be empty, but a "jug of water" is not.
    of_water = "water" in words and phrase.words[0] != "water"
    if of_water or words & {"full", "filled", "defiled"}:
        return Fraction(1)
    choices = {"full": "Full of water", "empty": "Empty"}
    return Fraction(setting.fills and part.choose("full", "", choices, usually) == "full")
