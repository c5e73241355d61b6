"""A player's own page, and the view-only page of a table screen."""

from typing import Any

from ..campaign.party import Party, Standing
from ..engine.actors import Actor
from ..engine.prose import Line
from ..rules.world import AnyWorld
from .base import Widget
from .figures import figures_for
from .supplies import stocks

_ENTRIES, _LINES = 8, 10


class PlayerSheet(Widget):
    """`value` is the player's own member. Anyone else's key shows the whole party, to read."""

    page, title = "player_sheet", "Player"
    for_players = True
    styles = ("cards",)

    @property
    def actor(self) -> Actor:
        """Even for a GM it shows only what the whole table may see."""
        return Actor("screen") if self.table.actor.is_gm else self.table.actor

    def obstacle(self) -> str:
        if obstacle := super().obstacle():
            return obstacle
        if self.actor.member and not self._me(self.world):
            return "Your character is no longer in this campaign."
        return ""

    def _me(self, world: AnyWorld) -> Any:
        return next((member for member in world.members if member.id == self.actor.member), None)

    def context(self, world: AnyWorld) -> dict[str, Any]:
        me, rules = self._me(world), self.keeper.rules
        groups = [world.group(me.group)] if me else world.peopled
        return {
            **figures_for(rules).player(world),
            "me": me,
            "groups": [(group, stocks(world, rules, group.id)) for group in groups],
            "news": self._news(),
        }

    def _news(self) -> list[Line]:
        lines = [line for e in self.keeper.story(most=_ENTRIES) for line in self.told(e)[::-1]]
        if self.actor.member:
            return [line for line in lines if line.fact.who == self.actor.member][:_LINES]
        return [line for line in lines if line.fact.who and line.tone != "quiet"][:_LINES]

    def current_value(self, world: AnyWorld) -> Standing | None:
        return Party(world, self.keeper.rules).get(self.actor.member)
