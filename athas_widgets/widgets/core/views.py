"""What the shared widgets ask a rule set for. Each answer goes to its own template, as `own`."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic, NamedTuple

from ...rules.world import Member, W, World


class WayCheck(NamedTuple):
    guide: Member
    sum: str
    chance: Fraction
    """The chance of getting lost."""


@dataclass(frozen=True)
class Tonight:
    """What ending the day would do."""

    after: World
    """The world once everyone has eaten and drunk."""
    served: Mapping[str, Mapping[str, Fraction]]
    """What is served, by group and then by supply."""
    notes: Mapping[str, list[str]]
    """Notes on what changes the miles, by group."""
    ways: Mapping[str, WayCheck | None]
    """The guide's check, by group."""


class Views(ABC, Generic[W]):
    @abstractmethod
    def sheet(self, world: W) -> object: ...

    @abstractmethod
    def camp(self, world: W, draft: Mapping[str, Any], *, each: Collection[str] = ()) -> Tonight:
        """Work out what ending the day would do.

        `draft` is the arguments typed for End day. `each` are shown with their conditions.
        """

    @abstractmethod
    def player(self, world: W, member: str) -> object:
        """Return the rule set's part of a player's page. `member` is empty for the table screen."""
