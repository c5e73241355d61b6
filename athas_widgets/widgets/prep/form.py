"""The form for a prepared note, which Prep and the map share."""

from dataclasses import dataclass
from typing import Any

from ...rules.almanac.articles import Section
from ...rules.errors import AthasError
from ...rules.world import World

_SECTIONS: dict[Section, str] = {"weather": "Weather", "hazard": "Hazard", "table": "Roll on"}
_ASKS = {"at": "Choose the place.", "day": "Give the day or date.", "in_miles": "Give the miles."}


@dataclass(frozen=True)
class PrepForm:
    carries: dict[str, dict[str, str]]
    """What a note can carry, by heading, and then by the value that the form sends."""


def prep_form(world: World) -> PrepForm:
    carries = {
        title: {f"{section}:{each.name}": each.name for each in world.almanac.section(section)}
        for section, title in _SECTIONS.items()
    }
    return PrepForm(carries)


def arguments(when: str = "", carries: str | None = None, **form: Any) -> dict[str, Any]:
    """Turn the form into a command's arguments.

    One box takes a day or a date, and one list has all that a note can carry.
    """
    if when and not form.get(when):
        raise AthasError(_ASKS.get(when, "Say when it comes up."), when)
    if day := str(form.pop("day", "")):
        number = day.lower().removeprefix("day").strip()
        form |= {"day": number} if number.isdecimal() else {"date": day}
    if carries is not None:
        section, _, name = carries.partition(":")
        form |= {each: name if each == section else None for each in _SECTIONS}
    return form if when else form | {"in_miles": 0}
