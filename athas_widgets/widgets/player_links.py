"""A link and QR code for each player, and one for a table screen."""

from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import segno
from markupsafe import Markup

from ..access import keys, marks, sharing
from ..access.keys import Grant
from ..access.network import local_addresses
from ..engine.fields import find
from ..rules.errors import AthasError
from ..rules.world import World
from .core.base import Reply, Widget


@dataclass(frozen=True)
class LinksView:
    seats: dict[str, str]
    """Names by member id."""
    gone: set[str]
    linked: set[str]
    made_for: str
    link: str
    code: Markup
    shared_as: str
    addresses: dict[str, str]
    """This computer's addresses, as they are offered."""


class PlayerLinks(Widget):
    """`value` is the names of those who have a link. Only hashes are kept, so each shows once."""

    page, title = "widgets/player_links", "Players"
    _linked: set[str] | None = None
    _made: tuple[str, str] = ("", "")
    """The member id of the link on show, or none for the table screen, and the link."""

    @property
    def _file(self) -> Path:
        if not (path := self.repo.database.path):
            raise AthasError("Links need a campaign that is kept in a file.")
        return path

    def draw(self) -> None:
        # While folded, skip reading the keys file, which would slow every click.
        if self._linked is None or not self.folded:
            self._linked = {g.member for g in keys.grants_for(self._file) if g.role != "gm"}
        if self.table.has_players != bool(self._linked - {""}):
            self.table.has_players = not self.table.has_players
            self.table.tell_all()
        super().draw()

    def view_model(self, world: World) -> LinksView:
        (member, link), shared_at = self._made, sharing.shared_at(self.table.hosting)
        if link and shared_at:
            link = shared_at + urlsplit(link)._replace(scheme="", netloc="").geturl()
        shared_as = urlsplit(shared_at).hostname or ""
        own = local_addresses() if self.table.hosting.sharing else {}
        addresses = {address: f"{address} ({adapter})" for address, adapter in own.items()}
        code = segno.make(link).svg_inline(omitsize=True, light="#fff") if link else ""
        linked = self._linked or set()
        # Whoever has a link is listed, so that it can be revoked.
        seats = {m.id: m.name for m in world.members if not (m.beast or m.crew) or m.id in linked}
        gone = dict.fromkeys(sorted(linked - {"", *seats}), "A member who has left")
        seats |= {**gone, "": "Table screen"}
        return LinksView(seats, set(gone), linked, member, link, Markup(code), shared_as, addresses)

    def current_value(self, world: World) -> list[str]:
        return [member.name for member in world.members if member.id in (self._linked or ())]

    def _grant(self, member: str) -> Grant:
        return Grant("player" if member else "screen", self._file, member, self.repo.origin)

    def _id_of(self, member: str) -> str:
        return member and find(self.world.members, member, "member").id

    def _revoke(self, member: str) -> None:
        if keys.revoke(self._grant(member)):
            self.table.revoked_at = self.repo.head.entry.id

    def do_make(self, member: str, address: str) -> Reply:
        """Make a link.

        `address` is the GM's own page, which the server may know by another name.
        """
        member = self._id_of(member)
        grant, page = self._grant(member), urljoin(address[:300], "player.ipynb")
        self._revoke(member)
        # Players are counting on it now.
        marks.clear(self._file, "unplayed")
        self._made = grant.member, f"{page}#key={keys.issue(grant)}"
        self.redraw()
        return {"say": "The link is ready."}

    def do_share(self, to: str) -> Reply:
        sharing.share(self.table.hosting, str(to))
        self.redraw()
        return {"say": f"Links now lead to {to}." if to else "Sharing is off."}

    def do_revoke(self, member: str) -> Reply:
        self._revoke(member if member in (self._linked or ()) else self._id_of(member))
        self.do_hide()
        return {"say": "The link is revoked."}

    def do_hide(self) -> None:
        self._made = ("", "")
        self.redraw()
