"""Changing a campaign's house rules. Each rule set names its own."""

from dataclasses import replace
from typing import Any

from pydantic import Field, ValidationInfo, model_validator

from ...rules.errors import AthasError
from ...rules.turn import Turn
from ..command import Command
from ..rulebook import AnyRulebook
from .edits import in_words


def _filled_from(book: object, given: object) -> object:
    if isinstance(book, dict) and isinstance(given, dict):
        return {name: _filled_from(book.get(name), value) for name, value in given.items()}
    return book if given is None else given


def setting(default: Any, title: str, explanation: str = "", *, ruling: str = "") -> Any:
    """Declare one house rule, as a field of `set_house_rules`.

    `ruling` names the ruling it changes.
    """
    return Field(
        default, title=title, description=explanation, json_schema_extra={"ruling": ruling}
    )


class SetHouseRulesBase(Command):
    """Change the house rules named. A table may be given in part; `reset` starts from the book."""

    reset: bool = False
    """Whether all go back to the book."""

    @model_validator(mode="before")
    @classmethod
    def _none_is_the_book(cls, given: object, info: ValidationInfo) -> object:
        """Replace None with the book's value, since emptying a field on the page sends None."""
        assert info.context is not None
        return _filled_from(vars(type(info.context.house)()), given)

    @classmethod
    def settings(cls) -> dict[str, tuple[str, str, str]]:
        """Return the title, the explanation and the ruling of each house rule, by name."""
        fields: dict[str, Any] = cls.model_fields
        return {
            name: (field.title, field.description, field.json_schema_extra["ruling"])
            for name, field in fields.items()
            if field.title
        }

    def apply(self, world: Any, turn: Turn, rules: AnyRulebook) -> Any:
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

    def _spelled_out(self, house: object) -> dict[str, object]:
        lines: dict[str, object] = {}
        for name, (title, *_) in self.settings().items():
            value = getattr(house, name)
            if isinstance(value, dict):
                lines |= {f"{title}, {row}": figure for row, figure in value.items()}
            else:
                lines[title] = value
        return lines
