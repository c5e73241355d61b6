"""A campaign, as users call it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

from ..charts.frames import Row
from ..engine.amendment import Correction
from ..engine.changes import Change
from ..engine.coming_notes import coming_notes
from ..rules.due_notes import due_notes
from ..rules.errors import AthasError
from ..rules.prepared import Prepared
from ..rules.world import World
from ..storage.repository import Repository
from ..storage.search import entries_with
from .calls import Outcome
from .forecasting import Forecasting
from .observers import Observers
from .reading import CampaignReader
from .records import Records, records
from .transfers import Transfers


class BaseCampaign(CampaignReader, Forecasting, Transfers):
    """All of a campaign but its commands, which api.py adds."""

    def __init__(self, repo: Repository) -> None:
        self.repo, self._observers = repo, Observers(repo)

    def close(self) -> None:
        self.repo.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Campaign {self.name!r}: {self.rules}, day {self.day}, {len(self.party)} members>"

    @property
    def path(self) -> Path | None:
        return self.repo.database.path

    @property
    def world(self) -> World:
        """The whole state, as frozen dataclasses."""
        return self.repo.head.world

    @property
    def prepared(self) -> list[Prepared]:
        """The notes that are still waiting, in the order that the road will bring them."""
        return [each.note for each in coming_notes(self.world, self.repo.rules)]

    @property
    def due(self) -> list[Prepared]:
        """The prepared notes that have come up, and are not yet dealt with."""
        return due_notes(self.world)

    def fork(self) -> Self:
        """An independent copy in memory, with the journal and the same dice to come."""
        return type(self)(self.repo.fork())

    def observe(self, callback: Callable[[Outcome], object]) -> None:
        """Call it with each new outcome, whoever causes it. If it fails, that is logged."""
        self._observers.add(callback)

    def unobserve(self, callback: Callable[[Outcome], object]) -> None:
        self._observers.remove(callback)

    def records(self, of: Records) -> list[Row]:
        """Flat rows of plain values, for pandas, Polars or Altair."""
        return records(self.repo, of)

    def find_entries(self, words: str) -> list[Outcome]:
        """Those with a line that has all of these words, oldest first."""
        with self.repo.reading() as store:
            found = entries_with(words, store.story(self.repo.head.entry.id), store.rules)
            return [Outcome.of(entry, self.repo.rules) for entry, _ in found][::-1]

    @property
    def journal(self) -> list[Outcome]:
        """Every entry that has not been undone, oldest first."""
        return [Outcome.of(entry, self.repo.rules) for entry in reversed(self.repo.story())]

    def run(self, command: str, /, **arguments: Any) -> Outcome:
        """Issue a command by its name."""
        return Outcome.of(self.repo.submit(str(command), arguments), self.repo.rules)

    def undo(self) -> None:
        self.repo.undo()

    def redo(self) -> None:
        self.repo.redo()

    def amend(
        self,
        entry: Outcome | int,
        /,
        *,
        strike: bool = False,
        reroll: bool = False,
        from_then_on: bool = False,
        **arguments: Any,
    ) -> Outcome:
        """Change a past entry's arguments, `strike` it out or `reroll` it. One Undo reverses it.

        Later commands run again with the dice and cards that they had. A day's corrected
        conditions are for that day alone, unless they hold `from_then_on`.
        """
        correction = Correction(_id(entry), arguments, strike, reroll, from_then_on)
        return Outcome.of(self.repo.amend(correction), self.repo.rules)

    def preview_amend(
        self,
        entry: Outcome | int,
        /,
        *,
        strike: bool = False,
        reroll: bool = False,
        from_then_on: bool = False,
        **arguments: Any,
    ) -> list[Change]:
        """What `amend` would change, without keeping it."""
        correction = Correction(_id(entry), arguments, strike, reroll, from_then_on)
        return self.repo.preview_amendment(correction).changes


def _id(entry: Outcome | int) -> int:
    if not isinstance(entry, Outcome | int):
        raise AthasError("Name the entry by one from `journal`, or by its id.")
    return entry if isinstance(entry, int) else entry.id
