"""The Fate Deck: the pile, the discards, every hand, and actions with their exact chances."""

from dataclasses import dataclass
from typing import Any, Unpack, cast

import traitlets

from ...campaign.api import Campaign
from ...engine.actors import Actor
from ...engine.fields import find
from ...rules.crews import Crew, crews
from ...rules.errors import AthasError
from ...rules.saga.book import DIFFICULTIES
from ...rules.saga.cards import Card
from ...rules.saga.state import Hero, SagaWorld
from ...widgets.core.base import Widget
from ...widgets.core.rendered import Options
from ...widgets.core.results import Result, ResultReader
from ...widgets.core.table import Table
from ..commands.actions import CallAction
from .cards import ActionView
from .views import PartyView, SagaViews

_CALL = ("ability", "difficulty", "opposition", "name", "penalised", "has_edge")


@dataclass(frozen=True)
class DeckView:
    own: PartyView
    alone: bool
    heroes: list[Hero]
    listed: dict[str, str]
    """The Hero list, by id, in which one stands for a whole crew."""
    crewmates: list[Hero]
    chosen: Hero | None
    call: dict[str, Any]
    proposed: ActionView | None
    """What a click on a card would play."""
    trouble: str
    difficulties: dict[str, int]
    entry: int
    """The latest entry's id."""
    result: Result | None
    """The result for the hand that is on show alone, since it was put on show."""


def _listed(crew: Crew[Hero], chosen: Hero | None) -> tuple[str, str]:
    first = max(crew.members, key=lambda hero: (hero is chosen, hero.awake))
    return first.id, f"{crew.name} ×{len(crew.members)}" if crew.many else crew.name


class DeckOptions(Options, total=False):
    hero: str
    ability: str
    difficulty: int | str
    opposition: int


class DeckDrawer(Widget):
    """`value` is the cards last turned over. With no campaign it is a plain Fate Deck.

    `hero`, `ability`, `difficulty` and `opposition` are the action that a click on a card plays.
    """

    page, title, only_rules = "saga/widgets/deck_drawer", "Fate Deck", "saga"
    styles = ("*/widgets/parts.css",)

    hero = traitlets.Unicode("", help="A name. Empty for the first who can act.")
    ability = traitlets.Unicode("strength")
    difficulty = traitlets.Union([traitlets.Int(), traitlets.Unicode()], default_value=8)
    opposition = traitlets.Int(0)

    def __init__(
        self, campaign: Campaign | Table | None = None, **traits: Unpack[DeckOptions]
    ) -> None:
        self._alone = campaign is None
        self._extras: dict[str, Any] = {}
        self._passed_over: set[str] = set()
        """The actions that were waiting when the Narrator turned to a hero who had none."""
        self._results = ResultReader()
        super().__init__(campaign or Campaign.create(None, "saga"), **cast(Options, traits))
        self.observe(lambda _: self.redraw(), ["ability", "difficulty", "opposition"])
        self.observe(lambda _: self._turn_to_hero(), "hero")
        if self.hero:
            self._turn_to_hero()

    def _named(self, world: SagaWorld) -> Hero | None:
        try:
            return find(world.present(), self.hero, "member")
        except AthasError:
            return None

    def _turn_to_hero(self) -> None:
        if not self.obstacle():
            hero, actions = self._named(self.world), self.world.actions
            is_free = hero and all(action.hero != hero.id for action in actions)
            self._passed_over = {action.id for action in actions if is_free}
        self.redraw()

    def _chosen(self, world: SagaWorld) -> Hero | None:
        if only := self.ui.get("only"):
            # A player is looking, so no other hand may take this one's place.
            return next((hero for hero in world.members if hero.id == only), None)
        named, here = self._named(world), world.present()
        waiting = [a.hero for a in world.actions if a.id not in self._passed_over]
        if waiting and not (named and any(a.hero == named.id for a in world.actions)):
            return world.member(waiting[0])
        return named or max(here, key=lambda hero: hero.awake, default=None)

    def _call(self, hero: Hero) -> dict[str, Any]:
        asked = {name: getattr(self, name) for name in ("ability", "difficulty", "opposition")}
        return {"member": hero.id, **asked, **self._extras}

    def view_model(self, world: SagaWorld) -> DeckView:
        hero, proposed, trouble = self._chosen(world), None, ""
        call = self._call(hero) if hero else {}
        try:
            proposed = (
                ActionView(world, CallAction.read(call, world).action(world)) if hero else None
            )
        except AthasError as error:
            trouble = str(error)
        heroes = world.present()
        everyone = crews([*heroes, hero] if hero and not hero.present else heroes)
        return DeckView(
            own=SagaViews().sheet(world),
            alone=self._alone,
            heroes=heroes,
            listed=dict(_listed(crew, hero) for crew in everyone),
            crewmates=next((c.members for c in everyone if c.many and hero in c.members), []),
            chosen=hero,
            call=call,
            proposed=proposed,
            trouble=trouble,
            difficulties=DIFFICULTIES,
            entry=self.repo.head.entry.id,
            result=self._result(hero) if hero and self.ui.get("only") else None,
        )

    def _result(self, hero: Hero) -> Result | None:
        result = self._results.of(Actor("player", hero.id), self.repo).today.get("acted")
        since = self.ui.get("since", "")
        return (
            result if result and result.entry > (int(since) if since.isdecimal() else 0) else None
        )

    def current_value(self, world: SagaWorld) -> tuple[Card, ...]:
        return world.last_action.cards if world.last_action else world.last_drawn

    def do_choose(self, hero: str) -> None:
        self._extras, self.opposition = {}, 0
        self.hero = find(self.world.members, hero, "member").name
        self._turn_to_hero()

    def do_only(self, hero: str = "", since: int = 0, call: dict[str, Any] | None = None) -> None:
        """Cover the screen with one hand, or with no `hero` lift the cover.

        After a reload the page gives back the `call`, so that a card plays the same action.
        """
        self.do_reopen(only=hero, since=since)
        if call:
            self.do_choose(hero)
            self._propose(CallAction.read(call, self.world))

    def do_call(self, **asked: object) -> None:
        """Change the proposed action. If the new values are not valid, nothing changes."""
        if not (hero := self._chosen(self.world)) or not asked.keys() <= set(_CALL):
            raise AthasError("Choose a hero first.")
        given = {
            name: value for name, value in (self._call(hero) | asked).items() if value is not None
        }
        # The penalty and the Edge depend on the ability, so a new one resets their switches.
        reset = ("penalised", "has_edge") if "ability" in asked else ()
        self._propose(CallAction.read(given, self.world), *reset)

    def _propose(self, call: CallAction, *reset: str) -> None:
        self._extras = call.given("member", "ability", "difficulty", "opposition", *reset)
        self.ability, self.difficulty, self.opposition = (
            call.ability,
            call.difficulty,
            call.opposition,
        )
        self.redraw()
