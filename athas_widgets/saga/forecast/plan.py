"""What is asked of a SAGA forecast."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, ClassVar

from ...engine.commands.provision import Outfit
from ...engine.fields import whole
from ...forecast.plan import Plan, Trip, Ways
from ...rules.world import Ration
from ..commands.conditions import MarchingOrders
from .game import SagaGame


class SagaPlan(Plan, MarchingOrders):
    game: ClassVar = SagaGame

    armor_scenes: Annotated[int, whole(0, 10)] = 0
    combat: bool = False

    def outfits(self, trip: Trip) -> Iterator[Iterator[Outfit]]:
        """Nothing has weight here, so a beast helps only if everyone then rides."""
        walkers = sum(not (hero.beast or hero.rides) for hero in trip.world.present(trip.group))
        for beast in ("Crodlu", "Kank") if walkers else ():
            yield iter([Outfit(beast, walkers, ridden=True)])

    def remedies(self, trip: Trip, days: Fraction, pounds: Fraction) -> Iterator[Ways]:
        today = trip.world.group(trip.group).conditions
        if any(hero.armor_on for hero in trip.world.present(trip.group)):
            yield [("Take the armor off", self.varied(trip, armor_on=False))]
        if today.travel != "night":
            yield [("Travel by night", self.varied(trip, travel="night"))]
        if today.water_ration is not Ration.FULL:
            yield [("Take full rations", self.varied(trip, water_ration=Ration.FULL))]
