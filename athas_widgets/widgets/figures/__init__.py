"""What the shared widgets show of each rule set. A module here pairs with a templates folder."""

from importlib import import_module
from types import ModuleType

from ...engine.ruleset import AnyRuleset


def figures_for(rules: AnyRuleset) -> ModuleType:
    """Its `sheet`, `camp` and `player` each give a template's context."""
    return import_module(f"{__name__}.{rules.package.rpartition('.')[2]}")
