"""Importing members, with a preview, and everything that can be downloaded."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Unpack

from ...campaign.api import Campaign
from ...engine import limits
from ...files.drafts import FileReading
from ...rules.errors import AthasError
from ...rules.world import World
from ..core.base import Reply
from ..core.downloads import download
from ..core.rendered import Options
from ..core.table import Table
from ..core.uploads import Accepts, Receiving
from .chosen_files import ChosenFiles
from .import_preview import PreviewedMember, previews


@dataclass(frozen=True)
class FilesView:
    accepts: Accepts
    refusals: list[str]
    """The refusals of the files that were chosen last."""
    obstacle: str
    """Why the files that wait can no longer be imported."""
    replaced: list[str]
    readings: list[tuple[FileReading, list[PreviewedMember]]]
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
        self._chosen = ChosenFiles()
        self._together: list[FileReading] = []
        """Files that were chosen together, until the last of them has arrived."""
        self._refusals: list[str] = []
        self._replaced: list[str] = []
        super().__init__(campaign, **traits)

    def view_model(self, world: World) -> FilesView:
        rules, obstacle, readings = self.repo.rules, "", []
        try:
            readings = previews(self._chosen, world, rules) if self._chosen.readings else []
        except AthasError as error:
            obstacle = str(error)
        formats, last = rules.formats(), self.repo.head.entry.id
        return FilesView(
            self.accepts, self._refusals, obstacle, self._replaced, readings, last,
            list(rules.presets), formats.sources, formats.kept,
        )  # fmt: skip

    def current_value(self, world: World) -> tuple[str, ...]:
        return tuple(d.sheet["name"] for reading in self._chosen.corrected for d in reading.drafts)

    def _tried(self, chosen: ChosenFiles) -> dict[str, Any]:
        """Try the import, and return the command's arguments. Refuses what would make it fail."""
        from ...files.imports import check_count, dry_run

        if not chosen.readings:
            raise AthasError(" ".join(self._refusals) or "Choose a file first.")
        check_count(len(chosen.readings))
        return dry_run(chosen.corrected, self.world, self.repo.rules).arguments

    def received(self, name: str, data: bytes, *, first: bool, last: bool) -> Reply | None:
        from ...files.imports import check_count, read_file

        if first:
            self._together, self._refusals, self._replaced = [], [], []
        check_count(len(self._together) + len(self._refusals) + 1)
        try:
            self._together.append(read_file(name, data, self.world, self.repo.rules))
            if last and not self._refusals:
                self._add_files()
        except AthasError as error:
            self._refusals.append(str(error))
        if not last:
            return None
        self.redraw()
        return None if self._refusals else {"say": "Read. Check the preview, and then import."}

    def _add_files(self) -> None:
        old, new = self._chosen.drafts, self._chosen.with_files(self._together)
        self._tried(new)
        kept = new.drafts
        self._replaced = [d.sheet["name"] for key, d in old.items() if kept.get(key) is not d]
        self._chosen = new

    def _choose(self, chosen: ChosenFiles) -> None:
        self._tried(chosen)
        self._chosen = chosen
        self.redraw()

    def do_correct(self, member: str, **lines: object) -> None:
        self._choose(self._chosen.with_lines(member, lines))

    def do_feature(self, member: str, feature: str, taken: bool) -> None:
        self._choose(self._chosen.with_feature(member, feature, taken=bool(taken)))

    def do_leave_out(self, member: str) -> None:
        self._chosen, self._replaced = self._chosen.without_member(member), []
        self.redraw()

    def do_import(self) -> Reply:
        from ...files.imports import COMMAND

        arguments = self._tried(self._chosen)
        chosen, self._chosen = self._chosen, ChosenFiles()
        try:
            entry = self.submit(COMMAND, arguments)
        except AthasError:
            self._chosen = chosen
            raise
        self._refusals, self._replaced = [], []
        self.do_show(imported=entry.id, summary=(summary := self.told(entry)[-1].text))
        return {"say": summary}

    def do_dismiss(self) -> None:
        self._refusals = []
        self.redraw()

    def do_discard(self) -> None:
        self._chosen, self._replaced = ChosenFiles(), []
        self.do_dismiss()

    def do_download(self, what: str) -> Reply:
        return download(what, self.repo)
