"""The database that holds the keys, and what is to become of each campaign."""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PureWindowsPath
from typing import Any

from ..rules.errors import AthasError
from . import home

_FIRST_TABLE = """CREATE TABLE IF NOT EXISTS keys (
    hash TEXT PRIMARY KEY, role TEXT NOT NULL, campaign TEXT NOT NULL, member TEXT NOT NULL)"""
_MARKS = """CREATE TABLE IF NOT EXISTS marks (
    campaign TEXT PRIMARY KEY, kind TEXT NOT NULL, expires REAL, entries INTEGER NOT NULL)"""


def stored_path(campaign: Path) -> str:
    """Return a path to store.

    It is relative if inside the data folder, so that the folder can be moved.
    """
    file, folder = campaign.resolve(), home.home().resolve()
    return file.relative_to(folder).as_posix() if file.is_relative_to(folder) else str(file)


def full_path(campaign: str) -> Path:
    return home.home().resolve() / campaign


@contextmanager
def open_database() -> Iterator[sqlite3.Connection]:
    file = home.folder("keys") / "keys.sqlite"
    try:
        with closing(sqlite3.connect(file, timeout=30)) as sql, sql:
            if _version(sql) < 2:
                _upgrade(sql)
            yield sql
    except sqlite3.Error as error:
        raise AthasError(f"The keys in the data folder cannot be used: {error}.") from error


def rows(query: str, *values: object) -> list[Any]:
    """Run a query, without creating the keys folder if there is none."""
    home.check_home()
    if not os.access(home.home() / "keys", os.R_OK):
        return []
    with open_database() as sql:
        return sql.execute(query, values).fetchall()


def check() -> None:
    """Raises unless a key could be issued now."""
    with open_database() as sql:
        sql.execute("DELETE FROM keys WHERE 0")


def _version(sql: sqlite3.Connection) -> int:
    return int(sql.execute("PRAGMA user_version").fetchone()[0])


def _upgrade(sql: sqlite3.Connection) -> None:
    """Create the tables, or upgrade the first version, which had no origins and absolute paths."""
    sql.execute("BEGIN IMMEDIATE")
    if (version := _version(sql)) < 1:
        sql.execute(_FIRST_TABLE)
        sql.execute("ALTER TABLE keys ADD COLUMN origin TEXT NOT NULL DEFAULT ''")
        sql.create_function("stored", 1, lambda path: path and stored_path(_where_now(path)))
        sql.execute("UPDATE keys SET campaign = stored(campaign)")
    if version < 2:
        sql.execute(_MARKS)
        sql.execute("PRAGMA user_version = 2")
    sql.commit()


def _where_now(path: str) -> Path:
    """Find a stored path's file.

    The folder may have been moved since the path was stored, even from another system.
    """
    *_, folder, name = ("", *PureWindowsPath(path).parts)
    here = (home.home() / place / name for place in (folder, "deleted"))
    moved = folder in ("campaigns", "demos") and any(file.is_file() for file in here)
    # The app's names end in a random mark. A GM's own name may be another campaign's too.
    same = re.search(r"-[0-9a-f]{8,}\.athas$", name) or not Path(path).exists()
    return home.home() / folder / name if moved and same else Path(path)
