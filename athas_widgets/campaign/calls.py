"""Commands as Python methods: what they take, and what they give back."""

from collections.abc import Callable
from dataclasses import dataclass
from inspect import Parameter, Signature
from os import PathLike
from pathlib import Path
from typing import Any

from ..engine.command import Command
from ..engine.journal import Entry
from ..engine.prose import lines
from ..engine.ruleset import AnyRuleset
from ..rules.errors import AthasError
from ..rules.facts import Fact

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

    @classmethod
    def of(cls, entry: Entry, rules: AnyRuleset) -> "Outcome":
        return cls(entry.id, entry.name, entry.day, entry.record.arguments, entry.facts, rules)

    def __repr__(self) -> str:
        return "\n".join(line.text for line in lines(self.facts, self.rules))


def as_path(file: object) -> Path:
    if not isinstance(file, str | PathLike) or "\0" in str(file):
        raise AthasError(f"Give the path of a file, not {file!r:.40}.")
    return Path(file).expanduser()


def as_method(kind: type[Command], run: Callable[..., Outcome]) -> Callable[..., Outcome]:
    """With the command's own signature and help, for a notebook's Shift+Tab."""

    def method(*values: Any, **arguments: Any) -> Outcome:
        named = dict(zip(kind.positional, values, strict=False))
        if len(values) > len(named) or named.keys() & arguments.keys():
            raise AthasError(f"That call does not fit {kind.called()}{signature}.")
        return run(kind.called(), **named, **arguments)

    fields = kind.model_fields
    order = [*kind.positional, *(name for name in fields if name not in kind.positional)]
    signature = Signature(
        [
            Parameter(
                name,
                Parameter.POSITIONAL_OR_KEYWORD
                if name in kind.positional
                else Parameter.KEYWORD_ONLY,
                default=Parameter.empty if fields[name].is_required() else fields[name].default,
            )
            for name in order
        ]
    )
    method.__name__, method.__doc__ = kind.called(), kind.explained()
    method.__signature__ = signature  # type: ignore[attr-defined]
    return method
