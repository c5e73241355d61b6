"""The day's conditions, what ending it will cost, and End day."""

from functools import partial
from typing import Any

import traitlets

from ..campaign.campaign import Campaign
from ..engine.commands.sources import gifts
from ..engine.prose import Line
from ..rules.caravan import unhauled
from ..rules.errors import AthasError
from ..rules.world import SOURCES, AnyWorld
from .conditioned import ConditionedWidget
from .drafts import Draft
from .figures import figures_for
from .table import Table

_LOOK_BACK = 20
"""Entries. After so many, last night is old news."""


def _word() -> Any:
    return traitlets.Unicode(None, allow_none=True).tag(sync=True)


class Camp(ConditionedWidget):
    """`value` is the day. A trait that the campaign's rules lack is None."""

    page, title = "camp", "Camp"
    styles = ("cards",)
    inputs = (
        *("hot", "pace", "terrain", "hours", "shelter", "long_rest", "travel"),
        *("rations", "water_ration", "food_ration", "share_loads"),
    )

    hot = traitlets.Bool(None, allow_none=True).tag(sync=True)
    long_rest = traitlets.Bool(None, allow_none=True).tag(sync=True)
    share_loads = traitlets.Bool(None, allow_none=True).tag(sync=True)
    hours = traitlets.Int(None, allow_none=True).tag(sync=True)
    pace, terrain, shelter, travel = _word(), _word(), _word(), _word()
    rations, water_ration, food_ration = _word(), _word(), _word()

    def __init__(self, campaign: Campaign | Table, **traits: Any) -> None:
        self._draft = Draft()
        super().__init__(campaign, **traits)

    def context(self, world: AnyWorld) -> dict[str, Any]:
        rules, head, trouble = self.keeper.rules, self.keeper.head, ""
        undone = head.redo.record.arguments if head.redo and head.redo.name == "end_day" else None
        draft = self._draft.read(world, undone)
        try:
            figures = figures_for(rules).camp(world, draft)
        except AthasError as error:
            figures, trouble = figures_for(rules).camp(world, {}), str(error)
        return {
            **figures,
            "draft": draft,
            "trouble": trouble,
            "given_back": self._draft.given_back,
            "night": self._last_night(),
            "latest": partial(self.told, head.entry),
            "gifts": partial(gifts, rules=rules),
            "unhauled": partial(unhauled, world),
            "offered": [source for source in SOURCES.values() if gifts(source, rules)],
        }

    def _last_night(self) -> list[Line]:
        """It stays up through the day, so that the controls below it stay put."""
        with self.keeper.reading() as store:
            story = store.story(self.keeper.head.entry.id, most=_LOOK_BACK)
            entry = next((e for e in story if e.name in ("end_day", "pass_days")), None)
        told = self.told(entry) if entry else []
        # All that befell whoever came to harm, since a rest may have undone some of it.
        harmed = {"", *(line.fact.who for line in told if line.tone in ("bad", "dire"))}
        return [x for x in told if x.fact.who in harmed and x.tone not in ("quiet", "plain")]

    def current_value(self, world: AnyWorld) -> int:
        return world.day

    def do_draft(self, draft: object) -> None:
        self._draft.write(draft, self.world)
        self.redraw()
