"""The list of campaigns, and the ways to begin one."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

from ..access import home, keys
from ..campaign import catalog
from ..campaign.api import Campaign
from ..campaign.demos import demo_script
from ..engine import limits
from ..files.campaigns import adopt_campaign
from ..rules.errors import AthasError
from ..ruleset import RULESET_NAMES, ruleset
from .core.base import Reply
from .core.uploads import Accepts, Receiving


class Offer(NamedTuple):
    """A rule set, and its ready party."""

    title: str
    dashboard: str
    about: str


@dataclass(frozen=True)
class StartView:
    owner: bool
    accepts: Accepts
    listings: list[catalog.Listing]
    deleted: list[catalog.Listing]
    offers: dict[str, Offer]


class StartPage(Receiving):
    """The owner sees every campaign. A visitor to a public site sees none, and gets a link."""

    page, title = "widgets/start_page", "Athas Widgets"
    needs_campaign = False
    _has_entered = False

    @property
    def accepts(self) -> Accepts:
        if most := self.table.hosting.most_campaign_bytes:
            return Accepts("a campaign on this site", home.SUFFIX, most)
        return Accepts("a campaign", home.SUFFIX, limits.CAMPAIGN_BYTES)

    def obstacle(self) -> str:
        if not self.table.connected:
            return "Opening…"
        if self.table.is_owner or self.table.hosting.kind in ("hosted", "demo"):
            return ""
        return self.table.trouble or "The start page is not part of this link."

    def draw(self) -> None:
        owner = self.table.is_owner
        view = StartView(
            owner,
            self.accepts,
            listings=list(catalog.listings()) if owner else [],
            deleted=list(catalog.listings(catalog.DELETED)) if owner else [],
            offers={
                rules.name: Offer(rules.title, rules.dashboard, demo_script(rules)["about"])
                for rules in map(ruleset, RULESET_NAMES)
            },
        )
        self.html = self.frame(**vars(view))

    def do_create(self, rules: str, name: str = "New campaign") -> Reply:
        return self._enter(str(name), lambda path: Campaign.create(path, rules, name=name).close())

    def do_demo(self, rules: str) -> Reply:
        return self._enter("demo", lambda path: Campaign.demo(rules, path).close())

    def received(self, name: str, data: bytes, *, first: bool, last: bool) -> Reply:
        return self._enter(Path(name).stem, lambda path: adopt_campaign(data, path))

    def _enter(self, name: str, write: Callable[[Path], object]) -> Reply:
        """A visitor gets one campaign per page load, so limiting page loads limits campaigns."""
        if self._has_entered:
            raise AthasError("This page has made its campaign. Reload it to make another.")
        hosting = self.table.hosting
        path = catalog.make(name, hosting, write, self.message_id)
        page = hosting.dashboards_at + ruleset(catalog.listing(path).rules).dashboard
        if self.table.is_owner:
            self.redraw()
            return {"go": f"{page}#{urlencode({'campaign': path.stem})}", "with_key": True}
        self._has_entered = True
        return {"go": f"{page}#key={keys.issue(catalog.grant(path))}"}

    def do_delete(self, campaign: str) -> None:
        self._move(catalog.delete, campaign)
        self.do_show(deleted=campaign)

    def do_bring_back(self, campaign: str) -> None:
        self._move(catalog.bring_back, campaign)
        self.do_show(deleted="")

    def _move(self, move: Callable[[str], None], campaign: str) -> None:
        if not self.table.is_owner:
            raise AthasError("Only the owner of this installation can do that.")
        move(campaign)
