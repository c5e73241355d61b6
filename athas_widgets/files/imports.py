"""From files to one `import_sheets` command, with what it would do."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..engine import limits
from ..engine.fields import fold
from ..engine.journal import Entry
from ..engine.perform import perform
from ..rules.errors import AthasError
from ..rules.world import World
from ..ruleset import AnyRuleset
from .drafts import FileReading, MemberDraft, tidy
from .grids import text_grids
from .json_tree import Node, read_json
from .roster import read_roster
from .sizes import check_size
from .texts import as_text

COMMAND = "import_sheets"
_EXAMPLE = '{"Rikka": {"speed": 30}}'
_BRING = "Bring a PDF sheet with form fields, a Foundry or D&D Beyond JSON file, or a roster"
_OTHER_FILES = {
    b"\xd0\xcf\x11\xe0": "an old XLS workbook, or has a password. Save it as XLSX or CSV",
    b"SQLite format 3": "a whole campaign or other database. Open a campaign from the start page",
    **dict.fromkeys((b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF"), f"a picture. {_BRING}"),
}


def read_file(name: str, data: bytes, world: World, rules: AnyRuleset) -> FileReading:
    """Read a character file or a roster, going by its contents and not its name."""
    name = tidy(name) or "file"
    file = f"“{name}”"
    check_size(file, len(data), limits.IMPORT_BYTES, "a character or a roster")
    for signature, what in _OTHER_FILES.items():
        if data.startswith(signature):
            raise AthasError(f"{file} is {what}.")
    if data.startswith(b"PK\x03\x04"):
        from .workbooks import workbook_grids

        return read_roster(name, "Workbook", workbook_grids(data, file), rules)
    if b"%PDF-" in data[:1024] or data.startswith(b"%PDF"):
        return _read_pdf(name, data, world, rules)
    if name.lower().endswith(".toml"):
        raise AthasError(f"{file} is an almanac. Import it in the Almanac panel.")
    text = as_text(data)
    if not data or not text.strip():
        raise AthasError(f"{file} is empty.")
    if markup := re.match(
        r"\s*<(?:(!doctype html|html)|\?xml|[a-z][\w:-]*[^<>,;]*>\s*<)", text[:500], re.I
    ):
        what = "a web page" if markup[1] else "XML, as from Fantasy Grounds, Aurora or Fight Club"
        raise AthasError(f"{file} is {what}, which is not read. {_BRING}.")
    if text.lstrip().startswith("{") or name.lower().endswith(".json"):
        return _read_characters(name, read_json(text, file), world, rules)
    return read_roster(name, "Roster", text_grids(text, file), rules)


def _only_rosters(name: str, kind: str, rules: AnyRuleset) -> AthasError:
    return AthasError(f"“{name}” is {kind}, and a {rules.title} campaign imports only rosters.")


def _characters(
    name: str, read: list[tuple[str, MemberDraft]], world: World, rules: AnyRuleset
) -> FileReading:
    for number, (_, draft) in enumerate(read, 1):
        if not draft.sheet.get("name"):
            called = tidy(re.sub(r"\.\w+$|_", " ", name), limits.NAME_LETTERS - 5) or "Unnamed"
            draft.sheet["name"] = called if len(read) == 1 else f"{called} {number}"
            draft.assume("No name was found, so it is named after the file.", "name")
        _leave_out_refused(draft, world, rules)
        draft.choose_preset(rules)
    return FileReading(name, read[0][0], [draft for _, draft in read])


def _leave_out_refused(draft: MemberDraft, world: World, rules: AnyRuleset) -> None:
    """Drop the lines that `add_member` would refuse, with a remark.

    A character file is hard to edit, so a figure out of range is put to the GM instead.
    """
    command: Any = rules.commands[COMMAND]
    for line in [line for line in command.previewed if line in draft.sheet]:
        try:
            rules.commands["add_member"].read({"name": "Anyone", line: draft.sheet[line]}, world)
        except AthasError as error:
            del draft.sheet[line]
            draft.assume(f"{error} It is left out.", line)
    if "max_hp" not in draft.sheet:
        draft.sheet.pop("hp", None)


def _read_pdf(name: str, data: bytes, world: World, rules: AnyRuleset) -> FileReading:
    from .pdf_fields import pdf_fields

    if not (read := rules.formats().read_pdf):
        raise _only_rosters(name, "a PDF", rules)
    return _characters(
        name, [read(pdf_fields(data, f"“{name}”"), f"“{name}”", world)], world, rules
    )


def _read_characters(name: str, document: Node, world: World, rules: AnyRuleset) -> FileReading:
    if not (read := rules.formats().read_json):
        raise _only_rosters(name, "JSON", rules)
    listed = document.each() if isinstance(document.value, list) else []
    if len(listed) > limits.FILES_AN_IMPORT:
        raise AthasError(f"{document.file} lists more than {limits.FILES_AN_IMPORT} characters.")
    return _characters(name, [read(node, world) for node in listed or [document]], world, rules)


@dataclass(frozen=True)
class DryRun:
    arguments: dict[str, Any]
    world: World
    """The world as it would be afterwards."""
    entry: Entry


def dry_run(readings: Sequence[FileReading], world: World, rules: AnyRuleset) -> DryRun:
    """Run the import without keeping it. A refusal names the file, the row and the column."""
    drafts = [draft for reading in readings for draft in reading.drafts]
    if len(drafts) > limits.MEMBERS:
        raise AthasError(f"That would pass the limit of {limits.MEMBERS} members.")
    arguments = {
        "members": [draft.as_arrival() for draft in drafts],
        "origin": readings[0].name if len(readings) == 1 else f"{len(readings)} files",
        "assumed": [remark for reading in readings for remark in reading.assumed][: limits.MEMBERS],
    }
    try:
        return DryRun(arguments, *perform(world, rules, COMMAND, arguments))
    except AthasError as error:
        _, place, line, *_ = [*(error.field or "").split("."), "", ""]
        where = drafts[int(place)].where(line) if place.isdecimal() else f"“{arguments['origin']}”"
        raise AthasError(f"{where}: {error}") from None


def with_corrections(
    readings: Sequence[FileReading], corrections: Mapping[str, Mapping[str, Any]]
) -> list[FileReading]:
    """Apply the GM's corrections, which are by the name that a member has in its file."""
    by_name = {fold(str(name)): lines for name, lines in corrections.items()}
    names = {fold(str(draft.sheet["name"])) for reading in readings for draft in reading.drafts}
    for name, lines in corrections.items():
        if fold(str(name)) not in names or not isinstance(lines, Mapping):
            raise AthasError(f"Corrections go by name, as in {_EXAMPLE}. “{name!s:.80}” fits none.")

    def fixed(draft: MemberDraft) -> MemberDraft:
        return draft.correct(by_name.get(fold(str(draft.sheet["name"])), {}))

    return [replace(reading, drafts=list(map(fixed, reading.drafts))) for reading in readings]


def check_count(files: int) -> None:
    if not 0 < files <= limits.FILES_AN_IMPORT:
        raise AthasError(f"Import from 1 to {limits.FILES_AN_IMPORT} files at a time.")
