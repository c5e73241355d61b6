"""Who may open what. Keys are kept hashed, in a file of their own, outside undo and export."""

import hashlib
import secrets
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from . import registry

Role = Literal["owner", "gm", "player", "screen"]


@dataclass(frozen=True)
class Grant:
    """What a key gives access to. The owner has the start page. Anyone else has one campaign."""

    role: Role
    campaign: Path | None = None
    member: str = ""
    origin: str = field(default="", compare=False)
    """Identifies the campaign, so that the key cannot open another saved under the same name."""

    @property
    def holder(self) -> str:
        """Identify whose seat a page takes, which is the same for every key to one campaign."""
        return hash_of(self.row[1])

    @property
    def row(self) -> tuple[str, str, str]:
        return self.role, registry.stored_path(self.campaign) if self.campaign else "", self.member


def hash_of(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def issue(grant: Grant) -> str:
    key = secrets.token_urlsafe(24)
    with registry.open_database() as sql:
        sql.execute(
            "INSERT INTO keys VALUES (?, ?, ?, ?, ?)", [hash_of(key), *grant.row, grant.origin]
        )
    return key


def look_up(key: str) -> Grant | None:
    query = "SELECT role, campaign, member, origin FROM keys WHERE hash = ?"
    for role, campaign, member, origin in registry.rows(query, hash_of(key)):
        return Grant(role, registry.full_path(campaign) if campaign else None, member, origin)
    return None


def revoke(grant: Grant) -> bool:
    """Delete every key for this grant. False if there was none."""
    with registry.open_database() as sql:
        query = "DELETE FROM keys WHERE role = ? AND campaign = ? AND member = ?"
        return sql.execute(query, grant.row).rowcount > 0


def revoke_older(key: str, grant: Grant) -> None:
    """Delete the keys for this grant that were issued before this one."""
    query = """DELETE FROM keys WHERE role = ? AND campaign = ? AND member = ?
        AND rowid < (SELECT rowid FROM keys WHERE hash = ?)"""
    registry.rows(query, *grant.row, hash_of(key))


def grants_for(campaign: Path) -> set[Grant]:
    rows = registry.rows(
        "SELECT role, member FROM keys WHERE campaign = ?", registry.stored_path(campaign)
    )
    return {Grant(role, campaign, member) for role, member in rows}


def last_linked(campaign: Path) -> int:
    """Return the number in the highest member id that a link to this file opens."""
    return max((int(grant.member[1:]) for grant in grants_for(campaign) if grant.member), default=0)
