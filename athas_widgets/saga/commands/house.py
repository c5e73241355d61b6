"""The SAGA house rules."""

from typing import Annotated, Literal

from ...engine.commands.house import SetHouseRulesBase, setting
from ...engine.fields import Amount, one_of
from .fields import BuildName, Difficulty

_Some = Literal["very little", "limited", "abundant"]
Findable = Annotated[_Some, one_of(_Some)]


class SetHouseRules(SetHouseRulesBase):
    dragons_by_value: bool = setting(
        False,
        "Dragons’ auras go by value",
        "1–3 white, 4–6 red, 7–10 black. Otherwise every Dragon is black.",
        ruling="S1",
    )
    """Whether a Dragon's aura goes by its value."""
    desperate_under_half: bool = setting(
        False,
        "Desperation on less than half",
        "Otherwise a check is owed only after drinking nothing.",
        ruling="desperation",
    )
    """Whether a check is owed on less than half."""
    water_needs: dict[BuildName, Amount] = setting(
        {}, "Gallons of water a day", "By day, and without armor."
    )
    """Gallons a day, by size or build."""
    search_difficulty: dict[Findable, Difficulty] = setting(
        {}, "Difficulty of a search for water", "By how much the land has.", ruling="search"
    )
    """Of a search for water, by how much the land has."""
    search_gallons: dict[Findable, Amount] = setting(
        {}, "Gallons that a search finds", "By how much the land has.", ruling="search"
    )
    """What a search finds, by how much the land has."""
