"""What a page's widgets share: one campaign, and who is looking at it."""

import threading
from contextlib import AbstractContextManager, ExitStack, suppress
from pathlib import Path
from typing import ClassVar, Protocol
from weakref import WeakKeyDictionary

from ...access import home, keys, marks
from ...access.hosting import Hosting
from ...campaign import catalog
from ...campaign.api import Campaign
from ...engine.actors import GM, Actor, facts_for
from ...engine.journal import Entry
from ...engine.prose import Line
from ...engine.story import gist
from ...rules.course import Course
from ...rules.errors import AthasError
from ...ruleset import RULESET_NAMES, AnyRuleset, ruleset

_NO_KEY = (
    "This page needs its key. Open the whole link that you were given, including the part after "
    "the # sign."
)
_BAD_KEY = (
    "This link is not valid, or has been revoked. If it was replaced, open the new one. A player "
    "gets that from the GM, under Players."
)
_MAY_HAVE_EXPIRED = (
    "This link is not valid. It may have been replaced or revoked, or be for a ready party that "
    "nobody played. If it was replaced, open the new one."
)
_DELETED = "This campaign has been deleted. Its GM can bring it back from the start page."
_ENTRIES_KEPT, _LAST_FACTS = 64, 600


class Attachable(Protocol):
    needs_campaign: ClassVar[bool]
    is_hidden: bool

    def redraw(self) -> None: ...
    def hold_sync(self) -> AbstractContextManager[None]: ...
    def send_state(self, key: str) -> None: ...


class Planner(Protocol):
    is_hidden: bool
    table: "Table"

    def take_up(self, group: str, way: Course | None = None) -> None:
        """Come into view, with that way for the group or else the rest of its journey."""


_PLANNERS = WeakKeyDictionary[Campaign, list[Planner]]()
"""Each widget of a plain campaign has a table of its own, and those tables share their planners."""


def open_for_key(path: Path, origin: str, hosting: Hosting) -> Campaign:
    campaign = Campaign.open(path)
    if origin not in ("", campaign.repo.origin):
        campaign.close()
        raise AthasError("This link is for a campaign that another has since replaced.")
    if hosting.most_campaign_bytes:
        campaign.repo.cap_size(hosting.most_campaign_bytes)
    return campaign


class Table:
    """Stands in for a campaign in a dashboard, and is empty until the page sends its key.

    `rules` says which rule set the dashboard is for. Opened with no key, in JupyterLab it shows
    the campaign last played under them or, with `demo`, a ready party that is not kept. On Binder
    it shows a ready party.
    """

    def __init__(self, rules: str | None = None, *, demo: bool = False) -> None:
        self._demo = demo
        self.rules = ruleset(rules) if rules else None
        self.hosting = Hosting.here()
        self.campaign: Campaign | None = None
        self.actor = Actor("screen")
        self.is_owner = False
        self.own_file: Path | None = None
        """On a public site, the campaign whose GM's key the page has."""
        self.trouble = ""
        """Why the table is still empty."""
        self.unreachable = ""
        """Why the campaign is out of reach for now."""
        self.connected = False
        self.planners: list[Planner] = []
        """Those that Camp and the map can send a journey to, the newest last."""
        self.revoked_at: int | None = None
        """The latest entry when a link was revoked, so that Undo can warn that it stays revoked."""
        self.has_players = False
        """Whether any player has a link, as last seen."""
        self._key = ""
        self._file: Path | None = None
        self._widgets: list[Attachable] = []
        self._told: dict[tuple[int, Actor], tuple[Entry, list[Line]]] = {}
        self._unconfirmed = False
        self._lock = threading.RLock()

    @classmethod
    def of(cls, campaign: "Campaign | Table") -> "Table":
        if isinstance(campaign, Table):
            return campaign
        if not isinstance(campaign, Campaign):
            raise AthasError('Give the widget a campaign, such as aw.Campaign.demo("5e").')
        table = cls()
        table.campaign, table.actor, table.connected = campaign, GM, True
        table.planners = _PLANNERS.setdefault(campaign, [])
        return table

    @property
    def planner(self) -> Planner | None:
        return self.planners[-1] if self.planners else None

    @property
    def lock(self) -> AbstractContextManager[object]:
        return self.campaign.repo.lock if self.campaign else self._lock

    @property
    def likely_rules(self) -> AnyRuleset:
        """Return the rules to assume until a campaign is open."""
        return self.rules or ruleset(RULESET_NAMES[0])

    def attach(self, widget: Attachable) -> None:
        if self.campaign and not self._widgets:
            self.campaign.repo.watch.listen(self.tell_all)
        self._widgets.append(widget)

    def detach(self, widget: Attachable) -> None:
        self._widgets = [other for other in self._widgets if other is not widget]
        if self.campaign and not self._widgets:
            self.campaign.repo.watch.ignore(self.tell_all)

    def told(self, entry: Entry, actor: Actor) -> list[Line]:
        """Return an entry's gist in words.

        Cached, since several widgets show it at every redraw.
        """
        assert self.campaign
        key, rules = (entry.id, actor), self.campaign.repo.rules
        # The id alone will not do, since another copy of the campaign can take the file's place.
        if key not in self._told or self._told[key][0].facts != entry.facts:
            if len(self._told) >= _ENTRIES_KEPT:
                del self._told[next(iter(self._told))]
            facts = facts_for(entry.facts[-_LAST_FACTS:], actor)
            self._told[key] = entry, gist(facts, rules)
        return self._told[key][1]

    def tell_all(self) -> None:
        with suppress(AthasError):
            if (self.actor.is_gm and not self.own_file) or self.check_key():
                self._redraw()

    @property
    def _shown(self) -> list[Attachable]:
        return [widget for widget in self._widgets if not widget.is_hidden]

    def _redraw(self) -> None:
        self._unconfirmed = True
        # Sent together, so that the page is painted once and never shows two days at once.
        with ExitStack() as held:
            for widget in self._shown:
                held.enter_context(widget.hold_sync())
                widget.redraw()

    def confirm(self) -> None:
        """Send the last changes once more: a socket that dropped may have taken them with it."""
        if self._unconfirmed:
            self._unconfirmed = False
            for widget in self._shown:
                widget.send_state("html")

    def check_key(self) -> bool:
        """Empty the table if its key has been revoked. Raises while its campaign is deleted."""
        was, self.unreachable = self.unreachable, ""
        try:
            if not self._key or keys.look_up(self._key):
                self._check_mark()
                return True
        except AthasError as error:
            self.unreachable = str(error)
            raise
        finally:
            if was != self.unreachable:
                self._redraw()
        if self.campaign:
            self.campaign.repo.watch.ignore(self.tell_all)
        self.campaign, self.is_owner, self._key, self.trouble = None, False, "", _BAD_KEY
        self.own_file = self._file = None
        self.hosting.admit("")
        self._redraw()
        return False

    def _check_mark(self) -> None:
        if self._file and (kind := marks.kind_of(self._file)):
            if kind == "deleted":
                raise AthasError(_DELETED)
            marks.renew(self._file, self.hosting.unplayed_seconds)

    @property
    def key_mark(self) -> str:
        return keys.hash_of(self._key)[:12]

    @property
    def start_page(self) -> str:
        """Return the words of a link to the start page, if this page's key opens it."""
        return "Campaigns" if self.is_owner else "My campaign" if self.own_file else ""

    @property
    def is_own_deleted(self) -> bool:
        return bool(self.own_file) and self.unreachable == _DELETED

    def connect(self, key: str, stem: str) -> str:
        """Take the page's key, once. Gives the key that the page should keep, if it is new."""
        with self._lock:
            if self.connected:
                return ""
            made = ""
            try:
                if key:
                    self._admit(key, stem)
                elif self.hosting.kind == "notebook" or (stem and self.hosting.dashboards_at):
                    self._sit_as_owner(stem)
                elif self.hosting.kind == "demo" and (self.rules or self._demo):
                    self._admit(made := keys.issue(catalog.grant(self._ready_party())), "")
                else:
                    raise AthasError(_NO_KEY)
            except AthasError as error:
                self.trouble = str(error)
            try:
                self._check_mark()
            except AthasError as error:
                self.unreachable = str(error)
            self.connected = True
            with self.lock:
                self._redraw()
            return made

    def _admit(self, key: str, stem: str) -> None:
        public = self.hosting.kind == "hosted"
        if not (grant := keys.look_up(key)) or (grant.role == "owner" and public):
            raise AthasError(_MAY_HAVE_EXPIRED if public else _BAD_KEY)
        self._key, self.is_owner = key, grant.role == "owner"
        self.hosting.admit(grant.holder)
        if grant.role == "owner":
            if not stem:
                raise AthasError("Choose a campaign on the start page.")
            self._open(home.campaign_file(stem), GM)
        elif grant.campaign and grant.campaign.is_file():
            if public and grant.role == "gm":
                # Only now that the new link is known to have arrived.
                keys.revoke_older(key, grant)
                self.own_file = grant.campaign
            if self._wants_campaign:
                self._open(grant.campaign, Actor(grant.role, grant.member), grant.origin)
        else:
            raise AthasError("That campaign is not here. It may have been deleted.")

    @property
    def _wants_campaign(self) -> bool:
        return not self._widgets or any(widget.needs_campaign for widget in self._widgets)

    def _sit_as_owner(self, stem: str) -> None:
        """Open a campaign with no key: whoever runs a notebook can read the data folder."""
        self.is_owner = True
        if stem:
            self._open(home.campaign_file(stem), GM)
        elif self._demo:
            self.sit(Campaign.demo(self.likely_rules.name), GM)
        elif self._wants_campaign:
            name = self.rules.name if self.rules else None
            fitting = (s.file for s in catalog.listings() if s.rules and name in (None, s.rules))
            self._open(next(fitting, None) or self._ready_party(), GM)

    def _ready_party(self) -> Path:
        return catalog.make_ready_party(self.likely_rules.name, self.hosting)

    def _open(self, path: Path, actor: Actor, origin: str = "") -> None:
        self.sit(open_for_key(path, origin, self.hosting), actor)

    def sit(self, campaign: Campaign, actor: Actor) -> None:
        self.actor, self.campaign, self._file = actor, campaign, campaign.path
        if self._file and actor.is_gm:
            self.has_players = any(grant.role == "player" for grant in keys.grants_for(self._file))
        if self._widgets:
            campaign.repo.watch.listen(self.tell_all)
