"""The day's conditions, what ending it will cost, and End day."""

from functools import partial
from typing import Any

import traitlets

from ..campaign.campaign import Campaign
from ..engine.commands.sources import gifts
from ..rules.caravan import unhauled
from ..rules.errors import AthasError
from ..rules.world import SOURCES, AnyWorld
from .conditioned import ConditionedWidget
from .drafts import Draft
from .figures import figures_for
from .table import Table

_MOST_NEWS = 6


def _word() -> Any:
    return traitlets.Unicode(None, allow_none=True).tag(sync=True)


class Camp(ConditionedWidget):
    """`value` is the day. A trait that the campaign's rules lack is None."""

    page, title = "camp", "Camp"
    styles = ("cards",)
    inputs = (
        *("hot", "pace", "terrain", "hours", "shelter", "long_rest", "travel"),
        *("rations", "water_ration", "food_ration"),
    )

    hot = traitlets.Bool(None, allow_none=True).tag(sync=True)
    long_rest = traitlets.Bool(None, allow_none=True).tag(sync=True)
    hours = traitlets.Int(None, allow_none=True).tag(sync=True)
    pace, terrain, shelter, travel = _word(), _word(), _word(), _word()
    rations, water_ration, food_ration = _word(), _word(), _word()

    def __init__(self, campaign: Campaign | Table, **traits: Any) -> None:
        self._draft = Draft()
        super().__init__(campaign, **traits)

    def context(self, world: AnyWorld) -> dict[str, Any]:
        rules, draft, trouble = self.keeper.rules, self._draft.read(world), ""
        try:
            figures = figures_for(rules).camp(world, draft)
        except AthasError as error:
            figures, trouble = figures_for(rules).camp(world, {}), str(error)
        return {
            **figures,
            "draft": draft,
            "trouble": trouble,
            "news": self._news(),
            "gifts": partial(gifts, rules=rules),
            "unhauled": partial(unhauled, world),
            "offered": [source for source in SOURCES.values() if gifts(source, rules)],
        }

    def _news(self) -> list[Any]:
        """What went wrong in the night or the check just played."""
        entry = self.keeper.head.entry
        if entry.name not in ("end_day", "pass_days", "play", "play_edge", "reveal"):
            return []
        return [line for line in self.told(entry) if line.tone in ("bad", "dire")][-_MOST_NEWS:]

    def current_value(self, world: AnyWorld) -> int:
        return world.day

    def do_draft(self, draft: object) -> None:
        self._draft.write(draft, self.world)
        self.redraw()
