"""Ending a SAGA day."""

from ...rules.saga.day import Orders, end_day
from ...rules.saga.state import Saga
from ...rules.turn import Turn
from ..command import Daily, check_all_present
from ..fields import Amount, MemberId
from ..ruleset import AnyRuleset
from .conditions import DayConditions
from .fields import Draws


class EndDay(Daily, DayConditions):
    """End the day for everyone. Conditions given here carry over; the rest is for today only.

    `water` is exact gallons by hero. `cards` are real cards, or just their auras, by hero.
    """

    real_luck = ("cards",)

    water: dict[MemberId, Amount] = {}
    cards: dict[MemberId, Draws] = {}

    def orders(self, world: Saga) -> Orders:
        check_all_present(world, "take part in the day’s end", water=self.water, cards=self.cards)
        return Orders(self.water, self.cards)

    def apply(self, world: Saga, turn: Turn, rules: AnyRuleset) -> Saga:
        return end_day(self.for_groups(world, turn), self.orders(world), turn)
