"""What parts_cards.html shows: the cards, and each action with its chances."""

from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType

from ...rules.saga.action import with_score
from ...rules.saga.cards import AURAS, DECK, SUITS, TRUMP, Aura, Card
from ...rules.saga.deck import cheapest_payment
from ...rules.saga.odds import ActionOdds, odds
from ...rules.saga.state import Action, Hero, SagaWorld


@dataclass(frozen=True)
class ActionView:
    world: SagaWorld
    action: Action

    @property
    def hero(self) -> Hero:
        return self.world.member(self.action.hero)

    @property
    def scored(self) -> Action:
        """Return the action, whose score follows the hero's until a card is played."""
        waiting = self.action.stage == "card" and not self.action.card
        return with_score(self.action, self.hero) if waiting else self.action

    @property
    def trump(self) -> str:
        return TRUMP[self.action.ability]

    @cached_property
    def odds(self) -> dict[Card | None, ActionOdds]:
        """Return the odds for each card in the hand, or for None if the top card is played."""
        return {card: odds(self.world, self.action, card) for card in self.hero.hand or (None,)}

    @property
    def cheapest(self) -> tuple[Card, ...]:
        """Return the cards that pay a wound if none is chosen."""
        return cheapest_payment(self.hero.hand, self.action.damage)

    @property
    def key(self) -> str:
        """Return the action's key on the page.

        An action not yet called has no id, so use the last action's.
        """
        last = self.world.last_action
        return self.action.id or f"{self.action.hero} after {last.id if last else ''}"


@dataclass(frozen=True)
class CardsView:
    world: SagaWorld

    deck, suits, aura_names = DECK, SUITS, AURAS
    named = MappingProxyType({str(card): card for card in DECK})

    @cached_property
    def auras(self) -> dict[Card, Aura]:
        return {card: self.world.aura(card) for card in DECK}

    @cached_property
    def waiting(self) -> list[ActionView]:
        return [ActionView(self.world, action) for action in self.world.actions]

    @property
    def checks(self) -> list[ActionView]:
        """List the waiting actions that the rules called for."""
        return [play for play in self.waiting if play.action.purpose != "action"]

    @property
    def last(self) -> ActionView | None:
        return ActionView(self.world, self.world.last_action) if self.world.last_action else None
