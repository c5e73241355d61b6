"""Imports and exports, as methods of `Campaign`. The readers and writers load on first use."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..engine import limits
from ..rules.errors import AthasError
from ..storage.repository import Repository
from .calls import File, Outcome, as_path

if TYPE_CHECKING:
    from ..files.imports import DryRun

Corrections = Mapping[str, Mapping[str, Any]]


class Transfers:
    """An export is written to a new file: none is ever overwritten."""

    repo: Repository

    def import_members(self, *files: File, corrections: Corrections | None = None) -> Outcome:
        """Add or update members from PDF sheets, Foundry or D&D Beyond JSON, or rosters.

        All of it is imported or none, and one Undo takes it back. A member who is already in
        the party gets the new sheet, and keeps their survival state. `corrections` are lines of
        the sheet to use in place of the file's, by member: `{"Rikka": {"speed": 30}}`.
        """
        from ..files.imports import COMMAND

        entry = self.repo.submit(COMMAND, self._dry_run(files, corrections).arguments)
        return Outcome.of(entry, self.repo.rules)

    def preview_import(self, *files: File, corrections: Corrections | None = None) -> Outcome:
        """What `import_members` would do and assume, without keeping it."""
        return Outcome.of(self._dry_run(files, corrections).entry, self.repo.rules)

    def _dry_run(self, files: tuple[File, ...], corrections: Corrections | None) -> "DryRun":
        from ..files.imports import check_count, dry_run, read_file, with_corrections
        from ..files.sizes import read_at_most

        check_count(len(files))
        world, rules = self.repo.head.world, self.repo.rules
        readings = [
            read_file(path.name, read_at_most(path, limits.IMPORT_BYTES), world, rules)
            for path in map(as_path, files)
        ]
        return dry_run(with_corrections(readings, corrections or {}), world, rules)

    def import_almanac(self, path: File) -> Outcome:
        """Add a TOML file's articles to the almanac, in place of any of the same names."""
        from ..files.almanac import COMMAND, read_almanac
        from ..files.sizes import read_at_most

        data = read_at_most(file := as_path(path), limits.ALMANAC_BYTES)
        arguments = read_almanac(file.name, data, self.repo.head.world)
        return Outcome.of(self.repo.submit(COMMAND, arguments), self.repo.rules)

    def export_almanac(self, path: File) -> Path:
        """Your own features, weather, grounds, hazards and tables, as TOML."""
        return self._export("almanac", path)

    def export_campaign(self, path: File) -> Path:
        """A copy with the whole journal, which opens on any installation."""
        return self._export("campaign", path)

    def export_roster(self, path: File) -> Path:
        """The living, as CSV that `import_members` reads."""
        return self._export("roster", path)

    def export_template(self, path: File) -> Path:
        """A CSV roster to fill in, for this campaign's rules."""
        return self._export("template", path)

    def export_chronicle(self, path: File) -> Path:
        """The GM's chronicle, as Markdown."""
        return self._export("chronicle", path)

    def export_party_sheet(self, path: File) -> Path:
        """One page to print, as HTML."""
        return self._export("sheet", path)

    def export_recap(
        self,
        path: File,
        night: int | None = None,
        *,
        first_day: int | None = None,
        last_day: int | None = None,
    ) -> Path:
        """A page for the players, as HTML with no secrets: of a game `night`, or of some days.

        By default it is of the last game night or, if none is marked, of the whole campaign.
        """
        return self._export("recap", path, night=night, first_day=first_day, last_day=last_day)

    def _export(self, what: str, path: File, **which: object) -> Path:
        from ..files.campaigns import write_new
        from ..files.exports import EXPORTS

        if (file := as_path(path)).exists():
            raise AthasError(f"{file} already exists, and is left as it is. Choose another name.")
        write_new(file, EXPORTS[what].make(self.repo, **which))
        return file
