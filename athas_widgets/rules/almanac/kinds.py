"""What each kind of effect takes, and how it reads."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from typing import Any, NamedTuple

from ..amounts import show
from .effects import Effect, Effects, HazardTerms, Kind, among


class Parameter(NamedTuple):
    """The number that an effect takes."""

    key: str
    low: int
    high: int
    whole: bool = True


class Shape(NamedTuple):
    title: str
    says: str
    of: str = ""
    """Which of the rule set's `choices` it takes, if any."""
    figure: Parameter | None = None
    needs_of: bool = False


_TIMES = Parameter("times", 0, 10, whole=False)
_AMOUNT = Parameter("amount", 0, 1_000, whole=False)
_COUNT = Parameter("count", 1, 200)
_MORE = Parameter("amount", -50, 50)

SHAPES: dict[Kind, Shape] = {
    "need": Shape("Multiply a need", "{of} needed ×{by}", "supply", _TIMES),
    "fixed need": Shape("Set a need", "needs {by}{unit} of {of} a day", "supply", _AMOUNT),
    "heat": Shape(
        "Set what heat multiplies water by",
        "water needed is ×{by} for the heat",
        "",
        _TIMES._replace(low=1),
    ),
    "ignore heat": Shape("Ignore heat", "unaffected by heat"),
    "bonus": Shape("Bonus to a roll", "{signed} to {of}", "roll", _MORE),
    "advantage": Shape("Advantage", "advantage on {of}", "roll"),
    "disadvantage": Shape("Disadvantage", "disadvantage on {of}", "roll"),
    "yield": Shape("Multiply what is found", "{of} found ×{by}", "supply", _TIMES),
    "no foraging": Shape("No foraging", "no foraging"),
    "miles": Shape("Multiply the miles", "miles ×{by}", "", _TIMES),
    "more miles": Shape("Add miles", "{signed} miles a day", "", _MORE),
    "run": Shape(
        "Run, adding Constitution to the miles",
        "if all on foot run, their lowest Constitution is added to the miles",
    ),
    "ignore difficult terrain": Shape("Ignore difficult terrain", "ignores difficult terrain"),
    "never lost": Shape("Never lost", "never lost"),
    "source": Shape("A daily source", "gives {by}{unit} of {of}", "supply", _AMOUNT, True),
    "endless source": Shape("An endless source", "gives unlimited {of}", "supply"),
    "feeds": Shape("Feed creatures", "feeds {by}, whatever their size", "", _COUNT),
    "provides": Shape("Provide for people", "finds {of} for {by} people", "supply", _COUNT),
    "shelter": Shape("Shelter", "{of} shelter for {by}", "shelter", _COUNT, True),
    "no long rest": Shape("No long rest", "no long rest"),
    "shed exhaustion": Shape("Shed exhaustion", "a short rest removes a level of exhaustion"),
    "hit dice": Shape(
        "Set the least that a hit die heals",
        "a hit die heals at least {by} times the Constitution modifier",
        "",
        Parameter("times", 1, 10),
    ),
    "capacity": Shape("Multiply capacity", "carrying capacity ×{by}", "", _TIMES),
    "hazard": Shape("A save or action", ""),
}
_PLAINER: dict[tuple[Kind, Fraction | int], str] = {
    ("heat", 1): "the usual need for water",
    ("heat", 2): "twice the need for water",
    ("miles", 0): "no miles",
    ("fixed need", 0): "no {of} needed",
}
_UNITS = {"water": " gal", "food": " lb"}


@dataclass(frozen=True, kw_only=True)
class Terms:
    """The words that one rule set's articles may use."""

    kinds: tuple[Kind, ...]
    choices: Mapping[str, Mapping[str, str]]
    """For a supply, a roll and a shelter: each choice, and how it reads."""
    paces: tuple[str, ...] = ()
    sizes: tuple[str, ...] = ()
    ground: Mapping[str, tuple[str, ...]]
    """The conditions that a ground sets, each with its choices. The first is the default."""
    saves: tuple[str, ...]
    """The saves that a hazard may call for. The first is the default."""
    hazard: Mapping[str, str]
    """The key for each field of `HazardTerms` that this rule set has."""
    levels: str
    """What a hazard's levels are of."""
    test: str
    """How a hazard's save or action reads."""
    difficulties: Mapping[str, int]
    daily_damage: bool
    """Whether weather, a ground or a feature may deal damage."""

    def says_all(self, effects: Iterable[Effect]) -> list[str]:
        """Put effects into words, with one phrase for those that hold at the same times."""
        phrases = []
        for when, alike in groupby(effects, _when):
            each = list(map(self._does, alike))
            phrases += [f"{', '.join(when)}: {', '.join(each)}"] if when else each
        return phrases

    def says(self, effect: Effect) -> str:
        return ", ".join([self._does(effect), *_when(effect)])

    def _does(self, effect: Effect) -> str:
        if effect.hazard:
            return self.threatens(effect.hazard)
        shape = SHAPES[effect.kind]
        choices = self.choices.get(shape.of, {})
        every = "every roll" if shape.of == "roll" else " and ".join(choices.values())
        does = _PLAINER.get((effect.kind, effect.by), shape.says).format(
            of=choices.get(effect.of, every), by=show(effect.by), signed=signed(effect.by),
            unit=_UNITS.get(effect.of, ""),
        )  # fmt: skip
        return f"{does} of {effect.largest.title()} size or less" if effect.largest else does

    def threatens(self, hazard: HazardTerms) -> str:
        halved = " (half on a success)" if hazard.half else ""
        costs = {
            f"{hazard.levels} {self.levels}": hazard.levels,
            "a draw on about half water": hazard.draw,
            f"{hazard.damage} damage{halved}": hazard.damage,
            f"{_part(hazard.water)} of the water carried": hazard.water,
            f"{_part(hazard.food)} of the food carried": hazard.food,
        }
        test = self.test.format(dc=hazard.dc, save=hazard.save.title()) if hazard.dc else ""
        cost = " and ".join(words for words, costed in costs.items() if costed)
        what = ", or ".join(filter(None, (test, cost)))
        return f"with no shelter, {what}" if hazard.unsheltered else what


def _when(effect: Effect) -> list[str]:
    when = {
        f"on {' or '.join(effect.on).lower()}": effect.on,
        f"except on {' or '.join(effect.not_on).lower()}": effect.not_on,
        f"at a {' or '.join(effect.paces)} pace": effect.paces,
        "where there is any to find": effect.foraging,
    }
    return [words for words, holds in when.items() if holds]


def signed(amount: Fraction) -> str:
    return f"+{show(amount)}" if amount >= 0 else show(amount)


def _part(share: Fraction) -> str:
    return "all" if share == 1 else show(share)


def notes_on_need(effects: Effects, supply: str) -> list[str]:
    return list(map(note, among(effects, "fixed need", supply) + among(effects, "need", supply)))


def notes_on_miles(effects: Effects) -> list[str]:
    return list(map(note, among(effects, "more miles") + among(effects, "miles")))


def notes_for_fact(notes: Iterable[str], key: str = "notes") -> dict[str, Any]:
    """Return notes as a fact's data.

    With none it adds nothing, so that a plain day's facts stay small.
    """
    return {key: listed} if (listed := list(notes)) else {}


def note(effect: Effect) -> str:
    """Write an effect as it shows in the arithmetic: "×2, Natural Explorer"."""
    figure = SHAPES[effect.kind].figure
    sums = {"times": f"×{show(effect.by)}", "amount": signed(effect.by)}
    what = show(effect.by) if effect.kind == "fixed need" else figure and sums.get(figure.key)
    return f"{what or effect.kind}, {effect.name}"
