"""`dataclasses.replace`, several times as fast, for the steps that copy every member each day."""

from dataclasses import fields
from typing import TYPE_CHECKING, Any

__all__ = ["field_names", "replace"]


_NAMES: dict[type, dict[str, None]] = {}


def field_names(thing: Any) -> dict[str, None]:
    """Return a dataclass instance's field names: in order, and quick to look in."""
    if (kind := type(thing)) not in _NAMES:
        _NAMES[kind] = dict.fromkeys(field.name for field in fields(thing))
    return _NAMES[kind]


if TYPE_CHECKING:
    # Only for this one does mypy check the names and types of the changes.
    from dataclasses import replace
else:

    def replace(thing, /, **changes):
        """It calls no `__init__`, which in the rules' dataclasses only sets the fields."""
        names, values = field_names(thing), vars(thing)
        if not changes.keys() <= names.keys():
            raise TypeError(f"{type(thing).__name__} has no {changes.keys() - names.keys()}")
        if len(values) > len(names):
            # What is cached may not hold for the copy.
            values = {name: values[name] for name in names}
        copy = object.__new__(type(thing))
        vars(copy).update(values, **changes)
        return copy
