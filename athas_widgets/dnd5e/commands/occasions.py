"""Advantage, disadvantage and bonuses, as the arguments of a command."""

from ...engine.command import Command
from ...engine.fields import Bonus, MemberId
from ...engine.whom import MemberIds
from ...rules.dnd5e.d20 import Occasion


class Occasions(Command):
    """What the GM grants or imposes on members' d20 rolls, for this command only."""

    advantage: MemberIds = []
    disadvantage: MemberIds = []
    bonus: dict[MemberId, Bonus] = {}

    def occasion(self, member: str) -> Occasion:
        return Occasion(
            member in self.advantage, member in self.disadvantage, self.bonus.get(member, 0)
        )
