"""A campaign's supplies and its members' condition, day by day."""

from itertools import chain

from ..engine.journal import Entry
from ..rules.amounts import read_amount
from ..rules.facts import Fact
from ..rules.goods import SUPPLIES
from ..rules.world import World
from ..ruleset import AnyRuleset
from ..storage.repository import Repository
from .figure import Figure
from .frames import Row, health_frame, supply_frame


class History:
    """Remembers the entries that it has read, so that a redraw reads only the new ones."""

    def __init__(self) -> None:
        self._days: dict[int, list[Fact]] = {}
        """The "day_ended" facts by entry id, oldest entry first."""
        self._newest: Entry | None = None
        self._made: tuple[object, dict[str, Figure]] = (None, {})

    def figures(self, repo: Repository) -> dict[str, Figure]:
        """Return a figure for each supply, and one for "health".

        They are the same objects until a day or a name changes.
        """
        with repo.lock:
            head, new, known = repo.head, {}, 0
            with repo.reading() as store:
                if self._newest and not store.holds(self._newest):
                    self._days, self._made = {}, (None, {})
                self._newest = head.entry
                for id in store.day_ends(head.entry.id):
                    if id in self._days:
                        known = id
                        break
                    new[id] = [fact for fact in store.entry(id).facts if fact.kind == "day_ended"]
        shows = (next(iter(new), known), [(m.id, m.name) for m in head.world.members])
        if shows != self._made[0]:
            kept = {id: days for id, days in self._days.items() if id <= known}
            self._days = kept | dict(reversed(new.items()))
            days = list(chain(*self._days.values()))
            self._made = shows, _figures(days, head.world, repo.rules)
        return self._made[1]


def _figures(days: list[Fact], world: World, rules: AnyRuleset) -> dict[str, Figure]:
    figures: dict[str, Figure] = {}
    for supply in rules.supplies:
        place = SUPPLIES.index(supply)
        rows: list[Row] = [
            {"day": day.day, supply: float(read_amount(day.data["stock"][place]))} for day in days
        ]
        frame = supply_frame(f"{supply.title()} at each day’s end", supply)
        figures[supply] = Figure(frame, rows)
    health = rules.health
    rows = [
        {"day": day.day, "member": member.name, health.field: day.data["health"][member.id]}
        for member in world.members
        for day in days
        if member.id in day.data["health"]
    ]
    figures["health"] = Figure(
        health_frame(health, f"{health.title} at each day’s end", "dots"), rows
    )
    return figures
