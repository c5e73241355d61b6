"""States and journal entries as JSON. Whatever is read is first upgraded, and then checked."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache

from pydantic import TypeAdapter, ValidationError

from ..engine.journal import Entry, Record
from ..engine.rulebook import AnyRulebook
from ..rules.errors import AthasError
from ..rules.world import World
from .checks.entries import check_entry
from .checks.values import UnsoundError, check_json, require
from .checks.worlds import check_world
from .compression import decompress
from .migrations import record_json, state_json, with_format_number
from .parsing import world_parser


@cache
def _records() -> TypeAdapter[Record]:
    return TypeAdapter(Record)


def write_world(rules: AnyRulebook, world: World) -> bytes:
    return with_format_number(rules.codec.dump_json(world))


def write_record(record: Record) -> bytes:
    return with_format_number(_records().dump_json(record, exclude_defaults=True))


def read_world(rules: AnyRulebook, stored: bytes, sound: World | None) -> World:
    """Read and check a world. Whatever is the same in `sound`, a checked one, is skipped."""
    with _as_refusals():
        data, world = _parse_world(rules, stored)
        # Every field is written, so one that is missing must not load as its default.
        if (again := rules.codec.dump_json(world)) != data:
            _check_complete(json.loads(data), json.loads(again))
        check_world(world, sound, rules)
    return world


def read_back(rules: AnyRulebook, written: bytes, sound: World | None) -> World:
    """Do as `read_world` for what `write_world` has just given, which cannot lack a field."""
    with _as_refusals():
        check_world(world := _parse_world(rules, written)[1], sound, rules)
    return world


def _parse_world(rules: AnyRulebook, stored: bytes) -> tuple[bytes, World]:
    check_json(stored)
    data = state_json(stored, rules)
    return data, world_parser(rules).validate_json(data, extra="forbid")


@lru_cache(maxsize=80)
def read_entry(rules: AnyRulebook, name: str, day: int, actor: str, blob: bytes, id: int) -> Entry:
    """Read and check an entry. The chronicle asks for the same few at every redraw."""
    with _as_refusals():
        data = record_json(decompress(blob), rules, name)
        entry = Entry(name, day, actor, _records().validate_json(data, extra="forbid"), id)
        check_entry(entry, rules)
    return entry


def _check_complete(stored: object, whole: object) -> None:
    if isinstance(stored, dict) and isinstance(whole, dict):
        for key, value in whole.items():
            require(key in stored, f"the field “{key:.40}” is missing")
            _check_complete(stored[key], value)
    elif isinstance(stored, list) and isinstance(whole, list):
        for one, other in zip(stored, whole, strict=False):
            _check_complete(one, other)


@contextmanager
def _as_refusals() -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        field = next((part for part in reversed(first["loc"]) if isinstance(part, str)), "")
        fault = "is unknown" if first["type"].startswith("unexpected") else "cannot be read"
        raise UnsoundError(
            f"the field “{field:.40}” {fault}" if field else f"it {fault}"
        ) from error
    except AthasError as error:
        raise UnsoundError(str(error).rstrip(".")) from error
