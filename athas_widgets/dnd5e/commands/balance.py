"""Sharing out the load."""

from ...engine.command import Command
from ...engine.fields import GroupId
from ...engine.rulebook import AnyRulebook
from ...rules.amounts import show, total
from ...rules.crews import crews
from ...rules.dnd5e.balance import balance
from ...rules.dnd5e.pace import slowest
from ...rules.dnd5e.state import Dnd5eWorld
from ...rules.dnd5e.travel import miles_at
from ...rules.facts import GM_ONLY
from ...rules.turn import Turn


class BalanceLoads(Command):
    """Move water and food about, for the fastest group and then the fewest encumbered."""

    positional = ("group",)

    group: GroupId | None = None
    """A group's name."""

    def apply(self, world: Dnd5eWorld, turn: Turn, rules: AnyRulebook) -> Dnd5eWorld:
        for group in world.peopled:
            if self.group in (None, group.id):
                before, world = world, balance(world, group.id)
                miles = [
                    miles_at(w, group.id, group.conditions, slowest(w, group.id).share)
                    for w in (before, world)
                ]
                loads = [
                    f"{crew.name} {show(total([h.pack.water for h in crew.members]))} gal, "
                    f"{show(total([h.pack.food for h in crew.members]))} lb"
                    for crew in crews(world.within_reach(group.id))
                    if any(h.pack != before.holder(h.id).pack for h in crew.members)
                ]
                turn.tell("balanced", group=group.name, miles=miles, loads=loads, audience=GM_ONLY)
        return world
