"""What would help a party that no load gets across as it wishes."""

from fractions import Fraction
from itertools import pairwise

from ..rules.goods import POUNDS_PER
from .advice import Advice, Remedy
from .journeys import Progress
from .odds import Odds
from .plan import Trip
from .search import BareMinimum, Lightest, Safest, WellStocked, scaled
from .trials import Load, Trials, days_by_leg

_RUNS = 500
_FIRST_DAYS = 3


def remedies(advice: Advice, trials: Trials, progress: Progress) -> list[Remedy]:
    """Those that reach the aim or, if none does, those that surely help. Best first."""
    trip, found = trials.game.trip, []
    days = _longest_dry_stretch(trials)
    pounds = _daily_use(advice.odds) * days + trials.for_days(Fraction(advice.spare_days)).pounds
    # A party that only means to live gets by on about half.
    pounds /= 2 if advice.aim == "alive" else 1
    for doses in trip.plan.remedies(trip, days + advice.spare_days, pounds):
        best = None
        for change, way in doses:
            best = _remedy(change, way, advice, progress) or best
            if best and best.reaches:
                break
        found += [best] if best else []
    enough = [remedy for remedy in found if remedy.reaches]
    return enough or sorted(found, key=lambda remedy: (-remedy.chance, -remedy.fit))


def _daily_use(odds: Odds) -> Fraction:
    """The pounds by which the stock falls on one of the first days, after finds and sources."""
    falls = [0.0] * _FIRST_DAYS
    for before, after in pairwise(odds.supplies):
        if before["day"] < after["day"] <= _FIRST_DAYS:
            falls[before["day"]] += (before["mean"] - after["mean"]) * POUNDS_PER[after["supply"]]
    return Fraction(max(0, round(max(falls))))


def _longest_dry_stretch(trials: Trials) -> Fraction:
    """In days."""
    stretches = [Fraction()]
    for days, leg in zip(days_by_leg(trials.game), trials.game.trip.route.legs, strict=True):
        stretches[-1] += days
        stretches += [Fraction()] * leg.oasis
    return max(stretches)


def _remedy(change: str, way: Trip, advice: Advice, progress: Progress) -> Remedy | None:
    trials = Trials(way, Fraction(advice.spare_days), lambda: progress(0))
    search: Lightest = (WellStocked if advice.aim == "fit" else BareMinimum)(trials, advice.target)

    def afresh(load: Load) -> Load:
        # Use new runs: those that picked this load overrate it.
        trials.forget(load)
        trials.bring_up([load], scaled(_RUNS, trials))
        return load

    reaches = False
    if search.chance(load := search.contenders(0)[0]) or search.progress(load) > 0.7:
        search.refine(2)
        for _ in range(3):
            load = search.contenders(-2)[0]
            if not search.reaches(load) or (reaches := search.reaches(afresh(load))):
                break
    if not reaches:
        load = Safest(trials, advice.target).contenders(-1)[0]
        if trials.mean("arrived", load) <= advice.chance or advice.chance >= advice.target:
            return None
        if trials.chance("arrived", afresh(load), -2) <= advice.chance + 0.01:
            return None
    return Remedy(change, reaches, trials.mean("arrived", load), trials.mean("fit", load), *load)
