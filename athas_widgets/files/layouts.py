"""Each rule set's roster."""

from dataclasses import dataclass, field

from .columns import Column


@dataclass(frozen=True)
class Layout:
    columns: tuple[Column, ...]
    telltales: set[str]
    """The lines that only a roster for these rules would have."""
    examples: list[dict[str, object]]
    """The template's rows. The first decides its columns."""
    ambiguous: dict[str, str] = field(default_factory=dict)
    """By spelling, why a heading is refused where there is no column for gear."""


_NAME = Column(
    "name",
    "Name",
    "character, character name, hero, hero name, member, pc, pc name, char name",
    "text",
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

_DND5E = Layout(
    columns=(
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
            "constitution save, con saving throw, constitution saving throw, con save bonus, save"
            " con",
        ),
        Column(
            "speed",
            "Speed (ft)",
            "spd, walk, walk speed, walking speed, base speed, move, movement, movement speed",
            unit="ft",
        ),
        Column("level", "Level", "lvl, lv, character level, total level", written=False),
        Column("hit_dice", "Hit dice", "hd, hit die, total hit dice, hit dice total", "text"),
        Column(
            "max_hp",
            "Max HP",
            "hp max, maximum hp, max hit points, maximum hit points, hit point maximum, "
            "hit points max, max health, maximum health, health max, total hp, hp total, max life",
            unit="hp",
            usual="8 hit points",
        ),
        Column(
            "hp",
            "HP",
            "hit points, current hp, hp current, current hit points, hit points current, cur hp, "
            "curr hp, hp now, hp left, health, current health, health current, life",
            unit="hp",
        ),
        Column(
            "gear_lb",
            "Gear (lb)",
            "gear weight, gear wt, equipment, equipment weight",
            unit="lb",
            usual="no gear",
        ),
        Column(
            "coins",
            "Coins",
            "ceramic, ceramics, ceramic pieces, cp, money, coin, purse",
            unit="cp",
        ),
        Column("food", "Food (lb)", "food carried", unit="lb"),
        Column("rations", "Rations", "rations days", unit="days", written=False),
        *_WATER,
        Column("container_weight", "Container weight (lb)", unit="lb"),
        Column("exhaustion", "Exhaustion", "exh, exhaustion level, exhaustion levels, fatigue"),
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
    telltales={"constitution", "wisdom", "hit_dice", "max_hp", "hp"},
    examples=[
        {"name": "Varo", "race": "mul", "size": "medium", "strength": 17, "constitution": 15,
         "wisdom": 12, "survival": 3, "con_save": 4, "speed": 30, "hit_dice": "3d10", "max_hp": 28,
         "gear_lb": 35, "coins": 20, "food": 10, "water": 4},
        {"name": "Pack kank", "race": "kank", "gear_lb": 15, "water": 12},
    ],
    ambiguous={
        "weight": "could be the body’s or the gear’s. Call it “Body weight” or “Gear”",
        **dict.fromkeys(
            ("load", "carried", "carriedweight", "weightcarried"),
            "may or may not include water and food. Call it “Gear” if it does not",
        ),
    },
)  # fmt: skip

_SAGA = Layout(
    columns=(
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
    telltales={"agility", "endurance", "reason", "spirit", "presence", "hand_size"},
    examples=[
        {"name": "Varo", "race": "mul", "agility": 5, "dexterity": 6, "endurance": 8, "strength": 8,
         "reason": 4, "perception": 5, "spirit": 6, "presence": 4, "nature": 3, "hand_size": 4,
         "edge": 0, "armor": "light", "water": 4},
        {"name": "Pack kank", "race": "kank", "water": 12},
    ],
)  # fmt: skip

LAYOUTS = {"5e": _DND5E, "saga": _SAGA}
