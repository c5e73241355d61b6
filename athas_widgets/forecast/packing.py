"""The answer to "what should we pack?"."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TYPE_CHECKING

from ..charts.figure import Figure, Frame, Row
from ..engine.perform import perform
from ..rules.amounts import read_number
from ..rules.errors import AthasError
from .journeys import Progress
from .odds import forecast, margin_of
from .packs import CANTEEN
from .plan import Trip
from .search import GLANCE, LOOK, Search, steps
from .trials import Load, Trials

if TYPE_CHECKING:
    import altair as alt

_CURVE_STEPS = 24
_DIP = 0.1
"""Well past the noise of a point on the curve."""
_CURVE_RUNS, _REMEDY_RUNS = 250, 500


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
    worst: tuple[str, float] | None = None
    """Who comes off worst with it, and their mean exhaustion or Endurance at the end."""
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
    def safe_again_at(self) -> int | None:
        """Where a little more water does worse (R10): the gallons at which that is over."""
        more = [row for row in self.curve if row["gallons"] > self.water]
        dips = [place for place, row in enumerate(more) if row["chance"] < self.target - _DIP]
        over = self.reaches and dips and dips[-1] + 1 < len(more)
        return int(more[dips[-1] + 1]["gallons"]) if over else None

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


def advise(trip: Trip, target: float, progress: Progress | None = None) -> Advice:
    advice = _lightest(trip, target, progress)
    packed, _ = perform(trip.world, trip.rules, "provision", advice.provisions)
    runs = min(trip.plan.runs, _REMEDY_RUNS)
    return replace(advice, worst=forecast(trip.plan.varied(trip, packed, runs=runs)).worst)


def _lightest(trip: Trip, target: float, progress: Progress | None) -> Advice:
    def part(start: float, share: float) -> Progress:
        return lambda done: progress(start + done * share) if progress else None

    oases = bool(trip.route.oases())
    full = _advise(trip, target, part(0, 0.5 if oases else 1))
    if not (full.reaches and full.canteens and oases):
        return full
    # The canteens may be wanted only after an oasis, and can go there empty.
    equipped, _ = perform(trip.world, trip.rules, "provision", full.provisions)
    light = _advise(trip.plan.varied(trip, equipped), target, part(0.5, 0.5))
    if not light.reaches or light.pounds >= full.pounds:
        return full
    pairs = zip(light.shares, full.shares, strict=True)
    return replace(
        light, shares=[{**a, "canteens": a["canteens"] + b["canteens"]} for a, b in pairs]
    )


def _advise(trip: Trip, target: float, progress: Progress) -> Advice:
    done = 0.0

    def tick() -> None:
        progress(done)

    search = Search(trip, target, tick)
    trials, done = search.trials, 0.15
    search.refine(7, LOOK)
    done = 0.4
    best = search.settle(trip.plan.runs)
    done = 0.6
    curve = sorted({best, *(Load(g, best.food) for g in steps(trials.most.gallons, _CURVE_STEPS))})
    trials.bring_up(curve, _CURVE_RUNS)
    chance, remedies = trials.chance(best), []
    ways = trip.plan.remedies(trip) if chance < target else {}
    for change, way in ways.items():
        done += 0.4 / (len(ways) + 1)
        if remedy := _remedy(change, Search(way, target, tick), chance):
            remedies.append(remedy)
    return Advice(
        target=target,
        reaches=chance >= target,
        water=best.gallons,
        food=best.food,
        chance=chance,
        margin=margin_of(chance, trials.runs[best]),
        shares=_shares(trials, best),
        curve=[{"gallons": load.gallons, "chance": trials.chance(load)} for load in curve],
        remedies=sorted(remedies, key=lambda remedy: -remedy.chance),
    )


def _remedy(change: str, search: Search, to_beat: float) -> Remedy | None:
    """None unless the change surely helps."""
    trials = search.trials
    if (hope := trials.chance(search.contenders(-1)[0])) <= to_beat:
        return None
    if hope < search.target:
        search.refine(1, GLANCE)
    load = search.contenders(-1)[0]
    # The runs that chose it flatter it.
    trials.forget(load)
    trials.bring_up([load], _REMEDY_RUNS)
    helps = trials.chance(load, errors=-2) > to_beat + 0.01
    return Remedy(change, trials.chance(load), *load) if helps else None


def _shares(trials: Trials, load: Load) -> list[Row]:
    packs, (runs, travelling) = trials.game.packs, trials.packed([load])
    canteen = packs.things.index(CANTEEN)
    bought = runs.things[canteen] - trials.game.start().things[canteen]
    rows = [
        *(packs.first_member + place for place in packs.sheet_order),
        *range(packs.first_member),
    ]
    return [
        {"holder": packs.holders[row].name, "canteens": int(bought[row, 0])}
        | {
            supply: packs.amount(runs.lots[place, packs.clean, row, 0], supply)
            for place, supply in enumerate(packs.supplies)
        }
        for row in rows
        if travelling[row, 0]
    ]
