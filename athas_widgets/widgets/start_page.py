"""The list of campaigns, and the ways to begin one."""

from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlencode

from ..access import home, keys
from ..campaign import shelf
from ..campaign.campaign import Campaign
from ..engine import limits
from ..engine.rulesets import RULESET_NAMES, ruleset
from ..files.campaigns import adopt_campaign
from ..rules.errors import AthasError
from .base import Reply
from .uploads import Accepts, Receiving


class StartPage(Receiving):
    """The owner sees every campaign. A visitor to a public site sees none, and gets a link."""

    page, title = "start_page", "Athas Widgets"
    needs_campaign = False
    _has_entered = False

    @property
    def accepts(self) -> Accepts:
        if most := self.table.venue.most_campaign_bytes:
            return Accepts("a campaign on this site", home.SUFFIX, most)
        return Accepts("a campaign", home.SUFFIX, limits.CAMPAIGN_BYTES)

    def obstacle(self) -> str:
        if not self.table.greeted:
            return "Opening…"
        if self.table.is_owner or self.table.venue.kind in ("hosted", "demo"):
            return ""
        return self.table.trouble or "The start page is not part of this link."

    def draw(self) -> None:
        owner = self.table.is_owner
        self.html = self.frame(
            owner=owner,
            accepts=self.accepts,
            spines=list(shelf.spines()) if owner else [],
            deleted=list(shelf.spines(shelf.DELETED)) if owner else [],
            rulesets={name: ruleset(name) for name in RULESET_NAMES},
        )

    def do_create(self, rules: str, name: str = "New campaign") -> Reply:
        return self._enter(str(name), lambda path: Campaign.create(path, rules, name=name).close())

    def do_demo(self, rules: str) -> Reply:
        return self._enter("demo", lambda path: Campaign.demo(rules, path).close())

    def received(self, name: str, data: bytes, *, first: bool, last: bool) -> Reply:
        return self._enter(Path(name).stem, lambda path: adopt_campaign(data, path))

    def _enter(self, name: str, write: Callable[[Path], object]) -> Reply:
        """A visitor makes one a page, so that a limit on page loads is a limit on campaigns."""
        if self._has_entered:
            raise AthasError("This page has made its campaign. Reload it to make another.")
        venue = self.table.venue
        path = shelf.make(name, venue, write, self.message_id)
        page = venue.dashboards_at + ruleset(shelf.spine(path).rules).dashboard
        if self.table.is_owner:
            self.redraw()
            return {"go": f"{page}#{urlencode({'campaign': path.stem})}", "with_key": True}
        self._has_entered = True
        return {"go": f"{page}#key={keys.issue(shelf.grant(path))}"}

    def do_delete(self, campaign: str) -> None:
        self._move(shelf.delete, campaign)
        self.do_show(deleted=campaign)

    def do_bring_back(self, campaign: str) -> None:
        self._move(shelf.bring_back, campaign)
        self.do_show(deleted="")

    def _move(self, move: Callable[[str], None], campaign: str) -> None:
        if not self.table.is_owner:
            raise AthasError("Only the owner of this installation can do that.")
        move(campaign)
