"""The answer to "what should we pack?"."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import islice, product, takewhile
from typing import TYPE_CHECKING

from ..charts.figure import Figure, Frame, Row
from ..engine.perform import perform
from ..rules.amounts import read_number
from ..rules.errors import AthasError
from .journeys import Progress
from .odds import margin_of
from .packs import CANTEEN, FOOD, WATER
from .plan import Trip
from .trials import Load, Trials

if TYPE_CHECKING:
    import altair as alt

_GRID = (16, 3)
"""Steps of water and of food in the first look."""
_GLANCE, _LOOK, _CURVE, _REMEDY = 40, 150, 250, 500
"""Runs for a load of the first look, one near the best, a point of the curve, and a remedy."""
_CURVE_STEPS = 24
_CONTENDERS = 4


@dataclass(frozen=True)
class Remedy:
    """A change of plan, with the load that suits it."""

    change: str
    chance: float
    water: int
    food: int


@dataclass(frozen=True, repr=False)
class Advice:
    """The lightest load that reaches the target or, if none `reaches` it, the best."""

    target: float
    reaches: bool
    water: int
    food: int
    chance: float
    """That all arrive with it."""
    margin: float
    shares: list[Row]
    """Each holder's water, food and new canteens."""
    curve: list[Row]
    """The chance at other gallons, with this food."""
    remedies: list[Remedy] = field(default_factory=list)
    """What would help where no load is enough, best first."""

    @property
    def pounds(self) -> int:
        return Load(self.water, self.food).pounds

    @property
    def canteens(self) -> int:
        """To add to the containers that the party has."""
        return sum(share["canteens"] for share in self.shares)

    @property
    def provisions(self) -> dict[str, dict[str, Fraction]]:
        """For `Campaign.provision(**advice.provisions)`."""
        goods = [name for name in self.shares[0] if name != "holder"]
        return {name: {share["holder"]: share[name] for share in self.shares} for name in goods}

    @property
    def figure(self) -> Figure:
        ends = (self.curve[0], self.curve[-1])
        rows = [{**row, "line": "All arrive"} for row in self.curve]
        rows += [{**end, "chance": self.target, "line": "Target"} for end in ends]
        frame = Frame(
            "Chance that all arrive, by water packed", "lines", ("gallons", "Gallons"),
            ("chance", "Chance"), ("line", "Line"), chance=True,
        )  # fmt: skip
        return Figure(frame, rows)

    def chart(self) -> "alt.Chart":
        return self.figure.chart()

    def __repr__(self) -> str:
        load = f"{self.water} gal of water" + (f" and {self.food} lb of food" if self.food else "")
        lead = "Pack" if self.reaches else f"No load reaches {self.target:.0%}. The best is"
        lines = [f"{lead} {load}: all arrive {self.chance:.1%} ± {self.margin:.1%}."]
        if self.canteens:
            lines.append(f"Canteens to add: {self.canteens}.")
        lines += [f"{r.change}, with {r.water} gal: {r.chance:.0%}." for r in self.remedies]
        return "\n".join(lines)


def read_target(target: object) -> float:
    try:
        chance = read_number(target)
    except ValueError as error:
        raise AthasError(f"Target {error}.", "target") from None
    if not 0 < chance <= 1:
        raise AthasError("Target must be a chance above 0 and at most 1, such as 0.9.", "target")
    return float(chance)


def _steps(most: int, count: int) -> list[int]:
    return sorted({math.ceil(most * step / count) for step in range(count + 1)})


class _Search:
    """A coarse grid, then finer ones about the best, giving more runs to loads that might win."""

    def __init__(self, trip: Trip, target: float, tick: Callable[[], None]) -> None:
        self.trials, self._target = Trials(trip, tick), target
        self.trials.bring_up(
            map(Load._make, product(*map(_steps, self.trials.most, _GRID))), _GLANCE
        )

    def _hope(self, load: Load, errors: float) -> float:
        """Its chance, so many standard errors up or down."""
        return self.trials.chance(load) + errors * self.trials.error(load)

    def contenders(self, errors: float) -> list[Load]:
        """Those that may reach the target, lightest first; and then the rest, likeliest first."""

        def rank(load: Load) -> tuple[float, float, int]:
            if self._hope(load, errors) >= self._target:
                return -2, 0, load.pounds
            # Where all loads fail, the best is the one that gets farthest.
            return -self.trials.chance(load), -round(self.trials.lasts(load)), load.pounds

        return sorted(self.trials.runs, key=rank)

    def refine(self, rounds: int, runs: int) -> None:
        """Water and food can stand in for each other, so the grid may move as it shrinks."""
        trials = self.trials
        strides = [most / count for most, count in zip(trials.most, _GRID, strict=True)]
        best = None
        for _ in range(rounds):
            before, best = best, self.contenders(0)[0]
            if max(strides) <= 1 and best == before:
                return
            strides = [max(1, stride / 3) for stride in strides]
            near = [
                {min(most, max(0, round(at + stride * step))) for step in range(-2, 3)}
                for at, stride, most in zip(best, strides, trials.most, strict=True)
            ]
            trials.bring_up(map(Load._make, sorted(product(*near))), runs)

    def _rivals(self) -> list[Load]:
        """The surest so far; it with less of one supply; and lighter ones with more water."""
        sure, most = self.contenders(-2)[0], self.trials.most.gallons
        if self.trials.chance(sure) < self._target:
            return self.contenders(0)[:_CONTENDERS]
        lighter = list(islice(takewhile(sure.__ne__, self.contenders(1)), _CONTENDERS))
        stride = math.ceil(sure.gallons / 80)
        rivals = [Load(max(0, sure.gallons - n * stride), sure.food) for n in (1, 2, 4)]
        rivals += [Load(sure.gallons, sure.food * n // 8) for n in (0, 4, 6, 7)]
        rivals += [
            Load(min(most, g + n * stride), food) for g, food in lighter[:1] for n in (1, 2, 3, 5)
        ]
        return [sure, *(load for load in lighter + rivals if load.pounds < sure.pounds)]

    def settle(self, most_runs: int) -> Load:
        """The lightest whose chance clears the target by its margin, or else the likeliest."""
        trials = self.trials
        likely = min(self._target, max(map(trials.chance, trials.runs)))
        # A chance near 0 or 1 takes fewer runs to know as closely as one near a half.
        runs = math.ceil(most_runs * max(0.2, 4 * likely * (1 - likely)))
        for _ in range(2):
            trials.bring_up(self._rivals(), runs // 5)
        hopeful = self.contenders(-0.5)
        trials.bring_up([*hopeful[:2], self.contenders(-2)[0]], runs)
        while (
            trials.runs[best := self.contenders(-2)[0]] < runs
            and trials.chance(best) >= self._target
        ):
            trials.bring_up([best], runs)
        return next(load for load in self.contenders(-2) if trials.runs[load] >= runs)


def advise(trip: Trip, target: float, progress: Progress | None = None) -> Advice:
    full = _advise(trip, target, progress)
    if not (full.reaches and full.canteens and trip.route.oases()):
        return full
    # The canteens may be wanted only after an oasis, and can go there empty.
    equipped, _ = perform(trip.world, trip.rules, "provision", full.provisions)
    light = _advise(trip.plan.varied(trip, equipped), target, progress)
    if not light.reaches or light.pounds >= full.pounds:
        return full
    pairs = zip(light.shares, full.shares, strict=True)
    return replace(
        light, shares=[{**a, "canteens": a["canteens"] + b["canteens"]} for a, b in pairs]
    )


def _advise(trip: Trip, target: float, progress: Progress | None) -> Advice:
    done = 0.0

    def tick() -> None:
        if progress:
            progress(done)

    search = _Search(trip, target, tick)
    trials, done = search.trials, 0.15
    search.refine(7, _LOOK)
    done = 0.4
    best = search.settle(trip.plan.runs)
    done = 0.6
    curve = sorted({best, *(Load(g, best.food) for g in _steps(trials.most.gallons, _CURVE_STEPS))})
    trials.bring_up(curve, _CURVE)
    chance, remedies = trials.chance(best), []
    ways = trip.plan.remedies(trip) if chance < target else {}
    for change, way in ways.items():
        done += 0.4 / (len(ways) + 1)
        other = _Search(way, target, tick)
        if (hope := other.trials.chance(other.contenders(-1)[0])) <= chance:
            continue
        if hope < target:
            other.refine(1, _GLANCE)
        load = other.contenders(-1)[0]
        # The runs that chose it flatter it.
        other.trials.forget(load)
        other.trials.bring_up([load], _REMEDY)
        if other.trials.chance(load) - 2 * other.trials.error(load) > chance + 0.01:
            remedies.append(Remedy(change, other.trials.chance(load), *load))
    return Advice(
        target, chance >= target, *best, chance, margin_of(chance, trials.runs[best]),
        _shares(trials, best),
        [{"gallons": load.gallons, "chance": trials.chance(load)} for load in curve],
        sorted(remedies, key=lambda remedy: -remedy.chance),
    )  # fmt: skip


def _shares(trials: Trials, load: Load) -> list[Row]:
    packs, (runs, travelling) = trials.game.packs, trials.packed([load])
    canteen = packs.things.index(CANTEEN)
    bought = runs.things[canteen] - trials.game.start().things[canteen]
    rows = [*(packs.first + place for place in packs.sheet), *range(packs.first)]
    return [
        {"holder": packs.holders[row].name, "canteens": int(bought[row, 0])}
        | {
            supply: packs.amount(runs.lots[place, packs.clean, row, 0], supply)
            for place, supply in zip((WATER, FOOD), packs.supplies, strict=False)
        }
        for row in rows
        if travelling[row, 0]
    ]
