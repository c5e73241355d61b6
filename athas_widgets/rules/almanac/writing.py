"""Articles as `reading` takes them, without whatever is at its default."""

from fractions import Fraction
from typing import Any

from .articles import Article, TableRow
from .effects import DamageDice, Effect, Effects, HazardTerms
from .kinds import SHAPES, Terms

Given = dict[str, Any]


def _plain(value: object) -> object:
    if isinstance(value, Fraction) and value.denominator == 1:
        return value.numerator
    if isinstance(value, Fraction | DamageDice):
        return str(value)
    return list(value) if isinstance(value, tuple) else value


def _said(**keys: object) -> Given:
    return {key: _plain(value) for key, value in keys.items() if value}


def hazard_as_given(hazard: HazardTerms, terms: Terms) -> Given:
    return _said(**{key: getattr(hazard, field) for field, key in terms.hazard.items()})


def effect_as_given(effect: Effect, terms: Terms) -> Given:
    figure = SHAPES[effect.kind].figure
    return {
        **_said(effect=effect.kind, of=effect.of),
        **({figure.key: _plain(effect.by)} if figure else {}),
        **_said(largest=effect.largest),
        **(hazard_as_given(effect.hazard, terms) if effect.hazard else {}),
        **_said(on=effect.on, not_on=effect.not_on, paces=effect.paces, foraging=effect.foraging),
    }


def _effects(effects: Effects, terms: Terms) -> list[Given]:
    return [effect_as_given(effect, terms) for effect in effects]


def _row(row: TableRow, terms: Terms) -> Given:
    effects = _effects(row.effects, terms)
    return _said(roll=row.faces, text=row.text, weather=row.weather, effects=effects)


def as_given(article: Article, terms: Terms) -> Given:
    return _said(
        text=article.text, **article.conditions, way_dc=article.way_dc, die=article.die,
        effects=_effects(article.effects, terms), rows=[_row(row, terms) for row in article.rows],
    )  # fmt: skip
