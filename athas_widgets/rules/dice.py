"""One member's dice, typed in from the table or rolled."""

from collections.abc import Sequence

from .errors import AthasError
from .facts import Roll
from .turn import Named, Turn


class Dice:
    """One member's dice: those typed in are used in order, and the rest are rolled."""

    def __init__(self, turn: Turn, who: Named, typed: Sequence[int], field: str = "rolls") -> None:
        self._turn, self._who, self._field = turn, who, field
        self._key = f"{who.id}/{field}"
        self._unchanged = turn.recall(f"{self._key}/typed") == list(typed)
        # On a rerun, each typed die goes to the same roll as before. New rolls use the spare ones.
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
        """Journal the typed dice that were not used. Refuse any that is above `largest`."""
        if not self._typed:
            return
        if max(self._typed) > largest:
            self._refuse(f"A d{largest} cannot show {max(self._typed)} ({self._who.name}’s roll).")
        self._turn.record(f"{self._key}/spare", self._typed)
        self._turn.tell("spare_dice", self._who, faces=self._typed)

    def _refuse(self, message: str) -> None:
        raise AthasError(message, f"{self._field}.{self._who.id}")
