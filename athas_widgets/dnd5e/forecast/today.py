"""A batch's day: its situations, and what each step leaves for the later ones."""

from dataclasses import dataclass, field

import numpy as np

from ...forecast.arrays import Array
from ...forecast.game import Rates
from ...forecast.luck import Luck
from ...forecast.situations import CAMP, Days, Situations
from ...rules.almanac.effects import Kind
from ...rules.dnd5e.shelters import Room
from ...rules.marching import Footing
from .runs import Dnd5eRuns
from .tables import KNOCKED_OUT, OUTSIDE, DayTables


@dataclass
class Today:
    runs: Dnd5eRuns
    luck: Luck
    leg: int
    first: bool
    situations: Situations[DayTables]
    weather: Array
    in_turn: list[int]
    """The members' places, in the order that they get shelter."""
    effort: Array | None = None
    """What is left of the day's. None where the pace changes nothing."""
    rates: Rates = ()
    lost: Array | None = None
    oasis: Array | None = None
    whole_day: Array = field(init=False)
    spent: Array = field(init=False)
    excess: Array = field(init=False)
    heavy: Array = field(init=False)
    had: list[Array] = field(init=False)
    defiled: Array = field(init=False)

    def __post_init__(self) -> None:
        self.situate()

    def situate(self) -> None:
        """Sort the runs into situations, whenever someone may have died or been knocked out.

        `days` are for a member who is awake and has a place in the shelter; `own` are by member.
        """
        runs, apart = self.runs, None
        self.awake: Array = runs.alive
        if hasattr(runs, "hp"):
            self.awake = runs.alive & (runs.hp > 0)
            apart = (runs.alive & ~self.awake) * np.int8(KNOCKED_OUT)
        self.days: Days[DayTables] = self.situations.of(self.weather, self.awake, CAMP)
        self.own = self.days
        for rooms in {day.crowded for day in self.days.each if day.crowded}:
            outside = self._left_out(rooms) * np.int8(OUTSIDE)
            apart = outside if apart is None else apart + outside
        if apart is not None and apart.any():
            self.own = self.situations.of(self.weather, self.awake, CAMP, (apart, 4))

    def _left_out(self, rooms: tuple[tuple[Room, ...], ...]) -> Array:
        """The twin of `assign_shelters`, in the runs where each member has these rooms open."""
        waiting: Array = self.runs.alive & self.days.by_run(lambda day: day.crowded == rooms)
        taken = {room: np.zeros(waiting.shape[1], np.int16) for its in rooms for room in its}
        for member in self.in_turn:
            waiting[member] &= bool(rooms[member])
            for room in rooms[member]:
                enters = waiting[member] & (taken[room] < room.places)
                taken[room] += enters
                waiting[member] ^= enters
        return waiting

    def about(self, kinds: tuple[Kind, ...], footing: Footing | None = None) -> Days[DayTables]:
        """Return `days` for another part of the day, on a leg that may be a later one."""
        return self.situations.of(self.weather, self.awake, kinds, footing=footing)
