"""Facts in words. The sentences are in *prose.toml, here and in each rule set's folder."""

import logging
import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any
from zlib import crc32

from jinja2 import Environment, Template

from ..rules.facts import EVERYONE, Fact
from .rulebook import AnyRulebook
from .speech import SPEECH

log = logging.getLogger("athas_widgets")
_SENTENCES_KEPT = 4096
_NAME = re.compile(r"{{ name|retold\(name")
_DAMAGED = {"text": "This line of the chronicle is damaged.", "tone": "bad"}


@dataclass(frozen=True)
class Ruling:
    key: str
    title: str
    text: str
    reason: str = ""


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
    environment.filters.update(SPEECH)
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
    """Fill in a sentence's template.

    Cached, since most of a campaign is the same meals and the same rolls again.
    """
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
        """Return the sentence as plain text, which may hold anything users typed."""
        return self.filled("text")

    @cached_property
    def aloud(self) -> str:
        """Return the sentence as it is said, with figures rounded and crews gathered."""
        return self.filled("text", spoken=True)

    @cached_property
    def tone(self) -> str:
        """Return its tone: plain, quiet, good, bad or dire."""
        return self.filled("tone") or "plain"

    @property
    def about(self) -> set[str]:
        """Return the ids of the holders that it is about. An empty one stands for nobody."""
        return {self.fact.who}

    @property
    def is_about_one(self) -> bool:
        """Say whether its sentence has a holder for its subject, and so could have several."""
        return bool(self.fact.who and _NAME.search(self.written("text")))

    @property
    def has_luck(self) -> bool:
        return bool(self.fact.rolls or self.fact.cards)

    @property
    def key(self) -> int:
        """Return a number that names the line on a page, wherever in a list it comes."""
        return crc32(f"{self.fact.day} {self.text}".encode(errors="replace"))

    @property
    def is_vital(self) -> bool:
        """Say whether it tells of a death or its brink, an arrival, or why days stopped passing."""
        kind, level = self.fact.kind, self.fact.data.get("exhaustion", 0)
        return self.tone == "dire" or kind in ("arrived", "passed") or level in (5, 6)

    @property
    def is_secret(self) -> bool:
        """Say whether the GM's summary tells more of it than the players' recap does."""
        public = Line(replace(self.fact, hidden={}), self.rules)
        true, told = (x.filled(self.brief_part, spoken=True, recap=True) for x in (self, public))
        return self.fact.audience != EVERYONE or true != told

    @property
    def crowd_part(self) -> str:
        return "does" if self.written("does") else "text"

    @property
    def brief_part(self) -> str:
        return self.crowd_part if self.written("recap") == "=" else "recap"

    @cached_property
    def ruling(self) -> Ruling | None:
        return rulings(self.rules).get(self.filled("rule"))

    def written(self, part: str) -> str:
        """Return that part of its kind's entry in prose.toml, or ""."""
        return _book(self.rules, "prose").get(self.fact.kind, _DAMAGED).get(part, "")

    def filled(self, part: str, **more: object) -> str:
        if "{" not in (source := self.written(part)):
            return source
        details = {**self.fact.data, **self.fact.hidden, "member": bool(self.fact.who), **more}
        try:
            if "fact." in source:
                return _fill(source, {**details, "fact": self.fact})
            return _sentence(source, details)
        except Exception:  # A template can fail in any way on data that it never expects.
            log.exception("A line of the kind %.40r could not be told", self.fact.kind)
            return _DAMAGED.get(part, "")


def lines(facts: Iterable[Fact], rules: AnyRulebook) -> list[Line]:
    """Return a line for each fact whose sentence is not empty."""
    return [line for fact in facts if (line := Line(fact, rules)).text]
