"""Refusing what is too large before it is read."""

from pathlib import Path

from ..engine.limits import MB
from ..rules.errors import AthasError


def check_size(name: str, size: int, most: int, what: str) -> None:
    if size > most:
        raise AthasError(f"{name} is too large: the most for {what} is {most / MB:,g} MB.")


def read_at_most(path: Path, most: int) -> bytes:
    """Read one byte past `most`, which is enough to tell that a file is too large."""
    try:
        with path.open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise AthasError(f"{path} cannot be read: {error.strerror}.") from error
