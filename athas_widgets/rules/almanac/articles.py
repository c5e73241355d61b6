"""An article of the almanac: a feature, a kind of weather, a ground, a hazard or a table."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, get_args

from ..words import spelling
from .effects import ADDING, CAST_AHEAD, SHARED, Effects

Section = Literal["feature", "weather", "ground", "hazard", "table"]
SECTIONS: tuple[Section, ...] = get_args(Section)


@dataclass(frozen=True)
class TableRow:
    """What a table gives on the faces from `low` to `high`."""

    low: int
    high: int
    text: str = ""
    weather: str = ""
    effects: Effects = ()

    @property
    def faces(self) -> str:
        return f"{self.low}-{self.high}" if self.high > self.low else str(self.low)


@dataclass(frozen=True)
class Article:
    section: Section
    name: str
    text: str = ""
    effects: Effects = ()
    conditions: dict[str, str] = field(default_factory=dict, hash=False)
    """The conditions that picking a ground sets."""
    way_dc: int = 0
    """The DC to find the way on a ground. At 0 nobody gets lost."""
    die: int = 0
    rows: tuple[TableRow, ...] = ()
    casts: int = 1
    """The casts a day, for a feature on a sheet."""
    spent: int = 0
    """The casts that have been made today, ahead of the evening."""
    id: str = field(kw_only=True)
    """Identifies the article, and stays when its name changes."""

    @cached_property
    def key(self) -> str:
        """Return the key that its present name is looked up by."""
        return name_key(self.section, self.name)

    @property
    def label(self) -> str:
        return f"{self.name} ×{self.casts}" if self.casts > 1 else self.name

    @cached_property
    def own(self) -> Effects:
        """Return what a feature does for its owner alone."""
        return tuple(effect for effect in self.effects if effect.kind not in SHARED)

    @cached_property
    def lent(self) -> Effects:
        """Return what a feature does for the whole group, with the casts that it has left."""
        left = self.casts - self.spent
        casts = {kind: left if kind in CAST_AHEAD else self.casts for kind in ADDING}
        return tuple(
            replace(effect, by=effect.by * casts[effect.kind]) if effect.kind in casts else effect
            for effect in self.effects
            if effect.kind in SHARED and casts.get(effect.kind, 1) > 0
        )

    @property
    def can_cast(self) -> bool:
        """Say whether it has a source left to give today."""
        return self.spent < self.casts and any(e.kind in CAST_AHEAD for e in self.effects)

    @property
    def is_cast(self) -> bool:
        """Say whether having it several times gives more."""
        return any(effect.kind in ADDING for effect in self.effects)

    @property
    def is_of_weather(self) -> bool:
        return bool(self.rows) and all(row.weather for row in self.rows)

    @property
    def every_effect(self) -> Effects:
        return (*self.effects, *(effect for row in self.rows for effect in row.effects))

    def row(self, face: int) -> TableRow:
        """Return the table's row for a face, or an empty one if no row has it."""
        return next((row for row in self.rows if row.low <= face <= row.high), TableRow(face, face))


def name_key(section: str, name: object) -> str:
    return f"{section}/{spelling(name)}"
