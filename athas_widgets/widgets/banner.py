"""The top of a dashboard: the day, the days of water and food left, and Undo."""

from typing import Any

from ..campaign.campaign import Campaign
from ..rules.world import AnyWorld
from .base import Reply, Widget
from .downloads import download
from .supplies import stocks
from .table import Table


class Banner(Widget):
    """`value` is the day. `here` is "game", or "journey" over a planner, which has its own Undo."""

    page, title = "banner", "Campaign"

    def __init__(self, campaign: Campaign | Table, here: str = "game", **traits: Any) -> None:
        self.here = here
        super().__init__(campaign, **traits)

    def context(self, world: AnyWorld) -> dict[str, Any]:
        return {
            "head": self.keeper.head,
            "here": self.here,
            "file": path.stem if (path := self.keeper.database.path) else "",
            "is_demo": self._keyed and self.table.venue.kind == "demo",
            "has_start_page": self.table.is_owner,
            "groups": [(g, stocks(world, self.keeper.rules, g.id)) for g in world.peopled],
        }

    def current_value(self, world: AnyWorld) -> int:
        return world.day

    def do_download(self) -> Reply:
        return download("campaign", self.keeper)
