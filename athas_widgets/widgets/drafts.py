"""What is typed into a form and not yet sent, so that a preview can follow it."""

from typing import Any

from ..rules.errors import AthasError
from ..rules.world import AnyWorld
from .base import NONSENSE


class Draft:
    """Every field of a draft is by member: a mapping from ids, or a list of them."""

    def __init__(self) -> None:
        self._day, self._fields = 0, dict[str, Any]()

    def write(self, fields: object, world: AnyWorld) -> None:
        if not isinstance(fields, dict) or not all(
            isinstance(f, dict | list) for f in fields.values()
        ):
            raise AthasError(NONSENSE)
        self._day, self._fields = world.day, fields

    def read(self, world: AnyWorld) -> dict[str, Any]:
        """The page clears its form on a new day, and drops the fields of whoever is gone."""
        if self._day != world.day:
            self._fields = {}
        here = [member.id for member in world.present()] if self._fields else []
        return {
            name: {id: field[id] for id in here if id in field}
            if isinstance(field, dict)
            else [id for id in here if id in field]
            for name, field in self._fields.items()
        }
