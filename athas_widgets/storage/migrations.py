"""Bringing a state or an entry that an earlier release stored up to today's format.

Each is stored as JSON whose first key is "format", which format 1 did not write. An old one is
upgraded when it is read, so opening a campaign never rewrites it.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..engine.fields import fold
from .checks.values import UnsoundError

Json = dict[str, Any]


@dataclass(frozen=True)
class Migration:
    """From the format before. Each function is given the rule set's name, and changes the JSON."""

    state: Callable[[Json, str], None]
    record: Callable[[Json, str, str], None]
    """It is also given the command's name."""


def _state_to_2(state: Json, rules: str) -> None:
    for group in state["groups"]:
        group["usual"] = None
        if rules == "5e":
            group["conditions"]["share_loads"] = True
    for member in state["members"]:
        member["own_usual"] = None


def _record_to_2(record: Json, rules: str, command: str) -> None:
    if (rules, command) == ("5e", "pass_days"):
        record["arguments"]["hit_dice"] = False
    if command == "forage_all":
        # Dice for someone who was not set to look were ignored, and now make a try.
        tried = {(f["who"], f["data"]["supply"]) for f in record["facts"] if f["kind"] == "foraged"}
        for supply in ("water", "food"):
            dice = record.get("arguments", {}).get(f"{supply}_rolls", {})
            for who in [who for who in dice if (who, supply) not in tried]:
                del dice[who]
    if command == "import_sheets":
        # Ids were filed in order, and are now filed by name.
        record.get("tape", {}).pop("0/id/", None)
        for fact in record["facts"]:
            if fact["kind"] == "joined":
                record["tape"][f"0/id/{fold(fact['data']['name'])}"] = [fact["who"]]


MIGRATIONS = {2: Migration(_state_to_2, _record_to_2)}
FORMAT_VERSION = max(MIGRATIONS)
_STAMP = b'{"format":%d' % FORMAT_VERSION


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
            raise LookupError(version)
        for later in range(version + 1, FORMAT_VERSION + 1):
            step(MIGRATIONS[later], value)
        return json.dumps(value).encode()
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise UnsoundError("it is not of the format that it claims") from error
