"""Bringing a state or an entry that an earlier release stored up to today's format.

Each is stored as JSON whose first key is "format", which format 1 did not write. An old one is
upgraded when it is read, so opening a campaign never rewrites it.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]


@dataclass(frozen=True)
class Migration:
    """From the format before. Each function is given the rule set's name, and changes the JSON."""

    state: Callable[[Json, str], None]
    record: Callable[[Json, str, str], None]
    """It is also given the command's name."""


def _groups_share_loads(state: Json, rules: str) -> None:
    if rules == "5e":
        for group in state["groups"]:
            group["conditions"]["share_loads"] = True


def _days_passed_without_hit_dice(record: Json, rules: str, command: str) -> None:
    if (rules, command) == ("5e", "pass_days"):
        record["arguments"]["hit_dice"] = False


MIGRATIONS = {2: Migration(_groups_share_loads, _days_passed_without_hit_dice)}
FORMAT_VERSION = max(MIGRATIONS)
_STAMP = b'{"format":%d' % FORMAT_VERSION


class UnreadableError(ValueError):
    """What is stored is not of the format that it claims."""


def stamped(data: bytes) -> bytes:
    return _STAMP + (b"}" if data == b"{}" else b"," + data[1:])


def state_json(stored: bytes, rules: str) -> bytes:
    return _upgraded(stored, lambda migration, state: migration.state(state, rules))


def record_json(stored: bytes, rules: str, command: str) -> bytes:
    return _upgraded(stored, lambda migration, record: migration.record(record, rules, command))


def _upgraded(stored: bytes, step: Callable[[Migration, Json], None]) -> bytes:
    if stored.startswith(_STAMP + b","):
        return b"{" + stored[len(_STAMP) + 1 :]
    try:
        value = json.loads(stored)
        version = value.pop("format", 1)
        if version not in range(1, FORMAT_VERSION + 1):
            raise UnreadableError
        for later in range(version + 1, FORMAT_VERSION + 1):
            step(MIGRATIONS[later], value)
        return json.dumps(value).encode()
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise UnreadableError from error
