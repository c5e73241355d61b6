"""The terms of a 5e almanac. Its articles are in almanac.toml."""

from pathlib import Path
from typing import get_args

from ..almanac.almanac import Book
from ..almanac.effects import Kind
from ..almanac.kinds import Terms
from .house import Abundance, Size

BOOK = Book(
    Path(__file__).with_name("almanac.toml"),
    Terms(
        kinds=get_args(Kind),
        choices={
            "supply": {"water": "water", "food": "food"},
            "roll": {
                "forage": "foraging",
                "way": "finding the way",
                "thirst": "saves against thirst",
                "march": "forced marches",
                "hazard": "saves against hazards",
            },
            "shelter": {"temporary": "temporary", "permanent": "permanent"},
        },
        paces=("halted", "slow", "normal", "fast"),
        sizes=get_args(Size),
        ground={
            "terrain": ("normal", "difficult"),
            "forage_water": get_args(Abundance),
            "forage_food": get_args(Abundance),
        },
        saves=(
            "constitution", "strength", "dexterity", "intelligence", "wisdom", "charisma",
            "survival",
        ),
        hazard={
            "save": "save", "dc": "dc", "levels": "exhaustion", "damage": "damage", "half": "half",
            "water": "water", "food": "food", "unsheltered": "unsheltered",
        },
        levels="exhaustion",
        test="DC {dc} {save}",
        difficulties={},
        daily_damage=True,
    ),
)  # fmt: skip
