"""Giving an article another name, wherever a world speaks of it."""

from collections.abc import Iterable, Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

from ..world import Source, W
from .articles import Article, Section, name_key
from .effects import Effect

T = TypeVar("T")
NAMED_BY: Mapping[str, Section] = {
    "ground": "ground", "on": "ground", "not_on": "ground", "weather": "weather",
    "weather_table": "table", "table": "table", "feature": "feature", "features": "feature",
    "hazard": "hazard",
}  # fmt: skip
"""The fields, conditions and arguments that name an article, and the section that it is in."""


def renames(before: Iterable[Article], after: Iterable[Article]) -> dict[str, str]:
    """Map the old key of each renamed article to its new name."""
    names = {article.id: article.name for article in after}
    return {old.key: names[old.id] for old in before if names.get(old.id, old.name) != old.name}


def with_new_names(value: T, names: Mapping[str, str], field: str = "") -> T:
    """Put in each of `names`, which are by key, wherever it stands in a state or in arguments.

    It goes by the fields' names and not by their places, so no layer or copy can be left out.
    """
    old: Any = value
    new = old
    if isinstance(old, str) and field in NAMED_BY:
        new = names.get(name_key(NAMED_BY[field], old), old)
    elif type(old) in (tuple, list):
        new = type(old)(with_new_names(each, names, field) for each in old)
    elif isinstance(old, dict):
        new = {key: with_new_names(each, names, key) for key, each in old.items()}
    elif is_dataclass(old) and not isinstance(old, type):
        parts = {each.name: getattr(old, each.name) for each in fields(old)}
        if (changed := with_new_names(parts, names)) != parts:
            new = replace(old, **changed)
    return value if new == old else new


def _effect_called(effect: Effect, name: str) -> Effect:
    hazard = effect.hazard and replace(effect.hazard, name=name)
    return replace(effect, name=name, hazard=hazard)


def renamed(world: W, article: Article, name: str) -> W:
    def called(copy: Article) -> Article:
        if copy.key != article.key:
            return copy
        effects = tuple(_effect_called(effect, name) for effect in copy.effects)
        return replace(copy, name=name, effects=effects)

    def event(effect: Effect) -> Effect:
        is_its = name_key("hazard", effect.name) == article.key
        return _effect_called(effect, name) if is_its else effect

    def source(one: Source) -> Source:
        is_cast = one.spell or (one.spoils and not one.daily)
        is_its = is_cast and name_key("feature", one.name) == article.key
        return replace(one, name=name) if is_its else one

    world = with_new_names(world, {article.key: name})
    return replace(world, articles=tuple(map(called, world.articles))).put(
        *(replace(m, features=tuple(map(called, m.features))) for m in world.members),
        *(
            replace(g, weather=g.weather and called(g.weather), events=tuple(map(event, g.events)))
            for g in world.groups
        ),
        *map(source, world.sources),
    )
