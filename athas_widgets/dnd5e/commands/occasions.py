"""Advantage, disadvantage and bonuses, as the arguments of a command."""

from ...engine.command import Command
from ...engine.fields import Bonus, MemberId
from ...engine.member_fields import MemberIds
from ...rules.dnd5e.d20 import Occasion


class Occasions(Command):
    """What the GM grants or imposes on members' d20 rolls, for this command only."""

    advantage: MemberIds = []
    """Who has advantage on their rolls."""
    disadvantage: MemberIds = []
    """Who has disadvantage on their rolls."""
    bonus: dict[MemberId, Bonus] = {}
    """Added to the rolls, by member."""

    def occasion(self, member: str) -> Occasion:
        return Occasion(
            member in self.advantage, member in self.disadvantage, self.bonus.get(member, 0)
        )
