"""Facts in words. The sentences are in *prose.toml, here and in each rule set's folder."""

import tomllib
from collections.abc import Iterable, MutableMapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment, Template

from ..rules.amounts import read_amount, show
from ..rules.facts import Fact
from .ruleset import AnyRuleset


@dataclass(frozen=True)
class Ruling:
    key: str
    title: str
    text: str
    reason: str = ""


@dataclass(frozen=True)
class Line:
    """A fact as the chronicle tells it. `text` is plain text, and may hold anything users typed."""

    fact: Fact
    text: str
    tone: str
    """plain, quiet, good, bad or dire."""
    ruling: Ruling | None


def signed(number: int) -> str:
    return f"− {-number}" if number < 0 else f"+ {number}"


def series(words: Iterable[str]) -> str:
    *first, last = list(words) or ["nothing"]
    return f"{', '.join(first)} and {last}" if first else last


def plural(count: object, noun: str, many: str = "") -> str:
    amount = read_amount(count)
    return f"{show(amount)} {noun if 0 < amount <= 1 else many or noun + 's'}"


WORDING = {
    "n": lambda amount: show(read_amount(amount)),
    "amount": read_amount,
    "signed": signed,
    "series": series,
    "plural": plural,
}


@cache
def _book(rules: AnyRuleset, name: str) -> dict[str, dict[str, str]]:
    folders = (files(package) for package in (__package__, rules.package))
    pages = (f for folder in folders for f in folder.iterdir() if f.name.endswith(f"{name}.toml"))
    return {k: v for page in pages for k, v in tomllib.loads(page.read_text("utf-8")).items()}


@cache
def rulings(rules: AnyRuleset) -> dict[str, Ruling]:
    return {key: Ruling(key, **entry) for key, entry in _book(rules, "rulings").items()}


class Jinja(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain copy: Jinja's own chain of mappings is slow to copy again at every render."""
        return {**self.globals, **(d or {})}


@cache
def _environment() -> Environment:
    environment = Jinja(autoescape=False)
    environment.filters.update(WORDING)
    return environment


@cache
def _template(source: str) -> Template:
    return _environment().from_string(source)


def _filled(fact: Fact, part: str, rules: AnyRuleset) -> str:
    source = _book(rules, "prose")[fact.kind].get(part, "")
    if "{" not in source:
        return source
    return _template(source).render({**fact.data, **fact.hidden, "fact": fact}).strip()


def _tone(fact: Fact, rules: AnyRuleset) -> str:
    return _filled(fact, "tone", rules) or "plain"


def tell(fact: Fact, rules: AnyRuleset) -> Line:
    text, rule = _filled(fact, "text", rules), _filled(fact, "rule", rules)
    return Line(fact, text, _tone(fact, rules), rulings(rules).get(rule))


def lines(facts: Iterable[Fact], rules: AnyRuleset) -> list[Line]:
    """Without those that have nothing to say."""
    return [line for fact in facts if (line := tell(fact, rules)).text]


def gist(facts: Sequence[Fact], rules: AnyRuleset) -> list[Line]:
    """An entry in short: without its quiet lines or, if it spans days, its routine ones."""
    if facts and facts[0].day < facts[-1].day:
        *days, summary = facts
        told = [summary, *(fact for fact in days if _tone(fact, rules) not in ("quiet", "plain"))]
    else:
        told = [fact for fact in facts if _tone(fact, rules) != "quiet"]
    return lines(told, rules) or lines(facts, rules)
