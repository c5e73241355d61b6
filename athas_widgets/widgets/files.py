"""Importing members, with a preview, and everything that can be downloaded."""

from typing import TYPE_CHECKING, Any

from ..campaign.campaign import Campaign
from ..engine import limits
from ..rules.errors import AthasError
from ..rules.world import AnyWorld
from .base import Reply
from .downloads import download
from .import_preview import previews
from .table import Table
from .uploads import Accepts, Receiving

if TYPE_CHECKING:
    from ..files.drafts import Reading
    from ..files.imports import Rehearsal


class Files(Receiving):
    """Import characters and rosters, and download the campaign, roster, chronicle or party sheet.

    `value` is the names of the members that have been read and not yet imported.
    """

    page, title = "files", "Import and export"

    @property
    def accepts(self) -> Accepts:
        endings = ".pdf,.json,.csv,.tsv,.txt,.xlsx"
        return Accepts(
            "a character or a roster", endings, limits.IMPORT_BYTES, limits.FILES_AN_IMPORT
        )

    def __init__(self, campaign: Campaign | Table, **traits: Any) -> None:
        self._readings: list[Reading] = []
        self._refusals: list[str] = []
        super().__init__(campaign, **traits)

    def _rehearse(self, world: AnyWorld) -> "Rehearsal":
        from ..files.imports import rehearse

        if self._refusals or not self._readings:
            raise AthasError(" ".join(self._refusals) or "Choose a file first.")
        return rehearse(self._readings, world, self.keeper.rules)

    def context(self, world: AnyWorld) -> dict[str, Any]:
        shown: dict[str, Any] = {
            "accepts": self.accepts,
            "refusals": self._refusals,
            "readings": [],
            "last_entry": self.keeper.head.entry.id,
        }
        if self._refusals or not self._readings:
            return shown
        try:
            return {**shown, "readings": previews(self._readings, world, self.keeper.rules)}
        except AthasError as error:
            return {**shown, "refusals": [str(error)]}

    def current_value(self, world: AnyWorld) -> tuple[str, ...]:
        return tuple(d.sheet["name"] for reading in self._readings for d in reading.drafts)

    def received(self, name: str, data: bytes, *, first: bool, last: bool) -> Reply | None:
        from ..files.imports import check_count, read_file

        if first:
            self._readings, self._refusals = [], []
        check_count(len(self._readings) + len(self._refusals) + 1)
        try:
            self._readings.append(read_file(name, data, self.world, self.keeper.rules))
        except AthasError as error:
            self._refusals.append(str(error))
        if not last:
            return None
        self.redraw()
        return None if self._refusals else {"say": "Read. Check the preview, and then import."}

    def do_correct(self, member: str, **lines: Any) -> None:
        """Refused if the import would then be."""
        from ..files.imports import corrected, rehearse

        readings = corrected(self._readings, {member: lines})
        rehearse(readings, self.world, self.keeper.rules)
        self._readings = readings
        self.redraw()

    def do_import(self) -> Reply:
        from ..files.imports import COMMAND

        arguments = self._rehearse(self.world).arguments
        readings, self._readings = self._readings, []
        try:
            entry = self.submit(COMMAND, arguments)
        except AthasError:
            self._readings = readings
            raise
        self.do_show(imported=entry.id, summary=(summary := self.told(entry)[-1].text))
        return {"say": summary}

    def do_discard(self) -> None:
        self._readings, self._refusals = [], []
        self.redraw()

    def do_download(self, what: str) -> Reply:
        return download(what, self.keeper)
