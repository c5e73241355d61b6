"""The top of a dashboard: the day, the days of water and food left, and Undo."""

from dataclasses import dataclass
from typing import Any, Literal, Unpack

from ..campaign.api import Campaign
from ..rules.atlas.whereabouts import whereabouts
from ..rules.world import AnyWorld, Group
from .core.base import Reply, Widget
from .core.downloads import download
from .core.rendered import Options
from .core.supplies import Stock, stocks
from .core.table import Table
from .core.undone import Undoing

Here = Literal["game", "journey", "map"]


@dataclass(frozen=True)
class BannerView:
    undoing: Undoing
    back_to: str
    """The game's dashboard, if this is another."""
    link: str
    """Differs for each link, and tells nothing of it."""
    is_demo: bool
    here: Here
    groups: list[tuple[Group[Any], list[Stock], str]]
    """Each with its stocks and its whereabouts."""


class Banner(Widget):
    """`value` is the day. `here` is "game", "map", or "journey", whose planner has the Undo."""

    page, title = "widgets/banner", "Campaign"

    def __init__(
        self, campaign: Campaign | Table, here: Here = "game", **traits: Unpack[Options]
    ) -> None:
        self.here = here
        super().__init__(campaign, **traits)

    def view_model(self, world: AnyWorld) -> BannerView:
        return BannerView(
            undoing=Undoing.of(self.repo),
            back_to="" if self.here == "game" else self.repo.rules.dashboard,
            link=self.table.key_mark,
            is_demo=self._keyed and self.table.hosting.kind == "demo",
            here=self.here,
            groups=[
                (g, stocks(world, self.repo.rules, g.id), whereabouts(world, g))
                for g in world.peopled
            ],
        )

    def current_value(self, world: AnyWorld) -> int:
        return world.day

    def do_download(self) -> Reply:
        return download("campaign", self.repo)
