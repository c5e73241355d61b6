"""The party at a glance, and every value of it to correct."""

from functools import partial
from typing import Any

from ..campaign.party import Party
from ..rules.goods import CONTAINERS
from ..rules.world import AnyWorld
from .base import Widget
from .figures import figures_for
from .supplies import stocks


class PartySheet(Widget):
    """`value` is the party, as `Campaign.party` gives it."""

    page, title = "party_sheet", "Party"

    def context(self, world: AnyWorld) -> dict[str, Any]:
        rules = self.keeper.rules
        if not world.members:
            # So that the form is still there for the second member.
            self.ui["tool"] = "add"
        return {
            **figures_for(rules).sheet(world),
            "stocks": partial(stocks, world, rules),
            "CONTAINERS": CONTAINERS,
        }

    def current_value(self, world: AnyWorld) -> Party:
        return Party(world, self.keeper.rules)
