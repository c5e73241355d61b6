"""A copy of the whole data folder, taken while it is in use."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from ..access import home
from ..rules.errors import AthasError
from .database import Database


def back_up(target: Path) -> list[str]:
    """Copy the whole data folder or nothing.

    Return the names of damaged files, which are copied as they are.
    """
    source, damaged = home.home().resolve(), []
    if not source.is_dir():
        raise AthasError(f"There is no data folder at {source}. Set ATHAS_HOME to its place.")
    if target.exists():
        raise AthasError(f"{target} already exists, and is left as it is. Choose another name.")
    if target.resolve().is_relative_to(source):
        raise AthasError("Choose a place outside the data folder.")

    def copy(file: str, to: str) -> None:
        is_database = file.endswith((home.SUFFIX, ".sqlite"))
        try:
            if is_database and _copy_database(Path(file), to):
                shutil.copystat(file, to)
            else:
                shutil.copy2(file, to)
                if is_database:
                    damaged.append(Path(file).name)
        except (AthasError, FileNotFoundError):
            # A ready party may expire meanwhile.
            if Path(file).exists():
                raise

    def skipped(folder: str, names: list[str]) -> list[str]:
        return [n for n in names if n.endswith("-journal") or Path(folder, n) == source / "cache"]

    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=target.parent, prefix=".athas-") as scratch:
            draft = Path(scratch, "copy")
            shutil.copytree(source, draft, ignore=skipped, copy_function=copy)
            draft.rename(target)
    except (OSError, AthasError) as error:
        raise AthasError(f"No backup was made. {error}") from error
    return damaged


def _copy_database(file: Path, to: str) -> bool:
    """Copy through SQLite, so that no command is caught half saved. False if it is damaged."""
    try:
        database = Database(file)
        with closing(database.sql), database.explained(), closing(sqlite3.connect(to)) as copy:
            database.sql.backup(copy)
    except AthasError as error:
        code = getattr(error.__cause__, "sqlite_errorcode", None)
        if code not in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
            raise
        return False
    return True
