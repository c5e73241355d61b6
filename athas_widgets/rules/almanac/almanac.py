"""The articles that a campaign can use: its rule set's, with the GM's own over them."""

import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path

from ..errors import AthasError
from .articles import Article, Section, name_key
from .kinds import Terms
from .reading import read_articles


@dataclass(frozen=True, eq=False)
class Book:
    """A rule set's own articles, and the terms that any are written in."""

    file: Path
    terms: Terms

    @cached_property
    def articles(self) -> dict[str, Article]:
        found = read_articles(tomllib.loads(self.file.read_text("utf-8")), self.terms)
        return {article.key: article for article in found}


class AlmanacIndex:
    def __init__(self, book: Book, own: Iterable[Article]) -> None:
        self._articles = book.articles | {article.key: article for article in own}

    def __iter__(self) -> Iterator[Article]:
        return iter(self._articles.values())

    def section(self, section: Section) -> list[Article]:
        return [article for article in self if article.section == section]

    def get(self, section: Section, name: object) -> Article | None:
        return self._articles.get(name_key(section, name))

    def find(self, section: Section, name: object, field: str | None = None) -> Article:
        if found := self.get(section, name):
            return found
        names = [article.name for article in self.section(section)]
        near = get_close_matches(str(name)[:80], names, n=1)
        hint = f"Did you mean {near[0]}?" if near else f"Choose from {', '.join(names[:20])}."
        raise AthasError(f"There is no {section} named “{name!s:.80}”. {hint}", field)

    def check_names(self) -> None:
        """Refuse an article that names one which is not there."""
        for article in self:
            grounds = (name for e in article.every_effect for name in (*e.on, *e.not_on))
            named: list[tuple[Section, str]] = [("ground", name) for name in grounds]
            named += [("weather", row.weather) for row in article.rows if row.weather]
            for section, name in named:
                if not self.get(section, name):
                    raise AthasError(
                        f"{article.section.title()} “{article.name}” names the {section} "
                        f"“{name}”, which would not be in the almanac."
                    )
