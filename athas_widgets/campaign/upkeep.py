"""How a public site keeps room: what takes a place, and what expires."""

import time
from contextlib import closing, suppress
from pathlib import Path

from ..access import home, marks
from ..access.hosting import Hosting
from ..rules.errors import AthasError
from ..storage.database import Database

DELETED_DAYS = 30
_IN_USE_SECONDS = 300


def entries_in(file: Path) -> int:
    """Count a file's entries, undone ones too. It is 0 if the file cannot be read."""
    with suppress(AthasError):
        database = Database(file)
        with closing(database.sql), database.explained():
            return int(database.sql.execute("SELECT count(*) FROM entries").fetchone()[0])
    return 0


def _is_unplayed(file: Path, mark: marks.Mark) -> bool:
    """Say whether a ready party is still unplayed, and clear its mark if not.

    The file has the last word, since any program may have played it.
    """
    if not (unplayed := entries_in(file) == mark.entries):
        marks.clear(file, "unplayed")
    return unplayed


def places_taken() -> int:
    unplayed = {
        f for f, mark in marks.campaigns_marked("unplayed").items() if _is_unplayed(f, mark)
    }
    return len(
        {*map(Path.resolve, home.campaign_files())}
        - unplayed
        - {*marks.campaigns_marked("deleted")}
    )


def expire(hosting: Hosting) -> None:
    """Remove what is past its time. Of each kind it keeps no more than the site has places."""
    now = time.time()
    for kind in ("deleted", "unplayed"):
        for number, (file, mark) in enumerate(marks.campaigns_marked(kind).items(), 1):
            # A GM's own installation gives no expiry, and may share this folder.
            if mark.expires is None:
                continue
            seen = mark.expires - hosting.unplayed_seconds
            in_use = kind == "unplayed" and seen > now - _IN_USE_SECONDS
            surplus = number > (hosting.most_campaigns or number) and not in_use
            due = mark.expires < now or surplus
            if due and (kind == "deleted" or _is_unplayed(file, mark)):
                # Windows refuses while a page has the file open. It is tried again later.
                with suppress(PermissionError):
                    marks.remove(file, mark)
