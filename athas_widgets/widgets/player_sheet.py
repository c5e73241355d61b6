"""A player's own page, and the view-only page of a table screen."""

from dataclasses import dataclass
from typing import Any

from ..campaign.party import MemberSnapshot, Party
from ..engine.actors import Actor, facts_for
from ..engine.prose import Line, lines
from ..rules.world import AnyWorld, Group, Member
from .core.base import Widget
from .core.supplies import Stock, stocks

_ENTRIES, _LINES = 8, 10


@dataclass(frozen=True)
class PlayerView:
    own: object
    me: Member | None
    carried: list[str]
    groups: list[tuple[Group[Any], list[Stock], list[Member]]]
    news: list[Line]


class PlayerSheet(Widget):
    """`value` is the player's own member. Anyone else's key shows the whole party, to read."""

    page, title = "widgets/player_sheet", "Player"
    for_players = True
    styles = ("*/widgets/parts.css",)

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

    def view_model(self, world: AnyWorld) -> PlayerView:
        me, rules = self._me(world), self.repo.rules
        groups = [world.group(me.group)] if me else world.peopled
        return PlayerView(
            own=rules.views().player(world, self.actor.member),
            me=me,
            carried=me.pack.listed() if me else [],
            groups=[(g, stocks(world, rules, g.id), world.present(g.id)) for g in groups],
            news=self._news(),
        )

    def _news(self) -> list[Line]:
        entries = self.repo.story(most=_ENTRIES)
        if not (me := self.actor.member):
            gists = (line for entry in entries for line in self.told(entry)[::-1])
            return [line for line in gists if line.fact.who and line.tone != "quiet"][:_LINES]
        mine = tuple(fact for entry in entries for fact in entry.facts[::-1] if fact.who == me)
        told = lines(facts_for(mine, self.actor)[: _LINES * 4], self.repo.rules)
        today = self.repo.head.world.day
        # A full meal is not news, but a forage roll that failed today is.
        return [x for x in told if x.tone != "quiet" or x.fact.day == today][:_LINES]

    def current_value(self, world: AnyWorld) -> MemberSnapshot | None:
        return Party[MemberSnapshot](world, self.repo.rules).get(self.actor.member)
