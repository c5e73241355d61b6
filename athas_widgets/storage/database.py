"""One campaign's SQLite file: making it, checking it, and saying in words what went wrong."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePath
from typing import NamedTuple
from urllib.parse import quote

from zstandard import ZstdError

from ..engine.limits import MB
from ..rules.errors import AthasError
from .migrations import FORMAT_VERSION

APPLICATION_ID = int.from_bytes(b"ATHS")

# Files are compared with this text, so even its spacing is part of the format.
SCHEMA = (
    "CREATE TABLE campaign (rules TEXT NOT NULL, head INTEGER NOT NULL)",
    "CREATE TABLE bases (id INTEGER PRIMARY KEY, state BLOB NOT NULL)",
    """CREATE TABLE entries (
        id INTEGER PRIMARY KEY, parent INTEGER, undo_to INTEGER, redo_to INTEGER,
        day INTEGER NOT NULL, name TEXT NOT NULL, actor TEXT NOT NULL, base INTEGER NOT NULL,
        state BLOB NOT NULL, record BLOB NOT NULL)""",
    "CREATE TABLE receipts (command TEXT PRIMARY KEY, entry INTEGER NOT NULL) WITHOUT ROWID",
)

_ODD_ROWS = """
    SELECT 1 FROM entries WHERE typeof(day) != 'integer' OR typeof(name) != 'text'
        OR typeof(actor) != 'text' OR typeof(state) != 'blob' OR typeof(record) != 'blob'
        OR id NOT BETWEEN 1 AND 1 << 40 OR parent >= id OR undo_to >= id OR redo_to <= id
        OR (parent IS NULL) != (id = 1) OR (undo_to IS NULL) != (id = 1)
        OR base NOT IN (SELECT id FROM bases) OR parent NOT IN (SELECT id FROM entries)
        OR undo_to NOT IN (SELECT id FROM entries) OR redo_to NOT IN (SELECT id FROM entries)
    UNION ALL SELECT 1 FROM bases WHERE typeof(state) != 'blob' OR id NOT BETWEEN 1 AND 1 << 40
    UNION ALL SELECT 1 FROM campaign WHERE head NOT IN (SELECT id FROM entries)
    UNION ALL SELECT 1 WHERE (SELECT count(*) FROM campaign) != 1"""

_TROUBLES = {
    sqlite3.SQLITE_FULL: "The disk is full, so {name} was not changed. Free some space.",
    sqlite3.SQLITE_READONLY: "{name} was not changed: it is read-only, or has been moved.",
    sqlite3.SQLITE_CANTOPEN: "{name} cannot be opened, or its folder is read-only.",
    sqlite3.SQLITE_BUSY: "Another program is holding {name}, so it was not changed. Try again.",
    sqlite3.SQLITE_IOERR: "The disk refused a read or write, so {name} was not changed.",
    sqlite3.SQLITE_NOTADB: "{name} is not an Athas campaign.",
}
_DAMAGED = (
    "{name} is damaged{detail}. It has been left as it is. The start page can open a copy of what "
    "is readable, and so can Campaign.recover()."
)
_MOVED = "{name} has been moved or deleted. Put it back, or open it where it is now."
_CAPPED = (
    "{name} has reached this site’s limit of {most:g} MB, so it was not changed. "
    "Download it, and carry on with Athas Widgets on your own computer."
)


class DamagedError(AthasError):
    """Part of a campaign's file cannot be read."""


def address_of(file: PurePath) -> str:
    """Return a file's URI for SQLite.

    Not `as_uri`, which makes a Windows share's server into a host, and SQLite takes none.
    """
    return f"file:{quote(os.fsencode(file), safe='')}?mode=rw"


class _Stamp(NamedTuple):
    inode: int = 0
    modified: int = 0


class Database:
    def __init__(self, path: Path | None, name: str = "The campaign") -> None:
        self.path = path
        self.name = f"“{path.name}”" if path else name
        self.cap: int | None = None
        self._file = path.resolve() if path else None
        self._connections = 0
        self._stamp = self._look()
        self._connect()

    def _connect(self) -> None:
        address = address_of(self._file) if self._file else ":memory:"
        with self.explained():
            # The rollback journal, SQLite's default, keeps a campaign in one file.
            self.sql = sqlite3.connect(
                address, uri=True, timeout=30, isolation_level=None, check_same_thread=False
            )
            self.sql.execute("PRAGMA trusted_schema = OFF")
        self._connections += 1
        self._stamped_version = self.pragma("data_version")

    def _look(self) -> _Stamp:
        try:
            status = self._file.stat() if self._file else None
        except OSError:
            raise AthasError(_MOVED.format(name=self.name)) from None
        return _Stamp(status.st_ino, status.st_mtime_ns) if status else _Stamp()

    def _follow(self) -> None:
        """Open the file again if a sync tool or a restore has put another copy in its place."""
        if self._in_transaction or (stamp := self._look()) == self._stamp:
            return
        # A write through SQLite changes the data version, and copying over the file may not.
        if stamp.inode != self._stamp.inode or self.pragma("data_version") == self._stamped_version:
            self.sql.close()
            self._connect()
            with self._transaction(write=False):
                self.check_format()
            if self.cap:
                self.cap_size(self.cap)
        self._stamp, self._stamped_version = self._look(), self.pragma("data_version")

    @property
    def _in_transaction(self) -> bool:
        with self.explained():
            return self.sql.in_transaction

    @property
    def version(self) -> tuple[int, int]:
        """Return a value that changes whenever another program changes the campaign."""
        self._follow()
        return self._connections, self.pragma("data_version")

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.ProgrammingError as error:
            raise AthasError(f"{self.name} has been closed. Open it again.") from error
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code == sqlite3.SQLITE_FULL and self.cap and not self._disk_is_full():
                raise AthasError(_CAPPED.format(name=self.name, most=self.cap / MB)) from error
            if code not in _TROUBLES:
                raise self.damaged() from error
            raise AthasError(_TROUBLES[code].format(name=self.name)) from error
        except (ZstdError, UnicodeDecodeError) as error:
            raise self.damaged() from error

    def _disk_is_full(self) -> bool:
        return self.path is not None and shutil.disk_usage(self.path).free < MB

    def cap_size(self, most: int) -> None:
        self.cap = most
        self.pragma(f"max_page_count = {max(1, most // self.pragma('page_size'))}")

    def replaced(self) -> AthasError:
        return AthasError(f"Another campaign has taken the place of {self.name}. Open it afresh.")

    def damaged(self, detail: str = "") -> DamagedError:
        return DamagedError(_DAMAGED.format(name=self.name, detail=detail))

    @contextmanager
    def transaction(self, *, write: bool) -> Iterator[None]:
        """Save all that is done inside, or none of it.

        A writer takes the lock first, so it sees the latest state.
        """
        self._follow()
        with self._transaction(write=write):
            yield

    @contextmanager
    def _transaction(self, *, write: bool) -> Iterator[None]:
        with self.explained():
            if self.sql.in_transaction:
                yield
                return
            self.sql.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            try:
                yield
                version = self.pragma("data_version")
                self.sql.execute("COMMIT")
                # The command is saved by now, even if the file has just been moved.
                with suppress(AthasError):
                    if (stamp := self._look()).inode == self._stamp.inode and write:
                        self._stamp, self._stamped_version = stamp, version
            finally:
                self.sql.rollback()

    @contextmanager
    def savepoint(self) -> Iterator[None]:
        """Keep all that is done inside or none, in a transaction that carries on either way."""
        with self.explained():
            self.sql.execute("SAVEPOINT change")
            try:
                yield
            except BaseException:
                if self.sql.in_transaction:
                    self.sql.execute("ROLLBACK TO change")
                raise

    def pragma(self, name: str) -> int:
        with self.explained():
            return int(self.sql.execute(f"PRAGMA {name}").fetchone()[0])

    def lay_out(self) -> None:
        self.sql.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        self.mark_format()
        for table in SCHEMA:
            self.sql.execute(table)

    def mark_format(self) -> None:
        """Mark the file as being of today's format.

        Once it holds anything of today's format, an earlier release must refuse the file.
        """
        if self.pragma("user_version") != FORMAT_VERSION:
            self.sql.execute(f"PRAGMA user_version = {FORMAT_VERSION}")

    def check_kind(self) -> None:
        """Refuse a file that is not a campaign, of a format that this release reads."""
        if self.pragma("application_id") != APPLICATION_ID:
            raise AthasError(_TROUBLES[sqlite3.SQLITE_NOTADB].format(name=self.name))
        if (version := self.pragma("user_version")) > FORMAT_VERSION:
            raise AthasError(
                f"{self.name} was saved by a newer release (format {version}; this one reads "
                f"{FORMAT_VERSION}). Upgrade Athas Widgets to open it."
            )
        # The schema comes first, so that no view or trigger of a stranger's is ever run.
        schema = {sql for (sql,) in self.sql.execute("SELECT sql FROM sqlite_master")}
        if version < 1 or schema != set(SCHEMA):
            raise self.damaged()

    def check_format(self) -> None:
        """Do as `check_kind`, and also refuse a file whose pages or rows are not whole."""
        self.check_kind()
        sound = self.sql.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]
        if not sound or self.sql.execute(_ODD_ROWS).fetchall():
            raise self.damaged()
