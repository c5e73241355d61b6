"""The 5e house rules."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import BeforeValidator

from ...engine.commands.house import SetHouseRulesBase, setting
from ...engine.fields import Amount, one_of, whole
from ...engine.rulebook import AnyRulebook
from ...rules.dnd5e.exhaustion import max_hp
from ...rules.dnd5e.state import Dnd5eWorld
from ...rules.turn import Turn
from ...rules.world import World
from .fields import HIT_DIE_SIDES, SizeName

ForageAbundance = Literal["abundant", "limited", "very little"]
DifficultyClasses = dict[
    Annotated[ForageAbundance, one_of(ForageAbundance)], Annotated[int, whole(0, 50)]
]


def _a_real_die(die: object) -> int:
    for sides in HIT_DIE_SIDES:
        if str(die).strip().casefold() in (f"{sides}", f"{sides}.0", f"d{sides}", f"1d{sides}"):
            return sides
    raise ValueError(f"must have {', '.join(map(str, HIT_DIE_SIDES))} sides, not {die!s:.40}")


class SetHouseRules(SetHouseRulesBase):
    meal_days_before_starving: Annotated[int, whole(0, 30)] = setting(
        2,
        "Days that a full meal takes off",
        "From the days without food of someone who is not yet starving.",
        ruling="R2",
    )
    """Days without food that a full meal takes off."""
    rest_removes_new_level: bool = setting(
        False,
        "A rest removes a level gained that night",
        "Otherwise it helps only those who were already exhausted.",
        ruling="R5",
    )
    """Whether a rest removes a level gained that night."""
    unsheltered_hit_dice: bool = setting(
        False,
        "Hit dice without shelter",
        "They may be spent on a long rest in the open.",
        ruling="R6",
    )
    """Whether hit dice can be spent with no shelter."""
    exhaustion_2024: bool = setting(
        False,
        "2024 exhaustion",
        "−2 on d20 tests and −5 ft a level. A long rest returns all hit dice.",
    )
    """Whether exhaustion follows the 2024 rules."""
    poison_percent: Annotated[int, whole(0, 100)] = setting(
        5, "Poison chance, %", "On each day that someone has defiled supplies.", ruling="R14"
    )
    """The chance of poison on a day with defiled supplies."""
    yield_die: Annotated[int, BeforeValidator(_a_real_die)] = setting(
        4,
        "Yield die",
        "A forager finds this die + Wisdom modifier, in pounds or gallons.",
        ruling="R12",
    )
    """The sides of the die that a forager rolls."""
    food_dc: DifficultyClasses = setting({}, "DC to find food", ruling="R11")
    """The DC to find food, by abundance."""
    water_dc: DifficultyClasses = setting({}, "DC to find water", ruling="R11")
    """The DC to find water, by abundance."""
    food_needs: dict[SizeName, Amount] = setting({}, "Pounds of food a day", ruling="R9")
    """Pounds a day, by size."""
    water_needs: dict[SizeName, Amount] = setting(
        {}, "Gallons of water a day", "A hot day doubles it.", ruling="R9"
    )
    """Gallons a day, by size or build."""

    def apply(self, world: Dnd5eWorld, turn: Turn, rules: AnyRulebook) -> World:
        after: Dnd5eWorld = super().apply(world, turn, rules)
        # Going back to the 2014 exhaustion halves some maximums.
        return after.put(*(replace(m, hp=min(m.hp, max_hp(m, after.house))) for m in after.members))
