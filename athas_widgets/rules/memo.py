"""Caching a rule's result on the world, which is safe because a world never changes."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

Rule = TypeVar("Rule", bound=Callable[..., Any])


def remembered(rule: Rule) -> Rule:
    """Cache a function of a world and some ids in it, as `cached_property` would."""
    name = f"_{rule.__name__}"

    @wraps(rule)
    def recall(world: object, *ids: object) -> object:
        try:
            return world.__dict__[name][ids]
        except KeyError:
            pass
        answer = vars(world).setdefault(name, {})[ids] = rule(world, *ids)
        return answer

    return cast(Rule, recall)
