"""Working quickly with states that never change."""

from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any, TypeVar, cast

__all__ = ["remembered", "replace"]

Rule = TypeVar("Rule", bound=Callable[..., Any])

if TYPE_CHECKING:
    from dataclasses import replace
else:

    def replace(thing, /, **changes):
        """`dataclasses.replace` at a sixth of the cost: a day's end makes hundreds of copies."""
        fields, lines = thing.__dataclass_fields__, thing.__dict__
        if len(lines) > len(fields):
            # What was worked out for the original is not true of the copy.
            lines = {name: lines[name] for name in fields}
        copy = object.__new__(type(thing))
        copy.__dict__.update(lines, **changes)
        if len(copy.__dict__) > len(fields):
            raise TypeError(f"{type(thing).__name__} has no {min(changes.keys() - fields)}")
        return copy


def remembered(rule: Rule) -> Rule:
    """Like `cached_property`, for a function of a world and some ids in it."""
    name = f"_{rule.__name__}"

    @wraps(rule)
    def recall(world: object, *ids: object) -> object:
        known = vars(world).setdefault(name, {})
        if ids not in known:
            known[ids] = rule(world, *ids)
        return known[ids]

    return cast(Rule, recall)
