"""What is asked of a SAGA forecast."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from ...engine.commands.provision import Outfit
from ...engine.fields import whole
from ...forecast.plan import Order, Plan, SupplyDays, Trip
from ...rules.money import bill
from ...rules.world import Ration
from ..commands.conditions import MarchingOrders
from .game import SagaGame


class SagaPlan(Plan, MarchingOrders):
    game: ClassVar = SagaGame

    armor_scenes: Annotated[int, whole(0, 10)] = 0
    """Scenes in armor each day."""
    combat: bool = False
    """Whether the scene is a fight."""

    def outfits(self, trip: Trip, days: SupplyDays) -> list[Outfit]:
        """Offer mounts for all: nothing has weight, so a beast helps only if everyone rides."""
        world = trip.world
        walkers = sum(not (hero.beast or hero.rides) for hero in world.present(trip.group))
        mounts = [Outfit(beast, walkers, ridden=True) for beast in ("Crodlu", "Kank") if walkers]
        return sorted(mounts, key=lambda outfit: bill(world, trip.group, outfit.wares(world)))[:1]

    def other_orders(self, trip: Trip) -> Iterator[Order]:
        today = trip.world.group(trip.group).conditions
        if any(hero.armor_on for hero in trip.world.present(trip.group)):
            yield Order("Take the armor off", "the armor’s protection", {"armor_on": False})
        if today.travel != "night":
            yield Order("Travel by night", "the daylight", {"travel": "night"})
        if today.water_ration is not Ration.FULL:
            yield Order("Take full rations", "", {"water_ration": Ration.FULL})
        if today.water_ration is not Ration.HALF:
            lost = "a full drink, at a draw each night"
            yield Order("Take half rations of water", lost, {"water_ration": Ration.HALF}, True)
