"""The terms of a SAGA almanac. Its articles are in almanac.toml."""

from pathlib import Path

from ..almanac.almanac import Book
from ..almanac.kinds import Terms
from .cards import ABILITIES

DIFFICULTIES = {
    "easy": 4,
    "average": 8,
    "challenging": 12,
    "daunting": 16,
    "desperate": 20,
    "impossible": 24,
}

BOOK = Book(
    Path(__file__).with_name("almanac.toml"),
    Terms(
        kinds=(
            "need", "fixed need", "bonus", "yield", "no foraging", "miles", "never lost",
            "source", "endless source", "hazard",
        ),
        choices={
            "supply": {"water": "water"},
            "roll": {
                "armor": "armor checks",
                "forage": "searching for water",
                "way": "finding the way",
                "hazard": "actions against hazards",
            },
        },
        ground={
            "terrain": ("desert", "road", "clear", "hills", "mountains"),
            "forage_water": ("none", "very little", "limited", "abundant"),
        },
        saves=tuple(dict.fromkeys(("endurance", *ABILITIES))),
        hazard={
            "save": "ability", "dc": "difficulty", "levels": "endurance", "draw": "draw",
            "damage": "damage", "water": "water",
        },
        levels="Endurance",
    test="{save} against {dc}",
        difficulties=DIFFICULTIES,
        daily_damage=False,
    ),
)  # fmt: skip
