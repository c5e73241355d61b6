"""The GM's own articles, as one TOML file."""

import tomllib
from typing import Any

from ..engine import limits
from ..engine.almanac_text import as_toml
from ..rules.almanac.articles import SECTIONS
from ..rules.almanac.reading import read_articles
from ..rules.almanac.writing import as_given
from ..rules.errors import AthasError
from ..rules.world import World
from .sizes import check_size
from .texts import as_text
from .toml_shape import check_shape

COMMAND = "define_all"


def almanac_toml(world: World) -> bytes:
    return as_toml(world.articles, world.book.terms)


def read_almanac(name: str, data: bytes, world: World) -> dict[str, Any]:
    """Read an almanac's file into the arguments of `COMMAND`."""
    check_size(f"“{name}”", len(data), limits.ALMANAC_BYTES, "an almanac")
    text = as_text(data)
    try:
        check_shape(text)
        sections = tomllib.loads(text)
    except ValueError as error:
        raise AthasError(f"“{name}” is not TOML that can be read: {error!s:.200}.") from None
    if sum(len(each) for each in sections.values() if isinstance(each, dict)) > limits.ARTICLES:
        raise AthasError(f"“{name}” has more than the limit of {limits.ARTICLES} articles.")
    try:
        articles = read_articles(sections, terms := world.book.terms)
    except AthasError as error:
        raise AthasError(f"“{name}”: {error}") from None
    if not (articles or sections.keys() & set(SECTIONS)):
        raise AthasError(f"“{name}” has no features, weather, grounds, hazards or tables.")
    return {
        "articles": [{"section": a.section, "name": a.name, **as_given(a, terms)} for a in articles]
    }
