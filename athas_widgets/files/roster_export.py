"""The party as a roster that imports again, and the template for a new one."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence

from ..engine.sheets import sheet_lines
from ..rules.errors import AthasError
from ..rules.world import World
from ..ruleset import AnyRuleset
from .cells import write_cell
from .columns import Column


def roster_csv(world: World, rules: AnyRuleset) -> bytes:
    """Return the living members as CSV.

    Gear and containers are given as totals, and a hoard's skins among them.
    """
    if not any(member.alive for member in world.members):
        raise AthasError("There is nobody alive to put in a roster. The template starts a new one.")
    rows = [
        {
            **sheet_lines(world, member.id, rules),
            "water": member.pack.water,
            "food": member.pack.food,
            "coins": member.pack.purse,
            "room": member.pack.water + member.pack.room,
            "container_weight": sum(each.weight * each.count for each in member.pack.containers),
        }
        for member in world.members
        if member.alive
    ]
    return _csv([column for column in rules.formats().roster.columns if column.written], rows)


def roster_template(rules: AnyRuleset) -> bytes:
    layout = rules.formats().roster
    return _csv([c for c in layout.columns if c.line in layout.examples[0]], layout.examples)


def _csv(columns: Sequence[Column], rows: Iterable[Mapping[str, object]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(column.heading for column in columns)
    writer.writerows([write_cell(row.get(c.line), c) for c in columns] for row in rows)
    # Without the byte-order mark, Excel would misread every accent.
    return text.getvalue().encode("utf-8-sig")
