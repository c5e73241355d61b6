"""Calling, waiving and ending desperation."""

from ...engine.command import Command, check_present
from ...engine.fields import MemberId, Name
from ...engine.rulebook import AnyRulebook
from ...rules.errors import AthasError
from ...rules.facts import GM_ONLY
from ...rules.saga.action import drop_action
from ...rules.saga.day import call_desperation
from ...rules.saga.desperation import (
    desperation_difficulty,
    is_check,
    is_mad,
    with_grief,
    without_desperation,
)
from ...rules.saga.state import WATER, SagaWorld
from ...rules.turn import Turn


class CallDesperation(Command):
    """Call a desperation check for any lack: food, an antidote, air."""

    positional = ("member", "lack")

    member: MemberId
    """A member's name."""
    lack: Name = WATER
    """What the hero goes without."""

    def apply(self, world: SagaWorld, turn: Turn, rules: AnyRulebook) -> SagaWorld:
        hero = world.member(self.member)
        check_present(hero, "be desperate", "member")
        if hero.beast or hero.unconscious or is_mad(hero, self.lack):
            state = (
                "a beast" if hero.beast else "unconscious" if hero.unconscious else "already mad"
            )
            raise AthasError(f"{hero.name} is {state}, and makes no desperation check.", "member")
        if any(is_check(action, hero, self.lack) for action in world.actions):
            raise AthasError(f"{hero.name} owes that check already.", "lack")
        return call_desperation(world, hero, self.lack, turn)


class WaiveDesperation(Command):
    """Let one hero, or everyone, off the desperation checks that they owe."""

    positional = ("member",)

    member: MemberId | None = None
    """A member's name."""

    def apply(self, world: SagaWorld, turn: Turn, rules: AnyRulebook) -> SagaWorld:
        owed = [
            a for a in world.actions if a.purpose == "desperation" and self.member in (None, a.hero)
        ]
        if not owed:
            who = f"{world.member(self.member).name} owes no" if self.member else "Nobody owes a"
            raise AthasError(f"{who} desperation check.")
        for action in owed:
            turn.tell("waived", world.member(action.hero), purpose=action.purpose)
            world = drop_action(world, action)
        return world


class EndDesperation(Command):
    """End a hero's desperation or madness over one lack."""

    positional = ("member", "lack")

    member: MemberId
    """A member's name."""
    lack: Name = WATER
    """What the hero goes without."""

    def apply(self, world: SagaWorld, turn: Turn, rules: AnyRulebook) -> SagaWorld:
        hero = world.member(self.member)
        if (calm := without_desperation(hero, self.lack)) == hero:
            raise AthasError(f"{hero.name} is not desperate for {self.lack}.", "lack")
        turn.tell("calmed", hero, lack=self.lack, mad=is_mad(hero, self.lack))
        return world.put(calm)


class ResetDesperation(Command):
    """Put desperation checks back to Average after a death of thirst, or make them Challenging."""

    positional = ("thirst_has_killed",)

    thirst_has_killed: bool = False
    """Whether checks are Challenging."""

    def apply(self, world: SagaWorld, turn: Turn, rules: AnyRulebook) -> SagaWorld:
        target = desperation_difficulty(thirst_has_killed=self.thirst_has_killed)
        turn.tell("desperation_reset", difficulty=target, audience=GM_ONLY)
        return with_grief(world, self.thirst_has_killed)
