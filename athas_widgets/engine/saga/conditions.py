"""This rule set's conditions, and the commands that take them."""

from ..commands.conditions import Conditioned, SetConditionsBase
from ..commands.routes import StartRouteBase
from .fields import TerrainName, TravelName


class DayConditions(Conditioned):
    travel: TravelName | None = None
    terrain: TerrainName | None = None


class SetConditions(SetConditionsBase, DayConditions):
    pass


class StartRoute(StartRouteBase, DayConditions):
    pass
