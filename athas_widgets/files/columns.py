"""A roster's columns: the heading that we write, and the others that people use."""

import re
from dataclasses import dataclass
from typing import Literal

from ..engine.fields import fold

Kind = Literal["text", "number", "score", "yes or no", "list"]

UNITS = {
    "lb": r"lbs?|pounds?|#",
    "gal": r"gals?|gallons?",
    "ft": r"ft|feet|foot|'|’",
    "days": r"days?",
    "hp": r"hp",
    "cp": r"cp",
}
FOREIGN_UNITS = r"kg|kilos?|kilograms?|oz|l|lit(?:er|re)s?|pints?|quarts?|m|met(?:er|re)s?|squares"


@dataclass(frozen=True)
class Column:
    line: str
    """The argument of `add_member`, or one that the roster's reader turns into some."""
    heading: str
    also: str = ""
    kind: Kind = "number"
    unit: str = ""
    written: bool = True
    usual: str = ""
    """What a new member has without it, where that is worth telling the GM."""

    @property
    def spellings(self) -> set[str]:
        names = (self.line, self.heading, *self.also.split(", "))
        return {spelling(name) for name in names if name}


def spelling(heading: str) -> str:
    """A heading without its case, punctuation or unit: "Gear (lbs.)" is "gear"."""
    words = " ".join(re.findall(r"[^\W_]+", fold(heading[:200])))
    units = "|".join([*(UNITS[unit] for unit in ("lb", "gal", "ft")), FOREIGN_UNITS, "score"])
    return re.sub(rf" (?:in )?(?:{units})\b", "", words).replace(" ", "")


_NAME = Column(
    "name", "Name", "character, character name, hero, hero name, member, pc, pc name", "text"
)
_RACE = Column("race", "Race", "species, ancestry", "text")
_WATER = (
    Column("water", "Water (gal)", "water carried", unit="gal"),
    Column("room", "Container room (gal)", "water capacity, max water", unit="gal"),
    Column("waterskins", "Waterskins", "waterskin, skins", written=False),
    Column("canteens", "Canteens", "canteen", written=False),
)
_RARE = (
    Column("water_need", "Water need (gal)", "water a day, water per day, daily water", unit="gal"),
    Column("beast", "Beast", "animal", "yes or no"),
    Column("off_screen", "Off-screen", "", "yes or no"),
    Column("drunk", "Drunk today (gal)", unit="gal"),
)

COLUMNS = {
    "5e": (
        _NAME,
        _RACE,
        Column("size", "Size", "", "text"),
        Column("strength", "Strength", "str", "score", usual="Strength 10"),
        Column("constitution", "Constitution", "con", "score", usual="Constitution 10"),
        Column("wisdom", "Wisdom", "wis", "score", usual="Wisdom 10"),
        Column(
            "survival",
            "Survival",
            "surv, survival bonus, survival mod, survival modifier, survival skill",
        ),
        Column(
            "con_save",
            "Con save",
            "constitution save, con saving throw, constitution saving throw, con save bonus",
        ),
        Column("speed", "Speed (ft)", "spd, walk, walking speed, base speed, movement", unit="ft"),
        Column("level", "Level", "lvl, lv", written=False),
        Column("hit_dice", "Hit dice", "hd, hit die", "text"),
        Column(
            "max_hp",
            "Max HP",
            "hp max, maximum hp, max hit points, maximum hit points, hit point maximum",
            unit="hp",
            usual="8 hit points",
        ),
        Column("hp", "HP", "hit points, current hp, hp current, current hit points", unit="hp"),
        Column(
            "gear_lb",
            "Gear (lb)",
            "gear weight, gear wt, equipment, equipment weight",
            unit="lb",
            usual="no gear",
        ),
        Column("coins", "Coins", "ceramic, ceramics, ceramic pieces, cp, money", unit="cp"),
        Column("food", "Food (lb)", "food carried", unit="lb"),
        Column("rations", "Rations", "rations days", unit="days", written=False),
        *_WATER,
        Column("container_weight", "Container weight (lb)", unit="lb"),
        Column("exhaustion", "Exhaustion", "exh, exhaustion level"),
        Column("days_without_food", "Days without food", unit="days"),
        Column("starving", "Starving", "", "yes or no"),
        Column("poisoned", "Poisoned", "", "yes or no"),
        Column("hit_dice_spent", "Hit dice spent", "hit dice used, hd used, hd spent", "text"),
        Column("powerful_build", "Powerful Build", "", "yes or no"),
        Column("body_lb", "Body weight (lb)", unit="lb"),
        Column("ignores_heat", "Ignores heat", "", "yes or no"),
        Column("forages", "Forages for", "", "list"),
        Column("food_need", "Food need (lb)", "food a day, food per day, daily food", unit="lb"),
        *_RARE,
        Column("eaten", "Eaten today (lb)", unit="lb"),
    ),
    "saga": (
        _NAME,
        _RACE,
        Column("agility", "Agility", "ag, agi"),
        Column("dexterity", "Dexterity", "dx, dex"),
        Column("endurance", "Endurance", "en, end", usual="Endurance 5"),
        Column("strength", "Strength", "st, str"),
        Column("reason", "Reason", "re, rea"),
        Column("perception", "Perception", "pe, per"),
        Column("spirit", "Spirit", "sp, spi", usual="Spirit 5"),
        Column("presence", "Presence", "pr, pre"),
        Column("nature", "Nature", "nat", usual="Nature 5"),
        Column("hand_size", "Hand size", "hand, cards", usual="a hand of 4"),
        Column("quests", "Quests", written=False),
        Column("edge", "Edge"),
        Column("edge_in", "Edge in", "", "list"),
        Column("armor", "Armor", "armour", "text"),
        Column("armor_on", "Armor on", "armour on", "yes or no"),
        *_WATER,
        Column("current_endurance", "Current Endurance", "current end, endurance now"),
        Column("wounds", "Wounds"),
        Column("overheated", "Overheated", "", "yes or no"),
        Column("build", "Build", "", "text"),
        Column("weekly", "Drinks weekly", "", "yes or no"),
        *_RARE,
    ),
}

TELLTALES = {
    "5e": {"constitution", "wisdom", "hit_dice", "max_hp", "hp"},
    "saga": {"agility", "endurance", "reason", "spirit", "presence", "hand_size"},
}
"""Columns that only a roster for these rules would have."""

AMBIGUOUS = {
    "5e": {
        "weight": "could be the body’s or the gear’s. Call it “Body weight” or “Gear”",
        **dict.fromkeys(
            ("load", "carried", "carriedweight", "weightcarried"),
            "may or may not include water and food. Call it “Gear” if it does not",
        ),
    },
    "saga": {},
}
