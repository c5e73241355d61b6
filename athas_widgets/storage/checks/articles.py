"""Checking the articles and effects that a state holds."""

from collections.abc import Iterator
from dataclasses import replace

from ...engine import limits
from ...engine.commands.almanac import check_almanac
from ...rules.almanac.articles import Article
from ...rules.almanac.reading import read_article
from ...rules.almanac.writing import as_given
from ...rules.world import World
from .values import require


def _held(world: World) -> Iterator[Article]:
    yield from world.articles
    yield from (replace(f, casts=1, spent=0) for member in world.members for f in member.features)
    for group in world.groups:
        yield from filter(None, [group.weather])
        yield from (Article("hazard", e.name, effects=(e,), id="") for e in group.events)


def check_articles(world: World, before: World | None) -> None:
    """Refuse any article that is not what its own words would be read as."""
    require(len(world.articles) <= limits.ARTICLES, "more articles than an almanac holds")
    every = list(world.almanac)
    require(len({article.id for article in every}) == len(every), "two articles with one id")
    terms, sound = world.book.terms, set(_held(before) if before else ())
    for article in set(_held(world)) - sound:
        again = read_article(article.section, article.name, as_given(article, terms), terms)
        require(replace(again, id=article.id) == article, "an article that cannot be")
    if world.articles or any(
        g.conditions.ground or g.conditions.weather_table for g in world.groups
    ):
        check_almanac(world)
