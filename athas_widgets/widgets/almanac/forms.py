"""What the almanac's editor shows of one article."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import cast

from ...engine.forms import label
from ...rules.almanac.articles import Article
from ...rules.almanac.effects import Effects, Kind
from ...rules.almanac.kinds import SHAPES, Terms
from ...rules.almanac.reading import DICE
from ...rules.almanac.writing import Given, as_given, effect_as_given
from ...rules.world import World
from ..core.blanks import Blank, hazard_blanks, with_titles

_SETS = {"terrain": "{} terrain", "forage_water": "water: {}", "forage_food": "food: {}"}


@dataclass(frozen=True)
class EffectForm:
    place: int | None
    """The place of the effect that is being changed, or None for a new one."""
    kind: str
    kinds: dict[str, str]
    blanks: list[Blank]
    given: Given
    is_limited: bool


@dataclass(frozen=True)
class Editor:
    article: Article
    blanks: list[Blank]
    """The article's controls, each of which saves itself."""
    rows: list[tuple[str, str]]
    row: int | None
    """The place of the row whose effects are on show."""
    effects: list[tuple[str, Given]] | None
    """Each effect in words, and as it is written."""
    form: EffectForm
    grounds: list[str]
    paces: tuple[str, ...]
    weathers: dict[str, str]


def does(terms: Terms, article: Article) -> list[str]:
    sets = [_SETS[key].format(value) for key, value in article.conditions.items()]
    way = [f"{article.way_dc} to find the way"] if article.way_dc else []
    die = [f"d{article.die}"] if article.die else []
    rows = [f"{row.faces} {row.weather}" for row in article.rows if article.is_of_weather]
    return [*sets, *way, *die, *rows, *terms.says_all(article.effects)]


def place_in(things: tuple[object, ...], said: str | None) -> int | None:
    return int(said) if said and said.isdecimal() and int(said) < len(things) else None


def _effect_form(
    world: World, article: Article, effects: Effects, ui: Mapping[str, str]
) -> EffectForm:
    terms, place = world.book.terms, place_in(effects, ui.get("effect"))
    given = {} if place is None else effect_as_given(effects[place], terms)
    kinds = [k for k in terms.kinds if k != "capacity" or article.section == "feature"]
    usual = "hazard" if article.section in ("hazard", "table") else kinds[0]
    kind = cast(Kind, given.get("effect") or (ui["kind"] if ui.get("kind") in kinds else usual))
    shape, blanks = SHAPES[kind], []
    if len(choices := terms.choices.get(shape.of, {})) > 1:
        named = dict(zip(choices, with_titles(choices.values()).values(), strict=True))
        every = {} if shape.needs_of else {"": "All"}
        blanks.append(Blank("of", shape.of.title(), given.get("of", ""), every | named))
    if figure := shape.figure:
        blanks.append(Blank(figure.key, figure.key.title(), given.get(figure.key, "")))
    if kind == "shelter":
        sizes = {"": "Any", **with_titles(terms.sizes)}
        blanks.append(Blank("largest", "Largest size", given.get("largest", ""), sizes))
    blanks += hazard_blanks(terms, given) if kind == "hazard" else []
    limited = bool(given.keys() & {"on", "not_on", "paces", "foraging"})
    return EffectForm(place, kind, {k: SHAPES[k].title for k in kinds}, blanks, given, limited)


def editor(world: World, article: Article, ui: Mapping[str, str]) -> Editor:
    terms, given = world.book.terms, as_given(article, world.book.terms)
    blanks = [
        Blank(key, label(key), value, with_titles(terms.ground[key]))
        for key, value in article.conditions.items()
    ]
    if article.section == "ground":
        blanks.append(Blank("way_dc", "To find the way", given.get("way_dc", ""), hint="no check"))
    if article.section == "table":
        blanks.append(Blank("die", "Die", str(article.die), {str(n): f"d{n}" for n in DICE}))
    row = place_in(article.rows, ui.get("row"))
    effects = article.effects if row is None else article.rows[row].effects
    shown = article.section != "table" or (row is not None and not article.rows[row].weather)
    rows = [
        (
            each.faces,
            "; ".join(filter(None, [each.weather, each.text, *map(terms.says, each.effects)])),
        )
        for each in article.rows
    ]
    return Editor(
        article,
        blanks,
        rows,
        row,
        [(terms.says(e), effect_as_given(e, terms)) for e in effects] if shown else None,
        _effect_form(world, article, effects, ui),
        [ground.name for ground in world.almanac.section("ground")],
        terms.paces,
        {"": "None", **{a.name: a.name for a in world.almanac.section("weather")}},
    )
