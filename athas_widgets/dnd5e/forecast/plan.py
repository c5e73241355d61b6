"""What is asked of a 5e forecast."""

from collections.abc import Iterator
from fractions import Fraction
from typing import ClassVar

from ...engine.commands.provision import Outfit
from ...forecast.plan import Plan, Trip, Ways
from ...rules.goods import SUPPLIES
from ...rules.world import Ration
from ..commands.conditions import MarchingOrders
from .game import Dnd5eGame
from .pack_animals import more_carriers

_WORTH_BUYING = (
    ("Crodlu", ""),
    ("Kank", ""),
    ("Inix", ""),
    ("Crodlu", "Cart"),
    ("Crodlu", "Wagon"),
    ("Inix", "Wagon"),
)


class Dnd5ePlan(Plan, MarchingOrders):
    game: ClassVar = Dnd5eGame
    shorthands: ClassVar = MarchingOrders.shorthands

    def outfits(self, trip: Trip) -> Iterator[Iterator[Outfit]]:
        most = max(4, len(trip.world.present(trip.group)))
        counts = sorted({1, 2, 3, most // 2 + 1, most})
        for beast, vehicle in _WORTH_BUYING:
            yield iter([Outfit(beast, count, vehicle) for count in counts])

    def remedies(self, trip: Trip, days: Fraction, pounds: Fraction) -> Iterator[Ways]:
        yield from more_carriers(trip, days, pounds)
        today = trip.world.group(trip.group).conditions
        if today.pace != "fast" and trip.by_miles:
            yield [("Go at a fast pace", self.varied(trip, pace="fast"))]
        if today.pace == "fast":
            yield [("Go at a normal pace, and forage", self.varied(trip, pace="normal"))]
        if today.hours > 8:
            yield [("March only 8 hours", self.varied(trip, hours=8))]
        if not today.share_loads:
            yield [("Share out the load", self.varied(trip, share_loads=True))]
        short = [supply for supply in SUPPLIES if today.ration(supply) is not Ration.FULL]
        if short:
            full = {f"{supply}_ration": Ration.FULL for supply in short}
            yield [("Take full rations", self.varied(trip, None, **full))]
        for supply in SUPPLIES:
            if supply not in short:
                half = {f"{supply}_ration": Ration.HALF}
                yield [(f"Take half rations of {supply}", self.varied(trip, None, **half))]
