"""The parts that sentences are built from: figures, goods, verbs and changes.

Each is a filter of the prose templates. A line that is `spoken` rounds its figures and gathers
its crews, and any other is exact.
"""

import re
import tomllib
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, cast

from jinja2 import pass_context
from jinja2.runtime import Context

from ..rules.amounts import read_amount, read_number, show
from ..rules.goods import CONTAINERS, SUPPLIES, Itemised, Supply, in_cp, in_words
from ..rules.grammar import (
    count_and_name,
    is_plural,
    plural_of,
    possessive,
    series,
    singular_of,
    so_many,
    upper_first,
    verb_for,
)
from .subjects import Person, in_a_sentence, subject

NumberFormat = Callable[[Fraction], str]
_SUPPLY = re.compile(r"([\d.]*[¼½¾⅓⅔⅛⅜⅝⅞]?)(?<=\S) (?:gal of (water)|lb of (food))")
_STACK = re.compile(r"(.+) ×(\d+)")


def signed(number: int) -> str:
    return f"− {-number}" if number < 0 else f"+ {number}"


def aside(notes: Iterable[str]) -> str:
    return f" ({said})" if (said := "; ".join(notes)) else ""


def _amount(stored: object) -> Fraction:
    return Fraction(stored) if type(stored) is float else read_amount(stored)


def roughly(amount: Fraction) -> str:
    """Round an amount as it would be said aloud.

    It says which side of the round figure it is, since half a need is a line that matters.
    """
    if "." not in show(amount) or (amount < 10 and (amount * 10).denominator == 1):
        return show(amount)
    if amount < 1:
        return "under 1/10" if amount < 0.1 else f"about {amount.limit_denominator(10)}"
    near = Fraction(round(amount)) if amount >= 10 else Fraction(round(amount * 2), 2)
    return f"{'nearly' if amount < near else 'just over'} {show(near)}"


@lru_cache(maxsize=1024, typed=True)
def percent(chance: Fraction | float) -> str:
    """Write a chance as a percentage, which is 0% or 100% only when it is exactly that."""
    if 0 < chance < 0.001 or 0.999 < chance < 1:
        return "<0.1%" if chance < 0.5 else ">99.9%"
    # Two d20s give quarters of a percent, which are short enough to show exactly.
    places = 2 if isinstance(chance, Fraction) and 400 % chance.denominator == 0 else 1
    return f"{float(chance) * 100:.{places}f}".rstrip("0").rstrip(".") + "%"


def plural(count: object, noun: str, many: str = "", figure: NumberFormat = show) -> str:
    amount = _amount(count)
    if noun == "hour" and figure is roughly and 0 < amount < 1:
        minutes = max(5, 5 * round(amount * 12))
        return f"{'' if minutes == amount * 60 else 'about '}{minutes} minutes"
    return f"{figure(amount)} {noun if 0 < amount <= 1 else many or noun + 's'}"


def portion(had: object, need: object, unit: str, figure: NumberFormat = show) -> str:
    """Say how much of a need was had. One fraction "of" another would read as their product."""
    had, need = _amount(had), _amount(need)
    if need.denominator == 1 or not had:
        return f"{figure(had)} of {figure(need)} {unit}"
    return f"{figure(had)} {unit}" + (f" of the {figure(need)} needed" if had != need else "")


WORDING: dict[str, Callable[..., object]] = {
    "aside": aside,
    "n": lambda amount: show(_amount(amount)),
    "amount": read_amount,
    "signed": signed,
    "series": series,
    "plural": plural,
    "portion": portion,
    "roughly": lambda amount: roughly(_amount(amount)),
    "about": lambda count, noun: plural(count, noun, figure=roughly),
    "upper_first": upper_first,
    "possessive": possessive,
}
"""The filters that pages have too."""


def _figure(context: Context) -> NumberFormat:
    return roughly if context.get("spoken") else show


@pass_context
def _agreeing_verb(context: Context, verb: str, name: str = "") -> str:
    """Make a verb agree with the group or thing of that `name`, or else the fact's subject."""
    return verb_for(verb, many=is_plural(name) if name else bool(context.get("many")))


@pass_context
def _goods(context: Context, goods: Iterable[Itemised]) -> str:
    def said(one: Itemised) -> str:
        if not isinstance(one, str) and one[1] in CONTAINERS and context.get("spoken"):
            return so_many(int(one[0]), one[1])
        return in_words(one, _figure(context))

    return series(map(said, goods))


def _summed(finds: Iterable[Sequence[str]]) -> list[Itemised]:
    """Add up amounts of water and food, each of which is given with its supply."""
    sums = dict.fromkeys(SUPPLIES, Fraction(0))
    for amount, supply in finds:
        sums[cast(Supply, supply)] += _amount(amount)
    return [(amount, supply) for supply, amount in sums.items() if amount]


def _tallied(wares: Iterable[str]) -> str:
    """List what was bought or sold, with like things counted together.

    The facts hold each lot in words, as "Silk bale ×11", "an inix" or "5 gal of water".
    """
    counts: dict[tuple[str, str], Fraction] = {}
    for words in wares:
        many, nouns = count_and_name(re.sub("^an? ", "one ", words))
        if supply := _SUPPLY.fullmatch(words):
            kind, count = ("supply", supply[2] or supply[3]), read_number(supply[1])
        elif stack := _STACK.fullmatch(words):
            kind, count = ("name", stack[1]), Fraction(stack[2])
        elif many and nouns.isalpha() and nouns.islower():
            kind, count = ("noun", singular_of(nouns)), Fraction(many)
        else:
            kind, count = ("name", words), Fraction(1)
        counts[kind] = counts.get(kind, 0) + count

    def said(how: str, what: str, count: Fraction) -> str:
        if how == "name":
            return f"{what} ×{count}" if count > 1 else what
        return so_many(int(count), what) if how == "noun" else in_words((count, what))

    return series(said(*kind, count) for kind, count in counts.items())


def _stopped_by(notes: Iterable[str]) -> str:
    """Name what allowed no miles at all, from the notes on a day's miles."""
    causes = [note.removeprefix("×0, ") for note in notes if note.startswith("×0, ")]
    return f", because of {series(causes)}" if causes else ""


@pass_context
def _whom(context: Context, names: Sequence[str]) -> str:
    if context.get("spoken") and context.get("everyone"):
        return "everyone"
    if not (crews := context.get("spoken") and context.get("crews")):
        return series(names)
    return subject(Person(name, *crew) for name, crew in zip(names, crews, strict=True)).words


@cache
def _phrases() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name("phrases.toml").read_text("utf-8"))


@pass_context
def _changes_in_words(context: Context, changes: Iterable[Sequence[str]], who: str) -> str:
    """Put a fact's changes into words: ["hot", "yes", "no"] is told as "The heat breaks"."""
    many = bool(context.get("many")) if context.get("member") else is_plural(who)
    verbs = {verb: verb_for(verb, many=many) for verb in _phrases()["verbs"]}
    whose = f"{who}’" if many and who.endswith("s") else f"{who}’s"
    parts = {**verbs, "who": who, "whose": whose, "for": "" if who == "Party" else f" for {who}"}

    def told(what: str, was: str, to: str) -> str:
        own, usual = _phrases().get(what, {}), _phrases()["any"]
        general = usual["any" if was and to else "set" if to else "cleared"]
        phrase = own.get(to) or usual.get(to) or own.get("any") or general
        agreeing = {f"it_{verb}": verb_for(verb, many=is_plural(what)) for verb in ("go", "be")}
        return upper_first(phrase.format(**parts, **agreeing, what=what, was=was, to=to)) + "."

    return " ".join(told(*change) for change in changes) or f"{upper_first(who)}: nothing changed."


SPEECH: dict[str, Any] = WORDING | {
    "n": pass_context(lambda context, amount: _figure(context)(_amount(amount))),
    "plural": pass_context(lambda c, count, noun, many="": plural(count, noun, many, _figure(c))),
    "portion": pass_context(lambda c, had, need, unit: portion(had, need, unit, _figure(c))),
    "s": _agreeing_verb,
    "its": lambda name: "their" if is_plural(name) else "its",
    "cp": lambda amount: in_cp(Fraction(amount)),
    "so_many": so_many,
    "herd": lambda crew: plural_of(in_a_sentence(crew)),
    "goods": _goods,
    "summed": _summed,
    "tallied": _tallied,
    "stopped_by": _stopped_by,
    "whom": _whom,
    "retold": _changes_in_words,
}
