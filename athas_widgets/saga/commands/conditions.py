"""This rule set's conditions, and the commands that take them."""

from ...engine.commands.conditions import Conditioned, SetConditionsBase
from ...engine.commands.edits import edited
from ...engine.commands.routes import ChangeRouteBase, StartRouteBase
from ...rules.saga.state import SagaWorld
from ...rules.turn import Turn
from ...rules.world import World
from .fields import AbundanceName, TerrainName, TravelName


class DayConditions(Conditioned):
    travel: TravelName | None = None
    """When the group moves."""
    terrain: TerrainName | None = None
    """The ground."""
    forage_water: AbundanceName | None = None
    """How much water the land has."""


class SetConditions(SetConditionsBase, DayConditions):
    pass


class MarchingOrders(DayConditions):
    """All that a journey's plan sets, whether it is forecast or begun."""

    armor_on: bool | None = None
    """Whether armor is worn."""

    def prepare(self, world: World, turn: Turn, group: str) -> World:
        assert isinstance(world, SagaWorld)
        for hero in world.present(group):
            if self.armor_on is not None and hero.armor != "none":
                world = edited(world, hero, turn, armor_on=self.armor_on, armor_worn=False)
        return world


class StartRoute(StartRouteBase, MarchingOrders):
    pass


class ChangeRoute(ChangeRouteBase, MarchingOrders):
    pass
