"""What a reader makes of a file, before any of it is in a campaign."""

import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from ..engine import limits
from ..engine.fields import fold
from ..engine.rulebook import AnyRulebook
from ..rules.amounts import ZERO, show
from ..rules.errors import AthasError
from ..rules.goods import Container, Item

_MOST_REMARKS = 100


@dataclass
class MemberDraft:
    """One member as read from a file, not yet in a campaign."""

    place: str
    """Where it was read, for a refusal: “party.csv”, row 4."""
    sheet: dict[str, Any] = field(default_factory=dict)
    columns: dict[str, str] = field(default_factory=dict)
    """The heading that each line of the sheet came from."""
    containers: list[Container] = field(default_factory=list)
    gear: list[Item] | None = None
    assumed: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """Each remark, and the lines whose correction settles it."""
    offered: dict[str, str] = field(default_factory=dict)
    """Features that the file may mean, each with what the GM must decide."""
    hint: str = ""
    """Words that may name its race, where the file gives none."""
    is_beast: bool | None = None
    """Whether it is a beast, or None if the file does not say."""
    usual_race: str = ""
    """What to call its race if the hint names none."""
    preset: str | None = None
    """The race whose figures fill in what the file does not give."""

    def choose_preset(self, rules: AnyRulebook) -> None:
        race = str(self.sheet.get("race", ""))
        self.preset = rules.preset_in(race or self.hint, beast=None if race else self.is_beast)
        if not race and (race := self.preset or self.usual_race):
            self.sheet["race"] = race
        if race and not self.preset and self.sheet.get("size") not in ("small", "medium"):
            needs = f"“{tidy(race)}” has no preset, so it needs what its size calls for."
            self.assume(needs, "preset", "water_need")

    def correct(self, corrections: Mapping[str, Any]) -> "MemberDraft":
        """Return a copy with the GM's corrections to lines of the sheet, or to "preset".

        None takes a line out.
        """
        lines = {**self.sheet, **corrections}
        preset = lines.pop("preset", self.preset) or None
        if "hp" not in corrections and lines.get("hp") == self.sheet.get("max_hp"):
            lines.pop("hp", None)
        if "hit_dice" in corrections and "hit_dice_spent" not in corrections:
            lines.pop("hit_dice_spent", None)
        if preset != self.preset and fold(str(lines.get("race"))) == self.preset:
            lines["race"] = preset or "human"
        sheet = {line: value for line, value in lines.items() if value is not None}
        assumed = {
            text: on for text, on in self.assumed.items() if corrections.keys().isdisjoint(on)
        }
        return replace(self, sheet=sheet, preset=preset, assumed=assumed)

    def assume(self, remark: str, *lines: str) -> None:
        if len(self.assumed) < _MOST_REMARKS:
            self.assumed[remark] = lines

    def take(self, line: str, *, whole: bool = False) -> Fraction:
        """Remove a figure that `add_member` does not take, and check it, since no command will."""
        figure: Fraction = self.sheet.pop(line, ZERO)
        if figure < 0 or (whole and figure.denominator != 1):
            kind = "a whole number, " if whole else ""
            raise AthasError(f"{self.where(line)}: must be {kind}0 or more, not {show(figure)}.")
        return figure

    def where(self, line: str) -> str:
        return (
            f"{self.place}, column “{self.columns[line]}”" if line in self.columns else self.place
        )

    def as_arrival(self) -> dict[str, Any]:
        """Return it as `import_sheets` takes it, in values that the journal can keep."""
        sheet = {k: v if isinstance(v, int | list) else str(v) for k, v in self.sheet.items()}
        gear = None if self.gear is None else [vars(item) for item in self.gear]
        containers = [vars(container) for container in self.containers]
        goods = {"containers": containers, "gear": gear}
        taken = fold(str(sheet.get("features", "")))
        open_questions = [why for name, why in self.offered.items() if fold(name) not in taken]
        assumed = [*open_questions, *self.assumed]
        return {"sheet": sheet, **goods, "assumed": assumed, "preset": self.preset}


@dataclass
class FileReading:
    """What was read from one file."""

    name: str
    kind: str
    drafts: list[MemberDraft]
    assume: Callable[[Sequence[MemberDraft]], list[str]] = lambda _: []
    """What is assumed of the whole file, which changes as its drafts are corrected."""

    @property
    def assumed(self) -> list[str]:
        return self.assume(self.drafts)


def tidy(words: str, most: int = limits.NAME_LETTERS) -> str:
    """Make a label short, printable and one line, since it is not worth refusing a file over."""
    kept = (" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in words[: most * 4])
    return " ".join("".join(kept).split())[:most].strip()
