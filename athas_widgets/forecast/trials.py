"""Playing many candidates at once, with the same dice, to see how each one fares."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from ..rules.stowing import fill
from .arrays import Array, Runs, added, positive
from .game import AnyGame
from .journeys import batches, play
from .luck import MOST_ALIKE, SameLuck
from .plan import STRANDED_AFTER, Trip
from .ranking import Measure

Tick = Callable[[], None]
"""Called often. It may raise, to stop the work."""
_USUAL_PARTY = 6
_HOPELESS = 0.02


class Mishap(NamedTuple):
    late: int = 0
    """Days, beyond the plan's."""
    dry: int | None = None
    """The place among the legs of one whose well has failed."""

    def days_late(self, trip: Trip) -> int:
        return min(STRANDED_AFTER - 1, trip.plan.late + self.late)

    def befalling(self, trip: Trip) -> Trip:
        plan = trip.plan.model_copy(update={"late": self.days_late(trip)})
        route = trip.route if self.dry is None else trip.route.without_oasis(self.dry)
        return replace(trip, plan=plan, route=route)


@dataclass(frozen=True, eq=False)
class Showing:
    """How one candidate fared."""

    runs: int
    all_arrive: float
    all_fit: float
    lasted: float
    """The share of the way that is made before anyone dies."""
    fed: float
    """And before anyone goes short."""
    harm: float
    """The mean of `Game.harm`."""
    days: float
    """The mean, where all arrive. If they never do, it is infinite."""
    days_error: float
    likely_days: int
    """The median, or 0."""
    lowest: Array
    """By supply and run: the least stock on any night, in units. It is -1 unless all arrive fit."""


def _way_made(showing: Showing) -> float:
    return showing.lasted if showing.all_arrive < _HOPELESS else 1


LASTING = Measure(_way_made, 0.02)
"""It tells apart only those that hardly ever arrive."""
SOONER = Measure[Showing](lambda x: -min(x.days, 1e6), 0.5, lambda x: x.days_error)


class Outcomes:
    """Watches some runs, and keeps what becomes of each by its number."""

    def __init__(self, game: AnyGame, runs: int) -> None:
        self._game = game
        self._arrived, self._fit = np.zeros((2, runs), bool)
        self._lasted, self._fed, self._harm, self._days = np.zeros((4, runs))
        self._lowest = np.full((len(game.packs.supplies), runs), np.iinfo(np.int64).max)

    def under_way(self, day: int, runs: Runs) -> None:
        """Note each night's stock: the spare days must be there, as a delay can precede a well."""
        game, whole = self._game, np.flatnonzero(~runs.short)
        numbers = runs.number.take(whole)
        for lowest, stock in zip(self._lowest, game.packs.stock(runs), strict=True):
            lowest[numbers] = np.minimum(lowest.take(numbers), stock.take(whole))
        self._fed[numbers] = self._along(day, runs.way.take(whole))
        if not game.ends_at_a_death:
            whole = np.flatnonzero(runs.alive.all(axis=0))
            self._lasted[runs.number.take(whole)] = self._along(day, runs.way.take(whole))

    def ended(self, day: int, runs: Runs, arrived: Array) -> None:
        self.under_way(day, runs)
        game, numbers = self._game, runs.number
        self._arrived[numbers] = arrived & runs.alive.all(axis=0)
        self._fit[numbers] = arrived & game.fit(runs)
        self._harm[numbers] = added(positive(game.harm(runs)).astype(np.int16)) / len(runs.alive)
        self._days[numbers] = day
        if game.ends_at_a_death:
            self._lasted[numbers] = self._along(day, runs.way)

    def _along(self, day: int, way: Array) -> Array | float:
        trip = self._game.trip
        along: Array | float = way / self._game.ends[-1] if trip.by_miles else day / trip.last_day
        return along

    def showings(self, first: int, count: int, runs: int) -> list[Showing]:
        """Sum up so many candidates, whose runs lie in a row from the one numbered `first`."""

        def each(figure: Array) -> Array:
            return figure[..., first : first + count * runs].reshape(*figure.shape[:-1], -1, runs)

        arrived, fit = each(self._arrived), each(self._fit)
        arrivals, days = arrived.sum(axis=1), each(self._days) * arrived
        some = np.maximum(arrivals, 1)
        mean = days.sum(axis=1) / some
        error = np.sqrt(np.maximum((days**2).sum(axis=1) / some - mean**2, 0) / some)
        # Those that fail have 0 days, and so are sorted first.
        middle = np.minimum(runs - 1, runs - arrivals + (some - 1) // 2)
        median = np.sort(days)[np.arange(count), middle].astype(int)
        columns = {
            "all_arrive": arrivals / runs, "all_fit": fit.mean(axis=1),
            "lasted": each(self._lasted).mean(axis=1), "fed": each(self._fed).mean(axis=1),
            "harm": each(self._harm).mean(axis=1), "days": np.where(arrivals, mean, np.inf),
            "days_error": error, "likely_days": median,
        }  # fmt: skip
        lowest = np.where(fit, each(self._lowest), -1)
        rows = zip(*(column.tolist() for column in columns.values()), strict=True)
        return [
            Showing(runs=runs, lowest=lowest[:, n], **dict(zip(columns, row, strict=True)))
            for n, row in enumerate(rows)
        ]


class Heat(NamedTuple):
    """Some candidates, by their places among the starts, to be played so many times each."""

    places: Sequence[int]
    runs: int
    mishap: Mishap = Mishap()


def trials(game: AnyGame, starts: Runs, heats: Sequence[Heat], tick: Tick) -> list[list[Showing]]:
    """Play the heats in one batch, which is far quicker. A run ends at its first death."""
    game.ends_at_a_death = True
    sizes = [len(heat.places) * heat.runs for heat in heats]
    which = np.concatenate([np.repeat(heat.places, heat.runs) for heat in heats]).astype(np.intp)
    journeys = np.concatenate([np.tile(np.arange(h.runs), len(h.places)) for h in heats])
    late = np.repeat([h.mishap.days_late(game.trip) for h in heats], sizes).astype(np.int8)
    wells = [-1 if heat.mishap.dry is None else game.ends[heat.mishap.dry] for heat in heats]
    dry = np.repeat(wells, sizes)
    record = Outcomes(game, len(which))
    luck = SameLuck(game.trip.plan.seed, journeys, len(game.packs.members))
    for batch in batches(game, len(which)) if len(which) else ():
        numbers = np.arange(batch.start, batch.stop)
        runs = starts.pick(which[numbers])
        runs.number, runs.late = numbers, late[numbers]
        if max(wells) >= 0:
            runs.dry_well = dry[numbers]
        play(game, runs, luck, record, tick)
    firsts = np.cumsum([0, *sizes]).tolist()
    return [
        record.showings(first, len(heat.places), heat.runs) if heat.places else []
        for first, heat in zip(firsts, heats, strict=False)
    ]


def trial(game: AnyGame, runs: int, tick: Tick) -> Showing:
    """Play a trip as it stands."""
    return trials(game, game.start(), [Heat([0], min(runs, MOST_ALIKE))], tick)[0][0]


def scaled(runs: int, trip: Trip) -> int:
    """Cut a number of runs for a large party, and to no more than the plan's."""
    members = len(trip.world.present(trip.group))
    return min(trip.plan.runs, math.ceil(runs * min(1, math.sqrt(_USUAL_PARTY / members))))


def days_by_leg(game: AnyGame) -> list[Fraction]:
    """Return the days that each leg takes, with nothing to slow the group."""
    efforts = map(game.most_effort, range(len(game.lengths)))
    days = [
        length / effort if effort else Fraction(STRANDED_AFTER)
        for length, effort in zip(game.lengths, efforts, strict=True)
    ]
    if game.trip.by_miles:
        return days
    last = Fraction(game.trip.last_day)
    return fill(last, [*days[:-1], last])
