"""Playing a batch of runs to their ends."""

from collections.abc import Callable, Iterator, Mapping
from itertools import count
from typing import Any, Protocol

import numpy as np

from ..rules.world import World
from ..ruleset import AnyRuleset
from .arrays import Array, Runs
from .game import AnyGame
from .luck import Luck
from .plan import STRANDED_AFTER, Trip

Progress = Callable[[float], None]
"""Told the share of the work that is done. It may raise, to stop the work."""
_CELLS = 400_000
"""Holders × runs in a batch: large enough to hide NumPy's cost per call."""


class Watcher(Protocol):
    def under_way(self, day: int, runs: Runs) -> None: ...
    def ended(self, day: int, runs: Runs, arrived: Array) -> None: ...


def read_trip(world: World, rules: AnyRuleset, plan: Mapping[str, Any]) -> Trip:
    return rules.plan().read(plan, world).trip(world, rules)


def batches(game: AnyGame, runs: int) -> Iterator[range]:
    most = max(2_000, _CELLS // len(game.packs.holders))
    size = -(-runs // -(-runs // most))
    return (range(first, min(runs, first + size)) for first in range(0, runs, size))


def play(game: AnyGame, runs: Runs, luck: Luck, watcher: Watcher, tick: Callable[[], None]) -> None:
    """Play runs until all have ended. Those on like legs play their day together."""
    luck.begin_day(0, runs.number)
    game.deal(runs, luck)
    legs = {0: runs}
    for day in count(1):
        tick()
        tomorrow: dict[int, list[Runs]] = {}
        for leg, runs in legs.items():
            luck.begin_day(day, runs.number)
            game.play_day(runs, leg, day == 1, luck)
            for onward, part in _sort_out(game, runs, leg, day, watcher):
                watcher.under_way(day, part)
                tomorrow.setdefault(onward, []).append(part)
        if not (legs := {leg: runs.joined(tomorrow[leg]) for leg in sorted(tomorrow)}):
            return


def _sort_out(
    game: AnyGame, runs: Runs, leg: int, day: int, watcher: Watcher
) -> list[tuple[int, Runs]]:
    """End the runs that are over, and return the others by tomorrow's leg."""
    trip = game.trip
    living = runs.alive.all(axis=0) if game.ends_at_a_death else runs.alive.any(axis=0)
    if game.ends_when_dry:
        living &= ~runs.dry
    if trip.plan.days is None:
        legs = game.ends.searchsorted(runs.way, "right")
        arrived = living & (legs == len(game.ends))
        over = arrived | ~living | (runs.stalled >= STRANDED_AFTER) | (day == trip.last_day)
    else:
        arrived = living & (runs.late == max(-1, day - trip.plan.days))
        over = ~living | arrived
        # Keep a few dead runs in the batch: removing them costs more than playing them.
        keeps = day < trip.plan.days and len(game.ends) == 1 and not game.ends_at_a_death
        if keeps and np.count_nonzero(over) < len(runs) / 10:
            return [(0, runs)]
        legs = game.ends[:-1].searchsorted(runs.way, "right")
    if over.all():
        watcher.ended(day, runs, arrived)
        return []
    if len(places := np.flatnonzero(over)):
        watcher.ended(day, runs.pick(places), arrived[places])
    legs = game.played_as.take(legs, mode="clip")
    legs[places] = -1
    parts = {onward: np.flatnonzero(legs == onward) for onward in range(leg, legs.max() + 1)}
    return [
        (onward, runs if len(part) == len(runs) else runs.pick(part))
        for onward, part in parts.items()
        if len(part)
    ]
