"""The SAGA rules, as the engine sees them."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from typing import Any

from ...rules.amounts import ZERO
from ...rules.goods import Supply
from ...rules.saga import travel
from ...rules.saga.action import drop_action
from ...rules.saga.deck import cards_on, give_up, refill, shuffle
from ...rules.saga.dehydration import die
from ...rules.saga.desperation import after_a_drink, is_check
from ...rules.saga.presets import PRESETS
from ...rules.saga.state import WATER, Action, Saga
from ...rules.saga.water import daily_need
from ...rules.turn import Tape, Turn
from ...rules.world import Holder
from ..ruleset import Ruleset


class SagaRules(Ruleset[Saga]):
    name = "saga"
    title = "SAGA"
    dashboard = "narrator.ipynb"
    supplies = ("water",)
    presets = PRESETS
    package = __package__
    world_type = Saga

    def begin(self, world: Saga, turn: Turn) -> Saga:
        return shuffle(world, turn)

    def need(self, world: Saga, member: str, supply: Supply) -> Fraction:
        hero = world.member(member)
        return daily_need(hero, world.travel(hero), world.house) if supply == "water" else ZERO

    def allowance(self, world: Saga, holder: Holder) -> None:
        return None

    def miles_today(self, world: Saga, group: str) -> Fraction:
        return travel.stretch_today(world, group).miles

    def kill(self, world: Saga, member: str, cause: str, turn: Turn) -> Saga:
        return die(world, {member: cause}, turn)

    def revive(self, world: Saga, member: str, turn: Turn) -> Saga:
        hero = world.member(member)
        penalty, wounds = (
            min(hero.penalty, hero.endurance - 1),
            min(hero.wounds, max(0, hero.hand_size - 1)),
        )
        return refill(world.put(replace(hero, penalty=penalty, wounds=wounds)), member, turn)

    def dismiss(self, world: Saga, member: str) -> Saga:
        for action in world.actions:
            if action.hero == member:
                world = drop_action(world, action)
        return replace(give_up(world, member, world.member(member).hand), last_action=None)

    def after_drinking(self, world: Saga, member: str, turn: Turn) -> Saga:
        """S8: any water ends desperation, and with it a check that has not been played."""
        hero = world.member(member)
        if (calm := after_a_drink(hero)) != hero:
            turn.tell("calmed", hero, lack=WATER)
        for action in world.actions:
            if is_check(action, hero, WATER) and not action.card:
                turn.tell("waived", hero, purpose=action.purpose)
                world = drop_action(world, action)
        return world.put(calm)

    def condition(self, world: Saga, member: str) -> dict[str, str]:
        hero = world.member(member)
        return {
            "Endurance": f"{hero.current_endurance} of {hero.endurance}",
            "Nature": "mad" if hero.mad else str(hero.current_nature),
            "overheated": "yes" if hero.overheated else "no",
            "hand": ", ".join(map(str, hero.hand)) or "none",
            "actions waiting": str(sum(action.hero == member for action in world.actions)),
        }

    def figures(self, world: Saga, member: str) -> dict[str, Any]:
        waiting = tuple(action for action in world.actions if action.hero == member)
        return {
            "actions": waiting,
            "owes_desperation": any(action.purpose == "desperation" for action in waiting),
        }

    def before_rerun(self, world: Saga, coming: Iterable[Tape], turn: Turn | None) -> Saga:
        """A new draw must not take a card that a later command drew: those go to the bottom."""
        drawn = [card for tape in coming for card in cards_on(tape)]
        soonest = {card: place for place, card in reversed(list(enumerate(drawn)))}
        pile = turn.shuffled(world.pile) if turn else world.pile
        return replace(world, pile=tuple(sorted(pile, key=lambda c: -soonest.get(c, len(drawn)))))

    def conceal(self, world: Saga, member: str) -> Saga:
        def untold(action: Action) -> Action:
            # Keep whether it succeeded, which players do know, and nothing of by how much.
            target = 0 if action.stage != "done" or action.success else action.total + 1
            return replace(action, difficulty=target, opposition=0)

        world = world.put(*(replace(hero, hand=()) for hero in world.members if hero.id != member))
        return replace(
            world,
            pile=(),
            discards=(),
            last_drawn=(),
            actions=tuple(map(untold, world.actions)),
            last_action=untold(world.last_action) if world.last_action else None,
        )


RULES = SagaRules()
