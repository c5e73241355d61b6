"""The journal and the state after each entry, kept in a campaign's database.

Entries form a tree. `parent` is the entry before in the story; `undo_to` is where Undo goes,
which differs for an amendment, and for commands that are undone together. Nothing is ever deleted.
Each state is compressed against an earlier one, its base, so whatever has not changed costs next
to nothing.
"""

import sqlite3
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypedDict, Unpack

from zstandard import ZstdError

from ..engine.journal import AMEND, Entry
from ..rules.errors import AthasError
from ..rules.facts import GM_ONLY
from ..rules.world import World
from ..ruleset import RULESET_NAMES, AnyRuleset, ruleset
from .checks.values import UnsoundError
from .codec import read_back, read_entry, read_world, write_record, write_world
from .compression import Base, as_base, compress, decompress, pad_to_ratio
from .database import Database

_REBASE_ABOVE = 0.6
"""Start a new base when a state, compressed against the old one, passes this share of its size."""
_ENTRIES_KEPT = 8
_ENTRY = "name, day, actor, record, id"
# A parent is always older, which also ends the walk in a file that has been tampered with.
_STORY = """
    WITH RECURSIVE story(at, up, since) AS (
        SELECT id, parent, day FROM entries WHERE id = :head
        UNION ALL SELECT id, parent, day FROM entries JOIN story ON id = up
        WHERE id < at AND since >= :first_day LIMIT :most)"""


class StoryFilter(TypedDict, total=False):
    """Picks part of a story: the entries of that name and those days, among the latest `most`."""

    first_day: int
    last_day: int | None
    most: int
    name: str | None
    oldest_first: bool


class Stored(NamedTuple):
    name: str
    day: int
    actor: str
    record: bytes
    id: int


@dataclass(frozen=True)
class Head:
    """Where the campaign stands."""

    entry: Entry
    world: World
    undo_to: int | None
    redo: Entry | None
    base: int


@dataclass(frozen=True)
class _Base:
    id: int
    size: int
    state: Base


class EntryStore:
    """Reads and writes a campaign's entries.

    Every method is called inside one of the database's transactions.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        (name,) = self._row("SELECT rules FROM campaign")
        if name not in RULESET_NAMES:
            raise database.damaged()
        self.rules: AnyRuleset = ruleset(name)
        self._base: _Base | None = None
        self._checked: World | None = None
        """A state known to be sound. What the next one shares with it is not checked again."""
        self._written: deque[tuple[bytes, Entry]] = deque(maxlen=_ENTRIES_KEPT)
        """The entries last saved and their stored records, since the widgets ask for them next."""

    @classmethod
    def begin(
        cls, database: Database, rules: AnyRuleset, entry: Entry, world: World
    ) -> "EntryStore":
        database.lay_out()
        database.sql.execute("INSERT INTO campaign VALUES (?, 0)", [rules.name])
        store = cls(database)
        store.append(entry, world, None)
        return store

    @property
    def _sql(self) -> sqlite3.Connection:
        return self._database.sql

    def _row(self, query: str, *values: object) -> Any:
        row = self._sql.execute(query, values).fetchone()
        if row is None:
            raise self._database.damaged()
        return row

    def forget(self) -> None:
        """Drop what is cached, which a rollback or another program's write may have changed."""
        self._base = None
        self._written.clear()

    def blobs(self, table: str, column: str) -> Iterator[bytes]:
        return (blob for (blob,) in self._sql.execute(f"SELECT {column} FROM {table}"))

    def copy_to(self, other: Database) -> None:
        """Copy row by row into an empty database, so that nothing but the campaign is copied."""
        other.lay_out()
        for table, rows in {
            "campaign": self._sql.execute("SELECT * FROM campaign"),
            "bases": ((id, pad_to_ratio(s)) for id, s in self._sql.execute("SELECT * FROM bases")),
            "entries": (
                (*row, pad_to_ratio(state), pad_to_ratio(record, free=0))
                for *row, state, record in self._sql.execute("SELECT * FROM entries")
            ),
        }.items():
            columns = other.sql.execute(f"SELECT * FROM {table}").description
            marks = ", ".join("?" * len(columns))
            other.sql.executemany(f"INSERT INTO {table} VALUES ({marks})", rows)

    def head_id(self) -> int:
        rules, head = self._row("SELECT rules, head FROM campaign")
        if rules != self.rules.name:
            raise self._database.replaced()
        return int(head)

    def head(self, id: int) -> Head:
        undo_to, redo_to, base = self._row(
            "SELECT undo_to, redo_to, base FROM entries WHERE id = ?", id
        )
        redo = self.entry(redo_to) if redo_to else None
        return Head(self.entry(id), self.world(id), undo_to, redo, base)

    def entry(self, id: int) -> Entry:
        return self._entry(*self._row(f"SELECT {_ENTRY} FROM entries WHERE id = ?", id))

    def _entry(self, name: str, day: int, actor: str, record: bytes, id: int) -> Entry:
        for stored, entry in self._written:
            if entry.id == id and stored == record:
                return entry
        with self._reading(id):
            return read_entry(self.rules, name, day, actor, record, id)

    def holds(self, entry: Entry) -> bool:
        """Say whether the file has this entry. Another copy may have taken the file's place."""
        row = self._sql.execute(f"SELECT {_ENTRY} FROM entries WHERE id = ?", [entry.id]).fetchone()
        return row is not None and self._entry(*row) == entry

    def world(self, id: int) -> World:
        with self._reading(id):
            self._checked = world = read_world(self.rules, self.state(id), self._checked)
        return world

    def state(self, id: int) -> bytes:
        """Return an entry's state as it is stored, unchecked."""
        base, state = self._row("SELECT base, state FROM entries WHERE id = ?", id)
        return decompress(state, self._load(base).state)

    def world_before(self, id: int) -> World:
        """Return the state that an entry's command was given."""
        return self.world(self._row("SELECT coalesce(parent, id) FROM entries WHERE id = ?", id)[0])

    def last_id(self, head: Head) -> int:
        """Return the last id given to a member or a thing, counting entries that were undone."""
        for id in range(self.newest_id(), head.entry.id, -1):
            # An undone entry that is damaged must not stop play.
            with suppress(AthasError, ZstdError):
                return self.world(id).chance.last_id
        return head.world.chance.last_id

    @contextmanager
    def _reading(self, id: int) -> Iterator[None]:
        try:
            yield
        except UnsoundError as error:
            raise self._database.damaged(f" at entry {id}: {error}") from error

    def _load(self, id: int) -> _Base:
        if not self._base or self._base.id != id:
            (blob,) = self._row("SELECT state FROM bases WHERE id = ?", id)
            self._base = _Base(id, len(blob), as_base(blob))
        return self._base

    def story(self, head: int, **which: Unpack[StoryFilter]) -> Iterator[Entry]:
        """Yield the entries that lead to `head`, newest first."""
        return (self._entry(*row) for row in self.stored_story(head, **which))

    def stored_story(self, head: int, **which: Unpack[StoryFilter]) -> Iterator[Stored]:
        """Return the story's entries as they are stored, unchecked."""
        rows = self._sql.execute(
            f"""{_STORY} SELECT {_ENTRY} FROM story JOIN entries ON id = at
            WHERE day >= :first_day AND (:last_day IS NULL OR day <= :last_day)
                AND (:name IS NULL OR name = :name)
            {"ORDER BY id" if which.get("oldest_first") else ""}""",
            {"head": head, "first_day": 0, "last_day": None, "most": -1, "name": None, **which},
        )
        return map(Stored._make, rows)

    def leads_to(self, id: int, head: int) -> bool:
        """Say whether an entry is still in the story."""
        earlier = (entry.id for entry in self.stored_story(head) if entry.id <= id)
        return next(earlier, None) == id

    def day_ends(self, head: int) -> Iterator[int]:
        """Yield the ids of the story's entries that end a day or more, newest first."""
        rows = self._sql.execute(
            f"""{_STORY} SELECT id FROM story JOIN entries ON id = at
            WHERE name IN ('end_day', 'pass_days')""",
            {"head": head, "first_day": 0, "most": -1},
        )
        return (id for (id,) in rows)

    def newest_id(self) -> int:
        """Return the newest entry's id, counting entries that were undone."""
        return int(self._row("SELECT max(id) FROM entries")[0])

    def done_since(self, id: int, head: int) -> list[Entry]:
        """List the entries after `id`, oldest first. An amendment counts as one entry."""
        rows = self._sql.execute(
            f"""WITH RECURSIVE done(at) AS (
                SELECT :head UNION ALL
                SELECT CASE name WHEN :amend THEN undo_to ELSE parent END
                FROM entries JOIN done ON id = at WHERE id > :id)
            SELECT {_ENTRY} FROM done JOIN entries ON id = at WHERE id > :id ORDER BY id""",
            {"head": head, "id": id, "amend": AMEND},
        )
        return [self._entry(*row) for row in rows]

    def undone_with(self, id: int) -> list[Entry]:
        """List all that one Undo of this entry takes back, oldest first."""
        (undo_to,) = self._row("SELECT coalesce(undo_to, 0) FROM entries WHERE id = ?", id)
        return self.done_since(undo_to, id)

    def append(
        self, entry: Entry, world: World, after: Head | None, undo_to: int | None = None
    ) -> Head:
        """Save an entry with the state that it led to, and make it the head."""
        parent = after.entry.id if after else None
        state = write_world(self.rules, world)
        record = pad_to_ratio(compress(write_record(entry.record)), free=0)
        self._check_readable(entry, record, state)
        self._database.mark_format()
        base = self._load(after.base) if after else None
        packed = compress(state, base.state) if base else b""
        if not base or len(packed) > base.size * _REBASE_ABOVE:
            made = self._sql.execute(
                "INSERT INTO bases (state) VALUES (?)", [pad_to_ratio(compress(state))]
            )
            base = self._load(made.lastrowid or 0)
            packed = compress(state, base.state)
        row = [parent, undo_to or parent, entry.day, entry.name, entry.actor, base.id]
        made = self._sql.execute(
            """INSERT INTO entries (parent, undo_to, day, name, actor, base, state, record)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
            [*row, pad_to_ratio(packed), record],
        )
        entry = replace(entry, id=made.lastrowid or 0)
        self._written.appendleft((record, entry))
        self.move_head(entry.id)
        return Head(entry, world, undo_to or parent, None, base.id)

    def _check_readable(self, entry: Entry, record: bytes, state: bytes) -> None:
        """Read the bytes as they will be read, so that nothing is saved that would not open."""
        try:
            read_entry(self.rules, entry.name, entry.day, entry.actor, record, entry.id)
            self._checked = read_back(self.rules, state, self._checked)
        except UnsoundError as error:
            # What was found may be a secret.
            found = f" ({error})" if entry.actor == GM_ONLY else ""
            raise AthasError(
                f"The campaign could not be opened again after that{found}, so nothing was changed."
            ) from error

    def move_head(self, id: int) -> None:
        self._sql.execute("UPDATE campaign SET head = ?", [id])

    def redo_of(self, id: int) -> int | None:
        """Return the entry that was last undone to get back to this one."""
        (redo,) = self._row("SELECT redo_to FROM entries WHERE id = ?", id)
        return int(redo) if redo else None

    def offer_redo(self, at: int, entry: int) -> None:
        self._sql.execute("UPDATE entries SET redo_to = ? WHERE id = ?", [entry, at])

    def receipt(self, command: str) -> Entry | None:
        row = self._sql.execute(
            "SELECT entry FROM receipts WHERE command = ?", [command]
        ).fetchone()
        return self.entry(row[0]) if row else None

    def keep_receipt(self, command: str, entry: Entry) -> None:
        self._sql.execute("INSERT INTO receipts VALUES (?, ?)", [command, entry.id])
