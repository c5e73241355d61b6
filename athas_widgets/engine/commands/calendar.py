"""Setting the date."""

from dataclasses import replace
from typing import Annotated

from ...rules.calendar import AGE, YEAR, Calendar, days_at, read_day
from ...rules.errors import AthasError
from ...rules.turn import Turn
from ...rules.world import World
from ..command import Command
from ..fields import Name, whole
from ..rulebook import AnyRulebook


class SetCalendar(Command):
    """Set the date of day 1, such as "15 Bloom", its `year` and `age`, and the months' names."""

    positional = ("start",)

    start: Name | None = None
    """The date of day 1, such as "15 Bloom"."""
    year: Annotated[int, whole(1, AGE)] | None = None
    """Of the Age, from 1 to 77."""
    age: Annotated[int, whole(1, 999)] | None = None
    """The King's Age."""
    merchants: bool | None = None
    """Whether the months have the merchants' names."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        was = world.calendar.on(1)
        merchants = was.merchants if self.merchants is None else self.merchants
        try:
            day = read_day(self.start, merchants=merchants) if self.start else was.days % YEAR
        except ValueError as error:
            raise AthasError(f"The start {error}.", "start") from None
        calendar = Calendar(days_at(self.age or was.age, self.year or was.year, day), merchants)
        if calendar == world.calendar:
            raise AthasError("The calendar is set that way already.")
        turn.tell("dated", date=str(calendar.on(world.day)))
        return replace(world, calendar=calendar)
