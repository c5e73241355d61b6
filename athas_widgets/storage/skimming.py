"""Reading a whole campaign's states or facts, without reading again what they repeat."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import is_dataclass
from functools import lru_cache
from typing import Any, TypeVar

from pydantic_core import from_json, to_json

from ..rules.amounts import LARGEST
from ..rules.facts import Fact
from ..rules.world import World
from .checks.values import check_json, require
from .codec import read_fact
from .entries import EntryStore, Stored
from .migrations import record_json, state_json
from .packing import unpack

T = TypeVar("T")
_FACTS_KEPT = 8192


def skim(store: EntryStore, ids: Iterable[int], read: Callable[[World], T]) -> Iterator[T]:
    """What `read` finds in the state after each entry.

    Only the types are checked, so these states must never be played on.
    """
    before: tuple[Any, Any] = (None, None)
    for id in ids:
        stored = store.state(id)
        try:
            check_json(stored)
            data = from_json(state_json(stored, store.rules))
            world = store.rules.codec.validate_python(_reusing(data, *before))
            found, before = read(world), (data, world)
        except Exception:  # An unsound state can fail in any way. The full check says how.
            found = read(store.world(id))
        yield found


def skim_facts(
    store: EntryStore, entries: Iterable[Stored], read: Callable[[Fact], T]
) -> Iterator[tuple[Stored, list[tuple[int, T]]]]:
    """Each entry, with the day of each of its facts and what `read` makes of it.

    Most facts are the same meals and rolls again, so those that differ only in their day are read
    once. Only a day's end, which tells its day, is given to `read` with the true one.
    """

    @lru_cache(maxsize=_FACTS_KEPT)
    def read_alike(data: bytes) -> T:
        return read(read_fact(store.rules, data))

    def dated(fact: dict[str, Any]) -> tuple[int, T]:
        require(type(day := fact["day"]) is int and 0 < day <= LARGEST, "a day before the first")
        fact["day"] = day if fact["kind"] == "day_ended" else 1
        return day, read_alike(to_json(fact))

    for entry in entries:
        try:
            record = from_json(record_json(unpack(entry.record), store.rules, entry.name))
            found = list(map(dated, record.get("facts", ())))
        except Exception:  # An unsound entry can fail in any way. The full check says how.
            found = [(fact.day, read(fact)) for fact in store.entry(entry.id).facts]
        yield entry, found


def _reusing(data: Any, old_data: Any, old: Any) -> Any:
    """`data`, with whatever has not changed replaced by what it was read as before."""
    if data == old_data:
        return old
    if isinstance(data, dict) and is_dataclass(old):
        return {key: _reusing(data[key], old_data[key], getattr(old, key)) for key in data}
    if isinstance(data, list) and isinstance(old, tuple) and len(data) == len(old):
        return list(map(_reusing, data, old_data, old))
    return data
