"""A past command's arguments as a form, and what was changed in it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import EnumType
from fractions import Fraction
from types import UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from ...engine.command import Command, Daily
from ...engine.commands.conditions import Conditioned
from ...engine.fields import HolderId, MemberId
from ...engine.forms import label
from ...engine.journal import Entry
from ...rules.almanac.reading import NONE
from ...rules.turn import Named
from ...rules.world import World
from ...ruleset import AnyRuleset
from ..core.templating import exact
from ..road_drawer import article_choices


@dataclass(frozen=True)
class FormField:
    """One argument. `shown` is its text; by member, a mapping of texts; or a list of ids."""

    name: str
    shown: object
    given: bool
    """Whether the command named it. If not, `shown` is the value that it defaulted to."""
    choices: tuple[str, ...] = ()
    among: Sequence[Named] = ()
    """For a mapping or a list: the members or rows that each get a control."""

    @property
    def label(self) -> str:
        return label(self.name)

    @property
    def labels(self) -> dict[str, str]:
        return {choice: choice[:1].upper() + choice[1:] for choice in self.choices}


class _KeyedRow(NamedTuple):
    """A row of a table that is not by member, such as the needs by size."""

    id: str
    name: str


def form_fields(entry: Entry, before: World, after: World, rules: AnyRuleset) -> list[FormField]:
    """List the fields of an entry's Amend form.

    `before` and `after` are the states around the entry.
    """
    kind, given = rules.commands[entry.name], entry.record.arguments
    assert issubclass(kind, Command)
    command = kind.read(given, before)
    if isinstance(command, Conditioned):
        command, given = command.as_amended(entry.record, before), command.spelled(given)
    values = command.in_effect(before, after, rules)
    names, named = (
        before.names | {p.id: p.name for p in before.atlas.places},
        _named_choices(before),
    )
    names |= {note.id: note.text for note in before.prepared}

    def text(value: Any) -> str:
        if isinstance(value, list | tuple):
            return ", ".join(map(text, value))
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, Fraction):
            return exact(value)
        return "" if value is None else names.get(str(value), str(value))

    # A page adds these by itself.
    unshown = ["action", "ask", "day"] if isinstance(command, Daily) else ["action", "ask"]
    found = []
    for name, field in kind.model_fields.items():
        value = given.get(name, values.get(name))
        annotation = _without_none(field.annotation)
        parts = get_args(annotation)
        among: Sequence[Named] = before.holders if HolderId in parts else before.members
        lone_group = name == "group" and not before.groups[1:]
        if lone_group or name in (*unshown, *getattr(kind, "shorthands", ())):
            continue
        if get_origin(annotation) is dict:
            if isinstance(value, dict) and any(isinstance(x, dict) for x in value.values()):
                continue
            if parts[0] not in (MemberId, HolderId):
                among = [_KeyedRow(key, label(key)) for key in value or {}]
            texts = {key: text(one) for key, one in (value or {}).items()}
            found.append(FormField(name, texts, bool(texts), among=among))
        elif name in ("member", "mount") and isinstance(value, list):
            found.append(FormField(name, value, True, among=before.holders))
        elif get_origin(annotation) is list and parts[0] in (MemberId, HolderId):
            found.append(FormField(name, value or [], bool(value), among=among))
        elif not (isinstance(value, list) and any(isinstance(one, dict) for one in value)):
            choices = named.get(name) or _choices(field.annotation)
            shown = NONE if value == "" and NONE in choices else text(value)
            found.append(FormField(name, shown, name in given, choices and ("", *choices)))
    return found


def _named_choices(world: World) -> dict[str, tuple[str, ...]]:
    """Return the choices of the arguments that name something in the campaign."""
    return {
        "group": tuple(group.name for group in world.groups),
        "guide": (NONE, *(member.name for member in world.members)),
        "ground": tuple(article_choices(world, "ground")),
        "weather": tuple(article_choices(world, "weather")),
        "weather_table": tuple(article_choices(world, "table")),
    }


def _without_none(kind: object) -> object:
    kind = get_args(kind)[0] if get_origin(kind) in (Union, UnionType) else kind
    return get_args(kind)[0] if get_origin(kind) is Annotated else kind


def _choices(kind: Any) -> tuple[str, ...]:
    if kind is bool:
        return "yes", "no"
    if get_origin(kind) is Literal or isinstance(kind, EnumType):
        return tuple(map(str, get_args(kind) or kind))
    return _choices(get_args(kind)[0]) if get_origin(kind) in (Union, UnionType, Annotated) else ()


def changed_arguments(form: list[FormField], typed: Mapping[str, Any]) -> dict[str, Any]:
    """Return the arguments that were changed in the form.

    The page leaves out a field that is empty, which takes that argument away.
    """
    changes = {}
    for blank in form:
        now = typed.get(blank.name)
        if isinstance(blank.shown, list) and set(now or []) == set(blank.shown):
            continue
        if (now or None) != (blank.shown or None):
            changes[blank.name] = now or None
    return changes
