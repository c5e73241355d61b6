"""Walking JSON whose shape is not to be trusted."""

import json
from dataclasses import dataclass
from fractions import Fraction

from ..engine import limits
from ..rules.amounts import read_number
from ..rules.errors import AthasError
from .drafts import tidy


@dataclass(frozen=True)
class Node:
    """A value in a JSON document, with its path.

    Any path may be asked for. What is missing is empty; a wrong number is refused by path.
    """

    value: object
    file: str
    path: str = ""

    def __getitem__(self, path: str) -> "Node":
        value = self.value
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return Node(value, self.file, f"{self.path}.{path}".lstrip("."))

    def __bool__(self) -> bool:
        return bool(self.value)

    @property
    def given(self) -> bool:
        return self.value is not None and self.value != ""

    def each(self) -> list["Node"]:
        """Return the members of a list, or the values of an object."""
        inner = list(self.value.values()) if isinstance(self.value, dict) else self.value
        if not isinstance(inner, list):
            return []
        return [Node(value, self.file, f"{self.path}[{n}]") for n, value in enumerate(inner)]

    def each_within_limit(self) -> list["Node"]:
        """Return `each`, but refuse too many: items and modifiers are gone through many times."""
        if len(things := self.each()) > limits.CHARACTER_ITEMS:
            raise self.refusal(f"lists more than {limits.CHARACTER_ITEMS:,} things")
        return things

    @property
    def text(self) -> str:
        if isinstance(self.value, float):
            return str(self.value).removesuffix(".0")
        return tidy(str(self.value)) if isinstance(self.value, str | int) else ""

    @property
    def long_text(self) -> str:
        """Return the text at length, to search and not to show."""
        return self.value[: limits.NOTE_LETTERS] if isinstance(self.value, str) else ""

    def number(self, otherwise: Fraction | int = 0) -> Fraction:
        try:
            return read_number(self.value) if self.given else Fraction(otherwise)
        except ValueError as error:
            raise self.refusal(str(error)) from None

    def whole(self, otherwise: int = 0) -> int:
        return int(self.number(otherwise))

    def refusal(self, cause: str) -> AthasError:
        return AthasError(f"{self.file}: {self.path} {tidy(cause, 200)}.")


def read_json(text: str, file: str) -> Node:
    if sum(map(text.count, ",[{")) > limits.JSON_VALUES:
        raise AthasError(
            f"{file} holds more than {limits.JSON_VALUES:,} values: no character does."
        )
    try:
        return Node(json.loads(text, strict=False), file)
    except RecursionError:
        raise AthasError(f"{file} is nested too deeply to be a character.") from None
    except json.JSONDecodeError as error:
        cause = f"{error.msg.removesuffix(' at')} at line {error.lineno}, column {error.colno}"
        raise AthasError(f"{file} is not whole JSON: {cause}. Export it again.") from None
    except ValueError:
        raise AthasError(f"{file} holds a number that is too long to read.") from None
