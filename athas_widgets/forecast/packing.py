"""Working out what to pack."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from ..charts.frames import Row
from ..engine.perform import perform
from ..rules.amounts import total
from ..rules.goods import SUPPLIES
from ..rules.money import bill, gained, tolls
from .advice import Advice, Aim, Wish, provisions
from .budget import best_outfit, within_means
from .journeys import Progress
from .mishaps import with_mishaps
from .odds import forecast, margin_of
from .packs import BARREL, CANTEEN
from .plan import Trip
from .remedies import remedies
from .search import BareMinimum, Lightest, Safest, WellStocked, scaled, steps
from .trials import Load, Trials, days_by_leg

_CURVE_STEPS, _CURVE_RUNS = 24, 250
_ROUNDS = 7
_CONTAINERS = ("canteens", "barrels")
_MUCH_THE_SAME = 0.05
"""A party within this share of the safest load, with no worse odds, is told to keep its own."""
_TRIES = 4
"""Loads that are forecast in full, before giving up on the target."""


def advise(trip: Trip, wish: Wish) -> Advice:
    return deque(advice_by_stages(trip, wish, lambda _: None), maxlen=1).pop()


def advice_by_stages(trip: Trip, wish: Wish, progress: Progress) -> Iterator[Advice]:
    """The load comes first. Each later answer adds something to it."""
    done = 0.0

    def tick(_: float = 0) -> None:
        progress(done)

    if wish.budget is None:
        adviser = _Adviser(trip, wish, tick)
        advice = adviser.advice(wish.aim)
    else:
        outfit, trip, cost = best_outfit(trip, wish, wish.budget, tick)
        adviser = _Adviser(trip, wish, tick)
        advice = adviser.safest_for(wish.budget - cost)
        advice = replace(
            advice, outfit=outfit, cost=advice.cost + cost, packed=advice.packed and not cost
        )
    done = 0.4
    yield (advice := replace(advice, curve=adviser.curve(advice)))
    advice, done = with_mishaps(advice, _packed(trip, advice.shares), tick), 0.5
    if wish.aim == "fit" and wish.budget is None:
        advice = replace(advice, minimum=adviser.advice("alive"))
    yield advice
    if not advice.reaches and wish.budget is None:
        done = 0.7
        yield replace(advice, remedies=remedies(advice, adviser.trials, tick))


def _packed(trip: Trip, shares: list[Row]) -> Trip:
    world, _ = perform(trip.world, trip.rules, "provision", provisions(shares))
    return replace(trip, world=world)


def _surely_worse(one: Advice, other: Advice) -> bool:
    pairs = ((one.chance, other.chance), (one.fit, other.fit))
    runs = one.odds.runs
    return any(b - a > margin_of(a, runs) + margin_of(b, runs) for a, b in pairs)


class _Adviser:
    def __init__(self, trip: Trip, wish: Wish, progress: Progress) -> None:
        self._trip, self._wish, self._progress = trip, wish, progress
        spare = wish.spare_days if wish.aim == "fit" else 0
        self.trials = Trials(trip, Fraction(spare), lambda: progress(0))

    def advice(self, aim: Aim) -> Advice:
        """New containers may be wanted only after an oasis, and can then go there empty."""
        full = self._load_for(aim)
        if not ((full.canteens or full.barrels) and self._trip.route.oases()):
            return full
        # Full ones are the better guard against a dry oasis, unless they slow the group.
        slowed = (full.days or 0) > math.ceil(sum(days_by_leg(self.trials.game)))
        if not (slowed if aim == "fit" else full.reaches):
            return full
        bought = [{key: share[key] for key in ("holder", *_CONTAINERS)} for share in full.shares]
        wish = self._wish.model_copy(update={"aim": aim})
        light = _Adviser(_packed(self._trip, bought), wish, self._progress)._load_for(aim)
        shares = [
            ours | {what: ours[what] + theirs[what] for what in _CONTAINERS}
            for ours, theirs in zip(light.shares, bought, strict=True)
        ]
        both = self._advice(shares, aim)
        both = replace(both, reaches=both.reaches and light.reaches)
        if aim == "alive":
            return both if both.reaches and both.pounds < full.pounds else full
        sooner = both.days and both.days < (full.days or 0)
        as_good = both.reaches >= full.reaches and not _surely_worse(both, full)
        return both if sooner and as_good else full

    def safest_for(self, budget: Fraction) -> Advice:
        search = within_means(self._trip, self._wish, budget, self._progress)
        self.trials = search.trials
        search.refine(_ROUNDS)
        advice = self._advice(self._shares(search.settle(self._trip.plan.runs)))
        as_it_is = self._as_it_is()
        return (
            advice
            if advice.cost <= budget and advice.odds.surely_beats(as_it_is.odds)
            else as_it_is
        )

    def _load_for(self, aim: Aim) -> Advice:
        return self._well_stocked() if aim == "fit" else self._bare_minimum()

    def _well_stocked(self) -> Advice:
        trials, target, runs = self.trials, self._wish.target, self._trip.plan.runs
        search = WellStocked(trials, target)
        if search.reaches(trials.have, 2):
            trials.bring_up([trials.have], scaled(max(1, runs // 4), trials))
        # Use the optimistic estimate, so that advice does not change once it is packed.
        if search.reaches(trials.have, 2) and (advice := self._as_it_is()).reaches:
            return advice
        search.refine(_ROUNDS)
        if search.reaches(search.contenders(0)[0]) and search.reaches(best := search.settle(runs)):
            return self._keeping(best, self._borne_out(search, best))
        safest = Safest(trials, target)
        safest.refine(_ROUNDS)
        best = safest.settle(runs)
        advice = self._keeping(best, replace(self._advice(self._shares(best)), reaches=False))
        near = abs(trials.have.pounds - best.pounds) <= best.pounds * _MUCH_THE_SAME
        if near and not _surely_worse(as_it_is := self._as_it_is(), advice):
            return replace(as_it_is, reaches=False)
        return advice

    def _bare_minimum(self) -> Advice:
        search = BareMinimum(self.trials, self._wish.target)
        search.refine(_ROUNDS)
        return self._borne_out(search, search.settle(self._trip.plan.runs))

    def _borne_out(self, search: Lightest, load: Load) -> Advice:
        """Check the load with a full forecast, since the search may have been lucky."""
        aim: Aim = "fit" if isinstance(search, WellStocked) else "alive"
        advice = self._advice(self._shares(load), aim)
        for _ in range(_TRIES - 1):
            better = (x for x in search.contenders(-2) if search.chance(x) > search.chance(load))
            if advice.reaches or not search.reaches(load) or not (surer := next(better, None)):
                break
            load, advice = surer, self._advice(self._shares(surer), aim)
        return advice

    def _keeping(self, load: Load, advice: Advice) -> Advice:
        """Nothing is left behind unless that raises the odds."""
        if not advice.left_behind:
            return advice
        everything = load.at_least(self.trials.have)
        kept = self._advice(self._shares(everything))
        if _surely_worse(kept, advice):
            return advice
        self.trials.bring_up([everything], self.trials.runs[load])
        stocked = self.trials.chance("stocked", everything, 1) >= self._wish.target
        if advice.reaches and not (kept.reaches and stocked):
            return advice
        return replace(kept, reaches=advice.reaches)

    def _advice(self, shares: list[Row], aim: Aim = "fit") -> Advice:
        trip, wish = self._trip, self._wish.model_copy(update={"aim": aim})
        packed = _packed(trip, shares)
        odds = forecast(packed, self._progress)
        over = (
            (supply, had - total([Fraction(share.get(supply, 0)) for share in shares]))
            for supply, had in zip(SUPPLIES, self.trials.game.shared_stock(), strict=True)
        )
        return Advice(
            wish=wish,
            reaches=(odds.all_fit if aim == "fit" else odds.all_arrive) >= wish.target,
            shares=shares,
            odds=odds,
            left_behind={supply: amount for supply, amount in over if amount > 0},
            packed=packed.world.holders == trip.world.holders,
            cost=bill(trip.world, trip.group, gained(trip.world, packed.world, trip.group)),
            group=trip.group,
            tolls=tolls(trip.world, trip.route, trip.group),
        )

    def _as_it_is(self) -> Advice:
        """What the party has, where it lies."""
        shares, holders = self._shares(self.trials.have), self.trials.game.packs.holders
        lots = {holder.name: holder.pack.lots for holder in holders}
        for share in shares:
            share |= {"canteens": 0, "barrels": 0}
            for supply in self._trip.rules.supplies:
                its = (lot for lot in lots[share["holder"]] if lot.supply == supply)
                share[supply] = total([lot.amount for lot in its if not lot.private])
        return self._advice(shares)

    def _shares(self, load: Load) -> list[Row]:
        game = self.trials.game
        packs, (runs, travelling) = game.packs, self.trials.packed([load])
        bought = (runs.things - game.start().things)[..., 0]
        rows = [*(packs.first_member + n for n in packs.sheet_order), *range(packs.first_member)]
        return [
            {
                "holder": packs.holders[row].name,
                "canteens": int(bought[packs.things.index(CANTEEN), row]),
                "barrels": int(bought[packs.things.index(BARREL), row]),
            }
            | {
                supply: packs.amount(runs.lots[place, packs.clean, row, 0], supply)
                for place, supply in enumerate(packs.supplies)
            }
            for row in rows
            if travelling[row, 0]
        ]

    def curve(self, advice: Advice) -> list[Row]:
        trials, food = self.trials, round(advice.food)
        # A dip just past the bare minimum is narrow, and would fall between the steps.
        near = [min(round(advice.water) + more, trials.most.gallons) for more in (1, 2, 3)]
        near *= advice.aim == "alive"
        loads = [Load(x, food) for x in (*steps(trials.most.gallons, _CURVE_STEPS), *near)]
        trials.bring_up(loads, scaled(_CURVE_RUNS, trials))
        points = {
            float(x.gallons): (trials.mean("arrived", x), trials.mean("fit", x)) for x in loads
        }
        points[float(advice.water)] = advice.chance, advice.fit
        return [
            {"gallons": gallons, "chance": chance, "fit": fit}
            for gallons, (chance, fit) in sorted(points.items())
        ]
