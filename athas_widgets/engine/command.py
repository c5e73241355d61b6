"""What every command has: a name, checked arguments, and one way to be refused."""

import inspect
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from importlib import import_module
from pkgutil import iter_modules
from typing import TYPE_CHECKING, Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from ..rules.errors import AthasError
from ..rules.turn import Turn
from ..rules.world import AnyWorld, Holder, Member
from .fields import Count

if TYPE_CHECKING:
    from .ruleset import AnyRuleset


class Form(BaseModel):
    """Values as people give them, checked against a campaign."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    @classmethod
    def called(cls) -> str:
        return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", cls.__name__).lower()

    @classmethod
    def read(cls, arguments: Mapping[str, Any], world: AnyWorld) -> Self:
        try:
            return cls.model_validate(arguments, context=world)
        except ValidationError as error:
            raise _refusal(cls, error.errors()[0], world) from None


class Command(Form, ABC):
    """A subclass's fields are its arguments, and its name is the class's in snake case."""

    positional: ClassVar[tuple[str, ...]] = ()
    """The arguments that a Python call may give without their names."""
    rearranges: ClassVar[bool] = True
    """False for finds and meals, which leave the pace that a group set out at alone (R18)."""

    real_luck: ClassVar[tuple[str, ...]] = ()
    """The arguments that are dice or cards from the table, which a reroll leaves out."""

    @classmethod
    def explained(cls) -> str:
        """Its docstring, or its base's."""
        return inspect.getdoc(cls) or ""

    @abstractmethod
    def apply(self, world: Any, turn: Turn, rules: "AnyRuleset") -> AnyWorld:
        """The world afterwards. Raises `AthasError` to refuse."""

    def open_to(self, world: Any, member: str) -> bool:
        """Whether this member's player may issue it."""
        return False

    def in_effect(self, before: AnyWorld, after: AnyWorld, rules: "AnyRuleset") -> dict[str, Any]:
        """What arguments that were not given came to, for the form that amends it."""
        return {}

    def given(self, *but: str) -> dict[str, Any]:
        """The arguments that the caller named."""
        return {k: v for k, v in self if k in self.model_fields_set and k not in but}


class Daily(Command):
    """A command that a page issues for the day that it shows."""

    day: Count | None = None

    def check_day(self, world: AnyWorld) -> None:
        if self.day is not None and self.day != world.day:
            gone = "has already ended" if self.day < world.day else "has been undone"
            raise AthasError(
                f"Day {self.day} {gone}, perhaps in another tab. It is now day {world.day}, "
                "and nothing more was done."
            )


def commands_in(package: str) -> dict[str, type[Command]]:
    """Every command that a package's modules define, so that a new one needs no registering.

    A class with no `apply`, or whose name ends in "Base", is only for others to build on.
    """
    files = iter_modules(import_module(package).__path__)
    modules = [import_module(f"{package}.{f.name}") for f in files if f.name != "ruleset"]
    found = (thing for module in modules for thing in vars(module).values())
    kinds = (kind for kind in found if isinstance(kind, type) and issubclass(kind, Command))
    return {
        kind.called(): kind
        for kind in kinds
        if not (kind.__abstractmethods__ or kind.__name__.endswith("Base"))
    }


def check_present(member: Member, doing: str, field: str | None = None) -> None:
    if not member.present:
        state = "off-screen" if member.alive else "dead"
        raise AthasError(f"{member.name} is {state}, and cannot {doing}.", field)


def check_all_present(world: AnyWorld, doing: str, **by_field: Iterable[str]) -> None:
    for field, ids in by_field.items():
        for id in ids:
            check_present(world.member(id), doing, f"{field}.{id}")


def check_together(world: AnyWorld, one: Holder, other: Holder, field: str) -> None:
    reach = {holder.id for holder in world.within_reach(one.group)}
    for holder in (one, other):
        if isinstance(holder, Member):
            check_present(holder, "take part", field)
        if holder.id not in reach:
            raise AthasError(f"{one.name} and {other.name} are not together.", field)


def label(field: str) -> str:
    words = {"hp": "hit points", "lb": "weight", "max": "maximum", "con": "Constitution"}
    spelled = " ".join(words.get(word, word) for word in field.split("_"))
    return spelled[:1].upper() + spelled[1:]


def _refusal(kind: type[Form], error: ErrorDetails, world: AnyWorld) -> AthasError:
    path = [part for part in error["loc"] if isinstance(part, str) and "[" not in part]
    name, field = (path or ["arguments"])[0], ".".join(path)
    if error["type"] == "extra_forbidden":
        near = get_close_matches(name, list(kind.model_fields), n=1)
        hint = f"Did you mean {near[0]}?" if near else f"It takes {', '.join(kind.model_fields)}."
        return AthasError(f"{kind.called()} takes no “{name:.40}”. {hint}")
    names = {holder.id: holder.name for holder in world.holders}
    subject = label(name) + "".join(f" for {names.get(key, key)}" for key in path[1:2])
    if error["type"] == "missing":
        return AthasError(f"{subject} is needed.", field)
    if error["input"] is None:
        return AthasError(f"{subject} cannot be empty.", field)
    if error["type"] != "value_error":
        cause = error["msg"].replace("Input should", "must").split(", unable")[0]
        return AthasError(f"{subject} {cause}, not {error['input']!r:.40}.", field)
    cause = str(error["ctx"]["error"])
    return AthasError(f"{subject}{':' if cause[0] == '“' else ''} {cause}.", field)
