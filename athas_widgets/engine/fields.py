"""The kinds of argument that commands take. Each reads what people type, or names the cause."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from difflib import get_close_matches
from fractions import Fraction
from typing import Annotated, Any, TypeVar, get_args

from pydantic import BeforeValidator, PlainSerializer, PlainValidator, ValidationInfo

from ..rules.amounts import LARGEST, MOST, read_number, show
from ..rules.errors import AthasError
from ..rules.goods import BITS, Supply, Taint
from ..rules.turn import Named
from ..rules.words import read_text
from ..rules.world import Ration, World
from . import limits

N = TypeVar("N", bound=Named)


def _amount(value: object, most: int = MOST) -> Fraction:
    amount = read_number(value, most=most)
    if amount < 0:
        raise ValueError(f"cannot be negative ({show(amount)})")
    return amount


def _coins(value: object, most: int = MOST) -> Fraction:
    if ((amount := _amount(value, most)) * BITS).denominator > 1:
        raise ValueError(f"must be in whole bits, ten to a ceramic piece, not {show(amount)}")
    return amount


def _whole_or_text(amount: Fraction) -> int | str:
    return amount.numerator if amount.denominator == 1 else str(amount)


def whole(low: int, high: int) -> BeforeValidator:
    def read(value: object) -> int:
        if type(value) is int and low <= value <= high:
            return value
        number = read_number(value, f"from {low} to {high:,}", max(high, MOST))
        if number.denominator != 1 or not low <= number <= high:
            raise ValueError(f"must be a whole number from {low} to {high:,}, not {show(number)}")
        return int(number)

    return BeforeValidator(read)


def one_of(choices: Any) -> BeforeValidator:
    """Reads a `Literal` or an enum in any letter case."""
    names: Sequence[str] = get_args(choices) or list(choices)
    by_spelling = {re.sub(r"[\s_-]+", " ", name): name for name in names}

    def read(value: object) -> str:
        spelling = re.sub(r"[\s_-]+", " ", str(value).strip().casefold())
        if spelling not in by_spelling:
            raise ValueError(f"must be one of {', '.join(names)}; not “{value!s:.40}”")
        return by_spelling[spelling]

    return BeforeValidator(read)


def several(pattern: str = r"\s*[,;]\s*", most: int = limits.MEMBERS) -> BeforeValidator:
    """Reads a list, one value alone, or text with the values set apart by `pattern`."""

    def read(value: object) -> list[object]:
        if isinstance(value, str):
            value = [part for part in re.split(pattern, value.strip(), maxsplit=most + 1) if part]
        elif not isinstance(value, Iterable) or hasattr(value, "_fields"):
            value = [value]
        if len(values := list(value)) > most:
            raise ValueError(f"can list at most {most}")
        return values

    return BeforeValidator(read)


def text(most: int, *, one_line: bool = True) -> BeforeValidator:
    return BeforeValidator(lambda value: read_text(value, most, one_line=one_line))


def as_json(value: object, depth: int = 0) -> Any:
    """Reduce a value to the types that the journal can keep. Their reader checks the rest."""
    if depth > 6:
        raise ValueError("is nested too deeply")
    if isinstance(value, Mapping):
        return {str(key): as_json(inner, depth + 1) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [as_json(inner, depth + 1) for inner in value]
    return value if value is None or isinstance(value, int) else str(value)


def fold(name: str) -> str:
    """Fold a name's case and spacing, so that names which differ only in those are equal."""
    return unicodedata.normalize("NFC", " ".join(name.split())).casefold()


def find(things: Sequence[N], wanted: object, what: str, field: str | None = None) -> N:
    """Find a thing by its id or its name, or refuse with a hint."""
    key = str(getattr(wanted, "id", wanted))[: limits.NAME_LETTERS * 2]
    found = next((t for t in things if t.id == key), None) or next(
        (t for t in things if fold(t.name) == fold(key)), None
    )
    if found:
        return found
    if re.fullmatch(r"#\d+", key):
        raise AthasError(f"That {what} is no longer there.", field)
    near = get_close_matches(key, [thing.name for thing in things], n=1)
    hint = f" Did you mean {near[0]}?" if near else ""
    raise AthasError(f"There is no {what} named “{key}”.{hint}", field)


def check_free(things: Sequence[Named], name: str, own_id: str = "") -> None:
    if re.fullmatch(r"#\d+", name):
        raise AthasError(f"A name needs more than a # and a number: “{name}”.", "name")
    if any(fold(thing.name) == fold(name) and thing.id != own_id for thing in things):
        raise AthasError(f"The name “{name}” is taken. Choose another.", "name")


def check_room(things: Sequence[object], most: int, what: str) -> None:
    if len(things) >= most:
        raise AthasError(f"That would pass the limit of {most} {what}.")


def _id_of(what: str, among: Callable[[World], Sequence[Named]]) -> BeforeValidator:
    """Make a validator that turns a name into an id.

    The journal keeps ids, so that a command still fits after a change of name.
    """

    def read(value: object, info: ValidationInfo) -> str:
        assert info.context is not None
        return find(among(info.context), value, what, info.field_name).id

    return BeforeValidator(read)


Amount = Annotated[Fraction, PlainValidator(_amount), PlainSerializer(str)]
Coins = Annotated[Fraction, PlainValidator(_coins), PlainSerializer(_whole_or_text)]
Total = Annotated[Fraction, PlainValidator(lambda n: _amount(n, LARGEST)), PlainSerializer(str)]
"""A figure on a sheet that play adds to. Whatever it comes to, its export must import again."""
Purse = Annotated[
    Fraction, PlainValidator(lambda n: _coins(n, LARGEST)), PlainSerializer(_whole_or_text)
]
Count = Annotated[int, whole(0, MOST)]
HowMany = Annotated[int, whole(1, 10_000)]
Bonus = Annotated[int, whole(-50, 50)]
Name = Annotated[str, text(limits.NAME_LETTERS)]
Faces = Annotated[list[Annotated[int, whole(1, 100)]], several(r"[\s,;]+", limits.TYPED_DICE)]
SupplyName = Annotated[Supply, one_of(Supply)]
TaintName = Annotated[Taint, one_of(Taint)]
RationName = Annotated[Ration, one_of(Ration)]

MemberId = Annotated[str, _id_of("member", lambda world: world.members)]
HolderId = Annotated[str, _id_of("member, vehicle or pile", lambda world: world.holders)]
StoreId = Annotated[str, _id_of("vehicle or pile", lambda world: world.stores)]
GroupId = Annotated[str, _id_of("group", lambda world: world.groups)]
SourceId = Annotated[str, _id_of("source", lambda world: world.sources)]
