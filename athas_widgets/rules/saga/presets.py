"""Athasian races and pack animals. Every figure can be edited; the scores are our own."""

from typing import Any


def _beast(build: str, endurance: int, strength: int) -> dict[str, Any]:
    return {"beast": True, "build": build, "endurance": endurance, "strength": strength}


PRESETS: dict[str, dict[str, Any]] = {
    "human": {},
    "dwarf": {},
    "elf": {},
    "half-elf": {},
    "half-giant": {"build": "half-giant"},
    "halfling": {"build": "small"},
    "mul": {},
    "thri-kreen": {"weekly": True},
    "kank": _beast("kank", 7, 7),
    "crodlu": _beast("half-giant", 6, 6),
    "inix": _beast("inix", 9, 9),
    "mekillot": _beast("mekillot", 10, 10),
}
