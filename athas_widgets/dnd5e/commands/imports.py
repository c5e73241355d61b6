"""Importing 5e sheets."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ...engine.commands.imports import ImportSheetsBase
from ...rules.amounts import show
from ...rules.dnd5e import load
from ...rules.dnd5e.exhaustion import max_hp
from ...rules.dnd5e.state import Character, Dnd5eWorld
from ...rules.goods import COINS_PER_POUND


class ImportSheets(ImportSheetsBase):
    survival_state = (
        *ImportSheetsBase.survival_state,
        *("hp", "hit_dice_spent", "exhaustion", "poisoned"),
        *("eaten", "days_without_food", "starving"),
    )
    previewed = {
        "size": "Size", "strength": "Strength", "constitution": "Constitution", "wisdom": "Wisdom",
        "survival": "Survival", "con_save": "Con save", "hit_dice": "Hit dice", "hp": "Hit points",
        "max_hp": "Most hit points", "speed": "Speed", "exhaustion": "Exhaustion",
        "body_lb": "Body, lb", "gear_lb": "Gear, lb", "coins": "Coins", "food": "Food, lb",
        "water": "Water, gal", "powerful_build": "Powerful Build", "beast": "Beast",
    }  # fmt: skip

    def carried_over(self, before: Character, after: Character, world: Dnd5eWorld) -> Character:
        """Keep the damage taken, but never move a member to or from 0 hit points."""
        wounds = max_hp(before, world.house) - before.hp
        return replace(after, hp=before.hp and max(1, max_hp(after, world.house) - wounds))

    def unlikely(
        self, world: Dnd5eWorld, member: Character, given: Mapping[str, Any] | None
    ) -> dict[str, str]:
        speed, most, level = member.base_speed, member.base_max_hp, member.level
        largest = sum(pool.count * (pool.sides + 10) for pool in member.hit_dice)
        doubts = {
            "speed": (speed % 5 or not 15 <= speed <= 80) and f"a speed of {speed} ft",
            "hp": member.alive and not member.hp and "no hit points left",
            "max_hp": (given is not None and "max_hp" not in given and "no hit points in the file")
            or (
                level > 1 and not level <= most <= largest and f"{most} hit points at level {level}"
            ),
            "gear_lb": member.pack.gear_lb > load.capacity(member)
            and f"{show(member.pack.gear_lb)} lb of gear, which is more than can be carried",
            "coins": (purse_lb := member.pack.coins // COINS_PER_POUND) > load.capacity(member) / 4
            and f"{purse_lb} lb of coins",
            "survival": not -5 <= member.survival <= 17 and f"Survival {member.survival:+}",
            "con_save": not -5 <= member.con_save <= 17 and f"a save of {member.con_save:+}",
        }
        for name in ("strength", "constitution", "wisdom"):
            score = getattr(member, name)
            doubts[name] = not member.beast and not 5 <= score <= 29 and f"{name.title()} {score}"
        return {line: str(why) for line, why in doubts.items() if why}
