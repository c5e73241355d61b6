"""A campaign's house rules, and every ruling that the app plays by."""

import math
from dataclasses import dataclass
from typing import Any

from ..engine.commands.house import SetHouseRulesBase
from ..engine.prose import Ruling, rulings
from ..rules.calendar import Date
from ..rules.world import World
from .core.base import Widget


@dataclass(frozen=True)
class HouseRuleField:
    name: str
    title: str
    explanation: str
    ruling: str
    now: object
    book: object
    exempt: list[str]
    """The members with a figure of their own, whom a table of needs does not touch."""


@dataclass(frozen=True)
class RulesView:
    settings: list[HouseRuleField]
    by_the_book: bool
    ordered: list[Ruling]
    start: Date


def _exempt(world: World, setting: str) -> list[str]:
    own = {"water_needs": "water_need", "food_needs": "food_need"}.get(setting)
    return [m.name for m in world.members if own and m.alive and getattr(m, own) is not None]


class HouseRules(Widget):
    """Change the house rules, and read the rulings. Players may only read.

    `value` is the campaign's house rules.
    """

    page, title = "widgets/house_rules", "House rules"
    for_players = True

    def view_model(self, world: Any) -> RulesView:
        command, book = self.repo.rules.commands["set_house_rules"], type(world.house)()
        assert issubclass(command, SetHouseRulesBase)
        now = vars(world.house)
        settings = [
            HouseRuleField(name, *words, now[name], getattr(book, name), _exempt(world, name))
            for name, words in command.settings().items()
        ]
        # The numbered ones first, with R2 before R10.
        ordered = sorted(
            rulings(self.repo.rules).values(),
            key=lambda rule: int(rule.key[1:]) if rule.key[1:].isdecimal() else math.inf,
        )
        return RulesView(settings, world.house == book, ordered, world.calendar.on(1))

    def current_value(self, world: Any) -> object:
        return world.house
