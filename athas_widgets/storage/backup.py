"""A copy of the whole data folder, taken while it is in use."""

import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from ..access import home
from ..rules.errors import AthasError
from .database import Database


def back_up(target: Path) -> list[str]:
    """All of it or nothing. Gives the names of damaged files, which are copied as they are."""
    source, damaged = home.home().resolve(), []
    if not source.is_dir():
        raise AthasError(f"There is no data folder at {source}. Set ATHAS_HOME to its place.")
    if target.exists():
        raise AthasError(f"{target} already exists, and is left as it is. Choose another name.")
    if target.resolve().is_relative_to(source):
        raise AthasError("Choose a place outside the data folder.")

    def copy(file: str, to: str) -> None:
        # A ready party may expire meanwhile.
        with suppress(FileNotFoundError):
            is_database = file.endswith((home.SUFFIX, ".sqlite"))
            if is_database and _copy_database(Path(file), to):
                shutil.copystat(file, to)
            else:
                shutil.copy2(file, to)
                damaged.extend([Path(file).name] * is_database)

    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=target.parent, prefix=".athas-") as scratch:
            skipped = shutil.ignore_patterns("cache", "*-journal")
            draft = Path(scratch, "copy")
            shutil.copytree(source, draft, symlinks=True, ignore=skipped, copy_function=copy)
            draft.rename(target)
    except (OSError, sqlite3.Error) as error:
        raise AthasError(f"No backup was made: {error}.") from error
    return damaged


def _copy_database(file: Path, to: str) -> bool:
    """Through SQLite, so that no command is caught half saved. False if SQLite cannot read it."""
    try:
        database = Database(file)
    except AthasError:
        return False
    with closing(database.sql), closing(sqlite3.connect(to)) as copy:
        try:
            database.sql.backup(copy)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode not in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
                raise
            return False
    return True
