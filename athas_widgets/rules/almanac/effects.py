"""An effect: one of a short list of things that an article can do. The rules never read names."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from ..amounts import ZERO

Kind = Literal[
    "need", "fixed need", "heat", "ignore heat", "bonus", "advantage", "disadvantage", "yield",
    "no foraging", "miles", "more miles", "run", "ignore difficult terrain", "never lost",
    "source", "endless source", "feeds", "provides", "shelter", "no long rest", "shed exhaustion",
    "hit dice", "capacity", "hazard",
]  # fmt: skip
ADDING: tuple[Kind, ...] = ("source", "feeds", "provides", "shelter")
"""The kinds of effect for which each cast adds its own.

Any other effect counts once, however many have it.
"""
CAST_AHEAD: tuple[Kind, ...] = ("source", "feeds")
"""The kinds that a feature can give when it is cast, and not only in the evening."""
SHARED: tuple[Kind, ...] = (
    *ADDING, "endless source", "miles", "more miles", "ignore difficult terrain", "never lost",
)  # fmt: skip
"""A feature's effects of these kinds are for its owner's whole group."""
USUAL_HEAT = Fraction(2)
"""What an ordinary hot day multiplies water by."""


@dataclass(frozen=True)
class DamageDice:
    """Damage as dice and a bonus, such as 2d6 + 1."""

    dice: int = 0
    sides: int = 0
    plus: int = 0

    def __str__(self) -> str:
        parts = (f"{self.dice}d{self.sides}" if self.dice else "", str(self.plus or ""))
        return " + ".join(filter(None, parts))


@dataclass(frozen=True)
class HazardTerms:
    """A save or an action, and what failing it costs. With no `dc`, all fail."""

    name: str
    save: str
    dc: int = 0
    levels: int = 0
    """The levels of exhaustion, or points of Endurance, that failing costs."""
    draw: bool = False
    """Whether failing costs a draw for dehydration, as on about half water."""
    damage: DamageDice | None = None
    half: bool = False
    """Whether success takes half of the damage."""
    water: Fraction = ZERO
    """The share of the member's water that is lost."""
    food: Fraction = ZERO
    unsheltered: bool = False
    """Whether it is only for those with no shelter."""

    @property
    def cause(self) -> str:
        """Return its name as a cause of death."""
        return self.name.lower()


@dataclass(frozen=True)
class Effect:
    name: str
    """Its article's name, to show in the arithmetic."""
    kind: Kind
    of: str = ""
    """The supply, the roll or the shelter. If empty, it is for all."""
    by: Fraction = ZERO
    hazard: HazardTerms | None = None
    on: tuple[str, ...] = ()
    """The only grounds on which it holds."""
    not_on: tuple[str, ...] = ()
    paces: tuple[str, ...] = ()
    foraging: bool = False
    """Whether it holds only on a day when there is something to find, and foraging is possible."""
    largest: str = ""
    """The largest size that a shelter admits. If empty, it admits all."""


Effects = tuple[Effect, ...]


def among(effects: Effects, kind: Kind, of: str = "") -> list[Effect]:
    return [effect for effect in effects if effect.kind == kind and effect.of in ("", of)]


def product(effects: Iterable[Effect]) -> Fraction:
    return math.prod((effect.by for effect in effects), start=Fraction(1))


def added_up(effects: Iterable[Effect]) -> int:
    return sum(int(effect.by) for effect in effects)


def need_under(need: Fraction, effects: Effects, supply: str) -> Fraction:
    """Apply effects to a need: take the least that any sets it to, and then multiply."""
    if not effects:
        return need
    need = min((effect.by for effect in among(effects, "fixed need", supply)), default=need)
    return math.prod((effect.by for effect in among(effects, "need", supply)), start=need)


def miles_under(miles: int, effects: Effects) -> Fraction:
    """Apply effects to a day's miles: add, and then multiply.

    A group that does not set out gains none.
    """
    more = added_up(among(effects, "more miles")) if miles else 0
    return max(0, miles + more) * product(among(effects, "miles"))


def is_harsh(effect: Effect) -> bool:
    if effect.kind in ("need", "heat"):
        return effect.by > (USUAL_HEAT if effect.kind == "heat" else 1)
    if effect.kind in ("yield", "miles", "bonus", "more miles"):
        return effect.by < 1
    return effect.kind in ("disadvantage", "no foraging", "no long rest", "hazard")


def hazards_in(effects: Iterable[Effect]) -> list[HazardTerms]:
    """List the effects' hazards, each once, in an order that does not depend on who has it."""
    return sorted({effect.hazard for effect in effects if effect.hazard}, key=repr)
