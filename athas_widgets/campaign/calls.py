"""Commands as Python methods: what they take, and what they give back."""

import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from inspect import Parameter, Signature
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
def _glossary() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("arguments.toml").read_text("utf-8"))


def arguments_of(kind: type[Form]) -> dict[str, str]:
    """What each means, in the order of the call."""
    meanings = _glossary()["any"] | _glossary().get(kind.called(), {})
    return {name: meanings[name] for name in dict.fromkeys([*kind.positional, *kind.model_fields])}


def help_for(kind: type[Form]) -> str:
    arguments = "".join(f"\n    {name}: {what}" for name, what in arguments_of(kind).items())
    return f"{kind.explained()}\n\nArgs:{arguments}" if arguments else kind.explained()


def as_method(kind: type[Form]) -> Callable[..., Outcome]:
    """With the command's own signature and help, for a notebook's Shift+Tab."""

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
