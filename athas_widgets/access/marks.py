"""Campaigns that are deleted, and ready parties that nobody has played.

Deleting leaves the file where it is, since Windows cannot move one that a page has open.
"""

import time
from pathlib import Path
from typing import Literal, NamedTuple

from . import registry

MarkKind = Literal["deleted", "unplayed"]


class Mark(NamedTuple):
    kind: MarkKind
    expires: float | None
    """When a public site may remove the file."""
    entries: int
    """How many an unplayed party came with."""


def put(file: Path, kind: MarkKind, keep_seconds: float | None = None, entries: int = 0) -> None:
    row = [registry.stored_path(file), kind, keep_seconds and time.time() + keep_seconds, entries]
    with registry.open_database() as sql:
        sql.execute("REPLACE INTO marks VALUES (?, ?, ?, ?)", row)


def clear(file: Path, kind: MarkKind) -> None:
    registry.rows(
        "DELETE FROM marks WHERE campaign = ? AND kind = ?", registry.stored_path(file), kind
    )


def kind_of(file: Path) -> MarkKind | None:
    rows = registry.rows("SELECT kind FROM marks WHERE campaign = ?", registry.stored_path(file))
    return rows[0][0] if rows else None


def campaigns_marked(kind: MarkKind) -> dict[Path, Mark]:
    """Return the campaigns with this kind of mark, the last to expire first."""
    query = "SELECT campaign, expires, entries FROM marks WHERE kind = ? ORDER BY expires DESC"
    return {
        registry.full_path(file): Mark(kind, *rest) for file, *rest in registry.rows(query, kind)
    }


def renew(file: Path, keep_seconds: float) -> None:
    """Restart an unplayed party's time, since someone is looking at it."""
    expires = time.time() + keep_seconds
    # Not at every click, since each write waits for the disk.
    stale = expires - min(60, keep_seconds / 10)
    query = "UPDATE marks SET expires = ? WHERE campaign = ? AND kind = 'unplayed' AND expires < ?"
    registry.rows(query, expires, registry.stored_path(file), stale)


def remove(file: Path, mark: Mark) -> None:
    """Delete the file and its keys, unless it was restored or looked at since `mark` was read."""
    query = "DELETE FROM marks WHERE campaign = ? AND kind = ? AND expires = ?"
    with registry.open_database() as sql:
        if sql.execute(query, [registry.stored_path(file), mark.kind, mark.expires]).rowcount:
            sql.execute("DELETE FROM keys WHERE campaign = ?", [registry.stored_path(file)])
            file.unlink(missing_ok=True)
