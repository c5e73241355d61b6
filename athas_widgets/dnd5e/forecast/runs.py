"""What a 5e run holds beyond any other."""

from ...forecast.arrays import Array, ByRun, Runs


class Dnd5eRuns(Runs):
    """What a 5e run holds beyond any other, all by member."""

    state: Array
    """See `Nights`."""
    level: Array
    """Of exhaustion."""
    poisoned: Array
    """For so many more days. Only on a trip that can change it, as with `hp`."""
    hp: Array


class Weighed(ByRun):
    """All that a group's pace depends on."""

    load: Array
    """By holder, as `burden` is."""
    burden: Array
    level: Array
    alive: Array
