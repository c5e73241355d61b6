"""All that a rule set must provide, and the rule sets by name."""

from abc import abstractmethod
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar

from .engine.rulebook import Rulebook
from .rules.errors import AthasError
from .rules.world import W

if TYPE_CHECKING:
    from .files.formats import Formats
    from .forecast.plan import Plan
    from .widgets.core.views import Views

_MODULES = {"5e": "athas_widgets.dnd5e.ruleset", "saga": "athas_widgets.saga.ruleset"}
"""The rule sets' modules. Each defines `RULES`, and is loaded when first asked for."""
RULESET_NAMES = tuple(_MODULES)


class Ruleset(Rulebook[W]):
    """A `Rulebook`, with the rule set's forecast, files and widgets.

    The methods here import what they return, so that opening a campaign loads none of it.
    """

    dashboard: ClassVar[str]
    """The notebook that its GM plays in."""
    class_name: ClassVar[str]
    """The name of its `Campaign` subclass."""

    @abstractmethod
    def plan(self) -> type["Plan"]: ...

    @abstractmethod
    def formats(self) -> "Formats": ...

    @abstractmethod
    def views(self) -> "Views[W]": ...


AnyRuleset = Ruleset[Any]


def ruleset(name: object) -> AnyRuleset:
    if not (module := _MODULES.get(str(name).casefold())):
        known = " or ".join(f'"{name}"' for name in _MODULES)
        raise AthasError(f"Rules must be {known}, not “{name!s:.40}”.", "rules")
    rules: AnyRuleset = import_module(module).RULES
    return rules
