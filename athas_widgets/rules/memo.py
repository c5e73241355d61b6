"""Caching a rule's result on the world, which is safe because a world never changes."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

Rule = TypeVar("Rule", bound=Callable[..., Any])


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
