"""The arguments that name an article of the almanac, or a guide."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Annotated, Any

from pydantic import BeforeValidator, ValidationInfo

from ..rules.almanac.articles import Article, Section, name_key
from ..rules.almanac.reading import NONE
from ..rules.almanac.renaming import renames, with_new_names
from ..rules.errors import AthasError
from ..rules.words import spelling
from ..rules.world import World
from . import limits
from .fields import as_json, check_room, find, fold, several, text

_NAMES_ONE = {"hazard": "hazard", "add_source": "feature"}
"""The commands whose `name` may be an article's, and its section."""


def _named(section: Section) -> BeforeValidator:
    def read(value: object, info: ValidationInfo) -> str:
        assert info.context is not None
        if spelling(value) in ("", NONE):
            return ""
        article: Article = info.context.almanac.find(section, value, info.field_name)
        if section == "table" and not article.is_of_weather:
            raise ValueError(f"needs a kind of weather in every row, which “{article.name}” lacks")
        return article.name

    return BeforeValidator(read)


def _guide(value: object, info: ValidationInfo) -> str:
    assert info.context is not None
    members = info.context.members
    if fold(str(value)) in {"", NONE} - {fold(member.name) for member in members}:
        return ""
    return str(find(members, value, "member", "guide").id)


GroundName = Annotated[str, _named("ground")]
WeatherName = Annotated[str, _named("weather")]
WeatherTableName = Annotated[str, _named("table")]
GuideId = Annotated[str, BeforeValidator(_guide)]
FeatureNames = Annotated[
    tuple[Annotated[str, text(limits.NAME_LETTERS + 5)], ...],
    several(most=limits.FEATURES_A_MEMBER),
]
Written = Annotated[list[dict[str, Any]], BeforeValidator(as_json)]
"""Effects, rows or articles, as they are in an almanac's file."""


def as_called_then(
    command: str, arguments: Mapping[str, Any], then: World, now: World
) -> dict[str, Any]:
    """Rename the articles in an old entry's arguments.

    They take the names of its day, or today's where those meant nothing.
    """
    known = {article.key for article in then.almanac}
    names = {k: name for k, name in renames(now.articles, then.articles).items() if k not in known}
    said = with_new_names(dict(arguments), names)
    if "name" in said and command in _NAMES_ONE:
        said["name"] = names.get(name_key(_NAMES_ONE[command], said["name"]), said["name"])
    return said


def split_casts(label: str) -> tuple[str, int]:
    """Split a label such as "Goodberry ×2" into a name, and the casts a day."""
    typed = re.fullmatch(r"(.*?)(?: ?×| x) ?(\d{1,3})", label)
    return (typed[1], int(typed[2])) if typed else (label, 1)


def feature(world: World, name: str, casts: int = 1) -> Article:
    found = world.almanac.find("feature", name, "features")
    if not 1 <= casts <= (most := limits.CASTS if found.is_cast else 1):
        counts = f"is cast from 1 to {most} times a day" if most > 1 else "counts only once"
        raise AthasError(f"{found.name} {counts}.", "casts")
    return replace(found, casts=casts)


def read_features(world: World, labels: Iterable[str]) -> tuple[Article, ...]:
    return on_a_sheet(feature(world, *split_casts(label)) for label in labels)


def on_a_sheet(features: Iterable[Article]) -> tuple[Article, ...]:
    """Return the features for a sheet, keeping the later of two with one name."""
    features = tuple({each.id: each for each in features}.values())
    check_room(features[1:], limits.FEATURES_A_MEMBER, "features")
    return features
