"""Commands as Python methods: what they take, and what they give back."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from inspect import Parameter, Signature, getfile
from os import PathLike
from pathlib import Path
from typing import Any

from ..engine.display import card
from ..engine.forms import Form
from ..engine.journal import Entry
from ..engine.prose import lines
from ..rules.errors import AthasError
from ..rules.facts import Fact
from ..ruleset import AnyRuleset

File = str | PathLike[str]

_PACKAGE = __name__.partition(".")[0]
# Parsing the modules, as pydantic's `use_attribute_docstrings` does, would slow every opening.
_CLASS = re.compile(r"\nclass (\w+)")
_DESCRIBED_FIELD = re.compile(r'\n    (\w+): .*(?:\n    [ )\]].*)*\n    """((?s:.*?))"""')


@dataclass(frozen=True, repr=False)
class Outcome:
    """An entry of the journal. It prints as the chronicle tells it."""

    id: int
    command: str
    day: int
    arguments: dict[str, Any]
    facts: tuple[Fact, ...]
    rules: AnyRuleset
    by: str = "gm"
    """Or the id of the member whose player did it."""

    @classmethod
    def of(cls, entry: Entry, rules: AnyRuleset) -> "Outcome":
        given = entry.record.arguments
        return cls(entry.id, entry.name, entry.day, given, entry.facts, rules, entry.actor)

    def __repr__(self) -> str:
        return "\n".join(line.text for line in lines(self.facts, self.rules))

    def _repr_html_(self) -> str:
        return card("", (line.text for line in lines(self.facts, self.rules)))


def as_path(file: object) -> Path:
    if not isinstance(file, str | PathLike) or "\0" in str(file):
        raise AthasError(f"Give the path of a file, not {file!r:.40}.")
    return Path(file).expanduser()


@cache
def _field_docstrings(file: str) -> dict[str, dict[str, str]]:
    """Read a module's docstrings of fields, by class and field. Python itself keeps none."""
    _, *parts = _CLASS.split(Path(file).read_text("utf-8"))
    return {
        name: {field: " ".join(text.split()) for field, text in _DESCRIBED_FIELD.findall(body)}
        for name, body in zip(parts[::2], parts[1::2], strict=True)
    }


def arguments_of(kind: type[Form]) -> dict[str, str]:
    """Give each argument's docstring, in the order of the call. It may be a base class's."""
    meanings: dict[str, str] = {}
    for base in reversed(kind.__mro__):
        if base.__module__.startswith(_PACKAGE):
            meanings |= _field_docstrings(getfile(base)).get(base.__name__, {})
    names = dict.fromkeys([*kind.positional, *kind.model_fields])
    return {name: meanings.get(name, "") for name in names}


def help_for(kind: type[Form]) -> str:
    arguments = "".join(f"\n    {name}: {what}" for name, what in arguments_of(kind).items())
    return f"{kind.explained()}\n\nArgs:{arguments}" if arguments else kind.explained()


def as_method(kind: type[Form]) -> Callable[..., Outcome]:
    """Wrap a command as a method with its own signature and help, for a notebook's Shift+Tab."""

    def method(self: Any, /, *values: Any, **arguments: Any) -> Outcome:
        named = dict(zip(kind.positional, values, strict=False))
        if len(values) > len(named) or named.keys() & arguments.keys():
            raise AthasError(f"That call does not fit {kind.called()}{Signature(parameters)}.")
        outcome: Outcome = self.run(kind.called(), **named, **arguments)
        return outcome

    fields = kind.model_fields
    parameters = [
        Parameter(
            name,
            Parameter.POSITIONAL_OR_KEYWORD if name in kind.positional else Parameter.KEYWORD_ONLY,
            default=Parameter.empty if fields[name].is_required() else fields[name].default,
        )
        for name in arguments_of(kind)
    ]
    method.__name__, method.__doc__ = kind.called(), help_for(kind)
    vars(method)["__signature__"] = Signature(
        [Parameter("self", Parameter.POSITIONAL_ONLY), *parameters]
    )
    return method
