"""A campaign's supplies and its members' condition, day by day."""

from collections.abc import Iterable
from typing import Any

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


def history(facts: Iterable[Fact], world: AnyWorld, rules: AnyRuleset) -> dict[str, Figure]:
    """By supply, and "health". `facts` are oldest first."""
    days = [fact for fact in facts if fact.kind == "day_ended"]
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
