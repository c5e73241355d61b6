"""Setting out on a route, with this rule set's conditions."""

from ...rules.turn import Turn
from ...rules.world import AnyWorld
from ..commands.routes import StartingRoute
from ..ruleset import AnyRuleset
from .days import DayConditions


class StartRoute(StartingRoute, DayConditions):
    """A group follows a route, leg by leg. With `legs`, the route is saved first."""

    def apply(self, world: AnyWorld, turn: Turn, rules: AnyRuleset) -> AnyWorld:
        return self.start(world, turn, rules)
