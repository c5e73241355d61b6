"""How a packed load fares if the party is late, or an oasis is dry."""

from dataclasses import replace
from itertools import pairwise

from ..rules.amounts import ZERO
from .advice import DAYS_LATE, Advice
from .journeys import Progress
from .odds import forecast
from .plan import STRANDED_AFTER, Trip

_RUNS = 2_000
_OASES_TRIED = 3


def with_mishaps(advice: Advice, packed: Trip, progress: Progress) -> Advice:
    trip = packed.with_runs(_RUNS)
    late = {"late": min(STRANDED_AFTER - 1, trip.plan.late + DAYS_LATE)}
    if_late = forecast(replace(trip, plan=trip.plan.model_copy(update=late)), progress)
    dry = {place + 1: forecast(_dried(trip, place), progress) for place in _most_needed(trip)}
    worst = min(dry, key=lambda leg: (dry[leg].all_arrive, dry[leg].all_fit), default=None)
    return replace(advice, if_late=if_late, if_dry=dry[worst] if worst else None, dry_leg=worst)


def _most_needed(trip: Trip) -> list[int]:
    """The places of the oases that would leave the longest way without water."""
    route = trip.route
    places = [place for place, leg in enumerate(route.legs) if leg.oasis]
    gaps = [far - near for near, far in pairwise([ZERO, *route.oases(), route.miles])]
    without = dict(zip(places, map(sum, pairwise(gaps)), strict=True))
    return sorted(places, key=lambda place: -without[place])[:_OASES_TRIED]


def _dried(trip: Trip, place: int) -> Trip:
    return replace(trip, route=trip.route.without_oasis(place))
