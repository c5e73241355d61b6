"""Ending a 5e day."""

from fractions import Fraction

from ...rules.dnd5e.day import end_day
from ...rules.dnd5e.orders import Orders
from ...rules.dnd5e.state import Crossing
from ...rules.goods import Supply
from ...rules.turn import Turn
from ..command import Daily, check_all_present
from ..fields import Amount, Faces, MemberId
from ..ruleset import AnyRuleset
from .conditions import DayConditions
from .fields import SomeHitDice
from .occasions import Occasions


class EndDay(Daily, DayConditions, Occasions):
    """End the day for everyone. Conditions given here carry over; the rest is for today only.

    `water` and `food` are exact amounts by member. `rolls` are real dice by member: the save, the
    d100 for poison, then hit dice. `march_rolls` are the saves of a forced march.
    """

    real_luck = ("rolls", "march_rolls")

    water: dict[MemberId, Amount] = {}
    food: dict[MemberId, Amount] = {}
    hit_dice: dict[MemberId, SomeHitDice] = {}
    rolls: dict[MemberId, Faces] = {}
    march_rolls: dict[MemberId, Faces] = {}

    def orders(self, world: Crossing) -> Orders:
        check_all_present(
            world, "take part in the day’s end", water=self.water, food=self.food,
            hit_dice=self.hit_dice, rolls=self.rolls, march_rolls=self.march_rolls,
        )  # fmt: skip
        occasions = {
            id: self.occasion(id) for id in (*self.advantage, *self.disadvantage, *self.bonus)
        }
        exact: dict[Supply, dict[str, Fraction]] = {"water": self.water, "food": self.food}
        return Orders(exact, self.hit_dice, self.rolls, self.march_rolls, occasions)

    def apply(self, world: Crossing, turn: Turn, rules: AnyRuleset) -> Crossing:
        return end_day(self.for_groups(world, turn), self.orders(world), turn)
