"""The rule sets by name. Each loads when first asked for."""

from functools import cache
from importlib import import_module

from ..rules.errors import AthasError
from .ruleset import AnyRuleset

_PACKAGES = {"5e": "dnd5e", "saga": "saga"}
RULESET_NAMES = tuple(_PACKAGES)


@cache
def _load(package: str) -> AnyRuleset:
    rules: AnyRuleset = import_module(f"{__package__}.{package}.ruleset").RULES
    return rules


def ruleset(name: object) -> AnyRuleset:
    package = _PACKAGES.get(str(name).casefold())
    if not package:
        known = " or ".join(f'"{name}"' for name in _PACKAGES)
        raise AthasError(f"Rules must be {known}, not “{name!s:.40}”.", "rules")
    return _load(package)
