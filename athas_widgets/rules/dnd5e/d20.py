"""Checks and saves: meeting the DC succeeds, and a natural 1 or 20 is nothing special."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from ..almanac.effects import Effects, added_up, among
from ..almanac.kinds import note, notes_for_fact
from ..dice import Dice
from ..facts import Roll


@dataclass(frozen=True)
class Occasion:
    """What the GM grants or imposes on one roll."""

    advantage: bool = False
    disadvantage: bool = False
    bonus: int = 0


ORDINARY = Occasion()


@dataclass(frozen=True)
class D20Test:
    dc: int
    bonus: int
    advantage: bool = False
    hindrances: tuple[str, ...] = ()
    """Each cause of disadvantage."""
    notes: tuple[str, ...] = ()
    """Notes on the bonuses and advantage that effects give."""

    def with_effects(self, effects: Effects, roll: str) -> "D20Test":
        if not effects:
            return self
        bonuses, helps = among(effects, "bonus", roll), among(effects, "advantage", roll)
        return D20Test(
            self.dc,
            self.bonus + added_up(bonuses),
            self.advantage or bool(helps),
            (*self.hindrances, *(effect.name for effect in among(effects, "disadvantage", roll))),
            (*self.notes, *map(note, bonuses), *(effect.name for effect in helps)),
        )

    def in_the(self, travel: str) -> "D20Test":
        """Add disadvantage at night, for foraging and finding the way."""
        dark = ("the dark",) if travel == "night" else ()
        return replace(self, hindrances=self.hindrances + dark) if dark else self

    def on(self, occasion: Occasion) -> "D20Test":
        ruled = ("the GM’s call",) if occasion.disadvantage else ()
        bonus, advantage = self.bonus + occasion.bonus, self.advantage or occasion.advantage
        return D20Test(self.dc, bonus, advantage, self.hindrances + ruled, self.notes)

    @property
    def lean(self) -> int:
        """Return 1 for advantage, -1 for disadvantage, 0 for neither or both."""
        return self.advantage - bool(self.hindrances)

    @property
    def chance(self) -> Fraction:
        good = min(20, max(0, 21 + self.bonus - self.dc))
        if not self.lean:
            return Fraction(good, 20)
        return Fraction(400 - (20 - good) ** 2 if self.lean > 0 else good**2, 400)

    def roll(self, dice: Dice, purpose: str) -> "D20Result":
        rolls = [dice.roll(20, purpose) for _ in range(1 + abs(self.lean))]
        kept = max(rolls, key=lambda roll: roll.face * self.lean)
        shown = tuple(roll if roll is kept else replace(roll, kept=False) for roll in rolls)
        return D20Result(self, shown, kept.face)


@dataclass(frozen=True)
class D20Result:
    test: D20Test
    rolls: tuple[Roll, ...]
    face: int

    @property
    def success(self) -> bool:
        return self.face + self.test.bonus >= self.test.dc

    def details(self) -> dict[str, Any]:
        """Return the arithmetic, for a fact."""
        test = self.test
        return {
            "face": self.face,
            "bonus": test.bonus,
            "lean": test.lean,
            "hindrances": test.hindrances,
            "success": self.success,
            **notes_for_fact(test.notes),
        }
