"""How far a group's water goes, by playing its journey."""

from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from ..rules.course import Course
from ..rules.world import World
from ..ruleset import AnyRuleset
from .arrays import Array, Runs
from .game import AnyGame
from .journeys import Progress, play, read_trip
from .luck import Luck

_RUNS, _MOST_WORK = 400, 200_000
_OPEN_MILES = 400
"""How far a way with no end is followed."""


@dataclass(frozen=True)
class WaterRange:
    chance: float
    """That on some night of the way there is less water than the rations."""
    miles: Fraction | None
    """To the last camp before that, in the middle one of those journeys."""


class _Camps:
    """Watches where each run last camped with enough water, and whether it then went dry."""

    def __init__(self, runs: int) -> None:
        self.way, self.dry = np.zeros(runs, np.int64), np.zeros(runs, bool)

    def under_way(self, day: int, runs: Runs) -> None:
        self.way[runs.number] = runs.way

    def ended(self, day: int, runs: Runs, arrived: Array) -> None:
        self.dry[runs.number] = runs.dry


def water_range(world: World, rules: AnyRuleset, group: str, progress: Progress) -> WaterRange:
    """Find how far the water goes: on the route or heading, or else over open ground."""
    course = world.course(group)
    trip = read_trip(
        world, rules, {"group": group, **({"days": 1} if course else {"miles": _OPEN_MILES})}
    )
    if course and (journey := world.group(group).journey):
        ahead = _first_miles(course, _OPEN_MILES) if journey.heading else course
        trip = replace(trip, plan=trip.plan.model_copy(update={"days": None}), route=ahead)
    game: AnyGame = trip.plan.game(trip)
    game.ends_when_dry, count = True, max(20, min(_RUNS, _MOST_WORK // trip.member_days))
    runs, camps = game.start().repeated(count), _Camps(count)
    runs.number = np.arange(count, dtype=np.int32)
    play(game, runs, Luck(0), camps, lambda: progress(0))
    if not camps.dry.any():
        return WaterRange(0, None)
    way = np.sort(camps.way[camps.dry])[np.count_nonzero(camps.dry) // 2]
    miles = np.interp(way, [0, *game.ends], [0, *map(float, trip.route.ends)])
    return WaterRange(float(camps.dry.mean()), Fraction(round(miles * 10), 10))


def _first_miles(course: Course, most: int) -> Course:
    begun = (
        (end - stage.miles, stage) for end, stage in zip(course.ends, course.legs, strict=True)
    )
    legs = (replace(stage, miles=min(stage.miles, most - at)) for at, stage in begun if at < most)
    return replace(course, legs=tuple(legs))
