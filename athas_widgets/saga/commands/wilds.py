"""Hazards, and searching for water."""

from collections.abc import Sequence
from typing import Annotated

from ...engine.command import Asking, Command, Daily
from ...engine.commands.events import HazardBase
from ...engine.fields import GroupId, MemberId, whole
from ...engine.member_fields import MemberIds
from ...engine.rulebook import AnyRulebook
from ...rules.almanac import effects
from ...rules.errors import AthasError
from ...rules.saga.action import call
from ...rules.saga.state import Hero, SagaWorld
from ...rules.saga.tactics import play_for
from ...rules.saga.wilds import begin_search, searchers, threaten, why_no_search
from ...rules.saga.wounds import pay_cheapest
from ...rules.turn import Turn
from .actions import Playing
from .fields import AbilityName, Difficulty


class Hazard(HazardBase, Asking):
    """Call an action for each of a group, or of some `members`, with what failing it costs.

    Name one from the almanac, or give the `difficulty` and the costs. With none it strikes them
    all. Say who `failed`, and no cards are played.
    """

    ability: AbilityName | None = None
    """The ability that is tried."""
    difficulty: Difficulty | None = None
    """A number, or a name such as "average"."""
    endurance: Annotated[int, whole(0, 6)] | None = None
    """The points that failure costs."""
    draw: bool | None = None
    """Whether failure costs a draw, as on about half water."""

    def strike(
        self, world: SagaWorld, hazard: effects.HazardTerms, members: Sequence[Hero], turn: Turn
    ) -> SagaWorld:
        return threaten(world, hazard, members, turn, self.failed)


class Search(Daily, Playing):
    """A hero looks for water, and what is found goes into the containers.

    With no `card`, the action waits to be played.
    """

    positional = ("member", "card")

    member: MemberId
    """A member's name."""

    def apply(self, world: SagaWorld, turn: Turn, rules: AnyRulebook) -> SagaWorld:
        world, action = begin_search(world, self.member, turn)
        return self.play(world, action, turn) if self.card else call(world, action, turn)


class SearchAll(Daily):
    """Everyone who can looks for water. The app plays their cards, unless the table has its own."""

    group: GroupId | None = None
    """A group's name."""

    def apply(self, world: SagaWorld, turn: Turn, rules: AnyRulebook) -> SagaWorld:
        if not (able := searchers(world, self.group)):
            causes = [f"{h.name} {why_no_search(world, h)}" for h in world.present(self.group)]
            raise AthasError(f"Nobody can search: {'; '.join(causes[:3]) or 'nobody is here'}.")
        for hero in able:
            world = (call if world.own_deck else play_for)(
                *begin_search(world, hero.id, turn), turn
            )
        return world


class PlayAll(Command):
    """The app plays every check that waits for a card: the lowest that will do, or its best try.

    With `members`, it plays only theirs. The cheapest cards pay for any damage.
    """

    members: MemberIds = []
    """Who takes part."""

    def apply(self, world: SagaWorld, turn: Turn, rules: AnyRulebook) -> SagaWorld:
        theirs = (a for a in world.actions if a.hero in self.members or not self.members)
        if not (checks := [a for a in theirs if a.purpose != "action" and not a.card]):
            raise AthasError("No check is waiting for a card.")
        for check in checks:
            world = pay_cheapest(world, check.hero, turn)
        for id in (check.id for check in checks):
            # An earlier one may have killed its hero, or changed its difficulty.
            if now := next((a for a in world.actions if a.id == id and a.stage == "card"), None):
                world = play_for(world, now, turn)
        return world
