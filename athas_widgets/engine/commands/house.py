"""Changing a campaign's house rules. Each rule set names its own."""

from dataclasses import replace
from typing import Any

from pydantic import ValidationInfo, model_validator

from ...rules.errors import AthasError
from ...rules.turn import Turn
from ..command import Command
from .edits import in_words


def _filled_from(book: Any, given: Any) -> Any:
    if isinstance(book, dict) and isinstance(given, dict):
        return {name: _filled_from(book.get(name), value) for name, value in given.items()}
    return book if given is None else given


class SettingHouseRules(Command):
    """A table, such as the needs by size, may be given in part. `reset` starts from the book."""

    reset: bool = False

    @model_validator(mode="before")
    @classmethod
    def _none_is_the_book(cls, given: Any, info: ValidationInfo) -> Any:
        """Emptying a field on the page sends None."""
        assert info.context is not None
        return _filled_from(vars(type(info.context.house)()), given)

    @classmethod
    def settings(cls) -> dict[str, tuple[str, str]]:
        """The title and the explanation of each, by name."""
        described = ((name, field) for name, field in cls.model_fields.items() if field.title)
        return {name: (field.title or "", field.description or "") for name, field in described}

    def set(self, world: Any, turn: Turn) -> Any:
        house = type(world.house)() if self.reset else world.house
        for name, value in self.given("reset").items():
            merged = getattr(house, name) | value if isinstance(value, dict) else value
            house = replace(house, **{name: merged})
        before, after = self._spelled_out(world.house), self._spelled_out(house)
        changes = [
            f"{what}: {in_words(before[what])} → {in_words(value)}"
            for what, value in after.items()
            if value != before[what]
        ]
        if not changes:
            raise AthasError("The house rules are already set that way.")
        turn.tell("house_rules", changes=changes)
        return replace(world, house=house)

    def _spelled_out(self, house: Any) -> dict[str, Any]:
        lines: dict[str, Any] = {}
        for name, (title, _) in self.settings().items():
            value = getattr(house, name)
            if isinstance(value, dict):
                lines |= {f"{title}, {row}": figure for row, figure in value.items()}
            else:
                lines[title] = value
        return lines
