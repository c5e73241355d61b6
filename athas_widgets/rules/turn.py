"""One command's dice, new ids and facts."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from hashlib import blake2b
from typing import Any, Protocol, TypeVar

from .amounts import ZERO
from .errors import AthasError
from .facts import EVERYONE, Fact, Roll

T = TypeVar("T")
Tape = dict[str, list[Any]]
"""Every die, card and id that a command used, filed under who used it and for what."""


class Named(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...


@dataclass(frozen=True)
class Chance:
    """Saved with the campaign, so that undoing and repeating a roll gives the same roll."""

    seed: int = 0
    counter: int = 0
    last_id: int = 0


class Turn:
    """Hands a rule its dice and takes down its facts.

    Given the tape of an earlier run of the same command, it hands out the same dice again.
    """

    def __init__(self, chance: Chance, day: int, earlier: Tape | None = None) -> None:
        self.day = day
        self.facts: list[Fact] = []
        self.tape: Tape = {}
        self._first_day = day
        self._seed, self._counter, self._last_id = chance.seed, chance.counter, chance.last_id
        self._earlier = {key: list(values) for key, values in (earlier or {}).items()}

    @property
    def chance(self) -> Chance:
        return Chance(self._seed, self._counter, self._last_id)

    def below(self, limit: int) -> int:
        """A fair number from 0 up to `limit`, the same in every version of Python."""
        self._counter += 1
        digest = blake2b(f"{self._seed}/{self._counter}".encode(), digest_size=16).digest()
        return int.from_bytes(digest) % limit

    def shuffled(self, things: Sequence[T]) -> tuple[T, ...]:
        left = list(things)
        return tuple(left.pop(self.below(len(left))) for _ in things)

    def recall(self, key: str) -> Any:
        """The next value that the earlier run filed under `key`, or None."""
        values = self._earlier.get(f"{self.day - self._first_day}/{key}")
        return values.pop(0) if values else None

    def record(self, key: str, value: T) -> T:
        self.tape.setdefault(f"{self.day - self._first_day}/{key}", []).append(value)
        return value

    def new_id(self, key: str = "") -> str:
        known: str | None = self.recall(f"id/{key}")
        if not known:
            self._last_id += 1
        return self.record(f"id/{key}", known or f"#{self._last_id}")

    def tell(
        self,
        kind: str,
        who: Named | None = None,
        /,
        *,
        rolls: Sequence[Roll] = (),
        cards: Sequence[object] = (),
        change: dict[Any, Fraction] | None = None,
        hidden: dict[str, Any] | None = None,
        audience: str = EVERYONE,
        **data: Any,
    ) -> None:
        """Take down a fact. `change` is the water and food that entered or left the packs."""
        if who:
            data["name"] = who.name
        change = change or {}
        self.facts.append(
            Fact(
                kind,
                self.day,
                who.id if who else "",
                _plain(data),
                _plain(hidden or {}),
                tuple(rolls),
                tuple(map(str, cards)),
                change.get("water", ZERO),
                change.get("food", ZERO),
                audience,
            )
        )


def _plain(value: Any) -> Any:
    """As it will come back from the journal, so that new and old facts read alike."""
    if isinstance(value, dict):
        return {key: _plain(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(inner) for inner in value]
    return str(value) if type(value) is Fraction or isinstance(value, str) else value


class Dice:
    """One member's dice: those typed in are used in order, and the rest are rolled."""

    def __init__(self, turn: Turn, who: Named, typed: Sequence[int], field: str = "rolls") -> None:
        self._turn, self._who, self._field = turn, who, field
        self._key = f"{who.id}/{field}"
        self._unchanged = turn.recall(f"{self._key}/typed") == list(typed)
        # On a rerun a typed die keeps the job it had; only the spare ones are free for new jobs.
        self._typed: list[int] = (
            turn.recall(f"{self._key}/spare") or [] if self._unchanged else list(typed)
        )
        if typed:
            turn.record(f"{self._key}/typed", list(typed))

    def roll(self, sides: int, purpose: str) -> Roll:
        key = f"{self._key}/{purpose}/{sides}"
        earlier = self._turn.recall(key)
        if earlier and (self._unchanged or not (self._typed or earlier[1])):
            face, typed = earlier
        elif self._typed:
            face, typed = self._typed.pop(0), True
        else:
            face, typed = self._turn.below(sides) + 1, False
        if not 1 <= face <= sides:
            self._refuse(f"A d{sides} cannot show {face} ({self._who.name}’s {purpose}).")
        self._turn.record(key, [face, typed])
        return Roll(sides, face, typed)

    def put_away(self, largest: int) -> None:
        """Journal the typed dice that nothing used, unless no die here could show them."""
        if not self._typed:
            return
        if max(self._typed) > largest:
            self._refuse(f"A d{largest} cannot show {max(self._typed)} ({self._who.name}’s roll).")
        self._turn.record(f"{self._key}/spare", self._typed)
        self._turn.tell("spare_dice", self._who, faces=self._typed)

    def _refuse(self, message: str) -> None:
        raise AthasError(message, f"{self._field}.{self._who.id}")
