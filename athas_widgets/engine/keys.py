"""Who may open what. Keys are kept hashed, in a file of their own, outside undo and export."""

import hashlib
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ..rules.errors import AthasError
from .home import folder

Role = Literal["owner", "gm", "player", "screen"]

_TABLE = """CREATE TABLE IF NOT EXISTS keys (
    hash TEXT PRIMARY KEY, role TEXT NOT NULL, campaign TEXT NOT NULL, member TEXT NOT NULL)"""


@dataclass(frozen=True)
class Grant:
    """The owner has the start page. Anyone else has one campaign."""

    role: Role
    campaign: Path | None = None
    member: str = ""

    @property
    def row(self) -> tuple[str, str, str]:
        return self.role, str(self.campaign.resolve()) if self.campaign else "", self.member


@contextmanager
def _registry() -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(folder("keys") / "keys.sqlite", timeout=30)) as sql, sql:
            sql.execute(_TABLE)
            yield sql
    except sqlite3.Error as error:
        raise AthasError(f"The keys in the data folder cannot be used: {error}.") from error


def _hash(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def issue(grant: Grant) -> str:
    key = secrets.token_urlsafe(24)
    with _registry() as sql:
        sql.execute("INSERT INTO keys VALUES (?, ?, ?, ?)", [_hash(key), *grant.row])
    return key


def look_up(key: str) -> Grant | None:
    with _registry() as sql:
        query = "SELECT role, campaign, member FROM keys WHERE hash = ?"
        row = sql.execute(query, [_hash(key)]).fetchone()
    return Grant(row[0], Path(row[1]) if row[1] else None, row[2]) if row else None


def revoke(grant: Grant) -> None:
    """Every key that gives this."""
    with _registry() as sql:
        sql.execute("DELETE FROM keys WHERE role = ? AND campaign = ? AND member = ?", grant.row)


def granted(campaign: Path) -> set[Grant]:
    with _registry() as sql:
        query = "SELECT role, member FROM keys WHERE campaign = ?"
        rows = sql.execute(query, [str(campaign.resolve())])
        return {Grant(role, campaign, member) for role, member in rows}
