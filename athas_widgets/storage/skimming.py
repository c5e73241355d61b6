"""Reading many states in a row for a chart, several times as fast as reading each in full."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import is_dataclass
from typing import Any, TypeVar

from pydantic_core import from_json

from ..rules.world import AnyWorld
from .checks.values import check_json
from .entries import EntryStore
from .migrations import state_json

T = TypeVar("T")


def skim(store: EntryStore, ids: Iterable[int], read: Callable[[AnyWorld], T]) -> Iterator[T]:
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


def _reusing(data: Any, old_data: Any, old: Any) -> Any:
    """`data`, with whatever has not changed replaced by what it was read as before."""
    if data == old_data:
        return old
    if isinstance(data, dict) and is_dataclass(old):
        return {key: _reusing(data[key], old_data[key], getattr(old, key)) for key in data}
    if isinstance(data, list) and isinstance(old, tuple) and len(data) == len(old):
        return list(map(_reusing, data, old_data, old))
    return data
