"""Exporting a whole campaign, and saving an untrusted upload as a new campaign file."""

import os
from contextlib import closing
from pathlib import Path

from ..engine import limits
from ..rules.errors import AthasError
from ..storage.compression import unpacked_size
from ..storage.database import Database
from ..storage.entries import EntryStore
from ..storage.repository import Repository, claim
from .sizes import check_size

_UPLOAD = "That file"
_SQLITE = b"SQLite format 3\0"


def export_campaign(repo: Repository) -> bytes:
    """Return the campaign with its whole journal.

    Keys are not kept in a campaign, so none go with it.
    """
    with repo.reading() as store:
        return _fresh_copy(store)


def adopt_campaign(data: bytes, path: Path) -> None:
    """Write an uploaded campaign as a new file, if it opens.

    As in any campaign, the states before its latest are checked when they are read.
    """
    upload = load_unchecked(data, _UPLOAD)
    with closing(upload.sql), upload.explained():
        upload.check_format()
        store = EntryStore(upload)
        check_unpacked_size(store)
        store.head(store.head_id())
        write_new(path, _fresh_copy(store))


def load_unchecked(data: bytes, name: str) -> Database:
    """Load a campaign's bytes into a database in memory, without checking what it holds."""
    check_size(name, len(data), limits.CAMPAIGN_BYTES, "a campaign")
    if not data.startswith(_SQLITE):
        raise AthasError(f"{name} is not an Athas campaign.")
    database = Database(None, name)
    database.sql.deserialize(data)
    return database


def write_new(path: Path, data: bytes) -> None:
    """Write a whole file or nothing, and never over another file."""
    claim(path)
    try:
        with path.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        path.unlink()
        raise AthasError(f"{path} cannot be written: {error.strerror}.") from error


def _fresh_copy(store: EntryStore) -> bytes:
    copy = Database(None)
    with closing(copy.sql):
        with copy.transaction(write=True):
            store.copy_to(copy)
        return copy.sql.serialize()


def check_unpacked_size(store: EntryStore) -> None:
    """Refuse a compression bomb by its headers. Entries have a joint limit too: all may be read."""
    ratio, journal = limits.UNPACKED_RATIO, 0
    for table, column in (("bases", "state"), ("entries", "state"), ("entries", "record")):
        for blob in store.blobs(table, column):
            over = unpacked_size(blob) - ratio * len(blob)
            journal += over if column == "record" else 0
            if over > limits.UNPACKED_FREE_BYTES or journal > limits.JOURNAL_FREE_BYTES:
                raise AthasError(
                    f"{_UPLOAD} unpacks to more than any download of a campaign does. "
                    "If it is your own, open it with “athas open FILE”, and download it again."
                )
