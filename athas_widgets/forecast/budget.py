"""Which beasts and wagons to spend a budget on."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from ..engine.commands.provision import Outfit, outfitted
from ..rules.errors import AthasError
from ..rules.money import bill
from ..rules.turn import Turn
from .advice import Wish
from .journeys import Progress
from .plan import Trip
from .search import Safest, scaled
from .trials import Trials

_RUNS = 600
_WORTH_IT = 0.03
"""A dearer outfit must add this much to the score of a cheaper one."""


class Kitted(NamedTuple):
    outfit: Outfit
    trip: Trip
    """With the outfit bought."""
    cost: Fraction


def within_means(trip: Trip, wish: Wish, left: Fraction, progress: Progress) -> Safest:
    """A search among the loads that so many ceramic pieces can buy."""
    trials = Trials(trip, Fraction(wish.spare_days), lambda: progress(0), left)
    search = Safest(trials, wish.target)
    # With little to spend, the best loads are close to what the party has.
    more = [trials.have._replace(gallons=trials.have.gallons + n) for n in (-1, 0, 1, 2, 4, 8, 16)]
    search.look([load._replace(gallons=max(0, load.gallons)) for load in more])
    return search


def _score(kitted: Kitted, wish: Wish, left: Fraction, progress: Progress) -> float:
    search = within_means(kitted.trip, wish, left, progress)
    search.refine(2)
    trials, load = search.trials, search.contenders(-1)[0]
    # Use new runs: those that picked this load overrate it.
    trials.forget(load)
    trials.bring_up([load], scaled(_RUNS, trials))
    return (
        trials.mean("arrived", load) * 2
        + trials.mean("fit", load) / 2
        + trials.mean("lasted", load) / 2
    )


def _affordable(trip: Trip, outfits: Iterator[Outfit], budget: Fraction) -> Iterator[Kitted]:
    world = trip.world
    with suppress(AthasError):  # The party may be at a limit already.
        for outfit in outfits:
            if (cost := bill(world, trip.group, outfit.wares(world))) > budget:
                return
            turn = Turn(world.chance, world.day)
            bought = outfitted(world, outfit, trip.group, turn, trip.rules)
            yield Kitted(
                outfit, trip.plan.varied(trip, trip.rules.after_rearranging(world, bought)), cost
            )


def best_outfit(trip: Trip, wish: Wish, budget: Fraction, progress: Progress) -> Kitted:
    """It tries more of each kind until that stops helping, and takes the cheapest of the best."""
    plain = Kitted(Outfit(), trip, Fraction(0))
    tried = [(usual := _score(plain, wish, budget, progress), plain)]
    for outfits in trip.plan.outfits(trip) if usual < 3 - _WORTH_IT else ():
        last = 0.0
        for kitted in _affordable(trip, outfits, budget):
            tried.append((score := _score(kitted, wish, budget - kitted.cost, progress), kitted))
            if score <= last or score > 3 - _WORTH_IT:
                break
            last = score
    enough = max(score for score, _ in tried) - _WORTH_IT
    return min((kitted for score, kitted in tried if score >= enough), key=lambda each: each.cost)
