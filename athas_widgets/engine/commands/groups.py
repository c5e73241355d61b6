"""Splitting the party, and bringing it together again."""

from dataclasses import replace

from ...rules.amounts import ZERO
from ...rules.caravan import leave_behind
from ...rules.errors import AthasError
from ...rules.goods import merged_lots
from ...rules.turn import Turn
from ...rules.world import Member, World
from .. import limits
from ..command import Command
from ..fields import Amount, GroupId, Name, check_free, check_room, fold
from ..member_fields import HolderIds
from ..rulebook import AnyRulebook
from .edits import differences


class Split(Command):
    """Send members to a group, new or old, with their packs. A vehicle goes with its whole team."""

    positional = ("holders", "name")

    holders: HolderIds
    """The members, vehicles and piles that go."""
    name: Name = "Scouts"
    """The new group's name."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        going = [world.holder(id) for id in dict.fromkeys(self.holders)]
        if not going:
            raise AthasError("Choose who goes.", "holders")
        for store in world.stores:
            team = world.haulers(store)
            if team and store not in going and all(member in going for member in team):
                going.append(store)
        group = next((g for g in world.groups if fold(g.name) == fold(self.name)), None)
        new = not group
        if not group:
            if not any(isinstance(holder, Member) for holder in going):
                raise AthasError("A new group needs a member, not only things.", "holders")
            check_free(world.groups, self.name)
            check_room(world.groups, limits.GROUPS, "groups")
            group = replace(
                world.group(going[0].group), id=turn.new_id(), name=self.name, excess=(), tolls={}
            )
            world = replace(world, groups=(*world.groups, group))
        world = world.put(*(replace(holder, group=group.id) for holder in going))
        for left in {holder.group for holder in going} - {member.group for member in world.members}:
            name = world.group(left).name
            raise AthasError(
                f"That leaves nobody in {name}. Keep someone back, or rejoin.", "holders"
            )
        turn.tell("split", group=group.name, new=new, **turn.naming(going))
        return world


class Rejoin(Command):
    """A group joins another, by default the first, and is then where that one is, on its route."""

    positional = ("group", "into")

    group: GroupId
    """A group's name."""
    into: GroupId | None = None
    """The group to join. By default, the first."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        group = world.group(self.group)
        others = tuple(other for other in world.groups if other.id != group.id)
        if not others or self.into == group.id:
            raise AthasError(f"{group.name} needs another group to join.", "into")
        into = world.group(self.into) if self.into else others[0]
        gap = group.position.miles_from(into.position, world.atlas)
        turn.tell("rejoined", group=group.name, into=into.name, gap=gap)
        # What nobody hauls stays where it is.
        world = leave_behind(world, group.id, turn) if gap else world
        tolls = {at: into.tolls.get(at, ZERO) + owed for at, owed in group.tolls.items()}
        world = world.put(
            replace(into, excess=merged_lots(into.excess + group.excess), tolls=into.tolls | tolls),
            *(replace(h, group=into.id) for h in world.holders if h.group == group.id),
            *(replace(s, group=into.id) for s in world.sources if s.group == group.id),
        )
        notes = (replace(n, group=into.id) if n.group == group.id else n for n in world.prepared)
        groups = tuple(g for g in world.groups if g.id != group.id)
        return replace(world, groups=groups, prepared=tuple(notes))


class EditGroup(Command):
    """Correct a group's name, or its count of miles. `march` and `place_group` move it."""

    positional = ("group",)

    group: GroupId
    """A group's name."""
    name: Name = ""
    """Its name."""
    miles: Amount = ZERO
    """The miles that it has travelled in all."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        group, given = world.group(self.group), self.given("group")
        check_free(world.groups, self.name or group.name, group.id)
        turn.tell("edited", name=group.name, changes=differences(vars(group), given))
        return world.put(replace(group, **given))
