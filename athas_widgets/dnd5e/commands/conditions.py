"""This rule set's conditions, and the commands that take them."""

from typing import Annotated, ClassVar

from ...engine.commands.conditions import Conditioned, SetConditionsBase
from ...engine.commands.edits import edited
from ...engine.commands.routes import ChangeRouteBase, StartRouteBase
from ...engine.fields import RationName, TaintName, whole
from ...engine.member_fields import MemberIds
from ...rules.dnd5e.state import Dnd5eWorld
from ...rules.goods import SUPPLIES
from ...rules.turn import Turn
from ...rules.world import World
from .fields import AbundanceName, PaceName, ShelterName, TerrainName, TravelName


class DayConditions(Conditioned):
    shorthands: ClassVar = {**Conditioned.shorthands, "abundance": ("forage_water", "forage_food")}

    hot: bool | None = None
    """Whether the day is hot, which doubles water."""
    pace: PaceName | None = None
    """The group's pace."""
    terrain: TerrainName | None = None
    """The ground."""
    hours: Annotated[int, whole(0, 24)] | None = None
    """Hours of travel a day."""
    shelter: ShelterName | None = None
    """Where they rest."""
    long_rest: bool | None = None
    """Whether the night is a long rest."""
    food_ration: RationName | None = None
    """How much of the need for food is served."""
    abundance: AbundanceName | None = None
    """How much the land has, of both water and food."""
    forage_water: AbundanceName | None = None
    """How much water the land has."""
    forage_food: AbundanceName | None = None
    """How much food the land has."""
    land: TaintName | None = None
    """Whether what is found there is defiled."""
    share_loads: bool | None = None
    """Whether the group shares out its load each morning."""
    travel: TravelName | None = None
    """When the group moves."""


class SetConditions(SetConditionsBase, DayConditions):
    pass


class MarchingOrders(DayConditions):
    """All that a journey's plan sets, whether it is forecast or begun."""

    foragers: MemberIds | None = None
    """Who forages. The others do not."""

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
