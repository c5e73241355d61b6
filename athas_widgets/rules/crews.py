"""Crews: like members who are shown and ordered about as one. The rules see only the members."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from .grammar import plural_of, upper_first
from .world import Holder, Member

T = TypeVar("T")
H = TypeVar("H", bound=Holder)


@dataclass(frozen=True)
class Crew(Generic[T]):
    """Those of one crew who are in one group, or anyone else alone."""

    id: str
    """An id that a command takes in place of a member's. For one alone, it is theirs."""
    name: str
    """The crew's name in the plural, such as "Guards"."""
    members: list[T]

    @property
    def many(self) -> bool:
        return len(self.members) > 1


def crew_id(member: Member) -> str:
    return f"{member.group} {member.crew}"


def title_of(member: Member) -> str:
    """Return the name of a member's crew, such as "Guards", or else their own."""
    return upper_first(plural_of(member.crew)) if member.crew else member.name


def crews_of(things: Iterable[T], holder_of: Callable[[T], Holder]) -> list[Crew[T]]:
    """Gather whatever is about a holder by crew, each where its first member stands."""
    found: dict[str, list[T]] = {}
    for thing in things:
        holder = holder_of(thing)
        key = crew_id(holder) if isinstance(holder, Member) and holder.crew else holder.id
        found.setdefault(key, []).append(thing)

    def crew(key: str, members: list[T]) -> Crew[T]:
        first = holder_of(members[0])
        if members[1:] and isinstance(first, Member):
            return Crew(key, title_of(first), members)
        return Crew(first.id, first.name, members)

    return [crew(key, members) for key, members in found.items()]


def crews(holders: Iterable[H]) -> list[Crew[H]]:
    return crews_of(holders, lambda holder: holder)


def crew_sizes(members: Iterable[Member]) -> Counter[str]:
    """Count the living members of each crew."""
    return Counter(member.crew for member in members if member.crew and member.alive)
