"""The list of campaigns, and the ways to begin one."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

from ..access import home, keys, marks
from ..campaign import catalog, upkeep
from ..campaign.api import Campaign
from ..campaign.demos import demo_script
from ..engine import limits
from ..files.campaigns import adopt_campaign
from ..files.recovery import recover_file, recover_upload
from ..rules.errors import AthasError
from ..ruleset import RULESET_NAMES, ruleset
from ..storage.database import DamagedError
from .core.base import Reply
from .core.downloads import download
from .core.uploads import Accepts, Receiving


class RulesetOffer(NamedTuple):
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
    offers: dict[str, RulesetOffer]
    own: catalog.Listing | None
    """On a public site, the campaign of the page's key."""
    own_deleted: bool
    deleted_days: int
    unplayed_hours: float
    damaged_upload: str
    """The name of a file just chosen, of which only a part can be read."""


class StartPage(Receiving):
    """The owner sees every campaign. A visitor to a public site sees none, and gets a link."""

    page, title = "widgets/start_page", "Athas Widgets"
    needs_campaign = False
    _has_entered = False
    _damaged_upload: tuple[str, bytes] | None = None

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
        owner, own = self.table.is_owner, self.table.own_file
        view = StartView(
            owner,
            self.accepts,
            listings=list(catalog.listings()) if owner else [],
            deleted=list(catalog.listings(deleted=True)) if owner else [],
            offers={
                rules.name: RulesetOffer(rules.title, rules.dashboard, demo_script(rules)["about"])
                for rules in map(ruleset, RULESET_NAMES)
            },
            own=catalog.listing(own) if own else None,
            own_deleted=bool(own and marks.kind_of(own) == "deleted"),
            deleted_days=upkeep.DELETED_DAYS,
            unplayed_hours=self.table.hosting.unplayed_seconds / 3600,
            damaged_upload=self._damaged_upload[0] if self._damaged_upload else "",
        )
        self.html = self.frame(**vars(view))

    def do_create(self, rules: str, name: str = "New campaign") -> Reply:
        return self._write(str(name), lambda path: Campaign.create(path, rules, name=name).close())

    def do_demo(self, rules: str) -> Reply:
        hosting = self.table.hosting
        return self._enter(lambda: catalog.make_ready_party(rules, hosting, self.message_id))

    def received(self, name: str, data: bytes, *, first: bool, last: bool) -> Reply:
        self._damaged_upload = None
        try:
            return self._write(Path(name).stem, lambda path: adopt_campaign(data, path))
        except DamagedError:
            self._damaged_upload = name, data
            return {"say": f"“{name}” is damaged."}
        finally:
            self.redraw()

    def do_recover(self, campaign: str) -> Reply:
        file = self._file(campaign)
        return self._write("recovered", lambda path: recover_file(file, path))

    def do_recover_upload(self) -> Reply:
        if not self._damaged_upload:
            raise AthasError("Choose the file again.")
        name, data = self._damaged_upload
        return self._write("recovered", lambda path: recover_upload(data, name, path))

    def _write(self, name: str, write: Callable[[Path], object]) -> Reply:
        return self._enter(lambda: catalog.make(name, self.table.hosting, write, self.message_id))

    def _enter(self, make: Callable[[], Path]) -> Reply:
        """Make a campaign, and send the page to it.

        A visitor gets one campaign per page load, so limiting page loads limits campaigns.
        """
        if self._has_entered:
            raise AthasError("This page has made its campaign. Reload it to make another.")
        path, hosting = make(), self.table.hosting
        page = hosting.dashboards_at + ruleset(catalog.listing(path).rules).dashboard
        if self.table.is_owner:
            self.redraw()
            return {"go": f"{page}#{urlencode({'campaign': path.stem})}", "with_key": True}
        self._has_entered = True
        grant = catalog.grant(path)
        hosting.admit(grant.holder)
        return {"go": f"{page}#key={keys.issue(grant)}"}

    def do_delete(self, campaign: str) -> None:
        catalog.delete(self._file(campaign), self.table.hosting)
        self.do_show(deleted=campaign)

    def do_bring_back(self, campaign: str) -> None:
        catalog.bring_back(self._file(campaign), self.table.hosting)
        self.do_show(deleted="")

    def do_download(self, campaign: str) -> Reply:
        with Campaign.open(self._file(campaign)) as opened:
            return download("campaign", opened.repo)

    def do_replace_link(self, campaign: str) -> Reply:
        """Give the GM a new link.

        The old link ends when the new one is opened, so a lost reply locks nobody out.
        """
        file = self._file(campaign)
        page = ruleset(catalog.listing(file).rules).dashboard
        return {"go": f"{page}#key={keys.issue(catalog.grant(file))}"}

    def _file(self, stem: str) -> Path:
        if (own := self.table.own_file) and own.stem == stem:
            return own
        if not self.table.is_owner:
            raise AthasError("Only the owner of this campaign can do that.")
        return home.campaign_file(stem)
