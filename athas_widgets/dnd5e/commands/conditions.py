"""This rule set's conditions, and the commands that take them."""

from typing import Annotated, ClassVar

from ...engine.commands.conditions import Conditioned, SetConditionsBase
from ...engine.commands.edits import edited
from ...engine.commands.routes import ChangeRouteBase, StartRouteBase
from ...engine.fields import RationName, TaintName, whole
from ...engine.whom import MemberIds
from ...rules.dnd5e.state import Dnd5eWorld
from ...rules.goods import SUPPLIES
from ...rules.turn import Turn
from ...rules.world import World
from .fields import AbundanceName, PaceName, ShelterName, TerrainName, TravelName


class DayConditions(Conditioned):
    shorthands: ClassVar = {**Conditioned.shorthands, "abundance": ("forage_water", "forage_food")}

    hot: bool | None = None
    pace: PaceName | None = None
    terrain: TerrainName | None = None
    hours: Annotated[int, whole(0, 24)] | None = None
    shelter: ShelterName | None = None
    long_rest: bool | None = None
    food_ration: RationName | None = None
    abundance: AbundanceName | None = None
    forage_water: AbundanceName | None = None
    forage_food: AbundanceName | None = None
    land: TaintName | None = None
    share_loads: bool | None = None
    travel: TravelName | None = None


class SetConditions(SetConditionsBase, DayConditions):
    pass


class MarchingOrders(DayConditions):
    """All that a journey's plan sets, whether it is forecast or begun."""

    foragers: MemberIds | None = None

    def prepare(self, world: World, turn: Turn, group: str) -> World:
        assert isinstance(world, Dnd5eWorld)
        if self.foragers is None:
            return world
        for member in world.present(group):
            forages = (member.forages or SUPPLIES) if member.id in self.foragers else ()
            world = edited(world, member, turn, forages=forages)
        return world


class StartRoute(StartRouteBase, MarchingOrders):
    pass


class ChangeRoute(ChangeRouteBase, MarchingOrders):
    pass
