"""What is asked of a SAGA forecast."""

from dataclasses import replace
from typing import Annotated, ClassVar

from ...engine.fields import whole
from ...engine.ruleset import AnyRuleset
from ...engine.saga.conditions import DayConditions
from ...rules.saga.state import Saga
from ...rules.turn import Turn
from ...rules.world import AnyWorld, Ration
from ..plan import Plan, Trip
from .game import SagaGame


class RulesPlan(Plan, DayConditions):
    game: ClassVar = SagaGame

    armor_on: bool | None = None
    armor_scenes: Annotated[int, whole(0, 10)] = 0
    combat: bool = False

    def apply(self, world: Saga, turn: Turn, rules: AnyRuleset) -> AnyWorld:
        if (on := self.armor_on) is not None:
            world = world.put(
                *(replace(h, armor_on=on) for h in world.members if h.armor != "none")
            )
        return super().apply(world, turn, rules)

    def remedies(self, trip: Trip) -> dict[str, Trip]:
        today, ways = trip.world.group(trip.group).conditions, {}
        if any(hero.armor_on for hero in trip.world.present(trip.group)):
            ways["Take the armor off"] = self.varied(trip, armor_on=False)
        if today.travel != "night":
            ways["Travel by night"] = self.varied(trip, travel="night")
        if today.water_ration is not Ration.FULL:
            ways["Take full rations"] = self.varied(trip, water_ration=Ration.FULL)
        return ways
