"""Importing members, with a preview, and everything that can be downloaded."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Unpack

from ...campaign.api import Campaign
from ...engine import limits
from ...files.drafts import Reading
from ...rules.errors import AthasError
from ...rules.world import AnyWorld
from ..core.base import Reply
from ..core.downloads import download
from ..core.rendered import Options
from ..core.table import Table
from ..core.uploads import Accepts, Receiving
from .import_preview import Arrival, previews

if TYPE_CHECKING:
    from ...files.imports import DryRun


@dataclass(frozen=True)
class FilesView:
    accepts: Accepts
    refusals: list[str]
    readings: list[tuple[Reading, list[Arrival]]]
    last_entry: int
    presets: list[str]
    sources: Mapping[str, str]
    kept: str


class Files(Receiving):
    """Import characters and rosters, and download the campaign, roster, chronicle or party sheet.

    `value` is the names of the members that have been read and not yet imported.
    """

    page, title = "widgets/files/files", "Import and export"

    @property
    def accepts(self) -> Accepts:
        endings = ".pdf,.json,.csv,.tsv,.txt,.xlsx"
        return Accepts(
            "a character or a roster", endings, limits.IMPORT_BYTES, limits.FILES_AN_IMPORT
        )

    def __init__(self, campaign: Campaign | Table, **traits: Unpack[Options]) -> None:
        self._readings: list[Reading] = []
        self._refusals: list[str] = []
        super().__init__(campaign, **traits)

    def _dry_run(self, world: AnyWorld) -> "DryRun":
        from ...files.imports import dry_run

        if self._refusals or not self._readings:
            raise AthasError(" ".join(self._refusals) or "Choose a file first.")
        return dry_run(self._readings, world, self.repo.rules)

    def view_model(self, world: AnyWorld) -> FilesView:
        rules, refusals, readings = self.repo.rules, self._refusals, []
        try:
            readings = (
                previews(self._readings, world, rules) if self._readings and not refusals else []
            )
        except AthasError as error:
            refusals = [str(error)]
        formats, last = rules.formats(), self.repo.head.entry.id
        return FilesView(
            self.accepts,
            refusals,
            readings,
            last,
            list(rules.presets),
            formats.sources,
            formats.kept,
        )

    def current_value(self, world: AnyWorld) -> tuple[str, ...]:
        return tuple(d.sheet["name"] for reading in self._readings for d in reading.drafts)

    def received(self, name: str, data: bytes, *, first: bool, last: bool) -> Reply | None:
        from ...files.imports import check_count, read_file

        if first:
            self._readings, self._refusals = [], []
        check_count(len(self._readings) + len(self._refusals) + 1)
        try:
            self._readings.append(read_file(name, data, self.world, self.repo.rules))
        except AthasError as error:
            self._refusals.append(str(error))
        if not last:
            return None
        self.redraw()
        return None if self._refusals else {"say": "Read. Check the preview, and then import."}

    def do_correct(self, member: str, **lines: Any) -> None:
        """Correct a member in the preview, unless that would make the import fail."""
        from ...files.imports import corrected, dry_run

        readings = corrected(self._readings, {member: lines})
        dry_run(readings, self.world, self.repo.rules)
        self._readings = readings
        self.redraw()

    def do_import(self) -> Reply:
        from ...files.imports import COMMAND

        arguments = self._dry_run(self.world).arguments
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
        return download(what, self.repo)
