"""The answer to "will we make it?"."""

import math
from dataclasses import replace
from functools import cached_property
from statistics import fmean
from typing import TYPE_CHECKING

from ..charts.figure import Figure, chosen
from ..charts.frames import MEMBER, Frame, Row, health_frame, supply_frame
from ..engine.display import card
from ..engine.speech import percent
from ..rules.crews import crews
from .journeys import Progress
from .plan import Trip
from .setbacks import Setback, setbacks
from .tally import Tally, tally

if TYPE_CHECKING:
    import altair as alt

_Z = 1.96
_CHARTED = 0.99
"""Charts stop on the day by which this share of the journeys has ended."""
_DAYS = ("day", "Days from now")
_SURVIVAL = Frame(
    "Chance of being alive", "lines", _DAYS, ("alive", "Alive"), MEMBER, chance=True, worsens_by=-1
)
_ARRIVAL = Frame("Days on the road", "bars", _DAYS, ("chance", "Chance"), chance=True)
_CASES = {"mean": "Average", "low": "Worst tenth", "high": "Best tenth"}


def margin_of(chance: float, runs: int) -> float:
    """Return the margin of error by Wilson's 95% interval, which is not 0 at 0% or 100%."""
    spread = _Z * math.sqrt(chance * (1 - chance) / runs + (_Z / (2 * runs)) ** 2)
    return (spread + abs(chance - 0.5) * _Z**2 / runs) / (1 + _Z**2 / runs)


class Odds:
    """Every chance is a share of the runs, from 0 to 1. Days count from now: 1 is today."""

    def __init__(self, tally: Tally) -> None:
        game, packs, runs = tally.game, tally.game.packs, tally.runs
        self._game = game
        self._setbacks: list[Setback] | None = None
        self._supplies, self._health = packs.supplies, game.trip.rules.health
        self.runs, self.seed = runs, game.trip.plan.seed
        self.miles = game.trip.route.miles if game.trip.by_miles else None
        self.all_survive = tally.all_survive / runs
        self.all_arrive = tally.all_arrive / runs
        self.margin = margin_of(self.all_arrive, runs)
        """The 95% margin of error of `all_arrive`."""
        self.all_fit = tally.all_fit / runs
        """That all arrive, with nobody short of food or water on the way, or the worse for it."""
        self.fit_margin = margin_of(self.all_fit, runs)
        self.stranded = tally.stranded / runs
        """That the journey stops short with someone still alive."""
        self.arrival = {day: int(n) / runs for day, n in enumerate(tally.arrivals) if n}
        """By day, the chance that anyone arrives on it."""
        deaths = dict(zip(game.causes, tally.causes[1:].tolist(), strict=True))
        self.deaths = {
            c: deaths[c] / runs for c in sorted(deaths, key=lambda c: -deaths[c]) if deaths[c]
        }
        """By cause, commonest first: how many die of it on an average journey."""

        means = tally.means()
        names = {packs.members[place].name: place for place in packs.sheet_order}
        self.survival = {name: float(means.alive[-1, place]) for name, place in names.items()}
        party = crews(game.trip.world.present(game.trip.group))
        self.crews = {
            f"{crew.name} ({len(crew.members)})" if crew.many else crew.name: [
                member.name for member in crew.members
            ]
            for crew in party
        }
        """The members' names by their crew, as in "Guards (12)", or else by their own."""
        self.margins = {name: margin_of(chance, runs) for name, chance in self.survival.items()}
        self.members: list[Row] = [
            {"day": day, "member": name, "alive": alive, self._health.field: health}
            for name, place in names.items()
            for day, (alive, health) in enumerate(
                zip(means.alive[:, place].tolist(), means.health[:, place].tolist(), strict=True)
            )
        ]
        """Each day's chance of being alive, and mean exhaustion or Endurance. Day 0 is now."""
        low, high = tally.spread()
        self.supplies: list[Row] = [
            {"day": day, "supply": supply}
            | {
                case: float(stock[day, place]) / packs.units(1, supply)
                for case, stock in (("mean", means.stock), ("low", low), ("high", high))
            }
            for place, supply in enumerate(packs.supplies)
            for day in range(tally.days + 1)
        ]
        """Each day's stock: the mean, and what one journey in ten falls below and above."""
        ended = tally.endings.cumsum() >= _CHARTED * runs
        self._last_charted = int(ended.argmax()) if game.trip.by_miles else tally.days

    @property
    def arrival_day(self) -> int | None:
        """The median day of arrival, among the journeys on which anyone arrives."""
        left = sum(self.arrival.values()) / 2
        for day, chance in self.arrival.items():
            if (left := left - chance) <= 0:
                return day
        return None

    @property
    def survival_by_crew(self) -> dict[str, float]:
        """Each member's chance of surviving, with a crew's averaged."""
        return {
            crew: fmean(self.survival[name] for name in names) for crew, names in self.crews.items()
        }

    def _members_by_crew(self) -> list[Row]:
        rows: dict[str, list[Row]] = {}
        for row in self._charted(self.members):
            rows.setdefault(row["member"], []).append(row)
        return [
            {"day": same[0]["day"], "member": crew}
            | {field: fmean(row[field] for row in same) for field in ("alive", self._health.field)}
            for crew, names in self.crews.items()
            for same in zip(*(rows[name] for name in names), strict=True)
        ]

    @property
    def cause_of_death(self) -> str | None:
        """The commonest cause of death, if anyone dies."""
        return next(iter(self.deaths), None)

    @property
    def worst(self) -> tuple[str, float] | None:
        """Who ends worst off, if worse than now, and their mean exhaustion or Endurance."""
        field, sign = self._health.field, self._health.worsens_by
        now = {row["member"]: row[field] for row in self.members if not row["day"]}
        ends = {row["member"]: row[field] for row in self.members}
        hurt = [(name, end) for name, end in ends.items() if (end - now[name]) * sign >= 0.5]
        return max(hurt, key=lambda ending: ending[1] * sign, default=None)

    def setbacks(self, progress: Progress | None = None) -> list[Setback]:
        """What each kind of bad weather costs, and getting lost: the costliest first."""
        if self._setbacks is None:
            self._setbacks = setbacks(self._game, progress)
        return self._setbacks

    @cached_property
    def figures(self) -> dict[str, Figure]:
        members = self._members_by_crew()
        figures = {"survival": Figure(_SURVIVAL, members)}
        for supply in self._supplies:
            rows = [
                {"day": row["day"], "case": words, supply: row[case]}
                for case, words in _CASES.items()
                for row in self._charted(self.supplies)
                if row["supply"] == supply
            ]
            frame = supply_frame(f"{supply.title()} left", supply, ("case", "Journeys"))
            figures[supply] = Figure(replace(frame, x=_DAYS), rows)
        frame = health_frame(self._health, f"{self._health.title}, on average", "lines")
        figures["health"] = Figure(replace(frame, x=_DAYS), members)
        if self.miles and self.arrival:
            days = range(min(self.arrival), max(self.arrival) + 1)
            rows = [{"day": day, "chance": self.arrival.get(day, 0)} for day in days]
            figures["arrival"] = Figure(_ARRIVAL, rows)
        return figures

    def _charted(self, rows: list[Row]) -> list[Row]:
        return [row for row in rows if row["day"] <= self._last_charted]

    def chart(self, of: str = "survival") -> "alt.Chart":
        """Draw "survival", "water", "food", "health" or "arrival"."""
        return chosen(self.figures, of).chart()

    def __repr__(self) -> str:
        arrive = f"{percent(self.all_arrive)} ± {self.margin:.1%}"
        lines = [f"All arrive: {arrive} ({self.runs:,} journeys)"]
        lines.append(f"All arrive fit: {percent(self.all_fit)}")
        if self.miles and self.arrival_day:
            lines.append(f"Likely days on the road: {self.arrival_day}")
        if self.stranded:
            lines.append(f"Stranded: {percent(self.stranded)}")
        lines += [
            f"{name}: {percent(chance)} to survive"
            for name, chance in self.survival_by_crew.items()
        ]
        if self.cause_of_death:
            lines.append(f"Commonest cause of death: {self.cause_of_death}")
        return "\n".join([*lines, *map(str, self.setbacks())])

    def _repr_html_(self) -> str:
        first, *rest = repr(self).splitlines()
        rows = [
            {"Name": name, "Survives": percent(chance)}
            for name, chance in self.survival_by_crew.items()
        ]
        return card(first, (line for line in rest if not line.endswith(" to survive")), rows)


def forecast(trip: Trip, progress: Progress | None = None) -> Odds:
    return Odds(tally(trip.plan.game(trip), progress))
