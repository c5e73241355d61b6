"""A campaign, as users call it."""

from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import Any, Self

from ..engine import limits
from ..engine.amendment import Correction
from ..engine.changes import Change
from ..engine.rulesets import RULESET_NAMES, ruleset
from ..rules.errors import AthasError
from ..rules.world import AnyWorld
from ..storage.keeper import Keeper, new_world
from .calls import File, Outcome, as_method, as_path
from .demos import ready_party
from .forecasting import Forecasting
from .party import Party
from .transfers import Transfers


class Campaign(Forecasting, Transfers):
    """One campaign, in one file. Make one with `create`, `open` or `demo`.

    Every command of its rules is a method: `add_member`, `forage`, `end_day` and so on. Each
    acts on the latest saved state and is saved before it returns, or raises `AthasError` and
    changes nothing.
    """

    def __init__(self, keeper: Keeper) -> None:
        self.keeper = keeper

    @classmethod
    def create(
        cls, path: File | None, rules: str = "5e", seed: int | None = None, name: str = ""
    ) -> Self:
        """A new, empty campaign under "5e" or "saga". With a path of None it is kept in memory."""
        file, chosen = _file(path), ruleset(rules)
        world = new_world(
            chosen,
            name or ((file and file.stem.strip()[: limits.NAME_LETTERS]) or "Campaign"),
            seed,
        )
        return cls(Keeper.create(file, chosen, world))

    @classmethod
    def open(cls, path: File) -> Self:
        return cls(Keeper.open(as_path(path)))

    @classmethod
    def demo(cls, rules: str = "5e", path: File | None = None, seed: int | None = None) -> Self:
        """A ready party, three days out of Tyr. In memory, unless given a path."""
        return cls(ready_party(_file(path), ruleset(rules), seed))

    def close(self) -> None:
        self.keeper.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Campaign {self.name!r}: {self.rules}, day {self.day}, {len(self.party)} members>"

    @property
    def path(self) -> Path | None:
        return self.keeper.database.path

    @property
    def rules(self) -> str:
        return self.keeper.rules.name

    @property
    def world(self) -> AnyWorld:
        """The whole state, as frozen dataclasses."""
        return self.keeper.head.world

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
    def party(self) -> Party:
        return Party(self.world, self.keeper.rules)

    @property
    def journal(self) -> list[Outcome]:
        """Every entry that has not been undone, oldest first."""
        return [Outcome.of(entry, self.keeper.rules) for entry in reversed(self.keeper.story())]

    def run(self, command: str, /, **arguments: Any) -> Outcome:
        """Issue a command by its name."""
        return Outcome.of(self.keeper.submit(str(command), arguments), self.keeper.rules)

    def __getattr__(self, name: str) -> Callable[..., Outcome]:
        if not name.startswith("_") and name != "keeper":
            # Another rule set's command is found too, so that its refusal can say why.
            for rules in (self.rules, *RULESET_NAMES):
                if kind := ruleset(rules).commands.get(name):
                    return as_method(kind, self.run)
        raise AttributeError(f"A campaign has no {name!r}.", name=name, obj=self)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.keeper.rules.commands]

    def undo(self) -> None:
        self.keeper.undo()

    def redo(self) -> None:
        self.keeper.redo()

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
        return Outcome.of(self.keeper.amend(correction), self.keeper.rules)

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
        return self.keeper.preview_amendment(correction).changes


def _file(path: File | None) -> Path | None:
    return None if path is None else as_path(path)


def _id(entry: Outcome | int) -> int:
    if not isinstance(entry, Outcome | int):
        raise AthasError("Name the entry by one from `journal`, or by its id.")
    return entry if isinstance(entry, int) else entry.id
