"""The controls of a form for a hazard or an effect. parts_blanks.html lays them out."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from ...rules.almanac.kinds import Terms

_LABELS = {
    "dc": "DC",
    "half": "Half damage on a success",
    "draw": "A draw on about half",
    "unsheltered": "Only with no shelter",
    "water": "Water lost",
    "food": "Food lost",
    "endurance": "Endurance lost",
}
_HINTS = {"dc": "no save", "damage": "e.g. 2d6", "water": "e.g. 1/2", "food": "e.g. 1/2"}


class Blank(NamedTuple):
    """A form's control: a tick if its value is a boolean, a list if it has choices, or a box."""

    name: str
    label: str
    value: object = ""
    choices: Mapping[str, str] | None = None
    hint: str = ""

    @property
    def is_box(self) -> bool:
        return not (self.choices or isinstance(self.value, bool))


def with_titles(names: Iterable[str]) -> dict[str, str]:
    return {name: name[:1].upper() + name[1:] for name in names}


def hazard_blanks(terms: Terms, given: Mapping[str, Any]) -> list[Blank]:
    """List the controls of a hazard's form. `given` is the hazard as it is written."""
    return [
        Blank(
            key,
            _LABELS.get(key, key.title()),
            given.get(key, False if field in ("half", "draw", "unsheltered") else ""),
            with_titles(terms.saves) if field == "save" else None,
            _HINTS.get(field, ""),
        )
        for field, key in terms.hazard.items()
    ]
