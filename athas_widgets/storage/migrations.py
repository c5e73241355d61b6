"""Bringing a state or an entry that an earlier release stored up to today's format.

Each is stored as JSON whose first key is "format", which format 1 did not write. An old one is
upgraded when it is read, so opening a campaign never rewrites it. A rule set adds its own part
of each step in `upgrade_state` and `upgrade_record`.
"""

import json
from collections.abc import Callable
from typing import Any

from ..engine.fields import fold
from ..engine.rulebook import AnyRulebook
from . import format_3
from .checks.values import UnsoundError

Json = dict[str, Any]


def _state_to_2(state: Json, rules: AnyRulebook) -> None:
    for group in state["groups"]:
        group |= {"usual": None, "weather": None, "events": [], "lost": None, "astray": "0"}
        group |= {"spot": "", "beyond": "0", "trail": []}
        group["conditions"] |= {"ground": "", "guide": "", "weather_table": ""}
    for member in state["members"]:
        member |= {"own_usual": None, "features": []}
    state |= {
        "articles": [],
        "own_atlas": None,
        "wares": [],
        "players_may": "pack",
        "game_nights": 0,
    }
    state["calendar"] = {"start": 5_466_750, "merchants": False}
    for holder in (*state["members"], *state["stores"]):
        holder["spot"], holder["supposed"], holder["pack"]["bits"] = "", "", 0
    journeys = [group["journey"] for group in state["groups"] if group["journey"]]
    for journey in journeys:
        journey["origin"] = ""
    for route in (*state["routes"], *(journey["route"] for journey in journeys)):
        for leg in route["legs"]:
            leg |= {"start": "", "to": []}


def _record_to_2(command: str, record: Json) -> None:
    # A race's preset brought no features, and must bring none when the entry is run again.
    if command == "add_member":
        record["arguments"]["features"] = []
    if command == "import_sheets":
        for arrival in record["arguments"]["members"]:
            arrival["sheet"]["features"] = []
        # Format 1 filed the new ids in order, and format 2 files them by name.
        record.get("tape", {}).pop("0/id/", None)
        for fact in record["facts"]:
            if fact["kind"] == "joined":
                record["tape"][f"0/id/{fold(fact['data']['name'])}"] = [fact["who"]]


MIGRATIONS: dict[int, tuple[Callable[[Json, AnyRulebook], None], Callable[[str, Json], None]]] = {
    2: (_state_to_2, _record_to_2),
    3: (format_3.upgrade_state, format_3.upgrade_record),
}
"""The upgrades of a state and of an entry, by the format that each leads to."""
FORMAT_VERSION = max(MIGRATIONS)
_STAMP = b'{"format":%d' % FORMAT_VERSION


def with_format_number(data: bytes) -> bytes:
    return _STAMP + (b"}" if data == b"{}" else b"," + data[1:])


def state_json(stored: bytes, rules: AnyRulebook) -> bytes:
    def step(version: int, state: Json) -> None:
        MIGRATIONS[version][0](state, rules)
        rules.upgrade_state(version, state)

    return _upgraded(stored, step)


def record_json(stored: bytes, rules: AnyRulebook, command: str) -> bytes:
    def step(version: int, record: Json) -> None:
        MIGRATIONS[version][1](command, record)
        rules.upgrade_record(version, command, record)

    return _upgraded(stored, step)


def _upgraded(stored: bytes, step: Callable[[int, Json], None]) -> bytes:
    if stored.startswith(_STAMP + b","):
        return b"{" + stored[len(_STAMP) + 1 :]
    try:
        value = json.loads(stored)
        version = value.pop("format", 1)
        if version not in range(1, FORMAT_VERSION + 1):
            raise LookupError(version)
        for later in range(version + 1, FORMAT_VERSION + 1):
            step(later, value)
        return json.dumps(value).encode()
    except (
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        ArithmeticError,
        RecursionError,
    ) as error:
        raise UnsoundError("it is not of the format that it claims") from error
