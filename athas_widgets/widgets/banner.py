"""The top of a dashboard: the day, the days of water and food left, and Undo."""

import time
from dataclasses import dataclass
from typing import Literal, NamedTuple, Unpack

from ..campaign.api import Campaign
from ..rules.atlas.whereabouts import whereabouts
from ..rules.world import Group, World
from .core.base import Reply, Widget
from .core.downloads import download
from .core.rendered import Options
from .core.supplies import Stock, stocks
from .core.table import Table
from .core.undo_labels import Undoing
from .where_were_we import Summary, summary

Here = Literal["game", "journey", "map"]
_AWAY_SECONDS = 2 * 24 * 60 * 60


@dataclass(frozen=True)
class BannerView:
    undoing: Undoing | None
    """What to show beside Undo, or None while the planner, which has its own, is on show."""
    link: str
    """A mark that differs for each link, and tells nothing of it."""
    is_demo: bool
    groups: list[tuple[Group, list[Stock], str]]
    """Each group with its stocks and its whereabouts."""
    summary: Summary | None
    left_at: int
    """When the campaign was last played, which names the summary to a browser that has read it."""


class _Return(NamedTuple):
    summary: Summary | None
    day: int
    left_at: int


class Banner(Widget):
    """`value` is the day. `here` is "game", "map", or "journey", whose planner has the Undo."""

    page, title = "widgets/banner", "Campaign"

    def __init__(
        self, campaign: Campaign | Table, here: Here = "game", **traits: Unpack[Options]
    ) -> None:
        self.here = here
        self._return: _Return | None = None
        super().__init__(campaign, **traits)

    def view_model(self, world: World) -> BannerView:
        back = self._return = self._return or self._come_back(world)
        beside = (planner for planner in self.table.planners if planner.table is self.table)
        is_planning = self.here == "journey" or any(not each.is_hidden for each in beside)
        return BannerView(
            undoing=None if is_planning else Undoing.of(self.repo),
            link=self.table.key_mark,
            is_demo=self._keyed and self.table.hosting.kind == "demo",
            groups=[
                (g, stocks(world, self.repo.rules, g.id), whereabouts(world, g))
                for g in world.peopled
            ],
            summary=back.summary if back.day == world.day else None,
            left_at=back.left_at,
        )

    def _come_back(self, world: World) -> _Return:
        """Decide whether to show the summary for a GM who has been away.

        It is judged once, so that a player's first roll does not take the summary away.
        """
        file = self.campaign.path
        left_at = file.stat().st_mtime if file else time.time()
        is_long = time.time() - left_at > _AWAY_SECONDS and self.here == "game" and world.day > 1
        return _Return(summary(self.repo) if is_long else None, world.day, int(left_at))

    def current_value(self, world: World) -> int:
        return world.day

    def do_download(self) -> Reply:
        return download("campaign", self.repo)
