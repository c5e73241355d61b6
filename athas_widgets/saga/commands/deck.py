"""The Fate Deck outside an action: drawing, shuffling, dealing, wounds and healing."""

from dataclasses import replace
from typing import Annotated

from ...engine.command import Command, PlayerAccess
from ...engine.crew_command import CrewCommand, best_first, worst_first
from ...engine.fields import MemberId, whole
from ...engine.rulebook import AnyRulebook
from ...rules.errors import AthasError
from ...rules.facts import GM_ONLY
from ...rules.saga import deck
from ...rules.saga.action import drop_action, settle_checks
from ...rules.saga.cards import Card
from ...rules.saga.state import Hero, SagaWorld
from ...rules.saga.wounds import all_paid, check_paid, hurt, wound
from ...rules.turn import Turn
from .actions import OnWaitingAction
from .fields import Cards


class Draw(Command):
    """Turn over cards from the pile, and read their auras."""

    positional = ("count",)

    count: Annotated[int, whole(1, deck.LEAST_OUTSIDE_HANDS)] = 1
    """How many cards."""

    def apply(self, world: SagaWorld, turn: Turn, rules: AnyRulebook) -> SagaWorld:
        cards = []
        for _ in range(self.count):
            world, card = deck.draw(world, "draw", turn)
            cards.append(card)
        turn.tell("drew", cards=cards, auras=[world.aura(card) for card in cards], audience=GM_ONLY)
        return replace(deck.discard(world, *cards), last_drawn=tuple(cards), last_action=None)


class Shuffle(Command):
    """Shuffle the discards back into the pile."""

    def apply(self, world: SagaWorld, turn: Turn, rules: AnyRulebook) -> SagaWorld:
        turn.tell("shuffled")
        return replace(deck.shuffle(world, turn), last_drawn=())


class Deal(Command):
    """Deal a fresh hand to one hero or to all. `cards` also sets the hand size."""

    positional = ("member", "cards")

    member: MemberId | None = None
    """A member's name."""
    cards: Annotated[int, whole(1, 9)] | None = None
    """The hand to give."""

    def apply(self, world: SagaWorld, turn: Turn, rules: AnyRulebook) -> SagaWorld:
        if world.own_deck:
            raise AthasError("The table is using its own deck, so no hands are dealt here.")
        named = [world.member(self.member)] if self.member else world.members
        heroes = [h for h in named if h.alive and (h.hand_size or (self.member and self.cards))]
        if not heroes:
            raise AthasError("Nobody living there holds a hand.", "member")
        for hero in heroes:
            check_paid(world, hero.id)
            size = self.cards or hero.hand_size
            world = deck.give_up(world, hero.id, hero.hand)
            world = world.put(replace(hero, hand=(), hand_size=size, wounds=min(hero.wounds, size)))
        for hero in heroes:
            world = deck.refill(world, hero.id, turn)
            turn.tell("dealt", hero, cards=world.member(hero.id).hand, audience=hero.id)
        return world


class Wound(CrewCommand):
    """Pay for damage with `cards` worth at least as much; left out, the fewest that will do.

    One who has no hand takes it against their Endurance. Of a crew, the best off take it first.
    """

    player_access = PlayerAccess("pack", "member", "damage cards")
    positional = ("member", "damage", "cards")

    damage: Annotated[int, whole(1, 999)]
    """Points, to be paid in cards."""
    cards: Cards = []
    """Which cards."""

    def first_taken(self, world: SagaWorld, members: list[Hero], rules: AnyRulebook) -> list[Hero]:
        return best_first(world, [hero for hero in members if hero.awake], rules)

    def apply_to(self, world: SagaWorld, hero: Hero, turn: Turn, rules: AnyRulebook) -> SagaWorld:
        check_paid(world, hero.id)
        if hero.alive and not (hero.hand_size or hero.unconscious or self.cards):
            return settle_checks(hurt(world, hero.id, self.damage, turn), hero.id, turn)
        return _paid(world, hero, self.damage, self.cards, turn)


class PayWound(OnWaitingAction):
    """Give up `cards` for a hazard's damage that waits; left out, the fewest that will do."""

    player_access = PlayerAccess("roll", "member", "action cards", owed=True)
    positional = ("member", "cards")

    cards: Cards = []
    """Which cards."""

    def apply(self, world: SagaWorld, turn: Turn, rules: AnyRulebook) -> SagaWorld:
        owed, hero = self.waiting(world, "payment"), world.member(self.member)
        return _paid(drop_action(world, owed), hero, owed.damage, self.cards, turn)


def _paid(world: SagaWorld, hero: Hero, damage: int, chosen: list[Card], turn: Turn) -> SagaWorld:
    held = hero.hand_size - hero.wounds
    if not hero.alive or not held:
        raise AthasError(f"{hero.name} has no cards to lose.", "damage")
    if world.own_deck and not 0 < len(chosen) <= held:
        raise AthasError(f"Say which cards {hero.name} gives up, of {held}.", "cards")
    cards = chosen or list(deck.cheapest_payment(hero.hand, damage))
    if twice := next((card for card in cards if cards.count(card) > 1), None):
        raise AthasError(f"The {twice} is named twice.", "cards")
    if not world.own_deck:
        deck.check_held(hero, cards, "cards")
    if (worth := sum(card.value for card in cards)) < damage and len(cards) < held:
        raise AthasError(f"Those cards are worth {worth}, and the damage is {damage}.", "cards")
    return settle_checks(wound(world, hero.id, damage, cards, turn), hero.id, turn)


class Heal(CrewCommand):
    """Give back cards that were lost to wounds. One who has no hand is healed in full."""

    positional = ("member", "cards")

    cards: Annotated[int, whole(1, 9)] = 1
    """How many cards."""

    def first_taken(self, world: SagaWorld, members: list[Hero], rules: AnyRulebook) -> list[Hero]:
        return worst_first(world, [hero for hero in members if hero.wounds or hero.hurt], rules)

    def apply_to(self, world: SagaWorld, hero: Hero, turn: Turn, rules: AnyRulebook) -> SagaWorld:
        check_paid(world, hero.id)
        if not hero.alive or not (hero.wounds or hero.hurt):
            raise AthasError(f"{hero.name} is {'not wounded' if hero.alive else 'dead'}.", "cards")
        if hero.hurt:
            turn.tell("healed", hero, count=0)
            return world.put(replace(hero, hurt=0))
        healed = min(self.cards, hero.wounds)
        turn.tell("healed", hero, count=healed)
        return deck.refill(world.put(replace(hero, wounds=hero.wounds - healed)), hero.id, turn)


class UseOwnDeck(Command):
    """Play with the table's real cards and track no hands; or, with False, deal hands again."""

    positional = ("own",)

    own: bool = True
    """Whether the table has its own deck."""

    def apply(self, world: SagaWorld, turn: Turn, rules: AnyRulebook) -> SagaWorld:
        if any(action.card for action in world.actions):
            raise AthasError("Finish the action on the table first.")
        world = replace(all_paid(world, turn), own_deck=self.own)
        for hero in world.members:
            world = deck.refill(world, hero.id, turn)
        turn.tell("own_deck", own=self.own)
        return world
