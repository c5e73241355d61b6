"""The list of campaigns, and the ways to begin one."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from urllib.parse import urlencode

from ..campaign import shelf
from ..campaign.campaign import Campaign
from ..engine import home, keys, limits
from ..engine.keys import Grant
from ..engine.rulesets import RULESET_NAMES, ruleset
from ..files.campaigns import adopt_campaign
from ..files.sizes import check_size
from ..rules.errors import AthasError
from .base import Reply
from .uploads import Accepts, Receiving


class StartPage(Receiving):
    """The owner sees every campaign. A visitor to a public site sees none, and gets a link."""

    page, title = "start_page", "Athas Widgets"
    accepts = Accepts("a campaign", home.SUFFIX, limits.CAMPAIGN_BYTES)
    _has_entered = False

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
        with self._place_for(str(name)) as path:
            Campaign.create(path, rules, name=name).close()
        return self._enter(path)

    def do_demo(self, rules: str) -> Reply:
        with self._place_for("demo") as path:
            Campaign.demo(rules, path).close()
        return self._enter(path)

    def received(self, name: str, data: bytes, *, first: bool, last: bool) -> Reply:
        if most := self.table.venue.most_campaign_bytes:
            check_size(f"“{name}”", len(data), most, "a campaign on this site")
        with self._place_for(Path(name).stem) as path:
            adopt_campaign(data, path)
        return self._enter(path)

    def _place_for(self, name: str) -> AbstractContextManager[Path]:
        """A visitor gets one a page, so that a limit on page loads is a limit on campaigns."""
        if self._has_entered:
            raise AthasError("This page has made its campaign. Reload it to make another.")
        return shelf.place_for(name, self.table.venue)

    def _enter(self, path: Path) -> Reply:
        page = ruleset(shelf.spine(path).rules).dashboard
        if self.table.is_owner:
            self.redraw()
            return {"go": f"{page}#{urlencode({'campaign': path.stem})}", "with_key": True}
        self._has_entered = True
        return {"go": f"{page}#key={keys.issue(Grant('gm', path))}"}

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
