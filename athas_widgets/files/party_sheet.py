"""The party on one printed page, with boxes to carry on in pencil."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import compress
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, StrictUndefined, Template

from ..engine.speech import WORDING
from ..rules.goods import UNIT, Pack
from ..rules.world import Member, World
from ..ruleset import AnyRuleset
from .formats import Boxes

_ROOMY_ROWS = 10
"""With up to this many rows, each member's goods are listed too."""
_ROWS_A_PAGE = 22
"""One-line rows that fit at full size. With more, the type shrinks and then goes into columns."""


@cache
def _template() -> Template:
    jinja = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    jinja.filters.update(WORDING)
    return jinja.from_string(Path(__file__).with_suffix(".html").read_text("utf-8"))


class _HolderRow(NamedTuple):
    name: str
    kind: str
    pack: Pack
    goods: list[str]
    cells: Sequence[str | Boxes] = ()
    needs: Sequence[Fraction] = ()
    states: Sequence[str] = ()


def _row(world: World, holder: Any, rules: AnyRuleset) -> _HolderRow:
    goods, formats = holder.pack.with_lots(()).listed(), rules.formats()
    states: dict[str, object] = {f"with {world.group(holder.group).name}": world.groups[1:]}
    if not isinstance(holder, Member):
        return _HolderRow(
            holder.name,
            holder.kind,
            holder.pack,
            goods,
            states=[*compress(states, states.values())],
        )
    states = {"off-screen": holder.off_screen, **states, **formats.troubles(world, holder)}
    needs = [rules.need(world, holder.id, supply) for supply in rules.supplies]
    cells, held = formats.cells(world, holder), [*compress(states, states.values())]
    return _HolderRow(holder.name, holder.race, holder.pack, goods, cells, needs, held)


def party_sheet_html(world: World, rules: AnyRuleset) -> bytes:
    """Return the party sheet as a page that needs no script and no other file."""
    holders = [*(member for member in world.members if member.alive), *world.at_hand()]
    rows = [_row(world, holder, rules) for holder in holders]
    columns = max(1, round(math.sqrt(len(rows) / _ROWS_A_PAGE)))
    height = max(1, math.ceil(len(rows) / columns))
    page = _template().render(
        world=world,
        headings=rules.formats().headings,
        totals={s: (world.stock(s), rules.daily_need(world, s)) for s in rules.supplies},
        UNIT=UNIT,
        tables=[rows[start : start + height] for start in range(0, len(rows), height)],
        roomy=len(rows) <= _ROOMY_ROWS,
        blank_days=max(0, 2 * (_ROOMY_ROWS - len(rows)) - 1),
        scale=min(1 / columns, _ROWS_A_PAGE / height),
    )
    return page.encode()
