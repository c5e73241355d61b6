"""The GM's own features, weather, grounds, hazards and tables."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, count
from typing import Annotated, Any

from pydantic import BeforeValidator

from ...rules.almanac.articles import Article, Section
from ...rules.almanac.reading import TEXT_LETTERS, read_article
from ...rules.almanac.renaming import renamed
from ...rules.almanac.writing import as_given
from ...rules.course import title
from ...rules.errors import AthasError
from ...rules.facts import GM_ONLY
from ...rules.turn import Turn
from ...rules.world import World
from .. import limits
from ..almanac_text import as_toml
from ..article_fields import Written
from ..command import Command
from ..fields import Name, as_json, check_room, one_of, text
from ..rulebook import AnyRulebook
from .sources import of_spell

SectionName = Annotated[Section, one_of(Section)]
Remark = Annotated[str, text(TEXT_LETTERS)]


def _conditions(world: World) -> Iterator[tuple[str, Mapping[str, Any]]]:
    """Yield every set of conditions that the campaign keeps, and whose it is."""
    for group in world.groups:
        layers = (vars(group.standing), group.for_today, group.marched.conditions or {})
        yield from ((group.name, layer) for layer in layers)
        if journey := group.journey:
            called = f"The route “{title(world.atlas, journey)}”"
            yield from ((called, leg.conditions) for leg in journey.legs)
    yield from (("A road", {"ground": road.ground}) for road in world.atlas.roads if road.ground)
    for route in world.routes:
        yield from ((f"The route “{route.name}”", leg.conditions) for leg in route.legs)


def check_almanac(world: World) -> None:
    """Refuse a world that names any article which its almanac lacks."""
    almanac = world.almanac
    almanac.check_names()
    for whose, conditions in _conditions(world):
        if (name := conditions.get("ground")) and not almanac.get("ground", name):
            raise AthasError(f"{whose} is on the ground “{name}”. Change that first.")
        table = almanac.get("table", name := conditions.get("weather_table") or "")
        if name and not (table and table.is_of_weather):
            raise AthasError(f"{whose} rolls its weather on “{name}”. Change that first.")
    for member in world.members:
        for feature in member.features:
            if not almanac.get("feature", feature.name):
                raise AthasError(f"{member.name} has {feature.name}. Take it off the sheet first.")


def _with_articles(world: World, articles: Sequence[Article]) -> World:
    """Set the GM's articles, and update the sheets, today's weather and the spells to match."""
    world = replace(world, articles=tuple(articles))
    check_almanac(world)

    def afresh(old: Article) -> Article:
        new = world.almanac.get(old.section, old.name) or old
        return replace(new, casts=old.casts if new.is_cast else 1, spent=old.spent)

    spells = (
        (world.almanac.get("feature", s.name), s) for s in world.sources if s.spell and s.daily
    )
    return world.put(
        *(of_spell(spell, source) for spell, source in spells if spell),
        *(replace(m, features=tuple(map(afresh, m.features))) for m in world.members),
        *(replace(group, weather=afresh(group.weather)) for group in world.groups if group.weather),
    )


def _read(world: World, section: str, name: str, given: dict[str, Any]) -> Article:
    """Read an article that may replace another.

    A name keeps its spelling, which only `rename_article` changes.
    """
    article = read_article(section, name, given, world.book.terms)
    old = world.almanac.get(article.section, article.name)
    return read_article(section, old.name, given, world.book.terms) if old else article


def _new_id(article: Article, taken: set[str]) -> str:
    """Make an id from an article's first name, so that it is the same on every rerun."""
    numbered = (f"{article.key};{n}" for n in count(2))
    return next(id for id in chain([article.key], numbered) if id not in taken)


def _define(world: World, articles: Sequence[Article], turn: Turn) -> World:
    own = {article.key: article for article in world.articles}
    taken = {article.id for article in world.almanac}
    for given in articles:
        old = world.almanac.get(given.section, given.name)
        article = replace(given, id=old.id if old else _new_id(given, taken))
        if old != article:
            own[article.key] = article
            turn.tell(
                "defined", section=article.section, article=article.name, changed=bool(old),
                audience=GM_ONLY,
            )  # fmt: skip
    if not turn.facts:
        raise AthasError("The almanac has that already.")
    check_room(list(own)[1:], limits.ARTICLES, "articles of your own")
    kept = [a for a in own.values() if a != world.book.articles.get(a.key)]
    _check_size(world, kept)
    return _with_articles(world, kept)


def _check_size(world: World, articles: Sequence[Article]) -> None:
    """Refuse an almanac whose export would be too large to import.

    An almanac that is too large may still shrink.
    """
    size = len(as_toml(articles, terms := world.book.terms))
    if size > limits.ALMANAC_BYTES and size > len(as_toml(world.articles, terms)):
        most = f"{limits.ALMANAC_BYTES / limits.MB:g} MB"
        raise AthasError(f"That would pass the limit of {most} for your own articles, as exported.")


class Define(Command):
    """Add an article to the almanac, in place of any of that name.

    The `section` is "feature", "weather", "ground", "hazard" or "table". A ground also `sets`
    conditions and has a `way_dc`; a table has a `die` and `rows` in place of `effects`.
    """

    positional = ("section", "name")

    section: SectionName
    """Which kind of article."""
    name: Name
    """Its name."""
    text: Remark | None = None
    """A remark, such as where it is from."""
    effects: Written | None = None
    """Each as in an almanac’s file, such as {"effect": "miles", "times": 0.5}."""
    sets: dict[str, str] = {}
    """The conditions that a ground sets."""
    way_dc: int | str | None = None
    """The difficulty of finding the way on a ground."""
    die: int | str | None = None
    """The sides of a table's die."""
    rows: Written | None = None
    """Each with its `roll`, and `text`, `weather` or `effects`."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        given = {k: v for k, v in self.given("section", "name", "sets").items() if v is not None}
        return _define(world, [_read(world, self.section, self.name, self.sets | given)], turn)


class DefineAll(Command):
    """Add many articles, each with its `section` and `name`. `import_almanac` reads a file."""

    positional = ("articles",)

    articles: list[Annotated[dict[str, Any], BeforeValidator(as_json)]]
    """Each as in an almanac's file, with its `section` and `name`."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        check_room(self.articles[1:], limits.ARTICLES, "articles of your own")
        if not self.articles:
            turn.tell("none_defined", audience=GM_ONLY)
            return world
        articles = []
        for given in map(dict, self.articles):
            section, name = given.pop("section", ""), given.pop("name", "")
            articles.append(_read(world, section, name, given))
        return _define(world, articles, turn)


class RenameArticle(Command):
    """Give an article of your own another name. Whatever uses it follows."""

    positional = ("section", "name", "to")

    section: SectionName
    """Which kind of article."""
    name: Name
    """Its name until now."""
    to: Name
    """Its new name."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        old, terms = world.almanac.find(self.section, self.name, "name"), world.book.terms
        if old.key in world.book.articles:
            copy = "Start a new one from it in the Almanac."
            raise AthasError(f"{old.name} comes with the rules, and keeps its name. {copy}", "name")
        try:
            name = read_article(old.section, self.to, as_given(old, terms), terms).name
        except AthasError as error:
            raise AthasError(str(error), "to") from None
        if name == old.name:
            raise AthasError(f"It is called “{name}” already.", "to")
        if world.almanac.get(old.section, name) not in (None, old):
            raise AthasError(f"The name “{name}” is taken. Choose another.", "to")
        turn.tell(
            "article_renamed", section=old.section, was=old.name, article=name, audience=GM_ONLY
        )
        after = renamed(world, old, name)
        _check_size(world, after.articles)
        return after


class Forget(Command):
    """Take an article of your own out of the almanac. If it replaced one of ours, ours is back."""

    positional = ("section", "name")

    section: SectionName
    """Which kind of article."""
    name: Name
    """Its name."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        article = world.almanac.find(self.section, self.name, "name")
        if article not in world.articles:
            raise AthasError(f"{article.name} comes with the rules, and cannot be removed.", "name")
        turn.tell(
            "forgotten", section=article.section, article=article.name,
            restored=article.key in world.book.articles, audience=GM_ONLY,
        )  # fmt: skip
        return _with_articles(world, [other for other in world.articles if other != article])
