"""The 5e house rules."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from ...rules.dnd5e.exhaustion import max_hp
from ...rules.dnd5e.state import Crossing
from ...rules.turn import Turn
from ...rules.world import AnyWorld
from ..commands.house import SettingHouseRules
from ..fields import Amount, one_of, whole
from ..ruleset import AnyRuleset
from .fields import HIT_DIE_SIDES, SizeName

Forage = Literal["abundant", "limited", "very little"]
DifficultyClasses = dict[Annotated[Forage, one_of(Forage)], Annotated[int, whole(0, 50)]]


def _a_real_die(sides: int) -> int:
    if sides not in HIT_DIE_SIDES:
        raise ValueError(f"must have {', '.join(map(str, HIT_DIE_SIDES))} sides, not {sides}")
    return sides


class SetHouseRules(SettingHouseRules):
    """Change the house rules named. A table may be given in part; `reset` starts from the book."""

    meal_days_before_starving: Annotated[int, whole(0, 30)] = Field(
        default=2,
        title="Days that a full meal takes off",
        description="From the days without food of someone who is not yet starving.",
    )
    rest_removes_new_level: bool = Field(
        default=False,
        title="A rest removes a level gained that night",
        description="Otherwise it helps only those who were already exhausted.",
    )
    unsheltered_hit_dice: bool = Field(
        default=False,
        title="Hit dice without shelter",
        description="They may be spent on a long rest in the open.",
    )
    exhaustion_2024: bool = Field(
        default=False,
        title="2024 exhaustion",
        description="−2 on d20 tests and −5 ft a level. A long rest returns all hit dice.",
    )
    poison_percent: Annotated[int, whole(0, 100)] = Field(
        default=5,
        title="Poison chance, %",
        description="On each day that someone has defiled supplies.",
    )
    yield_die: Annotated[int, whole(0, 100), AfterValidator(_a_real_die)] = Field(
        default=4,
        title="Yield die",
        description="A forager finds this die + Wisdom modifier, in pounds or gallons.",
    )
    food_dc: DifficultyClasses = Field(default={}, title="DC to find food")
    water_dc: DifficultyClasses = Field(default={}, title="DC to find water")
    food_needs: dict[SizeName, Amount] = Field(default={}, title="Pounds of food a day")
    water_needs: dict[SizeName, Amount] = Field(
        default={}, title="Gallons of water a day", description="A hot day doubles it."
    )

    def apply(self, world: Crossing, turn: Turn, rules: AnyRuleset) -> AnyWorld:
        after: Crossing = self.set(world, turn)
        # Going back to the 2014 exhaustion halves some maximums.
        return after.put(*(replace(m, hp=min(m.hp, max_hp(m, after.house))) for m in after.members))
