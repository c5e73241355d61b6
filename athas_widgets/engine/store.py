"""The journal and the state after each entry, kept in a campaign's database.

Entries form a tree. `parent` is the entry before in the story; `undo_to` is where Undo goes,
which differs only for an amendment. Nothing is ever deleted. Each state is compressed against
an earlier one, its base, so whatever has not changed costs next to nothing.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any

import zstandard
from pydantic import TypeAdapter

from ..rules.errors import AthasError
from ..rules.world import AnyWorld
from . import limits
from .database import Database
from .journal import Entry, Record
from .migrations import record_json, stamped, state_json
from .ruleset import AnyRuleset
from .rulesets import RULESET_NAMES, ruleset

_REBASE_ABOVE = 0.6
"""A new base is taken when a state comes to this share of the base's own size."""
_ENTRY = "name, day, actor, record, id"
# A parent is always older, which also ends the walk in a file that has been tampered with.
_STORY = """
    WITH RECURSIVE story(at, up, since) AS (
        SELECT id, parent, day FROM entries WHERE id = :head
        UNION ALL SELECT id, parent, day FROM entries JOIN story ON id = up
        WHERE id < at AND since >= :first_day LIMIT :most)"""


@cache
def _records() -> TypeAdapter[Record]:
    return TypeAdapter(Record)


def _squeeze(data: bytes, base: zstandard.ZstdCompressionDict | None = None) -> bytes:
    if len(data) > limits.ENTRY_BYTES:
        raise AthasError("That is more than one journal entry holds. Do it in smaller steps.")
    return zstandard.ZstdCompressor(dict_data=base, write_checksum=True).compress(data)


def _unsqueeze(data: bytes, base: zstandard.ZstdCompressionDict | None = None) -> bytes:
    if not 0 <= zstandard.frame_content_size(data) <= limits.ENTRY_BYTES:
        raise zstandard.ZstdError("larger than any that is written")
    return zstandard.ZstdDecompressor(dict_data=base).decompress(data)


@dataclass(frozen=True)
class Head:
    """Where the campaign stands."""

    entry: Entry
    world: AnyWorld
    undo_to: int | None
    redo: Entry | None
    base: int


@dataclass(frozen=True)
class _Base:
    id: int
    size: int
    state: zstandard.ZstdCompressionDict


class Store:
    """Every method is called inside one of the database's transactions."""

    def __init__(self, database: Database) -> None:
        self._database, self._sql = database, database.sql
        (name,) = self._row("SELECT rules FROM campaign")
        if name not in RULESET_NAMES:
            raise database.damaged()
        self.rules: AnyRuleset = ruleset(name)
        self._base: _Base | None = None

    @classmethod
    def begin(cls, database: Database, rules: AnyRuleset, entry: Entry, world: AnyWorld) -> "Store":
        database.lay_out()
        database.sql.execute("INSERT INTO campaign VALUES (?, 0)", [rules.name])
        store = cls(database)
        store.append(entry, world, None)
        return store

    def _row(self, query: str, *values: object) -> Any:
        row = self._sql.execute(query, values).fetchone()
        if row is None:
            raise self._database.damaged()
        return row

    def forget(self) -> None:
        """After a rollback, which may have taken the remembered base with it."""
        self._base = None

    def entry_ids(self) -> list[int]:
        """Undone entries too, in the order that reads each base once."""
        return [id for (id,) in self._sql.execute("SELECT id FROM entries ORDER BY base, id")]

    def unpacked_sizes(self) -> Iterator[int]:
        """Of everything stored, read from the headers alone."""
        blobs = self._sql.execute(
            """SELECT state FROM bases UNION ALL SELECT state FROM entries
            UNION ALL SELECT record FROM entries"""
        )
        return (max(0, zstandard.frame_content_size(blob)) for (blob,) in blobs)

    def unpacked(self, id: int) -> bytes:
        """The JSON of an entry and of its state, before either is read."""
        base, state, record = self._row("SELECT base, state, record FROM entries WHERE id = ?", id)
        return _unsqueeze(state, self._load(base).state) + _unsqueeze(record)

    def copy_to(self, other: Database) -> None:
        """Row by row into an empty database, so that nothing but the campaign travels."""
        other.lay_out()
        for table in ("campaign", "bases", "entries"):
            rows = self._sql.execute(f"SELECT * FROM {table}")
            marks = ", ".join("?" * len(rows.description))
            other.sql.executemany(f"INSERT INTO {table} VALUES ({marks})", rows)

    def head_id(self) -> int:
        return int(self._row("SELECT head FROM campaign")[0])

    def head(self, id: int) -> Head:
        undo_to, redo_to, base = self._row(
            "SELECT undo_to, redo_to, base FROM entries WHERE id = ?", id
        )
        redo = self.entry(redo_to) if redo_to else None
        return Head(self.entry(id), self.world(id), undo_to, redo, base)

    def entry(self, id: int) -> Entry:
        return _entry(self.rules.name, *self._row(f"SELECT {_ENTRY} FROM entries WHERE id = ?", id))

    def world(self, id: int) -> AnyWorld:
        base, state = self._row("SELECT base, state FROM entries WHERE id = ?", id)
        stored = _unsqueeze(state, self._load(base).state)
        world: AnyWorld = self.rules.codec.validate_json(state_json(stored, self.rules.name))
        return world

    def _load(self, id: int) -> _Base:
        if not self._base or self._base.id != id:
            (squeezed,) = self._row("SELECT state FROM bases WHERE id = ?", id)
            state = zstandard.ZstdCompressionDict(
                _unsqueeze(squeezed), dict_type=zstandard.DICT_TYPE_RAWCONTENT
            )
            self._base = _Base(id, len(squeezed), state)
        return self._base

    def story(
        self, head: int, *, first_day: int = 0, last_day: int | None = None, most: int = -1
    ) -> Iterator[Entry]:
        """The entries that lead to `head`, newest first, that were issued on those days."""
        rows = self._sql.execute(
            f"""{_STORY} SELECT {_ENTRY} FROM story JOIN entries ON id = at
            WHERE day >= :first_day AND (:last_day IS NULL OR day <= :last_day)""",
            {"head": head, "first_day": first_day, "last_day": last_day, "most": most},
        )
        return (_entry(self.rules.name, *row) for row in rows)

    def append(
        self, entry: Entry, world: AnyWorld, after: Head | None, undo_to: int | None = None
    ) -> Head:
        """Save an entry with the state that it led to, and make it the head."""
        parent = after.entry.id if after else None
        self._database.mark_format()
        state = stamped(self.rules.codec.dump_json(world))
        base = self._load(after.base) if after else None
        squeezed = _squeeze(state, base.state) if base else b""
        if not base or len(squeezed) > base.size * _REBASE_ABOVE:
            made = self._sql.execute("INSERT INTO bases (state) VALUES (?)", [_squeeze(state)])
            base = self._load(made.lastrowid or 0)
            squeezed = _squeeze(state, base.state)
        record = _squeeze(stamped(_records().dump_json(entry.record, exclude_defaults=True)))
        row = [parent, undo_to or parent, entry.day, entry.name, entry.actor, base.id]
        made = self._sql.execute(
            """INSERT INTO entries (parent, undo_to, day, name, actor, base, state, record)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
            [*row, squeezed, record],
        )
        entry = replace(entry, id=made.lastrowid or 0)
        self.move_head(entry.id)
        return Head(entry, world, undo_to or parent, None, base.id)

    def move_head(self, id: int) -> None:
        self._sql.execute("UPDATE campaign SET head = ?", [id])

    def offer_redo(self, at: int, entry: int) -> None:
        self._sql.execute("UPDATE entries SET redo_to = ? WHERE id = ?", [entry, at])

    def receipt(self, command: str) -> Entry | None:
        row = self._sql.execute(
            "SELECT entry FROM receipts WHERE command = ?", [command]
        ).fetchone()
        return self.entry(row[0]) if row else None

    def keep_receipt(self, command: str, entry: Entry) -> None:
        self._sql.execute("INSERT INTO receipts VALUES (?, ?)", [command, entry.id])


@lru_cache(maxsize=32)
def _entry(rules: str, name: str, day: int, actor: str, record: bytes, id: int) -> Entry:
    """The chronicle reads the same few at every redraw."""
    stored = record_json(_unsqueeze(record), rules, name)
    return Entry(name, day, actor, _records().validate_json(stored), id)
