"""The arguments that name a member, a whole crew, or so many of a crew."""

from collections.abc import Callable, Iterable, Sequence
from typing import Annotated

from pydantic import BeforeValidator, PlainValidator, ValidationInfo

from ..rules.crews import crew_id, title_of
from ..rules.errors import AthasError
from ..rules.grammar import count_and_name
from ..rules.world import Holder, World
from . import limits
from .fields import HolderId, MemberId, find, fold


def crew_named(world: World, said: object) -> list[str]:
    """Return the ids of a crew's living members, given its id or its name, singular or plural.

    A holder's own name comes before a crew's.
    """
    wanted = fold(str(said)[: limits.NAME_LETTERS * 2])
    crew = (m for m in world.members if m.crew and m.alive)
    ids = [m.id for m in crew if wanted in map(fold, (m.crew, title_of(m), crew_id(m)))]
    return [] if ids and any(fold(holder.name) == wanted for holder in world.holders) else ids


def _ids(
    world: World, among: Sequence[Holder], value: object, what: str, field: str | None
) -> list[str]:
    try:
        return [find(among, value, what, field).id]
    except AthasError:
        said = str(value)[: limits.NAME_LETTERS * 2]
        count, name = (None, said) if crew_named(world, said) else count_and_name(said)
        if not (ids := crew_named(world, name)):
            raise
    if count is not None and not 0 < count <= len(ids):
        title = title_of(world.member(ids[0]))
        raise AthasError(f"Say from 1 to {len(ids)} of the {title}, not {count}.", field)
    return ids[:count]


def _listing(
    what: str, among: Callable[[World], Sequence[Holder]]
) -> Callable[[object, ValidationInfo], list[str]]:
    def read(value: object, info: ValidationInfo) -> list[str]:
        assert info.context is not None
        world = info.context
        if isinstance(value, Iterable) and not isinstance(value, str):
            each = list(value)
        else:
            each = [] if value == "" else [value]
        if len(each) > (most := limits.MEMBERS + limits.STORES):
            raise ValueError(f"can list at most {most}")
        return [id for one in each for id in _ids(world, among(world), one, what, info.field_name)]

    return read


_members = _listing("member", lambda world: world.members)
_holders = _listing("member, vehicle or pile", lambda world: world.holders)


def _one_or_more(read: Callable[[object, ValidationInfo], list[str]]) -> PlainValidator:
    def one_or_more(value: object, info: ValidationInfo) -> str | list[str]:
        if value is None or not (ids := list(dict.fromkeys(read(value, info)))):
            raise ValueError("cannot be empty")
        return ids if ids[1:] else ids[0]

    return PlainValidator(one_or_more)


MemberIds = Annotated[list[MemberId], BeforeValidator(_members)]
HolderIds = Annotated[list[HolderId], BeforeValidator(_holders)]
Whom = Annotated[str | list[str], _one_or_more(_members)]
"""One member's id, or a list of several."""
Mounts = Annotated[str | list[str], _one_or_more(_holders)]


def ids_of(whom: str | list[str] | None) -> list[str]:
    return [whom] if isinstance(whom, str) else whom or []
