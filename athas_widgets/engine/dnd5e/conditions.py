"""This rule set's conditions, and the commands that take them."""

from typing import Annotated, ClassVar

from ..commands.conditions import Conditioned, SetConditionsBase
from ..commands.routes import StartRouteBase
from ..fields import (
    RationName,
    TaintName,
    whole,
)
from .fields import AbundanceName, PaceName, ShelterName, TerrainName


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


class SetConditions(SetConditionsBase, DayConditions):
    pass


class StartRoute(StartRouteBase, DayConditions):
    pass
