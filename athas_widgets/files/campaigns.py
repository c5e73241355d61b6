"""A whole campaign as a download, and a stranger's as a file of our own."""

import os
from contextlib import closing
from pathlib import Path

from ..engine import limits
from ..engine.database import Database
from ..engine.keeper import Keeper, claim
from ..engine.store import Store
from ..rules.errors import AthasError
from .inspection.entries import inspect_entry
from .inspection.values import UnsoundError, inspect_json
from .inspection.worlds import inspect_world
from .sizes import check_size

_UPLOAD = "That file"
_SQLITE = b"SQLite format 3\0"


def export_campaign(keeper: Keeper) -> bytes:
    """The campaign with its whole journal. Keys are not kept in a campaign, so none go with it."""
    with keeper.reading() as store:
        return _fresh_copy(store)


def adopt_campaign(data: bytes, path: Path) -> None:
    """Check every state and entry of an uploaded campaign, and write it as a new file."""
    check_size(_UPLOAD, len(data), limits.CAMPAIGN_BYTES, "a campaign")
    if not data.startswith(_SQLITE):
        raise AthasError(f"{_UPLOAD} is not an Athas campaign.")
    upload = Database(None, _UPLOAD)
    with closing(upload.sql), upload.explained():
        upload.sql.deserialize(data)
        upload.check_format()
        store = Store(upload)
        _check_unpacked_size(store)
        _inspect(store)
        write_new(path, _fresh_copy(store))


def write_new(path: Path, data: bytes) -> None:
    """All of it or nothing, and never over another file."""
    claim(path)
    try:
        with path.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        path.unlink()
        raise AthasError(f"{path} cannot be written: {error.strerror}.") from error


def _fresh_copy(store: Store) -> bytes:
    copy = Database(None)
    with closing(copy.sql):
        with copy.transaction(write=True):
            store.copy_to(copy)
        return copy.sql.serialize()


def _check_unpacked_size(store: Store) -> None:
    total = 0
    for size in store.unpacked_sizes():
        total += size
        if size > limits.UPLOADED_ENTRY_BYTES or total > limits.UPLOADED_UNPACKED_BYTES:
            raise AthasError(
                f"{_UPLOAD} unpacks to more than an upload may: "
                f"{limits.UPLOADED_UNPACKED_BYTES // limits.MB} MB in all, and "
                f"{limits.UPLOADED_ENTRY_BYTES // limits.MB} MB an entry. "
                "If it is your own, open it with “athas open FILE”."
            )


def _inspect(store: Store) -> None:
    before = None
    for id in store.entry_ids():
        try:
            inspect_json(store.unpacked(id))
            inspect_entry(store.entry(id), store.rules)
            inspect_world(world := store.world(id), before, store.rules)
        except (UnsoundError, AthasError) as error:
            found = str(error).rstrip(".")
            raise AthasError(f"{_UPLOAD} is damaged at entry {id}: {found}.") from error
        before = world
