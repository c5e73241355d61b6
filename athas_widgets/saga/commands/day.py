"""Ending a SAGA day, or many."""

from ...engine.command import Daily, check_all_present
from ...engine.commands.days import PassDaysBase
from ...engine.commands.marching import MarchBase
from ...engine.fields import Amount, MemberId
from ...engine.rulebook import AnyRulebook
from ...rules.marching import Goals
from ...rules.saga.day import Orders, end_day, march_to
from ...rules.saga.state import SagaWorld
from ...rules.turn import Turn
from ...rules.world import Ration
from .conditions import DayConditions
from .fields import Cards, Draws


class EndDay(Daily, DayConditions):
    """End the day for everyone. Conditions given here carry over; the rest is for today only.

    `water` is exact gallons by hero. `cards` are real cards, or just their auras, by hero.
    `way_cards` are the real cards of the guide's action: the top card, and then any flips.
    """

    real_luck = ("cards", "way_cards")

    water: dict[MemberId, Amount] = {}
    """Exact gallons, by member."""
    cards: dict[MemberId, Draws] = {}
    """Real cards, or their auras, by hero."""
    way_cards: dict[MemberId, Cards] = {}
    """Real cards for finding the way, by the guide's name."""

    def orders(self, world: SagaWorld) -> Orders:
        check_all_present(
            world, "take part in the day’s end", water=self.water, cards=self.cards,
            way_cards=self.way_cards,
        )  # fmt: skip
        return Orders(self.water, self.cards, self.way_cards)

    def apply(self, world: SagaWorld, turn: Turn, rules: AnyRulebook) -> SagaWorld:
        return end_day(self.for_groups(world, turn), self.orders(world), turn)


class March(MarchBase):
    real_luck = ("way_cards",)

    way_cards: dict[MemberId, Cards] = {}
    """Real cards for finding the way, by the guide's name."""

    def march(self, world: SagaWorld, goals: Goals, turn: Turn) -> SagaWorld:
        check_all_present(world, "find the way", way_cards=self.way_cards)
        return march_to(world, goals, Orders(way_cards=self.way_cards), turn)


class PassDays(PassDaysBase):
    town_conditions = {"travel": "inactive", "water_ration": Ration.FULL, "forage_water": "none"}

    def one_day(self, world: SagaWorld, turn: Turn) -> SagaWorld:
        return end_day(world, Orders(search=True), turn, heeds_stops=True)

    def reasons_to_stop(self, before: SagaWorld, after: SagaWorld) -> list[str]:
        reasons = []
        for was in before.present():
            now = after.member(was.id)
            if not now.alive:
                reasons.append(f"{now.name} died")
            elif now.penalty > was.penalty:
                reasons.append(f"{now.name} fell to Endurance {now.current_endurance}")
        owed = [
            f"{after.member(action.hero).name} owes a {action.purpose} check"
            for action in after.actions
        ]
        return reasons + owed
