"""An entry of the journal: a command, the dice and cards that it used, and what came of it."""

from dataclasses import dataclass, field
from typing import Any

from ..rules.facts import Fact
from ..rules.turn import Tape

BEGIN, AMEND = "begin", "amend"
"""The two entries that are not commands."""


@dataclass(frozen=True)
class Record:
    arguments: dict[str, Any] = field(default_factory=dict)
    tape: Tape = field(default_factory=dict)
    facts: tuple[Fact, ...] = ()
    that_day: tuple[dict[str, Any], ...] = ()
    """Conditions amended for one group, where `arguments` are for every group."""
    lasting: tuple[dict[str, Any], ...] | None = None
    """The conditions for later days, where they are not those of the entry's own day."""


@dataclass(frozen=True)
class Entry:
    name: str
    day: int
    """The day on which it was issued."""
    actor: str
    record: Record
    id: int = 0

    @property
    def facts(self) -> tuple[Fact, ...]:
        return self.record.facts

    @property
    def title(self) -> str:
        return self.name.replace("_", " ").capitalize()
