"""What is asked of a 5e forecast."""

from collections.abc import Iterator
from fractions import Fraction
from typing import ClassVar

from ...engine.commands.provision import Outfit
from ...forecast.plan import Order, Plan, SupplyDays, Trip
from ...rules.dnd5e.state import Conditions
from ...rules.goods import SUPPLIES
from ...rules.marching import DAY_HOURS
from ...rules.world import Ration
from ..commands.conditions import MarchingOrders
from . import pack_animals
from .game import Dnd5eGame

_FORCED_HOURS = (10, 12)


class Dnd5ePlan(Plan, MarchingOrders):
    game: ClassVar = Dnd5eGame
    shorthands: ClassVar = MarchingOrders.shorthands

    def outfits(self, trip: Trip, days: SupplyDays) -> list[Outfit]:
        return pack_animals.worth_buying(trip, days)

    def carried(self, trip: Trip) -> Fraction:
        return pack_animals.carried(trip.world, trip.group)

    def more_carriers(
        self, trip: Trip, days: SupplyDays, pounds: Fraction
    ) -> Iterator[list[tuple[str, Outfit]]]:
        return pack_animals.more_carriers(trip, days, pounds)

    def other_orders(self, trip: Trip) -> Iterator[Order]:
        today: Conditions = trip.world.group(trip.group).conditions
        if today.travel == "day":
            yield Order(
                "March by night", "daylight for foraging and finding the way", {"travel": "night"}
            )
        else:
            yield Order("March by day", "the cool of the night", {"travel": "day"})
        if today.pace != "fast":
            yield Order("Go at a fast pace", "foraging", {"pace": "fast"})
        if today.pace != "normal":
            lost = "6 miles a day" if today.pace == "fast" else ""
            yield Order("Go at a normal pace", lost, {"pace": "normal"})
        if today.pace != "slow" and today.guide:
            yield Order("Go at a slow pace", "miles, to keep to the way", {"pace": "slow"})
        if today.hours != DAY_HOURS:
            lost = "the extra miles" if today.hours > DAY_HOURS else ""
            yield Order(f"March {DAY_HOURS} hours a day", lost, {"hours": DAY_HOURS})
        for hours in (hours for hours in _FORCED_HOURS if hours > today.hours):
            risk = f"their strength, at {hours - DAY_HOURS} saves against exhaustion a day"
            yield Order(f"Force a march of {hours} hours a day", risk, {"hours": hours}, True)
        if not today.share_loads:
            yield Order("Share out the load", "", {"share_loads": True})
        if not today.long_rest:
            yield Order("Take long rests", "", {"long_rest": True})
        if short := [supply for supply in SUPPLIES if today.ration(supply) is not Ration.FULL]:
            yield Order("Take full rations", "", {f"{s}_ration": Ration.FULL for s in short})
        for supply, lost in (
            ("water", "a full drink, at a save each night"),
            ("food", "full meals"),
        ):
            if supply not in short:
                half = {f"{supply}_ration": Ration.HALF}
                yield Order(f"Take half rations of {supply}", lost, half, True)
