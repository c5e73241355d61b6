"""Checking a journal entry."""

import re
from typing import Any

from ...engine.journal import AMEND, BEGIN, Entry
from ...engine.rulebook import AnyRulebook
from ...rules.amounts import LARGEST
from ...rules.facts import EVERYONE, GM_ONLY, Fact
from .values import ID, require

_AMOUNT = re.compile(r"[0-9]{1,4000}(/[1-9][0-9]{0,4000})?")


def check_entry(entry: Entry, rules: AnyRulebook) -> None:
    require(entry.name in (BEGIN, AMEND) or entry.name in rules.commands, "an unknown command")
    require(entry.actor == GM_ONLY or ID.fullmatch(entry.actor), "an unknown actor")
    require(0 < entry.day <= LARGEST, "a day before the first")
    for key, values in entry.record.tape.items():
        require(
            all(_is_taped(key, value, rules) for value in values), "dice or cards that cannot be"
        )
    for fact in entry.facts:
        _check_fact(fact, rules)


def _is_taped(key: str, value: Any, rules: AnyRulebook) -> bool:
    """Say whether a value is an id, a card, a die as [face, typed], or some typed faces."""
    if "/id/" in key:
        return isinstance(value, str) and bool(ID.fullmatch(value))
    return isinstance(value, list) and (
        all(isinstance(n, int) and 0 <= n <= 100 for n in value)
        or (all(isinstance(part, int | str) for part in value) and tuple(value) in rules.cards)
    )


def _check_fact(fact: Fact, rules: AnyRulebook) -> None:
    require(
        0 < fact.day <= LARGEST
        and (not fact.who or ID.fullmatch(fact.who))
        and (fact.audience in (EVERYONE, GM_ONLY) or ID.fullmatch(fact.audience)),
        "an event about nobody",
    )
    require(
        all(1 <= roll.face <= roll.sides <= 100 for roll in fact.rolls)
        and rules.cards.issuperset(fact.cards),
        "dice or cards that cannot be",
    )
    if fact.kind == "day_ended":  # No sentence tells this part, but the charts read it.
        health = fact.data.get("health")
        require(
            isinstance(health, dict) and all(isinstance(n, int) for n in health.values()),
            "a day’s end without the members’ health",
        )
        stock = fact.data.get("stock")
        require(
            isinstance(stock, list)
            and len(stock) == 2
            and all(_AMOUNT.fullmatch(str(n)) for n in stock),
            "a day’s end without its water and food",
        )
