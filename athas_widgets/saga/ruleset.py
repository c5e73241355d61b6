"""The SAGA rule set, as the rest of the package sees it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict

from ..engine.command import commands_in
from ..engine.rulebook import Ailment, HealthScale
from ..engine.shared_commands import SHARED_COMMANDS
from ..rules.almanac.effects import HazardTerms
from ..rules.amounts import ZERO
from ..rules.goods import Supply
from ..rules.marching import Stretch
from ..rules.saga import travel
from ..rules.saga.action import drop_action
from ..rules.saga.cards import AURAS, DECK
from ..rules.saga.day import STEPS
from ..rules.saga.deck import cards_on, give_up, refill, shuffle
from ..rules.saga.dehydration import die
from ..rules.saga.desperation import after_a_drink, is_check
from ..rules.saga.presets import PRESETS
from ..rules.saga.state import WATER, Action, Hero, SagaWorld
from ..rules.saga.water import daily_need
from ..rules.saga.wilds import threaten
from ..rules.turn import Tape, Turn
from ..rules.world import Holder
from ..ruleset import Ruleset
from .commands import actions, armor, conditions, day, deck, desperation, house, sheet, wilds

if TYPE_CHECKING:
    from ..files.formats import Formats
    from ..forecast.plan import Plan
    from ..widgets.core.views import Views


class Figures(TypedDict):
    actions: tuple[Action, ...]
    owes_desperation: bool
    features: tuple[str, ...]


class SagaRuleset(Ruleset[SagaWorld]):
    name = "saga"
    title = "SAGA"
    dashboard = "narrator.ipynb"
    supplies = ("water",)
    presets = PRESETS
    class_name = "SagaCampaign"
    commands = SHARED_COMMANDS | commands_in(
        actions, armor, conditions, day, deck, desperation, house, wilds, sheet
    )
    steps = STEPS
    health = HealthScale("endurance", "Endurance", 10, -1)
    folder = Path(__file__).parent
    cards = frozenset({*DECK, *map(str, DECK), *AURAS})
    world_type = SagaWorld

    def plan(self) -> type["Plan"]:
        from .forecast.plan import SagaPlan

        return SagaPlan

    def formats(self) -> "Formats":
        from .formats import FORMATS

        return FORMATS

    def views(self) -> "Views[SagaWorld]":
        from .widgets.views import SagaViews

        return SagaViews()

    def begin(self, world: SagaWorld, turn: Turn) -> SagaWorld:
        return shuffle(world, turn)

    def need(self, world: SagaWorld, member: str, supply: Supply) -> Fraction:
        hero = world.member(member)
        return daily_need(world, hero) if supply == "water" else ZERO

    def allowance(self, world: SagaWorld, holder: Holder) -> None:
        return None

    def rest_of_march(self, world: SagaWorld, group: str) -> Stretch:
        return travel.stretch_today(world, group)

    def kill(self, world: SagaWorld, member: str, cause: str, turn: Turn) -> SagaWorld:
        return die(world, {member: cause}, turn)

    def threaten(
        self, world: SagaWorld, hazard: HazardTerms, members: Sequence[Hero], turn: Turn
    ) -> SagaWorld:
        return threaten(world, hazard, members, turn)

    def revive(self, world: SagaWorld, member: str, turn: Turn) -> SagaWorld:
        hero = world.member(member)
        penalty, wounds = (
            min(hero.penalty, hero.endurance - 1),
            min(hero.wounds, max(0, hero.hand_size - 1)),
        )
        return refill(
            world.put(replace(hero, penalty=penalty, wounds=wounds, hurt=0)), member, turn
        )

    def dismiss(self, world: SagaWorld, member: str) -> SagaWorld:
        for action in world.actions:
            if action.hero == member:
                world = drop_action(world, action)
        return replace(give_up(world, member, world.member(member).hand), last_action=None)

    def after_drinking(self, world: SagaWorld, member: str, turn: Turn) -> SagaWorld:
        """S8: any water ends desperation, and with it a check that has not been played."""
        hero = world.member(member)
        if (calm := after_a_drink(hero)) != hero:
            turn.tell("calmed", hero, lack=WATER)
        for action in world.actions:
            if is_check(action, hero, WATER) and not action.card:
                turn.tell("waived", hero, purpose=action.purpose)
                world = drop_action(world, action)
        return world.put(calm)

    def condition(self, world: SagaWorld, member: str) -> dict[str, str]:
        hero = world.member(member)
        return {
            "Endurance": f"{hero.current_endurance} of {hero.endurance}",
            "Nature": "mad" if hero.mad else str(hero.current_nature),
            "overheated": "yes" if hero.overheated else "no",
            "hand": ", ".join(map(str, hero.hand)) or "none",
            "actions waiting": str(sum(action.hero == member for action in world.actions)),
        }

    def ailments(self, world: SagaWorld, member: str) -> list[Ailment]:
        hero = world.member(member)
        wounded = hero.wounds / hero.hand_size if hero.hand_size else hero.hurt / hero.endurance
        endurance = f"down to Endurance {hero.current_endurance} of {hero.endurance}"
        return [
            Ailment("unconscious", hero.unconscious),
            Ailment("wounded", 0 if hero.unconscious else 0.9 * wounded),
            Ailment("weakened", 0.9 * hero.penalty / hero.endurance, endurance),
            Ailment("overheated", 0.1 if hero.overheated else 0),
            Ailment("mad", 0.8 if hero.mad else 0),
            Ailment("desperate", 0.1 if hero.desperations and not hero.mad else 0),
        ]

    def figures(self, world: SagaWorld, member: str) -> Figures:
        waiting = tuple(action for action in world.actions if action.hero == member)
        return {
            "actions": waiting,
            "owes_desperation": any(action.purpose == "desperation" for action in waiting),
            "features": tuple(feature.label for feature in world.member(member).features),
        }

    def before_rerun(
        self, world: SagaWorld, coming: Iterable[Tape], turn: Turn | None
    ) -> SagaWorld:
        """Put the cards that later commands drew at the bottom, out of a new draw's way."""
        drawn = [card for tape in coming for card in cards_on(tape)]
        soonest = {card: place for place, card in reversed(list(enumerate(drawn)))}
        pile = turn.shuffled(world.pile) if turn else world.pile
        return replace(world, pile=tuple(sorted(pile, key=lambda c: -soonest.get(c, len(drawn)))))

    def conceal(self, world: SagaWorld, member: str) -> SagaWorld:
        def untold(action: Action) -> Action:
            # Hide the difficulty, but keep the outcome, which players already know.
            target = 0 if action.stage != "done" or action.success else action.total + 1
            hazard = action.hazard and replace(action.hazard, dc=target)
            return replace(action, difficulty=target, opposition=0, hazard=hazard)

        world = world.put(*(replace(hero, hand=()) for hero in world.members if hero.id != member))
        return replace(
            world,
            pile=(),
            discards=(),
            last_drawn=(),
            actions=tuple(map(untold, world.actions)),
            last_action=untold(world.last_action) if world.last_action else None,
        )

    def faults(self, world: SagaWorld) -> Iterator[str]:
        known = [action for action in (*world.actions, world.last_action) if action]
        hands = [card for hero in world.members for card in hero.hand]
        played = [card for action in world.actions for card in action.on_table]
        shown = [card for action in known for card in (*action.cards, action.drawn) if card]
        if sorted([*world.pile, *world.discards, *hands, *played]) != sorted(DECK):
            yield "a deck with cards missing or repeated"
        if not self.cards.issuperset([*shown, *world.last_drawn]):
            yield "a card that is not in the Fate Deck"
        if any(len(hero.hand) > hero.hand_size for hero in world.members):
            yield "an overfull hand"
        if not {action.hero for action in known} <= {hero.id for hero in world.members}:
            yield "an action by a hero who is not there"

    def upgrade_state(self, version: int, state: dict[str, Any]) -> None:
        if version == 2:
            state["house"]["search_difficulty"] = {"abundant": 8, "limited": 12, "very little": 16}
            state["house"]["search_gallons"] = {"abundant": "4", "limited": "2", "very little": "1"}
            for group in state["groups"]:
                group["conditions"]["forage_water"] = "none"
            for hero in state["members"]:
                hero["searched"] = False
            for action in filter(None, [*state["actions"], state["last_action"]]):
                action |= {"hazard": None, "notes": []}
        if version == 3:
            for hero in state["members"]:
                hero |= {"own_choices": [], "armor_worn": False, "hurt": 0}
            for action in filter(None, [*state["actions"], state["last_action"]]):
                action["damage"] = 0


RULES = SagaRuleset()
