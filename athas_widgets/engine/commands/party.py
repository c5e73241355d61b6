"""Who is in the party."""

from abc import abstractmethod
from dataclasses import replace
from typing import Annotated, Any

from ...rules.amounts import ZERO
from ...rules.errors import AthasError
from ...rules.facts import GM_ONLY
from ...rules.goods import Lot, Pack
from ...rules.turn import Turn
from ...rules.world import AnyWorld, Member
from .. import limits
from ..command import Command
from ..fields import (
    Amount,
    GroupId,
    MemberId,
    Name,
    check_free,
    check_room,
    fold,
    text,
    whole,
)
from ..ruleset import AnyRuleset
from .edits import change, differences, tell_loss
from .goods import check_supplies


class Sheet(Command):
    """What can be written on any member's sheet. Each rule set adds its own lines."""

    name: Name = ""
    race: Name = "human"
    beast: bool = False
    off_screen: bool = False
    drunk: Amount = ZERO

    @abstractmethod
    def write(self, world: Any, member: Any, lines: dict[str, Any], turn: Turn) -> AnyWorld:
        """The world with these lines written on the member's sheet."""


class Joining(Sheet):
    """Adding a member: the race's preset, and over it whatever was given."""

    positional = ("name",)

    name: Name
    group: GroupId | None = None
    water: Amount = ZERO
    food: Amount = ZERO

    def join(self, world: AnyWorld, kind: type[Member], turn: Turn, rules: AnyRuleset) -> AnyWorld:
        check_free(world.holders, self.name)
        check_room(world.members, limits.MEMBERS, "members")
        check_supplies(rules, food=self.food)
        pack = Pack().plus(Lot("water", self.water), Lot("food", self.food)).with_canteens()
        member = kind(
            id=turn.new_id(),
            name=self.name,
            group=self.group or world.main_group.id,
            pack=pack,
        )
        turn.tell("joined", member, goods=pack.listed(), change=change(Pack(), pack))
        lines = {**(rules.preset(self.race) or {}), **self.given("group", "water", "food")}
        read = type(self).read(lines, world).given()
        return self.write(replace(world, members=(*world.members, member)), member, read, turn)


class Editing(Sheet):
    """Correcting a sheet. A new race brings its body, and leaves the scores alone."""

    positional = ("member",)

    member: MemberId

    def edit(
        self, world: AnyWorld, body: dict[str, Any], turn: Turn, rules: AnyRuleset
    ) -> AnyWorld:
        member, lines = world.member(self.member), self.given("member")
        if "name" in lines:
            check_free(world.holders, self.name, member.id)
        preset = rules.preset(self.race)
        if "race" in lines and fold(self.race) != fold(member.race) and preset is not None:
            brought = {line: preset.get(line, usual) for line, usual in body.items()}
            lines = (
                type(self).read({**brought, **lines, "member": member.id}, world).given("member")
            )
        place = len(turn.facts)
        after = self.write(world, member, lines, turn)

        def shown(state: AnyWorld) -> dict[str, Any]:
            figures, stored = rules.figures(state, member.id), state.member(member.id)
            return {k: figures[k] if k in figures else getattr(stored, k) for k in lines}

        turn.tell(
            "edited", member, changes=differences(shown(world), shown(after)), audience=GM_ONLY
        )
        turn.facts.insert(place, turn.facts.pop())
        return after


class RemoveMember(Command):
    """Take a member off the sheet, with all that they carry."""

    positional = ("member",)

    member: MemberId

    def apply(self, world: AnyWorld, turn: Turn, rules: AnyRuleset) -> AnyWorld:
        member = world.member(self.member)
        tell_loss("removed", member, member.pack, turn)
        left: AnyWorld = rules.dismiss(world, member.id)
        return replace(left, members=tuple(m for m in left.members if m.id != member.id))


class MoveMember(Command):
    """Move a member to another place on the sheet, counting from 1. It decides who drinks first."""

    positional = ("member", "place")

    member: MemberId
    place: Annotated[int, whole(1, limits.MEMBERS)]

    def apply(self, world: AnyWorld, turn: Turn, rules: AnyRuleset) -> AnyWorld:
        member = world.member(self.member)
        members = [other for other in world.members if other.id != member.id]
        members.insert(self.place - 1, member)
        turn.tell("moved", member, place=members.index(member) + 1)
        return replace(world, members=tuple(members))


class Kill(Command):
    """A member dies, and their goods pass to the living."""

    positional = ("member", "cause")

    member: MemberId
    cause: Name = ""

    def apply(self, world: AnyWorld, turn: Turn, rules: AnyRuleset) -> AnyWorld:
        if not (member := world.member(self.member)).alive:
            raise AthasError(f"{member.name} is already dead.")
        killed: AnyWorld = rules.kill(world, member.id, self.cause, turn)
        return killed


class Revive(Command):
    """Bring a member back, barely. Their goods stay with whoever took them."""

    positional = ("member",)

    member: MemberId

    def apply(self, world: AnyWorld, turn: Turn, rules: AnyRuleset) -> AnyWorld:
        if (member := world.member(self.member)).alive:
            raise AthasError(f"{member.name} is not dead.")
        turn.tell("revived", member)
        world = world.put(replace(member, alive=True, cause_of_death=""))
        revived: AnyWorld = rules.revive(world, member.id, turn)
        return revived


class Note(Command):
    """Write in the chronicle. Players never see a note."""

    positional = ("text",)

    text: Annotated[str, text(limits.NOTE_LETTERS, one_line=False)]

    def apply(self, world: AnyWorld, turn: Turn, rules: AnyRuleset) -> AnyWorld:
        turn.tell("note", text=self.text, audience=GM_ONLY)
        return world


class Rename(Command):
    """Rename the campaign. Its file keeps its name."""

    positional = ("name",)

    name: Name

    def apply(self, world: AnyWorld, turn: Turn, rules: AnyRuleset) -> AnyWorld:
        turn.tell("renamed", to=self.name)
        return replace(world, name=self.name)
