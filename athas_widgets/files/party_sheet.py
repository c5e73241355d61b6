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
from ..rules.amounts import total
from ..rules.crews import title_of
from ..rules.goods import UNIT, Pack, Supply
from ..rules.grammar import series
from ..rules.world import Holder, Member, World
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


def _hoarded(world: World, supply: Supply) -> Fraction:
    lots = (lot for g in world.groups for h in world.within_reach(g.id) for lot in h.pack.lots)
    return total([lot.amount for lot in lots if lot.private and lot.supply == supply])


def _states(world: World, holder: Holder, rules: AnyRuleset) -> list[str]:
    states: dict[str, object] = {f"with {world.group(holder.group).name}": world.groups[1:]}
    if isinstance(holder, Member):
        troubles = rules.formats().troubles(world, holder)
        states = {"off-screen": holder.off_screen, **states, **troubles}
    return [*compress(states, states.values())]


def _alike(world: World, rules: AnyRuleset) -> list[list[Member]]:
    """Gather the living of each crew who differ only in what they carry."""
    unladen = world.repacked({member.id: Pack() for member in world.members})
    found: dict[object, list[Member]] = {}
    for m in (member for member in world.members if member.alive):
        cells = rules.formats().cells(unladen, unladen.member(m.id))
        key = (m.crew, m.race, *cells, *_states(world, m, rules)) if m.crew else m.id
        found.setdefault(key, []).append(m)
    return list(found.values())


def _row(world: World, holders: Sequence[Any], rules: AnyRuleset) -> _HolderRow:
    """Make one row. A crew's has their supplies added up, and the load of whoever has most."""
    first = max(holders, key=lambda holder: holder.pack.weight)
    pack, states = sum((holder.pack for holder in holders), Pack()), _states(world, first, rules)
    hoard = Pack().plus(*(lot for lot in pack.lots if lot.private))
    states += [f"hoards {series(hoard.listed())}"] if hoard.lots else []
    goods = pack.with_lots(()).listed()
    if not isinstance(first, Member):
        return _HolderRow(first.name, first.kind, pack, goods, states=states)
    name = f"{title_of(first)} ×{len(holders)}" if holders[1:] else first.name
    needs = [total([rules.need(world, m.id, supply) for m in holders]) for supply in rules.supplies]
    cells = rules.formats().cells(world, first)
    return _HolderRow(name, first.race, pack, goods, cells, needs, states)


def party_sheet_html(world: World, rules: AnyRuleset) -> bytes:
    """Return the GM's party sheet, as a page that needs no script and no other file."""
    gathered: list[Sequence[Holder]] = [*_alike(world, rules), *([s] for s in world.at_hand())]
    rows = [_row(world, holders, rules) for holders in gathered]
    columns = max(1, round(math.sqrt(len(rows) / _ROWS_A_PAGE)))
    height = max(1, math.ceil(len(rows) / columns))
    page = _template().render(
        world=world,
        headings=rules.formats().headings,
        totals={
            s: (world.stock(s), _hoarded(world, s), rules.daily_need(world, s))
            for s in rules.supplies
        },
        UNIT=UNIT,
        tables=[rows[start : start + height] for start in range(0, len(rows), height)],
        roomy=len(rows) <= _ROOMY_ROWS,
        blank_days=max(0, 2 * (_ROOMY_ROWS - len(rows)) - 1),
        scale=min(1 / columns, _ROWS_A_PAGE / height),
    )
    return page.encode()
