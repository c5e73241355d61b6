"""The SAGA house rules."""

from pydantic import Field

from ...rules.saga.state import Saga
from ...rules.turn import Turn
from ...rules.world import AnyWorld
from ..commands.house import SettingHouseRules
from ..fields import Amount
from ..ruleset import AnyRuleset
from .fields import BuildName


class SetHouseRules(SettingHouseRules):
    """Change the house rules named. A table may be given in part; `reset` starts from the book."""

    dragons_by_value: bool = Field(
        default=False,
        title="Dragons’ auras go by value",
        description="1–3 white, 4–6 red, 7–10 black. Otherwise every Dragon is black.",
    )
    desperate_under_half: bool = Field(
        default=False,
        title="Desperation on less than half",
        description="Otherwise a check is owed only after drinking nothing.",
    )
    water_needs: dict[BuildName, Amount] = Field(
        default={}, title="Gallons of water a day", description="By day, and without armor."
    )

    def apply(self, world: Saga, turn: Turn, rules: AnyRuleset) -> AnyWorld:
        changed: Saga = self.set(world, turn)
        return changed
