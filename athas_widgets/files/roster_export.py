"""The party as a roster that imports again, and the template for a new one."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence

from ..engine.ruleset import AnyRuleset
from ..rules.world import AnyWorld
from .cells import write_cell
from .columns import COLUMNS, Column
from .sheets import sheet_lines

_EXAMPLES: dict[str, list[dict[str, object]]] = {
    "5e": [
        {"name": "Varo", "race": "mul", "size": "medium", "strength": 17, "constitution": 15,
         "wisdom": 12, "survival": 3, "con_save": 4, "speed": 30, "hit_dice": "3d10", "max_hp": 28,
         "gear_lb": 35, "coins": 20, "food": 10, "water": 4},
        {"name": "Pack kank", "race": "kank", "gear_lb": 15, "water": 12},
    ],
    "saga": [
        {"name": "Varo", "race": "mul", "agility": 5, "dexterity": 6, "endurance": 8, "strength": 8,
         "reason": 4, "perception": 5, "spirit": 6, "presence": 4, "nature": 3, "hand_size": 4,
         "edge": 0, "armor": "light", "water": 4},
        {"name": "Pack kank", "race": "kank", "water": 12},
    ],
}  # fmt: skip


def roster_csv(world: AnyWorld, rules: AnyRuleset) -> bytes:
    """The living. Gear and containers are given as totals."""
    rows = [
        {
            **sheet_lines(world, member.id, rules),
            "water": member.pack.water,
            "food": member.pack.food,
            "room": member.pack.gallons,
            "container_weight": sum(each.weight * each.count for each in member.pack.containers),
        }
        for member in world.members
        if member.alive
    ]
    return _csv([column for column in COLUMNS[rules.name] if column.written], rows)


def roster_template(rules: AnyRuleset) -> bytes:
    examples = _EXAMPLES[rules.name]
    return _csv([column for column in COLUMNS[rules.name] if column.line in examples[0]], examples)


def _csv(columns: Sequence[Column], rows: Iterable[Mapping[str, object]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(column.heading for column in columns)
    writer.writerows([write_cell(row.get(c.line), c) for c in columns] for row in rows)
    # Without the byte-order mark, Excel would misread every accent.
    return text.getvalue().encode("utf-8-sig")
