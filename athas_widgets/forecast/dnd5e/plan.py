"""What is asked of a 5e forecast."""

from contextlib import suppress
from typing import ClassVar

from ...engine.dnd5e.conditions import MarchingOrders
from ...engine.perform import perform
from ...rules.errors import AthasError
from ...rules.goods import SUPPLIES
from ...rules.world import Ration
from ..plan import Plan, Trip
from .game import CrossingGame


class RulesPlan(Plan, MarchingOrders):
    game: ClassVar = CrossingGame
    shorthands: ClassVar = MarchingOrders.shorthands

    def remedies(self, trip: Trip) -> dict[str, Trip]:
        today, ways = trip.world.group(trip.group).conditions, {}
        for words, race in (("Add a kank", "kank"), ("Add an inix", "inix")):
            sheet = {"name": trip.world.free_name(race.title()), "race": race, "group": trip.group}
            with suppress(AthasError):  # The party may be at a limit already.
                larger, _ = perform(trip.world, trip.rules, "add_member", sheet)
                ways[words] = self.varied(trip, larger)
        if today.pace != "fast" and trip.by_miles:
            ways["Go at a fast pace"] = self.varied(trip, pace="fast")
        if today.pace == "fast":
            ways["Go at a normal pace, and forage"] = self.varied(trip, pace="normal")
        if today.hours > 8:
            ways["March only 8 hours"] = self.varied(trip, hours=8)
        for supply in SUPPLIES:
            full = today.ration(supply) is Ration.FULL
            ration = Ration.HALF if full else Ration.FULL
            ways[f"Take {ration} rations of {supply}"] = self.varied(
                trip, None, **{f"{supply}_ration": ration}
            )
        return ways
