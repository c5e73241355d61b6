"""What is asked of a SAGA forecast."""

from typing import Annotated, ClassVar

from ...engine.fields import whole
from ...engine.saga.conditions import MarchingOrders
from ...rules.world import Ration
from ..plan import Plan, Trip
from .game import SagaGame


class RulesPlan(Plan, MarchingOrders):
    game: ClassVar = SagaGame

    armor_scenes: Annotated[int, whole(0, 10)] = 0
    combat: bool = False

    def remedies(self, trip: Trip) -> dict[str, Trip]:
        today, ways = trip.world.group(trip.group).conditions, {}
        if any(hero.armor_on for hero in trip.world.present(trip.group)):
            ways["Take the armor off"] = self.varied(trip, armor_on=False)
        if today.travel != "night":
            ways["Travel by night"] = self.varied(trip, travel="night")
        if today.water_ration is not Ration.FULL:
            ways["Take full rations"] = self.varied(trip, water_ration=Ration.FULL)
        return ways
