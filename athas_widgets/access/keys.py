"""Who may open what. Keys are kept hashed, in a file of their own, outside undo and export."""

import hashlib
import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from ..rules.errors import AthasError
from . import home

Role = Literal["owner", "gm", "player", "screen"]

_TABLE = """CREATE TABLE IF NOT EXISTS keys (
    hash TEXT PRIMARY KEY, role TEXT NOT NULL, campaign TEXT NOT NULL, member TEXT NOT NULL)"""


@dataclass(frozen=True)
class Grant:
    """The owner has the start page. Anyone else has one campaign."""

    role: Role
    campaign: Path | None = None
    member: str = ""
    origin: str = field(default="", compare=False)
    """Identifies the campaign, so that the key cannot open another saved under the same name."""

    @property
    def row(self) -> tuple[str, str, str]:
        return self.role, _stored(self.campaign) if self.campaign else "", self.member


def _stored(campaign: Path) -> str:
    """The path, relative to the data folder if it is inside, so that the folder can be moved."""
    file, folder = campaign.resolve(), home.home().resolve()
    return file.relative_to(folder).as_posix() if file.is_relative_to(folder) else str(file)


@contextmanager
def _registry() -> Iterator[sqlite3.Connection]:
    file = home.folder("keys") / "keys.sqlite"
    try:
        with closing(sqlite3.connect(file, timeout=30)) as sql, sql:
            if not sql.execute("PRAGMA user_version").fetchone()[0]:
                _upgrade(sql)
            yield sql
    except sqlite3.Error as error:
        raise AthasError(f"The keys in the data folder cannot be used: {error}.") from error


def _upgrade(sql: sqlite3.Connection) -> None:
    """Create the table, or upgrade the first version, which had no origins and absolute paths."""
    sql.execute("BEGIN IMMEDIATE")
    if not sql.execute("PRAGMA user_version").fetchone()[0]:
        sql.execute(_TABLE)
        sql.execute("ALTER TABLE keys ADD COLUMN origin TEXT NOT NULL DEFAULT ''")
        sql.create_function("stored", 1, lambda path: path and _stored(Path(path)))
        sql.execute("UPDATE keys SET campaign = stored(campaign)")
        sql.execute("PRAGMA user_version = 1")
    sql.commit()


def _rows(query: str, *values: str) -> list[Any]:
    """Run a query, without creating the keys folder if there is none."""
    home.check_home()
    if not os.access(home.home() / "keys", os.R_OK):
        return []
    with _registry() as sql:
        return sql.execute(query, values).fetchall()


def _hash(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def issue(grant: Grant) -> str:
    key = secrets.token_urlsafe(24)
    with _registry() as sql:
        sql.execute(
            "INSERT INTO keys VALUES (?, ?, ?, ?, ?)", [_hash(key), *grant.row, grant.origin]
        )
    return key


def look_up(key: str) -> Grant | None:
    query = "SELECT role, campaign, member, origin FROM keys WHERE hash = ?"
    for role, campaign, member, origin in _rows(query, _hash(key)):
        return Grant(role, home.home().resolve() / campaign if campaign else None, member, origin)
    return None


def revoke(grant: Grant) -> bool:
    """Delete every key for this grant. False if there was none."""
    with _registry() as sql:
        query = "DELETE FROM keys WHERE role = ? AND campaign = ? AND member = ?"
        return sql.execute(query, grant.row).rowcount > 0


def granted(campaign: Path) -> set[Grant]:
    rows = _rows("SELECT role, member FROM keys WHERE campaign = ?", _stored(campaign))
    return {Grant(role, campaign, member) for role, member in rows}


def last_linked(campaign: Path) -> int:
    """The number in the highest member id that a link to this file opens."""
    return max((int(grant.member[1:]) for grant in granted(campaign) if grant.member), default=0)
