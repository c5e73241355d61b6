"""A campaign, as users call it."""

from fractions import Fraction
from pathlib import Path
from typing import Any, Self

from ..engine.amendment import Correction
from ..engine.changes import Change
from ..rules.atlas.places import Place
from ..rules.atlas.whereabouts import whereabouts
from ..rules.calendar import Date
from ..rules.errors import AthasError
from ..rules.money import local_price, purse
from ..rules.prices import price_list
from ..rules.world import AnyWorld
from ..storage.repository import Repository
from ..storage.search import entries_with
from .calls import Outcome
from .forecasting import Forecasting
from .party import Party
from .transfers import Transfers


class BaseCampaign(Forecasting, Transfers):
    """All of a campaign but its commands, which api.py adds."""

    def __init__(self, repo: Repository) -> None:
        self.repo = repo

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
    def rules(self) -> str:
        return self.repo.rules.name

    @property
    def world(self) -> AnyWorld:
        """The whole state, as frozen dataclasses."""
        return self.repo.head.world

    @property
    def name(self) -> str:
        return self.world.name

    @property
    def day(self) -> int:
        return self.world.day

    @property
    def water(self) -> Fraction:
        """Gallons within reach of every group."""
        return self.world.stock("water")

    @property
    def food(self) -> Fraction:
        return self.world.stock("food")

    @property
    def miles(self) -> Fraction:
        """Those of the first group that has anyone in it."""
        return self.world.main_group.miles

    @property
    def coins(self) -> Fraction:
        """Ceramic pieces within reach of every group."""
        return purse(self.world.within_reach())

    @property
    def date(self) -> Date:
        return self.world.date

    @property
    def whereabouts(self) -> str:
        """The first group's, such as "38 miles to Silver Spring". Empty if it is not on the map."""
        return whereabouts(self.world, self.world.main_group)

    @property
    def places(self) -> dict[str, Place]:
        return {place.name: place for place in self.world.atlas.places}

    @property
    def prices(self) -> dict[str, Fraction]:
        """By ware, where the first group is."""
        world, wares = self.world, price_list(self.world.wares).values()
        return {ware.name: local_price(world, world.main_group.id, ware) for ware in wares}

    def find_entries(self, words: str) -> list[Outcome]:
        """Those with a line that has all of these words, oldest first."""
        with self.repo.reading() as store:
            found = entries_with(words, store, self.repo.head.entry.id)
            return [Outcome.of(entry, self.repo.rules) for entry, _ in found][::-1]

    @property
    def party(self) -> Party[Any]:
        return Party(self.world, self.repo.rules)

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
