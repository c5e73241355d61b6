"""Athasian races and pack animals. Every figure can be edited; the scores are our own."""

from fractions import Fraction
from typing import Any


def _beast(size: str, strength: int, speed: int, hit_dice: str, hp: int, **more: Any) -> Any:
    sheet = {"size": size, "strength": strength, "speed": speed, "hit_dice": hit_dice, "max_hp": hp}
    return {"beast": True, "constitution": 14, **sheet, **more}


# `water_need` is for a day that is not hot: a kank drinks 2 gallons on a desert day.
PRESETS: dict[str, dict[str, Any]] = {
    "human": {},
    "dwarf": {"speed": 25, "constitution": 12, "body_lb": 180},
    "elf": {"speed": 35, "body_lb": 150, "features": ["Elf run"]},
    "half-elf": {},
    "half-giant": {"size": "large", "strength": 18, "constitution": 14, "body_lb": 1600},
    "halfling": {"size": "small", "speed": 25, "body_lb": 55},
    "mul": {
        "strength": 14,
        "constitution": 12,
        "powerful_build": True,
        "body_lb": 260,
        "features": ["Mul’s endurance"],
    },
    "thri-kreen": {"water_need": Fraction(1, 7), "ignores_heat": True, "body_lb": 450},
    "kank": _beast("large", 18, 40, "3d10", 22, water_need=1, body_lb=400),
    "crodlu": _beast("large", 16, 50, "4d10", 30),
    "inix": _beast("huge", 21, 40, "6d12", 51, water_need=4),
    "mekillot": _beast("gargantuan", 26, 30, "11d20", 137, water_need=8),
}
