"""The party on one printed page, with boxes to carry on in pencil."""

import math
from functools import cache
from pathlib import Path

from jinja2 import Environment, StrictUndefined, Template

from ..engine.prose import WORDING
from ..engine.ruleset import AnyRuleset
from ..rules.goods import UNIT
from ..rules.world import AnyWorld

_ROOMY_ROWS = 10
"""Up to this many, each member's goods are listed too."""
_ROWS_A_PAGE = 22
"""Of one line each, at full size. With more, the type shrinks and then goes into columns."""


@cache
def _template() -> Template:
    jinja = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    jinja.filters.update(WORDING)
    return jinja.from_string(Path(__file__).with_suffix(".html").read_text("utf-8"))


def party_sheet_html(world: AnyWorld, rules: AnyRuleset) -> bytes:
    """A page that needs no script and no other file."""
    living = [member for member in world.members if member.alive]
    rows = [*living, *world.at_hand()]
    columns = max(1, round(math.sqrt(len(rows) / _ROWS_A_PAGE)))
    height = max(1, math.ceil(len(rows) / columns))
    page = _template().render(
        world=world,
        rules=rules,
        UNIT=UNIT,
        tables=[rows[start : start + height] for start in range(0, len(rows), height)],
        figures={member.id: rules.figures(world, member.id) for member in living},
        roomy=len(rows) <= _ROOMY_ROWS,
        blank_days=max(0, 2 * (_ROOMY_ROWS - len(rows)) - 1),
        scale=min(1 / columns, _ROWS_A_PAGE / height),
    )
    return page.encode()
