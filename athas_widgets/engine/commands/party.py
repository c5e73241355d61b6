"""Who is in the party."""

from dataclasses import replace
from typing import Annotated

from ...rules.conditions import with_conditions
from ...rules.errors import AthasError
from ...rules.turn import Turn
from ...rules.world import Member, World
from .. import limits
from ..command import Command
from ..crew_command import CrewCommand, worst_first
from ..fields import MemberId, Name, whole
from ..rulebook import AnyRulebook
from .edits import tell_loss


class RemoveMember(CrewCommand):
    """Take a member or a crew off the sheet, with all that they carry."""

    positional = ("member",)

    def first_taken(self, world: World, members: list[Member], rules: AnyRulebook) -> list[Member]:
        return members[::-1]

    def apply_to(self, world: World, member: Member, turn: Turn, rules: AnyRulebook) -> World:
        tell_loss("removed", member, member.pack, turn)
        return without_member(world, member.id, rules)


def without_member(world: World, member: str, rules: AnyRulebook) -> World:
    left: World = rules.dismiss(world, member)
    # Another takes over from a guide who is gone, as from one who is dead.
    heir = next((m.id for m in left.members if m.id != member and not m.beast), "")
    guided = (group for group in left.groups if group.conditions.guide == member)
    left = left.put(*(with_conditions(left, group, {"guide": heir}) for group in guided))
    return replace(left, members=tuple(m for m in left.members if m.id != member))


class MoveMember(Command):
    """Move a member to another place on the sheet, counting from 1. It decides who drinks first."""

    positional = ("member", "place")

    member: MemberId
    """A member's name."""
    place: Annotated[int, whole(1, limits.MEMBERS)]
    """On the sheet, counting from 1."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        member = world.member(self.member)
        members = [other for other in world.members if other.id != member.id]
        members.insert(self.place - 1, member)
        turn.tell("moved", member, place=members.index(member) + 1)
        return replace(world, members=tuple(members))


class Kill(CrewCommand):
    """A member dies, and their goods pass to the living. Of a crew, the worst off die first."""

    positional = ("member", "cause")

    cause: Name = ""
    """Of death."""

    def first_taken(self, world: World, members: list[Member], rules: AnyRulebook) -> list[Member]:
        return worst_first(world, members, rules)

    def apply_to(self, world: World, member: Member, turn: Turn, rules: AnyRulebook) -> World:
        if not member.alive:
            raise AthasError(f"{member.name} is already dead.")
        killed: World = rules.kill(world, member.id, self.cause, turn)
        return killed


class Revive(Command):
    """Bring a member back, barely. Their goods stay with whoever took them."""

    positional = ("member",)

    member: MemberId
    """A member's name."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        if (member := world.member(self.member)).alive:
            raise AthasError(f"{member.name} is not dead.")
        turn.tell("revived", member)
        world = world.put(
            replace(member, alive=True, cause_of_death="", position=None, believed=None)
        )
        revived: World = rules.revive(world, member.id, turn)
        return revived
