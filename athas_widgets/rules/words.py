"""Text as people type it."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeVar

from .errors import AthasError

T = TypeVar("T")


NAME_LETTERS = 80


def read_text(value: object, most: int = NAME_LETTERS, *, one_line: bool = True) -> str:
    """Check and tidy typed text, or raise ValueError with the cause."""
    if not isinstance(value, str):
        raise ValueError(f"must be text, not {value!r:.40}")
    if len(value) > most:
        raise ValueError(f"is too long: the most is {most:,} letters")
    if any(unicodedata.category(c) in ("Cc", "Cs") and not c.isspace() for c in value):
        raise ValueError("holds a character that cannot be shown")
    value = unicodedata.normalize("NFC", " ".join(value.split()) if one_line else value.strip())
    if not value:
        raise ValueError("cannot be empty")
    return value


def spelling(name: object) -> str:
    """Return a name without its case, and with any apostrophe, hyphen or spacing made plain."""
    return _spelt(str(name))


@lru_cache(maxsize=1024)  # A forecast asks of the same few grounds thousands of times.
def _spelt(name: str) -> str:
    plain = unicodedata.normalize("NFKC", name).casefold().replace("’", "'")
    return " ".join(plain.replace("_", " ").replace("-", " ").split())


def check_choice(value: T, choices: Iterable[T], what: str) -> T:
    """Refuse a value that is not a choice, for a rule called with no command to check it."""
    if value not in (choices := list(choices)):
        listed = (
            f"{choices[0]} to {choices[-1]}"
            if type(choices[0]) is int
            else ", ".join(map(str, choices))
        )
        raise AthasError(f"{what} must be one of {listed}; not “{value!s:.40}”.")
    return value
