"""What each harsh weather or ground costs a journey, and what getting lost does."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ..rules.conditions import with_conditions
from ..rules.road.effects import is_harsh
from .game import AnyGame
from .journeys import Progress
from .plan import Trip
from .tally import tally

LOST = "Getting lost"
_RUNS, _MOST_TRIED = 4_000, 8
_NOISE = 2.5
"""A gain of fewer standard errors than this is given as 0."""


@dataclass(frozen=True, order=True)
class Setback:
    """What would be gained if it never happened."""

    arrive: float
    """In the chance that all arrive."""
    fit: float
    days: float
    name: str

    def __str__(self) -> str:
        costs = {
            f"{self.arrive * 100:.0f} points of the chance that all arrive": self.arrive,
            f"{self.fit * 100:.0f} points of the chance that all arrive fit": self.fit,
            f"{self.days:.1f} days": self.days,
        }
        return f"{self.name} costs {', '.join(words for words, cost in costs.items() if cost)}"


def _spared(game: AnyGame) -> Iterator[tuple[str, Trip]]:
    """The trip without each in turn."""
    trip = game.trip
    world, group = trip.world, trip.world.group(trip.group)
    if trip.by_miles and (group.conditions.guide or group.lost):
        sure = replace(with_conditions(world, group, {"guide": ""}), lost=None)
        yield LOST, replace(trip, world=world.put(sure))
    weathers = (weather for each in game.situations.values() for weather in each.weathers)
    grounds = (world.almanac.get("ground", footing.ground) for footing in game.footings)
    for article in dict.fromkeys(filter(None, [*weathers, *grounds])):
        if any(map(is_harsh, article.effects)):
            calm = replace(article, effects=())
            spared = replace(world, articles=(*world.articles, calm))
            today = replace(group, weather=calm) if group.weather == article else group
            yield article.name, replace(trip, world=spared.put(today))


def _figures(trip: Trip, progress: Progress | None) -> list[tuple[float, float]]:
    """The two chances, and the days saved: each with the square of its standard error."""
    counted = tally(trip.plan.game(trip), progress)
    chances = [count / counted.runs for count in (counted.all_arrive, counted.all_fit)]
    days = np.repeat(np.arange(len(counted.arrivals)), counted.arrivals)
    saved = (-days.mean(), days.var() / len(days)) if len(days) > 1 else (0, math.inf)
    return [*((chance, chance * (1 - chance) / counted.runs) for chance in chances), saved]


def setbacks(game: AnyGame, progress: Progress | None = None) -> list[Setback]:
    """Costliest first. Each is found by playing the journey again without it."""
    if not (spared := list(_spared(game))[:_MOST_TRIED]):
        return []
    usual, found = _figures(game.trip.with_runs(_RUNS), progress), []
    for name, trip in spared:
        arrive, fit, days = (
            float(new - old) if new - old > _NOISE * math.sqrt(doubt + also) + 0.005 else 0.0
            for (new, doubt), (old, also) in zip(
                _figures(trip.with_runs(_RUNS), progress), usual, strict=True
            )
        )
        if arrive or fit or days >= 0.05:
            found.append(Setback(arrive, fit, days * (days >= 0.05), name))
    return sorted(found, reverse=True)
