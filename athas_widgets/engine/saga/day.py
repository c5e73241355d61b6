"""Ending a SAGA day, or many."""

from ...rules.saga.day import Orders, end_day
from ...rules.saga.state import Saga
from ...rules.turn import Turn
from ...rules.world import Ration
from ..command import Daily, check_all_present
from ..commands.days import PassDaysBase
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


class PassDays(PassDaysBase):
    town_conditions = {"travel": "inactive", "water_ration": Ration.FULL}

    def one_day(self, world: Saga, turn: Turn) -> Saga:
        return end_day(world, Orders(), turn)

    def reasons_to_stop(self, before: Saga, after: Saga) -> list[str]:
        reasons = []
        for was in before.present():
            now = after.member(was.id)
            if not now.alive:
                reasons.append(f"{now.name} died")
            elif now.penalty > was.penalty:
                reasons.append(f"{now.name} fell to Endurance {now.current_endurance}")
        owed = [
            f"{after.member(action.hero).name} owes a desperation check" for action in after.actions
        ]
        return reasons + owed
