"""What holds of any value, in a state or in an entry."""

import re
from collections.abc import Iterable
from dataclasses import is_dataclass
from fractions import Fraction
from itertools import islice
from typing import Any

from ...engine import limits
from ...rules.amounts import LARGEST
from ...rules.copies import field_names

ID = re.compile(r"#[0-9]{1,12}")
_EXPONENT_OR_ESCAPE = re.compile(rb'"[-+ .0-9_\x80-\xff]{1,200}[eE][-+]?[0-9_\x80-\xff]{4}|\\u')
_FINEST = 10**4000
"""The largest denominator allowed.

A sum's denominator can pass the limit on that of any one amount.
"""
_LONGEST_NAME = limits.NAME_LETTERS * 5
"""A pile's name is made from a member's, and normalising can lengthen a name."""
_SIGNED = ("own_survival", "own_con_save", "by", "x", "y")


class UnsoundError(ValueError):
    """Says that play could not have made what was read. Its message is what was found."""


def require(sound: object, found: str) -> None:
    if not sound:
        raise UnsoundError(found)


def check_json(data: bytes) -> None:
    """Refuse many huge exponents such as 1e4000, or escapes that hide them: they parse slowly."""
    suspects = _EXPONENT_OR_ESCAPE.finditer(data)
    require(not any(islice(suspects, limits.NOTE_LETTERS, None)), "numbers out of range")


def changed_fields(value: Any, sound: Any) -> list[str]:
    """List the fields of a dataclass that differ from an earlier version, if there is one."""
    now, was = vars(value), vars(sound) if type(sound) is type(value) else {}
    return [
        name
        for name in field_names(value)
        if (old := was.get(name)) is not now[name] and old != now[name]
    ]


def check_values(value: Any, sound: Any = None) -> None:
    """Refuse any name that is too long, or number that is out of range.

    `sound` is an earlier version of a dataclass. The fields that they share are passed over.
    """
    if isinstance(value, str):
        require(len(value) <= _LONGEST_NAME, "a name that is too long")
    elif isinstance(value, tuple | list | dict):
        for inner in value.values() if isinstance(value, dict) else value:
            check_values(inner)
    elif is_dataclass(value):
        check_fields(value, sound, changed_fields(value, sound))
    elif isinstance(value, int | Fraction):
        over, under = value.as_integer_ratio()
        require(0 <= over <= LARGEST * under and under <= _FINEST, "a number out of range")


def check_fields(value: Any, sound: Any, names: Iterable[str]) -> None:
    for name in names:
        if name not in _SIGNED:
            check_values(getattr(value, name), getattr(sound, name, None))
