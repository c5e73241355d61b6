"""A member's sheet, as the arguments that would write it again."""

from typing import Any

from ..rules.world import World
from .rulebook import AnyRulebook


def sheet_lines(world: World, member: str, rules: AnyRulebook) -> dict[str, Any]:
    """Return a sheet's values as typed.

    Speed is before any load, and a bonus that follows its score is None.
    """
    stored, figures = world.member(member), rules.figures(world, member)

    def line(name: str) -> Any:
        for kept_as in (f"own_{name}", f"base_{name}"):
            if hasattr(stored, kept_as):
                return getattr(stored, kept_as)
        return figures[name] if name in figures else getattr(stored, name)

    names = rules.commands["edit_member"].model_fields
    return {name: line(name) for name in names if name not in ("member", "count")}
