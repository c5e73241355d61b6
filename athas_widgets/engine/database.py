"""One campaign's SQLite file: making it, checking it, and saying in words what went wrong."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import ValidationError
from zstandard import ZstdError

from ..rules.errors import AthasError
from .limits import MB
from .migrations import FORMAT_VERSION, UnreadableError
from .seal import Seal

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
_DAMAGED = "{name} is damaged, and has been left as it is. Open a backup copy instead."
_CAPPED = (
    "{name} has reached this site’s limit of {most:g} MB, so it was not changed. "
    "Download it, and carry on with Athas Widgets on your own computer."
)


class Database:
    def __init__(self, path: Path | None, name: str = "The campaign") -> None:
        self.path = path
        self.name = f"“{path.name}”" if path else name
        self._cap: int | None = None
        file = path.resolve() if path else None
        self._seal = Seal(file) if file else None
        address = f"{file.as_uri()}?mode=rw" if file else ":memory:"
        with self.explained():
            # The rollback journal, SQLite's default, keeps a campaign in one file.
            self.sql = sqlite3.connect(
                address, uri=True, timeout=30, isolation_level=None, check_same_thread=False
            )
            self.sql.execute("PRAGMA trusted_schema = OFF")

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.ProgrammingError as error:
            raise AthasError(f"{self.name} has been closed. Open it again.") from error
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code == sqlite3.SQLITE_FULL and self._cap and not self._disk_is_full():
                raise AthasError(_CAPPED.format(name=self.name, most=self._cap / MB)) from error
            raise AthasError(_TROUBLES.get(code, _DAMAGED).format(name=self.name)) from error
        except (ZstdError, ValidationError, UnicodeDecodeError, UnreadableError) as error:
            raise self.damaged() from error

    def _disk_is_full(self) -> bool:
        return self.path is not None and shutil.disk_usage(self.path).free < MB

    def cap_size(self, most: int) -> None:
        self._cap = most
        self.pragma(f"max_page_count = {max(1, most // self.pragma('page_size'))}")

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
                # Our own write must not mend a seal that another program has broken.
                seal = self._seal if write and self._sealed(if_small=True) else None
                yield
                self.sql.execute("COMMIT")
                if seal:
                    seal.press()
            finally:
                self.sql.rollback()

    def _sealed(self, *, if_small: bool) -> bool:
        return self._seal is not None and self._seal.holds(if_small=if_small)

    def pragma(self, name: str) -> int:
        with self.explained():
            return int(self.sql.execute(f"PRAGMA {name}").fetchone()[0])

    def lay_out(self) -> None:
        self.sql.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        self.mark_format()
        for table in SCHEMA:
            self.sql.execute(table)

    def mark_format(self) -> None:
        """Once it holds anything of today's format, an earlier release must refuse the file."""
        if self.pragma("user_version") != FORMAT_VERSION:
            self.sql.execute(f"PRAGMA user_version = {FORMAT_VERSION}")

    def check_format(self) -> None:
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
        if not self._sealed(if_small=False):
            self._search_for_damage()

    def _search_for_damage(self) -> None:
        sound = self.sql.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]
        if not sound or self.sql.execute(_ODD_ROWS).fetchall():
            raise self.damaged()
        if self._seal:
            self._seal.press()
