"""A past command's arguments as a form, and what was changed in it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import EnumType
from types import UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from ..engine.command import Command, label
from ..engine.fields import HolderId, MemberId
from ..engine.journal import Entry
from ..rules.turn import Named
from ..rules.world import AnyWorld


@dataclass(frozen=True)
class Blank:
    """One argument. `shown` is its text; by member, a mapping of texts; or a list of ids."""

    name: str
    shown: Any
    choices: tuple[str, ...] = ()
    among: Sequence[Named] = ()
    """Whom a mapping or a list has a control for."""

    @property
    def label(self) -> str:
        return label(self.name)


class _Row(NamedTuple):
    """Of a table that is not by member, such as the needs by size."""

    id: str
    name: str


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
        parts = get_args(field.annotation)
        among: Sequence[Named] = world.holders if HolderId in parts else world.members
        if get_origin(field.annotation) is dict:
            if parts[0] not in (MemberId, HolderId):
                among = [_Row(key, label(key)) for key in value or {}]
            found.append(
                Blank(name, {key: text(one) for key, one in (value or {}).items()}, among=among)
            )
        elif get_origin(field.annotation) is list and parts[0] in (MemberId, HolderId):
            found.append(Blank(name, value or [], among=among))
        elif name != "day" and (value is not None or name not in getattr(kind, "shorthands", ())):
            choices = _choices(field.annotation)
            found.append(Blank(name, text(value), choices and ("", *choices)))
    return found


def _choices(kind: Any) -> tuple[str, ...]:
    if kind is bool:
        return "yes", "no"
    if get_origin(kind) is Literal or isinstance(kind, EnumType):
        return tuple(map(str, get_args(kind) or kind))
    return _choices(get_args(kind)[0]) if get_origin(kind) in (Union, UnionType, Annotated) else ()


def changed(form: list[Blank], typed: Mapping[str, Any]) -> dict[str, Any]:
    """The page leaves out a field that is empty, which takes that argument away."""
    changes = {}
    for blank in form:
        now, offered = typed.get(blank.name), {thing.id for thing in blank.among}
        # Whoever has left the sheet since has no control, and keeps what the entry gave them.
        if isinstance(blank.shown, dict):
            now = {k: v for k, v in blank.shown.items() if k not in offered} | dict(now or {})
        elif isinstance(blank.shown, list):
            now = [id for id in blank.shown if id not in offered] + list(now or [])
            now = blank.shown if set(now) == set(blank.shown) else now
        if (now or None) != (blank.shown or None):
            changes[blank.name] = now or None
    return changes
