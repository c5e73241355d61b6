"""Articles as the text of an almanac's file."""

from collections.abc import Sequence

import tomli_w

from ..rules.almanac.articles import SECTIONS, Article
from ..rules.almanac.kinds import Terms
from ..rules.almanac.writing import as_given

_HEAD = """\
# An almanac for Athas Widgets. Each article has a heading of its own, like this:
#
#   [weather."Ash fall"]
#   effects = [{ effect = "miles", times = "1/2" }, { effect = "no foraging" }]

"""


def as_toml(articles: Sequence[Article], terms: Terms) -> bytes:
    sections: dict[str, object] = {
        section: {article.name: as_given(article, terms) for article in own}
        for section in SECTIONS
        if (own := [article for article in articles if article.section == section])
    }
    # With no heading at all, it would be refused as some other kind of file.
    return (_HEAD + tomli_w.dumps(sections or {"feature": {}})).encode()
