"""A command for one member, which a whole crew can be given at once."""

from abc import abstractmethod
from typing import Any

from ..rules.errors import AthasError
from ..rules.turn import Turn
from ..rules.world import M, World
from .command import Command
from .fields import HowMany
from .member_fields import Whom
from .rulebook import AnyRulebook


class CrewCommand(Command):
    member: Whom
    """A member's name, or a crew's."""
    count: HowMany | None = None
    """How many of a crew."""

    @abstractmethod
    def apply_to(self, world: Any, member: Any, turn: Turn, rules: AnyRulebook) -> World:
        """Do it for one member, and return the world afterwards."""

    def first_taken(self, world: Any, members: list[Any], rules: AnyRulebook) -> list[Any]:
        """Return the members that it can be done for, in the order that a `count` takes them."""
        return members

    def chosen(self, world: World, rules: AnyRulebook) -> list[str]:
        if isinstance(self.member, str):
            able = [world.member(self.member)]
        else:
            able = self.first_taken(world, [world.member(id) for id in self.member], rules)
        if not able:
            raise AthasError("That would change nothing for any of them.", "member")
        if (self.count or 0) > len(able):
            raise AthasError(f"That can be done for only {len(able)}, not {self.count}.", "count")
        taken = {member.id for member in able[: self.count]}
        return [member.id for member in world.members if member.id in taken]

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        for id in self.chosen(world, rules):
            world = self.apply_to(world, world.member(id), turn, rules)
        return world


def worst_first(world: World, members: list[M], rules: AnyRulebook) -> list[M]:
    return sorted(members, key=lambda member: rules.distress(world, member.id), reverse=True)


def best_first(world: World, members: list[M], rules: AnyRulebook) -> list[M]:
    return sorted(members, key=lambda member: rules.distress(world, member.id))
