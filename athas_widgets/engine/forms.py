"""Arguments as people give them: checked against a campaign, or refused in plain words."""

import inspect
import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from ..rules.errors import AthasError
from ..rules.world import World


class Form(BaseModel):
    """Arguments that are checked against a campaign.

    A subclass's fields are its arguments, and its name is the class's in snake case.
    """

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    positional: ClassVar[tuple[str, ...]] = ()
    """The arguments that a Python call may give without their names."""
    real_luck: ClassVar[tuple[str, ...]] = ()
    """The arguments that are dice or cards from the table, which a reroll leaves out."""

    @classmethod
    def called(cls) -> str:
        return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", cls.__name__).lower()

    @classmethod
    def read(cls, arguments: Mapping[str, object], world: World) -> Self:
        try:
            return cls.model_validate(arguments, context=world)
        except ValidationError as error:
            raise _refusal(cls, error.errors()[0], world) from None
        except UnicodeEncodeError:
            # Pydantic cannot word a refusal that repeats half of a character.
            raise AthasError("That holds a character that cannot be shown.") from None

    @classmethod
    def explained(cls) -> str:
        """Return the class's docstring, or its base's."""
        return inspect.getdoc(cls) or ""

    def given(self, *but: str) -> dict[str, Any]:
        """Return the arguments that the caller named."""
        return {k: v for k, v in self if k in self.model_fields_set and k not in but}


_WORDS = {
    "hp": "hit points",
    "lb": "weight",
    "max": "maximum",
    "con": "Constitution",
    "dc": "DC",
    "drunk": "water drunk",
    "eaten": "food eaten",
}


def label(field: str) -> str:
    spelled = " ".join(_WORDS.get(word, word) for word in field.split("_"))
    return spelled[:1].upper() + spelled[1:]


def _refusal(kind: type[Form], error: ErrorDetails, world: World) -> AthasError:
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
