"""What is typed into a form and not yet sent, so that a preview can follow it."""

from collections.abc import Mapping
from typing import Any

from ...rules.errors import AthasError
from ...rules.world import World
from .base import NONSENSE


class DayDraft:
    """What has been typed for End day.

    Every field of a draft is by member: a mapping from ids, or a list of them.
    """

    def __init__(self) -> None:
        self._day, self._fields = 0, dict[str, Any]()
        self.given_back: dict[str, str] = {}
        """The text to put back in each control after End day is undone."""

    def write(self, fields: object, world: World) -> None:
        if not isinstance(fields, dict) or fields != _by_member(fields):
            raise AthasError(NONSENSE)
        self._day, self._fields = world.day, fields
        # Forget any value that the GM has since changed, or a redraw would bring it back.
        self.given_back = dict(self.given_back.items() & _as_typed(fields).items())

    def read(self, world: World, undone: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """Return the draft as arguments.

        The page clears its form on a new day, and drops the fields of whoever is gone. A day that
        comes again starts with the arguments of the command that was `undone`.
        """
        if self._day != world.day:
            self._day, self._fields = world.day, _by_member(undone or {})
            self.given_back = _as_typed(self._fields)
        here = [member.id for member in world.present()] if self._fields else []
        return {
            name: {id: field[id] for id in here if id in field}
            if isinstance(field, dict)
            else [id for id in here if id in field]
            for name, field in self._fields.items()
        }


def _as_typed(fields: Mapping[str, Any]) -> dict[str, str]:
    """Return each control's text, by "field.member". A tick's is its member's id."""
    typed = {}
    for name, field in fields.items():
        for id in field:
            value = field[id] if isinstance(field, dict) else id
            typed[f"{name}.{id}"] = " ".join(
                map(str, value if isinstance(value, list) else [value])
            )
    return typed


def _by_member(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {name: field for name, field in fields.items() if isinstance(field, dict | list)}
