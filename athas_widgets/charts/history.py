"""A campaign's supplies and its members' condition, day by day."""

from itertools import chain
from typing import Any

from ..engine.keeper import Keeper
from ..engine.ruleset import AnyRuleset
from ..rules.amounts import read_amount
from ..rules.facts import Fact
from ..rules.goods import SUPPLIES
from ..rules.world import AnyWorld
from .figure import Figure, Frame, Row

DAY = ("day", "Day")
MEMBER = ("member", "Member")
UNITS: dict[Any, str] = {"water": "Gallons", "food": "Pounds"}
HEALTH = {"5e": ("exhaustion", "Exhaustion"), "saga": ("endurance", "Endurance")}
"""The field and the title of the figure that says how a member is."""
HEALTH_TOP = {"5e": 6, "saga": 10}


class History:
    """Remembers what it has read of a journal, so that a new entry costs the reading of one."""

    def __init__(self) -> None:
        self._days: dict[int, list[Fact]] = {}
        """Each entry's ends of days, oldest entry first."""

    def figures(self, keeper: Keeper) -> dict[str, Figure]:
        """By supply, and "health"."""
        with keeper.lock:
            head, new, known = keeper.head, {}, 0
            with keeper.reading() as store:
                for entry in store.story(head.entry.id):
                    if entry.id in self._days:
                        known = entry.id
                        break
                    new[entry.id] = [fact for fact in entry.facts if fact.kind == "day_ended"]
        kept = {id: days for id, days in self._days.items() if id <= known}
        self._days = kept | dict(reversed(new.items()))
        return _figures(list(chain(*self._days.values())), head.world, keeper.rules)


def _figures(days: list[Fact], world: AnyWorld, rules: AnyRuleset) -> dict[str, Figure]:
    figures = {}
    for supply in rules.supplies:
        place = SUPPLIES.index(supply)
        rows: list[Row] = [
            {"day": day.day, supply: float(read_amount(day.data["stock"][place]))} for day in days
        ]
        title = f"{supply.title()} at each day’s end"
        figures[str(supply)] = Figure(
            Frame(title, "lines", DAY, (supply, UNITS[supply]), hue=supply), rows
        )
    field, name = HEALTH[rules.name]
    rows = [
        {"day": day.day, "member": member.name, field: day.data["health"][member.id]}
        for member in world.members
        for day in days
        if member.id in day.data["health"]
    ]
    frame = Frame(
        f"{name} at each day’s end", "dots", DAY, (field, name), MEMBER, top=HEALTH_TOP[rules.name]
    )
    return figures | {"health": Figure(frame, rows)}
