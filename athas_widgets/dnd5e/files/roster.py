"""The 5e roster."""

from ...files.columns import Column
from ...files.drafts import MemberDraft
from ...files.formats import NAME, RACE, RARE, WATER, Layout
from ...rules.errors import AthasError
from ...rules.goods import RATION_LB


def _settle(draft: MemberDraft) -> None:
    sheet = draft.sheet
    if "hp" in sheet and "max_hp" not in sheet and "max_hp" not in draft.columns:
        sheet["max_hp"], draft.columns["max_hp"] = sheet.pop("hp"), draft.columns["hp"]
    if str(sheet.get("hit_dice")).isdecimal():
        raise AthasError(
            f"{draft.where('hit_dice')}: “{sheet['hit_dice']:.40}” could be the number of dice or "
            "their size. Type it like 4d8."
        )
    if rations := draft.take("rations"):
        sheet["food"] = draft.take("food") + rations * RATION_LB
        draft.assume(f"Each ration is {RATION_LB} lb of food.", "food")


ROSTER = Layout(
    columns=(
        NAME,
        RACE,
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
        *WATER,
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
        *RARE,
        Column("eaten", "Eaten today (lb)", unit="lb"),
    ),
    settle=_settle,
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
