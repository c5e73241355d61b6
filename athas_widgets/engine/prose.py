"""Facts in words. The sentences are in *prose.toml, here and in each rule set's folder."""

import logging
import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from pathlib import Path
from typing import Any
from zlib import crc32

from jinja2 import Environment, Template

from ..rules.amounts import read_amount, show
from ..rules.facts import Fact
from .rulebook import AnyRulebook
from .speech import aloud, retold

log = logging.getLogger("athas_widgets")
_SENTENCES_KEPT = 4096
_DAMAGED = {
    "text": "This line of the chronicle is damaged.",
    "tone": "bad",
    "rule": "",
    "recap": "",
}


@dataclass(frozen=True)
class Ruling:
    key: str
    title: str
    text: str
    reason: str = ""


def signed(number: int) -> str:
    return f"− {-number}" if number < 0 else f"+ {number}"


def series(words: Iterable[str]) -> str:
    *first, last = list(words) or ["nothing"]
    return f"{', '.join(first)} and {last}" if first else last


def plural(count: object, noun: str, many: str = "") -> str:
    amount = read_amount(count)
    return f"{show(amount)} {noun if 0 < amount <= 1 else many or noun + 's'}"


def aside(notes: Iterable[str]) -> str:
    return f" ({said})" if (said := "; ".join(notes)) else ""


WORDING = {
    "aside": aside,
    "n": lambda amount: show(Fraction(amount) if type(amount) is float else read_amount(amount)),
    "amount": read_amount,
    "signed": signed,
    "series": series,
    "plural": plural,
    "retold": retold,
}


@cache
def _book(rules: AnyRulebook, name: str) -> dict[str, dict[str, str]]:
    folders = (Path(__file__).parent, rules.folder)
    pages = (f for folder in folders for f in folder.iterdir() if f.name.endswith(f"{name}.toml"))
    return {k: v for page in pages for k, v in tomllib.loads(page.read_text("utf-8")).items()}


@cache
def rulings(rules: AnyRulebook) -> dict[str, Ruling]:
    return {key: Ruling(key, **entry) for key, entry in _book(rules, "rulings").items()}


@cache
def _environment() -> Environment:
    environment = Environment(autoescape=False)
    environment.filters.update(WORDING)
    return environment


@cache
def _template(source: str) -> Template:
    return _environment().from_string(source)


def _fill(source: str, details: dict[str, Any]) -> str:
    # `render` would copy Jinja's globals each time, which takes longer than the sentence.
    template = _template(source)
    return "".join(template.root_render_func(template.new_context(details, shared=True))).strip()


_said: dict[tuple[str, str], str] = {}


def _sentence(source: str, details: dict[str, Any]) -> str:
    """Cached, since most of a campaign is the same meals and the same rolls again."""
    if (said := _said.get(key := (source, repr(details)))) is None:
        if len(_said) >= _SENTENCES_KEPT:
            _said.clear()
        said = _said[key] = _fill(source, details)
    return said


@dataclass(frozen=True, eq=False)
class Line:
    """A fact as the chronicle tells it. Each part is put into words when first asked for."""

    fact: Fact
    rules: AnyRulebook

    @cached_property
    def text(self) -> str:
        """Plain text, which may hold anything users typed."""
        return self._filled("text")

    @cached_property
    def aloud(self) -> str:
        """With its figures rounded, as they would be said. A note stays as it was written."""
        return self.text if self.fact.kind == "note" else aloud(self.text)

    @cached_property
    def in_recap(self) -> str:
        """What a recap says of it, if anything. By default, only good or bad news is told."""
        if "recap" not in _book(self.rules, "prose")[self.fact.kind]:
            return self.aloud if self.tone in ("good", "bad", "dire") else ""
        return self.aloud if (told := self._filled("recap")) == "=" else aloud(told)

    @cached_property
    def tone(self) -> str:
        """plain, quiet, good, bad or dire."""
        return self._filled("tone") or "plain"

    @property
    def key(self) -> int:
        """Names it on a page, wherever in a list it comes."""
        return crc32(f"{self.fact.day} {self.text}".encode(errors="replace"))

    @property
    def is_vital(self) -> bool:
        """A death or its brink, an arrival, or why days stopped passing."""
        kind, level = self.fact.kind, self.fact.data.get("exhaustion", 0)
        return self.tone == "dire" or kind in ("arrived", "passed") or level in (5, 6)

    @cached_property
    def ruling(self) -> Ruling | None:
        return rulings(self.rules).get(self._filled("rule"))

    def _filled(self, part: str) -> str:
        try:
            return self._render(part)
        except Exception:  # A template can fail in any way on data that it never expects.
            log.exception("A line of the kind %.40r could not be told", self.fact.kind)
            return _DAMAGED[part]

    def _render(self, part: str) -> str:
        source = _book(self.rules, "prose")[self.fact.kind].get(part, "")
        if "{" not in source:
            return source
        details = {**self.fact.data, **self.fact.hidden}
        if "fact." in source:
            return _fill(source, {**details, "fact": self.fact})
        return _sentence(source, details)


def lines(facts: Iterable[Fact], rules: AnyRulebook) -> list[Line]:
    """A line for each fact whose sentence is not empty."""
    return [line for fact in facts if (line := Line(fact, rules)).text]


def gist(facts: Sequence[Fact], rules: AnyRulebook) -> list[Line]:
    """An entry in short: without its quiet lines or, for Pass days, its routine ones."""
    every = [Line(fact, rules) for fact in facts]
    if facts and (facts[0].day < facts[-1].day or facts[-1].kind == "passed"):
        *days, summary = every
        told = [summary, *(line for line in days if line.tone not in ("quiet", "plain"))]
    else:
        told = [line for line in every if line.tone != "quiet"]
    return [line for line in told if line.text] or [line for line in every if line.text]


def foremost(told: Sequence[Line], most: int) -> list[Line]:
    """About `most` of them, in order. Bad news is kept before good, and what is vital always."""
    ranked = sorted(told, key=lambda line: (line.tone != "bad", line.fact.kind != "recovered"))
    kept = set(ranked[:most])
    shown = [line for line in told if line in kept or line.is_vital]
    # A button for one more line would take that line's room.
    return shown if len(told) - len(shown) > 1 else list(told)
