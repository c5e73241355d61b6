"""Calling actions and playing them, a step at a time or all at once."""

from dataclasses import replace
from typing import Annotated, ClassVar

from ...engine.command import Asking, Command, PlayerAccess, check_present
from ...engine.fields import MemberId, Name, whole
from ...engine.rulebook import AnyRulebook
from ...rules.errors import AthasError
from ...rules.saga import action as steps
from ...rules.saga.action import advance, call
from ...rules.saga.deck import check_held
from ...rules.saga.state import Action, ActionStage, SagaWorld
from ...rules.turn import Turn
from .fields import AbilityName, CardOrAura, Cards, Difficulty, OneCard


class Calling(Command):
    member: MemberId
    """A member's name."""
    ability: AbilityName
    """The ability that is tried."""
    difficulty: Difficulty = 8
    """A number, or a name such as "average"."""
    name: Name = ""
    """What is being tried."""
    opposition: Annotated[int, whole(0, 30)] = 0
    """Added to the difficulty."""
    penalised: bool | None = None
    """Whether lost Endurance counts against it."""
    has_edge: bool | None = None
    """Whether the hero's Edge applies."""

    def action(self, world: SagaWorld, id: str = "") -> Action:
        hero = world.member(self.member)
        check_present(hero, "act", "member")
        if hero.unconscious:
            raise AthasError(f"{hero.name} has no cards left, and is unconscious.", "member")
        return steps.propose(
            hero, self.ability, self.difficulty, id=id, name=self.name, opposition=self.opposition,
            penalised=self.penalised, has_edge=self.has_edge,
        )  # fmt: skip


class Playing(Command):
    """`flips` and `drawn` are real cards. With `own_deck`, so are `card` and `edge`.

    A flip or a draw that is not given comes from the pile, unless `wait` leaves it to `reveal`.
    """

    real_luck = ("flips", "drawn")

    card: OneCard | None = None
    """A card, such as "7 of swords"."""
    flips: Cards = []
    """Real cards flipped after a trump, in order."""
    edge: OneCard | None = None
    """The card that is added as the Edge."""
    drawn: CardOrAura | None = None
    """The real card, or its aura, that is drawn after a failure."""
    own_deck: bool = False
    """Whether the cards given are real ones."""
    wait: bool = False
    """Whether to wait for real cards that are not given."""

    def play(self, world: SagaWorld, action: Action, turn: Turn) -> SagaWorld:
        own_deck = self.own_deck or world.own_deck
        world, action = steps.play_card(world, action, self.card, turn, own_deck=own_deck)
        wait = (world.own_deck or self.wait) and action.own_deck
        world, action = steps.carry_on(world, action, turn, self.flips, wait=wait)
        if self.edge and not action.has_edge:
            raise AthasError(f"{world.member(action.hero).name} has no Edge in this.", "edge")
        if self.edge and action.stage == "flip":
            raise AthasError("The Edge comes after the flips. Give those first.", "edge")
        if self.edge:
            world, action = steps.play_edge(world, action, self.edge, turn)
        return advance(world, action, self.drawn, turn, wait=wait)


class CallAction(Calling):
    """Call for an action, which waits until it is played."""

    positional = ("member", "ability", "difficulty")

    def apply(self, world: SagaWorld, turn: Turn, rules: AnyRulebook) -> SagaWorld:
        return call(world, self.action(world, turn.new_id()), turn)


class Act(Calling, Playing):
    """Call an action and play its card. It waits at the Edge, if that is offered and not given."""

    positional = ("member", "ability", "difficulty", "card")

    def apply(self, world: SagaWorld, turn: Turn, rules: AnyRulebook) -> SagaWorld:
        return self.play(world, self.action(world, turn.new_id()), turn)


class OnWaitingAction(Command):
    """A step of a waiting action: the one named, or else the hero's first."""

    member: MemberId
    """A member's name."""
    action: Name | None = None
    """The id of a waiting action. By default, the hero's first."""

    def waiting(self, world: SagaWorld, *stages: ActionStage) -> Action:
        own = [a for a in world.actions if a.hero == self.member and self.action in (None, a.id)]
        if found := next((a for a in own if not stages or a.stage in stages), None):
            return found
        if self.action:
            raise AthasError("That action or check is not waiting for this, so nothing was done.")
        state = "is not at that step of an action" if own else "has no action waiting"
        raise AthasError(f"{world.member(self.member).name} {state}.")


class CardStep(OnWaitingAction, Asking):
    """A step that a hero's player may take, with a card from the hand that the app holds."""

    player_access = PlayerAccess("roll", "member", "action card ask", owed=True)
    positional = ("member", "card")
    stage: ClassVar[ActionStage]

    card: OneCard | None = None
    """A card, such as "7 of swords"."""

    def from_player(self, seen: SagaWorld) -> None:
        action = self.waiting(seen, self.stage)
        # Or an easy one could be played first, for the card that comes in its place.
        if action is not next(each for each in seen.actions if each.hero == self.member):
            raise AthasError("Actions are played in the order that they were called.")
        if self.card and (seen.own_deck or action.own_deck):
            raise AthasError("Play that card at the table, and the Narrator will enter it.", "card")
        if self.card:
            check_held(seen.member(self.member), [self.card], "card")


class Play(CardStep, Playing):
    """Play a card for an action that is waiting, such as a desperation or armor check."""

    stage = "card"

    def apply(self, world: SagaWorld, turn: Turn, rules: AnyRulebook) -> SagaWorld:
        return self.play(world, self.waiting(world, self.stage), turn)


class PlayEdge(CardStep):
    """Add the Edge card or, with none, go without. After a success it changes no result."""

    stage = "edge"

    drawn: CardOrAura | None = None
    """The real card, or its aura, that is drawn after a failure."""
    wait: bool = False
    """Whether to wait for real cards that are not given."""

    def apply(self, world: SagaWorld, turn: Turn, rules: AnyRulebook) -> SagaWorld:
        last = world.last_action
        # A program cannot tell beforehand whether the Edge will be offered.
        if last and last.success and last.has_edge and not last.edge_card:
            waits = any(a.hero == self.member and a.stage == self.stage for a in world.actions)
            if last.hero == self.member and self.action in (None, last.id) and not waits:
                return steps.play_needless_edge(world, last, self.card, turn)
        world, action = steps.play_edge(world, self.waiting(world, self.stage), self.card, turn)
        return advance(world, action, self.drawn, turn, wait=self.wait)


class Reveal(OnWaitingAction, Asking):
    """Give the real card that an action waits for: a flip, or the draw after a failure."""

    positional = ("member", "card")

    card: CardOrAura
    """A card, such as "7 of swords"."""
    wait: bool = False
    """Whether to wait for real cards that are not given."""

    def apply(self, world: SagaWorld, turn: Turn, rules: AnyRulebook) -> SagaWorld:
        action = self.waiting(world, "flip", "nature", "aura")
        if action.stage != "flip":
            return advance(world, action, self.card, turn)
        if isinstance(self.card, str):
            raise AthasError("A flip adds a card’s value, so an aura is not enough.", "card")
        world, action = steps.flip(world, action, self.card, turn)
        return advance(world, action, None, turn, wait=self.wait)


class Waive(OnWaitingAction):
    """Drop an action that is waiting. Any cards that it holds are discarded."""

    positional = ("member",)

    def apply(self, world: SagaWorld, turn: Turn, rules: AnyRulebook) -> SagaWorld:
        action = self.waiting(world)
        turn.tell("waived", world.member(action.hero), purpose=action.purpose)
        return steps.drop_action(world, action)


class EditAction(OnWaitingAction):
    """Change the difficulty of a waiting action, or switch its penalty or Edge."""

    positional = ("member",)

    difficulty: Difficulty = 8
    """A number, or a name such as "average"."""
    penalised: bool = True
    """Whether lost Endurance counts against it."""
    has_edge: bool = False
    """Whether the hero's Edge applies."""

    def apply(self, world: SagaWorld, turn: Turn, rules: AnyRulebook) -> SagaWorld:
        action = replace(self.waiting(world, "card"), **self.given("member", "action"))
        return call(world, action, turn)
