"""A scene in armor, in the heat."""

from dataclasses import replace
from typing import Annotated

from ...engine.command import Daily, check_all_present
from ...engine.fields import GroupId, whole
from ...engine.member_fields import MemberIds
from ...engine.rulebook import AnyRulebook
from ...rules.errors import AthasError
from ...rules.saga.action import call, propose, settle_checks, with_bonuses
from ...rules.saga.armor import armor_difficulty
from ...rules.saga.state import SagaWorld
from ...rules.turn import Turn


class ArmorScene(Daily):
    """Call an Endurance action for everyone in armor, or for the `members` named."""

    positional = ("members",)

    members: MemberIds = []
    """Who takes part."""
    group: GroupId | None = None
    """A group's name."""
    combat: bool = False
    """Whether the scene is a fight."""
    skilled: MemberIds = []
    """Who has a skill that fits."""
    degrees: Annotated[int, whole(-6, 6)] = 0
    """Steps of difficulty to add, or to take off."""

    def apply(self, world: SagaWorld, turn: Turn, rules: AnyRulebook) -> SagaWorld:
        check_all_present(world, "be in a scene", members=self.members)
        named = [world.member(id) for id in dict.fromkeys(self.members)]
        for hero in named:
            if not hero.armor_on:
                raise AthasError(f"{hero.name} is not wearing armor.", "members")
        if not (wearers := named or [h for h in world.present(self.group) if h.armor_on]):
            raise AthasError("Nobody is wearing armor.")
        for hero in wearers:
            skilled = hero.id in self.skilled
            target = armor_difficulty(
                hero.armor, combat=self.combat, skilled=skilled, degrees=self.degrees
            )
            action = propose(hero, "endurance", target, id=turn.new_id(hero.id), purpose="armor")
            action = with_bonuses(action, world, "armor")
            world = call(world.put(replace(world.member(hero.id), armor_scene=True)), action, turn)
            world = settle_checks(world, hero.id, turn)
        return world
