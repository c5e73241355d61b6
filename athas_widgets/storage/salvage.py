"""Copying what can still be read of a damaged campaign into a new database."""

import sqlite3
import time
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from zstandard import ZstdError

from ..engine import limits
from ..engine.journal import Entry
from ..rules.errors import AthasError
from .compression import unpacked_size
from .database import Database
from .entries import EntryStore

_MOST_MISSES = 1_000
"""Rows in a run that cannot be read, after which the rest of a table is given up."""


class _EntryRow(NamedTuple):
    id: int
    parent: int | None
    undo_to: int | None
    redo_to: int | None
    day: int
    name: str
    actor: str
    base: int
    state: bytes
    record: bytes


@dataclass(frozen=True)
class Losses:
    entries: list[Entry]
    """The entries since the last good one whose words can still be read, oldest first."""
    unread: int
    """How many more there were, at least."""


class Salvage:
    """A copy of a damaged campaign.

    `store` has every row that could be read, whether or not what it holds is sound.
    """

    def __init__(self, source: Database) -> None:
        self._source, self._deadline = source, time.monotonic() + limits.SALVAGE_SECONDS
        # Or SQLite refuses the whole of a file that has been cut short.
        source.sql.execute("PRAGMA writable_schema = ON")
        source.check_kind()
        rules, head = source.sql.execute("SELECT rules, head FROM campaign").fetchone() or ("", 0)
        self.database = Database(None, source.name)
        self.database.lay_out()
        self._ids = self._copy_entries(self._copy_bases())
        if self._ids[:1] != [1]:
            raise self._hopeless()
        self._head = head if isinstance(head, int) and head > 0 else self._ids[-1]
        self.database.sql.execute("INSERT INTO campaign VALUES (?, 1)", [str(rules)])
        self.store = EntryStore(self.database)

    def _hopeless(self) -> AthasError:
        return AthasError(f"Nothing of {self._source.name} can be read. Open a backup instead.")

    def _check_time(self) -> None:
        if time.monotonic() > self._deadline:
            raise AthasError(
                f"No sound entry of {self._source.name} was found in {limits.SALVAGE_SECONDS} "
                "seconds. Open a backup instead."
            )

    def _rows(self, table: str) -> Iterator[sqlite3.Row]:
        """Yield a table's rows one at a time, so that a damaged page loses only its own."""
        query = f"SELECT * FROM {table} WHERE id > ? AND id <= 1 << 40 ORDER BY id LIMIT 1"
        after = misses = 0
        while misses < _MOST_MISSES:
            self._check_time()
            try:
                row = self._source.sql.execute(query, [after]).fetchone()
            except (sqlite3.Error, UnicodeDecodeError):
                after, misses = after + 1, misses + 1
                continue
            if row is None or row[0] <= after:
                return
            after, misses = row[0], 0
            yield row

    def _copy_bases(self) -> set[int]:
        bases = {id: state for id, state in self._rows("bases") if _is_packed(state)}
        self.database.sql.executemany("INSERT INTO bases VALUES (?, ?)", bases.items())
        return set(bases)

    def _copy_entries(self, bases: set[int]) -> list[int]:
        """Copy the entries that can be read, and return their ids.

        An entry that followed a lost one now follows the one before that.
        """
        ids: list[int] = []

        def earlier(id: object) -> int | None:
            place = bisect_left(ids, id + 1) if isinstance(id, int) else len(ids)
            return ids[max(place, 1) - 1] if ids else None

        for row in map(_EntryRow._make, self._rows("entries")):
            kinds = tuple(map(type, (row.day, row.name, row.actor)))
            whole = row.base in bases and _is_packed(row.state) and _is_packed(row.record)
            if whole and kinds == (int, str, str):
                linked = row._replace(
                    parent=earlier(row.parent), undo_to=earlier(row.undo_to), redo_to=None
                )
                self.database.sql.execute(f"INSERT INTO entries VALUES (?{', ?' * 9})", linked)
                ids.append(row.id)
        return ids

    def rewind(self) -> Losses:
        """Go back, as Undo would, to the last entry that is sound, and drop all that is newer."""
        id = self._ids[bisect_left(self._ids, self._head + 1) - 1]
        lost, unread = [], self._head - id
        while not self._is_sound(id):
            self._check_time()
            try:
                with self.database.explained():
                    lost.append(self.store.entry(id))
            except AthasError:
                unread += 1
            query = "SELECT CASE name WHEN 'amend' THEN undo_to ELSE parent END FROM entries"
            (id,) = self.database.sql.execute(f"{query} WHERE id = ?", [id]).fetchone()
            if not id:
                raise self._hopeless()
        self.database.sql.execute("DELETE FROM entries WHERE id > ?", [id])
        self.database.sql.execute("DELETE FROM bases WHERE id NOT IN (SELECT base FROM entries)")
        self.store.move_head(id)
        kept = self._ids[: bisect_left(self._ids, id + 1)]
        return Losses(lost[::-1], unread + id - len(kept) + self._drop_damaged(kept[1:-1]))

    def _drop_damaged(self, ids: list[int]) -> int:
        """Delete damaged entries, so that the chronicle reads through.

        Each entry has a whole state, and needs no other.
        """
        dropped, sql = 0, self.database.sql
        for id in takewhile(lambda _: time.monotonic() < self._deadline, reversed(ids)):
            try:
                with self.database.explained():
                    self.store.entry(id)
                    self.store.state(id)
            except AthasError:
                for link in ("parent", "undo_to"):
                    earlier = f"(SELECT {link} FROM entries WHERE id = :id)"
                    sql.execute(
                        f"UPDATE entries SET {link} = {earlier} WHERE {link} = :id", {"id": id}
                    )
                dropped += sql.execute("DELETE FROM entries WHERE id = ?", [id]).rowcount
        return dropped

    def _is_sound(self, id: int) -> bool:
        with suppress(AthasError), self.database.explained():
            return bool(self.store.head(id))
        return False


def _is_packed(blob: object) -> bool:
    with suppress(ZstdError):
        return isinstance(blob, bytes) and unpacked_size(blob) > 0
    return False
