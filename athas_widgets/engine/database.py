"""One campaign's SQLite file: making it, checking it, and saying in words what went wrong."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import ValidationError
from zstandard import ZstdError

from ..rules.errors import AthasError

APPLICATION_ID = int.from_bytes(b"ATHS")
FORMAT_VERSION = 1

SCHEMA = (
    "CREATE TABLE campaign (rules TEXT NOT NULL, head INTEGER NOT NULL)",
    "CREATE TABLE bases (id INTEGER PRIMARY KEY, state BLOB NOT NULL)",
    """CREATE TABLE entries (
        id INTEGER PRIMARY KEY, parent INTEGER, undo_to INTEGER, redo_to INTEGER,
        day INTEGER NOT NULL, name TEXT NOT NULL, actor TEXT NOT NULL, base INTEGER NOT NULL,
        state BLOB NOT NULL, record BLOB NOT NULL)""",
    "CREATE TABLE receipts (command TEXT PRIMARY KEY, entry INTEGER NOT NULL) WITHOUT ROWID",
)

_TROUBLES = {
    sqlite3.SQLITE_FULL: "The disk is full, so {name} was not changed. Free some space.",
    sqlite3.SQLITE_READONLY: "{name} was not changed: it is read-only, or has been moved.",
    sqlite3.SQLITE_CANTOPEN: "{name} cannot be opened, or its folder is read-only.",
    sqlite3.SQLITE_BUSY: "Another program is holding {name}, so it was not changed. Try again.",
    sqlite3.SQLITE_IOERR: "The disk refused a read or write, so {name} was not changed.",
    sqlite3.SQLITE_NOTADB: "{name} is not an Athas campaign.",
}
_DAMAGED = "{name} is damaged, and has been left as it is. Open a backup copy instead."


class Database:
    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.name = f"“{path.name}”" if path else "The campaign"
        address = f"{path.resolve().as_uri()}?mode=rw" if path else ":memory:"
        with self.explained():
            # The rollback journal, SQLite's default, keeps a campaign in one file.
            self.sql = sqlite3.connect(
                address, uri=True, timeout=30, isolation_level=None, check_same_thread=False
            )

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.ProgrammingError as error:
            raise AthasError(f"{self.name} has been closed. Open it again.") from error
        except sqlite3.Error as error:
            trouble = _TROUBLES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, _DAMAGED)
            raise AthasError(trouble.format(name=self.name)) from error
        except (ZstdError, ValidationError) as error:
            raise self.damaged() from error

    def damaged(self) -> AthasError:
        return AthasError(_DAMAGED.format(name=self.name))

    @contextmanager
    def transaction(self, *, write: bool) -> Iterator[None]:
        """All of it or none. A writer takes the lock first, so it sees the latest state."""
        with self.explained():
            if self.sql.in_transaction:
                yield
                return
            self.sql.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            try:
                yield
                self.sql.execute("COMMIT")
            finally:
                self.sql.rollback()

    def pragma(self, name: str) -> int:
        with self.explained():
            return int(self.sql.execute(f"PRAGMA {name}").fetchone()[0])

    def lay_out(self) -> None:
        self.sql.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        self.sql.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        for table in SCHEMA:
            self.sql.execute(table)

    def check_format(self) -> None:
        if self.pragma("application_id") != APPLICATION_ID:
            raise AthasError(_TROUBLES[sqlite3.SQLITE_NOTADB].format(name=self.name))
        if (version := self.pragma("user_version")) > FORMAT_VERSION:
            raise AthasError(
                f"{self.name} was saved by a newer release (format {version}; this one reads "
                f"{FORMAT_VERSION}). Upgrade Athas Widgets to open it."
            )
