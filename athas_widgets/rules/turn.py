"""One command's luck, new ids and facts."""

from collections.abc import Mapping, Sequence, Sized
from dataclasses import dataclass
from fractions import Fraction
from hashlib import blake2b
from typing import Any, Protocol, TypeVar

from .amounts import ZERO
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
    """The state of the dice.

    Saved with the campaign, so that undoing and repeating a roll gives the same roll.
    """

    seed: int = 0
    counter: int = 0
    last_id: int = 0


class Turn:
    """Hands a rule its dice and takes down its facts.

    Given the tape of an earlier run of the same command, it hands out the same dice again.
    """

    def __init__(
        self,
        chance: Chance,
        day: int,
        earlier: Tape | None = None,
        crew_sizes: Mapping[str, int] | None = None,
    ) -> None:
        self.day, self._crew_sizes = day, crew_sizes or {}
        self.facts: list[Fact] = []
        self.tape: Tape = {}
        self.is_rerun = earlier is not None
        self.asks = False
        """Whether a player's choice may be left waiting, instead of being made for them."""
        self._first_day = day
        self._seed, self._counter, self._last_id = chance.seed, chance.counter, chance.last_id
        self._earlier = {key: list(values) for key, values in (earlier or {}).items()}

    @property
    def chance(self) -> Chance:
        return Chance(self._seed, self._counter, self._last_id)

    def below(self, limit: int) -> int:
        """Return a fair number from 0 up to `limit`, the same in every version of Python."""
        self._counter += 1
        digest = blake2b(f"{self._seed}/{self._counter}".encode(), digest_size=16).digest()
        return int.from_bytes(digest) % limit

    def shuffled(self, things: Sequence[T]) -> tuple[T, ...]:
        left = list(things)
        return tuple(left.pop(self.below(len(left))) for _ in things)

    def recall(self, key: str) -> Any:
        """Return the next value that the earlier run filed under `key`, or None."""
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

    def _crew(self, who: Named) -> list[str | int]:
        """Give a crew's name and size, so that a story can say "nine of the guards"."""
        crew: str = getattr(who, "crew", "")
        return [crew, self._crew_sizes.get(crew, 0)] if crew else []

    def naming(self, several: Sequence[Named], out_of: Sized = ()) -> dict[str, Any]:
        """Name several holders for a fact. They are "everyone" if they are all that there are."""
        named: dict[str, Any] = {"names": [one.name for one in several]}
        if any(crews := list(map(self._crew, several))):
            named["crews"] = crews
        return named | ({"everyone": True} if len(several) == len(out_of) > 2 else {})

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
        **data: object,
    ) -> None:
        """Take down a fact. `change` is the water and food that entered or left the packs."""
        if who:
            data["name"] = who.name
            if crew := self._crew(who):
                data["crew"] = crew
        change = change or {}
        self.facts.append(
            Fact(
                kind,
                self.day,
                who.id if who else "",
                _plain(data),
                _plain(hidden) if hidden else {},
                tuple(rolls),
                tuple(map(str, cards)),
                change.get("water", ZERO),
                change.get("food", ZERO),
                audience,
            )
        )


class PreviewTurn(Turn):
    """A turn for a preview, which must not show how the dice will fall."""

    def below(self, limit: int) -> int:
        raise RuntimeError("A step that rolls dice needs a `foresee` for previews.")


def _plain(value: object) -> Any:
    """Convert to JSON's types now, so that a new fact equals one read back from the journal."""
    if type(value) is Fraction or isinstance(value, str):
        return str(value)
    if isinstance(value, dict):
        return {key: _plain(inner) for key, inner in value.items()}
    return [_plain(inner) for inner in value] if isinstance(value, list | tuple) else value
