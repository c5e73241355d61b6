"""From files to one `import_sheets` command, with what it would do."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bs4.dammit import UnicodeDammit

from ..engine import limits
from ..engine.journal import Entry
from ..engine.perform import perform
from ..engine.ruleset import AnyRuleset
from ..rules.dnd5e.state import Crossing
from ..rules.errors import AthasError
from ..rules.world import AnyWorld
from .beyond import beyond_character, read_beyond_character
from .drafts import Draft, Reading, tidy
from .foundry import is_foundry_actor, read_foundry_actor
from .grids import text_grids
from .json_tree import Node, read_json
from .roster import read_roster
from .sizes import check_size

COMMAND = "import_sheets"
_OTHER_FILES = {
    b"\xd0\xcf\x11\xe0": "an old XLS workbook, or has a password. Save it as XLSX or CSV",
    b"%PDF": "a PDF. Import the character’s JSON, or a roster",
    b"SQLite format 3": "a whole campaign or other database. Open a campaign from the start page",
}


def read_file(name: str, data: bytes, world: AnyWorld, rules: AnyRuleset) -> Reading:
    """What a file is goes by its contents, not its name."""
    name = tidy(name) or "file"
    file = f"“{name}”"
    check_size(file, len(data), limits.IMPORT_BYTES, "a character or a roster")
    for signature, what in _OTHER_FILES.items():
        if data.startswith(signature):
            raise AthasError(f"{file} is {what}.")
    if data.startswith(b"PK\x03\x04"):
        from .workbooks import workbook_grids

        return Reading(name, "Workbook", *read_roster(workbook_grids(data, file), file, rules))
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if not data or not text.strip():
        raise AthasError(f"{file} is empty.")
    if text.lstrip().startswith("{") or name.lower().endswith(".json"):
        return _read_characters(name, read_json(text, file), world, rules)
    return Reading(name, "Roster", *read_roster(text_grids(text, file), file, rules))


def _read_characters(name: str, document: Node, world: AnyWorld, rules: AnyRuleset) -> Reading:
    file, kind, drafts = document.file, "", list[Draft]()
    if not isinstance(world, Crossing):
        raise AthasError(f"{file} is JSON, and a {rules.title} campaign imports only rosters.")
    listed = document.each() if isinstance(document.value, list) else []
    if len(listed) > limits.FILES_AN_IMPORT:
        raise AthasError(f"{file} lists more than {limits.FILES_AN_IMPORT} characters.")
    for node in listed or [document]:
        if is_foundry_actor(node):
            kind, draft = "Foundry VTT", read_foundry_actor(node, world.house)
        elif character := beyond_character(node):
            kind, draft = "D&D Beyond", read_beyond_character(character, world.house)
        elif node["success"].value is False:
            raise AthasError(f"{file} is D&D Beyond’s refusal. Make the character public first.")
        else:
            raise AthasError(f"{file} is neither a Foundry dnd5e actor nor a D&D Beyond character.")
        drafts.append(draft)
    return Reading(name, kind, drafts)


@dataclass(frozen=True)
class Rehearsal:
    arguments: dict[str, Any]
    world: AnyWorld
    """As it would be afterwards."""
    entry: Entry


def rehearse(readings: Sequence[Reading], world: AnyWorld, rules: AnyRuleset) -> Rehearsal:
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
        return Rehearsal(arguments, *perform(world, rules, COMMAND, arguments))
    except AthasError as error:
        _, place, line, *_ = [*(error.field or "").split("."), "", ""]
        where = drafts[int(place)].where(line) if place.isdecimal() else f"“{arguments['origin']}”"
        raise AthasError(f"{where}: {error}") from None


def check_count(files: int) -> None:
    if not 0 < files <= limits.FILES_AN_IMPORT:
        raise AthasError(f"Import from 1 to {limits.FILES_AN_IMPORT} files at a time.")
