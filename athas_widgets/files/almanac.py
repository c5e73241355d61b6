"""The GM's own articles, as one TOML file."""

import tomllib
from typing import Any

import tomli_w

from ..engine import limits
from ..rules.errors import AthasError
from ..rules.road.articles import SECTIONS
from ..rules.road.reading import read_articles
from ..rules.road.writing import as_given
from ..rules.world import AnyWorld
from .sizes import check_size
from .texts import as_text

COMMAND = "define_all"
_HEAD = """\
# An almanac for Athas Widgets. Each article has a heading of its own, like this:
#
#   [weather."Ash fall"]
#   effects = [{ effect = "miles", times = "1/2" }, { effect = "no foraging" }]

"""


def almanac_toml(world: AnyWorld) -> bytes:
    sections: dict[str, Any] = {
        section: {a.name: as_given(a, world.book.terms) for a in own}
        for section in SECTIONS
        if (own := [article for article in world.articles if article.section == section])
    }
    return (_HEAD + tomli_w.dumps(sections)).encode()


def read_almanac(name: str, data: bytes, world: AnyWorld) -> dict[str, Any]:
    """The arguments of `COMMAND`."""
    check_size(f"“{name}”", len(data), limits.ALMANAC_BYTES, "an almanac")
    text = as_text(data)
    try:
        sections = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise AthasError(f"“{name}” is not TOML that can be read: {error!s:.200}.") from None
    try:
        articles = read_articles(sections, terms := world.book.terms)
    except AthasError as error:
        raise AthasError(f"“{name}”: {error}") from None
    if not articles:
        raise AthasError(f"“{name}” has no features, weather, grounds, hazards or tables.")
    return {
        "articles": [{"section": a.section, "name": a.name, **as_given(a, terms)} for a in articles]
    }
