"""Endurance lost to thirst, and regained."""

from dataclasses import replace

from ..caravan import as_dead, end_parted_rides_and_hauls, tell_death
from ..stowing import pass_on
from ..turn import Turn
from ..world import Ration
from .cards import Aura, Card
from .deck import discard, refill, turn_over
from .desperation import with_grief
from .state import Hero, SagaWorld

ENDURANCE_CHANGE: dict[Ration, dict[Aura, int]] = {
    Ration.FULL: {"white": 3, "red": 2, "black": 1},
    Ration.HALF: {"white": 0, "red": -1, "black": -2},
    Ration.NONE: {"white": -1, "red": -2, "black": -3},
}
THIRST = "dehydration"


def penalty_after(penalty: int, endurance: int, drunk: Ration, aura: Aura) -> int:
    """Return the Endurance lost, after a draw.

    Recovery stops at normal Endurance, and loss at 0, which is death.
    """
    return max(0, min(endurance, penalty - ENDURANCE_CHANGE[drunk][aura]))


def draws_tonight(hero: Hero, drunk: Ration) -> bool:
    """Say whether a hero draws for dehydration tonight.

    S11: the overheated recover nothing until a day ends with the armor off.
    """
    if drunk is not Ration.FULL:
        return True
    return hero.penalty > 0 and not (hero.overheated and hero.armor_on)


def overheated_after(hero: Hero, drunk: Ration) -> bool:
    """S11: overheating lasts until a day ends with the armor off and the full need drunk."""
    return hero.overheated and (hero.armor_on or drunk is not Ration.FULL)


def draw_for_endurance(
    world: SagaWorld, who: str, drunk: Ration, typed: Card | Aura | None, turn: Turn
) -> tuple[SagaWorld, Card | Aura]:
    hero, card = world.member(who), typed
    if card is None:
        world, card = turn_over(world, f"{who}/endurance", turn)
    penalty = penalty_after(hero.penalty, hero.endurance, drunk, world.aura(card))
    turn.tell(
        "rehydrated" if drunk is Ration.FULL else "dehydrated", hero, cards=[card], row=drunk,
        aura=world.aura(card), before=hero.current_endurance, after=hero.endurance - penalty,
        normal=hero.endurance,
    )  # fmt: skip
    return world.put(replace(hero, penalty=penalty)), card


def die(world: SagaWorld, causes: dict[str, str], turn: Turn) -> SagaWorld:
    """Kill these heroes.

    Hands are discarded, actions dropped, and the water passes on in sheet order.
    """
    dead = [replace(as_dead(world, id, cause), desperations=()) for id, cause in causes.items()]
    if not dead:
        return world
    for hero in dead:
        tell_death(world, hero, turn)
    world = end_parted_rides_and_hauls(world.put(*dead), turn)
    dropped = [card for a in world.actions if a.hero in causes for card in a.on_table]
    world = replace(
        discard(world, *dropped),
        actions=tuple(action for action in world.actions if action.hero not in causes),
    )
    if not world.thirst_has_killed and any(
        h.cause_of_death == THIRST and not h.beast for h in dead
    ):
        world = with_grief(world, thirst_has_killed=True)
    for hero in dead:
        world = refill(world, hero.id, turn)
        world = pass_on(
            world, world.member(hero.id), world.present(hero.group), no_weight_limit, turn
        )
    return world


def die_of_thirst(world: SagaWorld, turn: Turn) -> SagaWorld:
    spent = [hero for hero in world.members if hero.alive and hero.current_endurance <= 0]
    return die(world, {hero.id: THIRST for hero in spent}, turn)


def no_weight_limit(*_: object) -> None:
    """Set no limit on what anyone takes, since these rules have no weight."""
