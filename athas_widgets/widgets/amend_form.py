"""A past command's arguments as a form, and what was changed in it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, get_args, get_origin

from ..engine.command import Command, label
from ..engine.journal import Entry
from ..rules.turn import Named
from ..rules.world import AnyWorld

_LISTS_OF_HOLDERS = ("advantage", "disadvantage", "holders", "members", "skilled")


@dataclass(frozen=True)
class Blank:
    """One argument. `shown` is its text; by member, a mapping of texts; or a list of ids."""

    name: str
    shown: Any
    choices: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        return label(self.name)


def blanks(kind: type[Command], entry: Entry, world: AnyWorld) -> list[Blank]:
    named: list[Named] = [*world.holders, *world.groups, *world.sources]
    names = {thing.id: thing.name for thing in named}

    def text(value: Any) -> str:
        if isinstance(value, list):
            return ", ".join(map(text, value))
        if isinstance(value, bool):
            return "yes" if value else "no"
        return "" if value is None else names.get(str(value), str(value))

    found = []
    for name, field in kind.model_fields.items():
        value = entry.record.arguments.get(name)
        if get_origin(field.annotation) is dict:
            found.append(Blank(name, {key: text(one) for key, one in (value or {}).items()}))
        elif get_origin(field.annotation) is list and name in _LISTS_OF_HOLDERS:
            found.append(Blank(name, value or []))
        elif name != "day":
            yes_no = bool in (field.annotation, *get_args(field.annotation))
            found.append(Blank(name, text(value), ("", "yes", "no") if yes_no else ()))
    return found


def changed(form: list[Blank], typed: Mapping[str, Any]) -> dict[str, Any]:
    """The page leaves out a field that is empty, which takes that argument away."""
    return {
        blank.name: typed.get(blank.name)
        for blank in form
        if (typed.get(blank.name) or None) != (blank.shown or None)
    }
