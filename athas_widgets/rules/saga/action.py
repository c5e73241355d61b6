"""An action, step by step: the call, the card, the flips, the Edge, and what comes of it."""

from collections.abc import Sequence
from dataclasses import replace

from ..almanac.effects import added_up, among
from ..almanac.kinds import note, notes_for_fact
from ..errors import AthasError
from ..turn import Turn
from .armor import overheating_row
from .cards import TRUMP, Ability, Aura, Card
from .deck import check_held, discard, draw, turn_over, without
from .dehydration import die_of_thirst, draw_for_endurance
from .desperation import with_desperation, with_madness, without_desperation
from .outcomes import die_of, find_water, pay
from .state import Action, Hero, Purpose, SagaWorld
from .wounds import check_paid, has_choice, pay_cheapest, unpaid_wound

MOST_WAITING = 400


def propose(
    hero: Hero,
    ability: Ability,
    difficulty: int,
    *,
    id: str = "",
    name: str = "",
    purpose: Purpose = "action",
    opposition: int = 0,
    penalised: bool | None = None,
    has_edge: bool | None = None,
) -> Action:
    """Make an action for a hero, without calling it.

    S7: Spirit is exempt from the penalty. The Narrator can switch that, and the Edge.
    """
    named = {skill.casefold() for skill in hero.edge_in}
    fits = not named or bool(named & {name.casefold(), ability, purpose})
    return Action(
        id=id,
        hero=hero.id,
        name=name,
        purpose=purpose,
        ability=ability,
        difficulty=difficulty,
        opposition=opposition,
        penalised=ability != "spirit" if penalised is None else penalised,
        has_edge=hero.edge > 0 and (fits if has_edge is None else has_edge),
    )


def with_bonuses(action: Action, world: SagaWorld, roll: str) -> Action:
    """Take the bonuses that effects give off an action's difficulty."""
    bonuses = among(world.effects_on(world.member(action.hero)), "bonus", roll)
    difficulty = max(0, action.difficulty - added_up(bonuses))
    return replace(action, difficulty=difficulty, notes=tuple(map(note, bonuses)))


def with_score(action: Action, hero: Hero) -> Action:
    """Give an action the hero's score and penalty.

    S7: the penalty comes off the normal score, so Endurance suffers it once.
    """
    penalty = hero.penalty if action.penalised else 0
    return replace(action, score=hero.score(action.ability), penalty=penalty)


def edge_cards(hand: Sequence[Card], edge: int) -> list[Card]:
    return [card for card in hand if card.value <= edge]


def put_action(world: SagaWorld, action: Action) -> SagaWorld:
    if all(other.id != action.id for other in world.actions):
        return replace(world, actions=(*world.actions, action))
    return replace(world, actions=tuple(action if a.id == action.id else a for a in world.actions))


def call(world: SagaWorld, action: Action, turn: Turn) -> SagaWorld:
    if len(world.actions) >= MOST_WAITING:
        raise AthasError(f"{MOST_WAITING} actions are waiting already. Play or waive some.")
    turn.tell(
        "called", world.member(action.hero), what=action.name, ability=action.ability,
        purpose=action.purpose,
        hidden={"difficulty": action.difficulty, "opposition": action.opposition},
    )  # fmt: skip
    return put_action(world, action)


def drop_action(world: SagaWorld, action: Action) -> SagaWorld:
    others = tuple(other for other in world.actions if other.id != action.id)
    return replace(discard(world, *action.on_table), actions=others)


def _from_hand(
    world: SagaWorld, action: Action, card: Card, field: str, turn: Turn
) -> tuple[SagaWorld, Action]:
    """Take a card from the hand, and replace it at once."""
    check_paid(world, action.hero)
    if action.own_deck:
        return world, action
    hero = world.member(action.hero)
    check_held(hero, [card], field)
    world, new = draw(world, f"{hero.id}/hand", turn)
    hand = (*without(hero.hand, card), new)
    return world.put(replace(hero, hand=hand)), replace(action, on_table=(*action.on_table, card))


def _from_pile(world: SagaWorld, action: Action, turn: Turn) -> tuple[SagaWorld, Action, Card]:
    world, card = draw(world, f"{action.hero}/flip", turn)
    return world, replace(action, on_table=(*action.on_table, card)), card


def play_card(
    world: SagaWorld, action: Action, card: Card | None, turn: Turn, *, own_deck: bool
) -> tuple[SagaWorld, Action]:
    """Play a card for an action. Whoever holds no hand plays the top card."""
    hero = world.member(action.hero)
    if hero.unconscious:
        raise AthasError(f"{hero.name} has no cards left, and is unconscious.")
    own_deck = card is not None and (own_deck or not hero.hand_size)
    action = replace(with_score(action, hero), own_deck=own_deck)
    if card:
        world, action = _from_hand(world, action, card, "card", turn)
    elif hero.hand_size:
        raise AthasError(f"Say which card {hero.name} plays.", "card")
    else:
        return play_top(world, action, turn)
    return world, _after_card(world, replace(action, card=card), card)


def play_top(
    world: SagaWorld, action: Action, turn: Turn, card: Card | None = None
) -> tuple[SagaWorld, Action]:
    """Play the top card for an action. `card` is the top card of the table's own deck."""
    action = replace(with_score(action, world.member(action.hero)), own_deck=card is not None)
    if card is None:
        world, action, card = _from_pile(world, action, turn)
    return world, _after_card(world, replace(action, card=card), card)


def flip(
    world: SagaWorld, action: Action, card: Card | None, turn: Turn
) -> tuple[SagaWorld, Action]:
    if card is None:
        world, action, card = _from_pile(world, action, turn)
    elif action.own_deck and card in action.cards:
        raise AthasError(f"The {card} is already on the table.", "card")
    return world, _after_card(world, replace(action, flips=(*action.flips, card)), card)


def _after_card(world: SagaWorld, action: Action, card: Card) -> Action:
    """Move an action on once a card is down.

    A trump calls for a flip. After the last, the Edge is offered if the total falls short.
    """
    if card.suit == TRUMP[action.ability]:
        return replace(action, stage="flip")
    hero = world.member(action.hero)
    could = hero.hand_size > 0 if action.own_deck else bool(edge_cards(hero.hand, hero.edge))
    offered = action.has_edge and could and not action.success
    return replace(action, stage="edge") if offered else _with_next_stage(action)


def play_edge(
    world: SagaWorld, action: Action, card: Card | None, turn: Turn
) -> tuple[SagaWorld, Action]:
    """S2: play one more card, of at most the Edge's value. It cannot trump and causes no mishap."""
    hero = world.member(action.hero)
    if card:
        if card.value > hero.edge:
            raise AthasError(f"The {card} is above {hero.name}’s Edge of {hero.edge}.", "edge")
        if action.own_deck and card in action.cards:
            raise AthasError(f"The {card} is already on the table.", "edge")
        world, action = _from_hand(world, action, card, "edge", turn)
    return world, _with_next_stage(replace(action, edge_card=card))


def play_needless_edge(
    world: SagaWorld, action: Action, card: Card | None, turn: Turn
) -> SagaWorld:
    """Play the Edge for the last action, which succeeded without it.

    A card that is given is still replaced.
    """
    world, action = play_edge(world, action, card, turn)
    turn.tell("needless_edge", world.member(action.hero), cards=[card] if card else [])
    done = replace(action, on_table=(), has_edge=False)
    return replace(discard(world, *action.on_table), last_action=done)


def _with_next_stage(action: Action) -> Action:
    if not action.success and (action.purpose == "armor" or (action.hazard and action.hazard.draw)):
        return replace(action, stage="aura")
    if not action.success and action.purpose == "desperation" and not action.mishap:
        return replace(action, stage="nature")
    return replace(action, stage="done")


def conclude(world: SagaWorld, action: Action, drawn: Card | Aura | None, turn: Turn) -> SagaWorld:
    """Tell the result and carry it out. `drawn` is the table's own card for a failure."""
    hero = world.member(action.hero)
    turn.tell(
        "acted" if action.card else "failed_unconscious", hero, cards=action.cards,
        what=action.name, purpose=action.purpose, ability=action.ability, score=action.score,
        penalty=action.penalty, values=[card.value for card in action.cards], total=action.total,
        edge=action.edge_card is not None, success=action.success, mishap=action.mishap,
        hidden={"difficulty": action.difficulty, "opposition": action.opposition},
        **notes_for_fact(action.notes),
    )  # fmt: skip
    if action.hazard and not action.success:
        world, drawn = pay(world, hero.id, action.hazard, drawn, turn)
    elif action.stage == "aura":
        turn.tell("overheated", hero)
        world = world.put(replace(hero, overheated=True))
        row = overheating_row(hero.last_drunk)
        world, drawn = draw_for_endurance(world, hero.id, row, drawn, turn)
    elif action.stage == "nature":
        if isinstance(drawn, str):
            raise AthasError("Nature goes by a card’s value, so an aura is not enough.", "card")
        if drawn is None:
            world, drawn = turn_over(world, f"{hero.id}/nature", turn)
        world = world.put(with_desperation(hero, action.name, drawn))
        nature = max(hero.nature, drawn.value)
        turn.tell(
            "desperate", hero, cards=[drawn], lack=action.name, nature=nature, normal=hero.nature
        )
    else:
        drawn = None
        if action.purpose == "search" and action.success:
            world = find_water(world, hero, turn)
        if action.purpose == "desperation":
            world = world.put(
                (with_madness if action.mishap else without_desperation)(hero, action.name)
            )
            if action.mishap:
                turn.tell("maddened", hero, lack=action.name)
    done = replace(action, stage="done", drawn=drawn, on_table=())
    world = replace(drop_action(world, action), last_action=done)
    if action.hazard:
        world = settle_checks(die_of(world, hero.id, action.hazard, turn), hero.id, turn)
    return die_of_thirst(world, turn)


def advance(
    world: SagaWorld, action: Action, drawn: Card | Aura | None, turn: Turn, *, wait: bool = False
) -> SagaWorld:
    """Conclude the action, or leave it on the table to wait for a choice or a real card."""
    needs_draw = action.stage in ("nature", "aura") and (world.own_deck or wait) and drawn is None
    if action.stage in ("flip", "edge") or needs_draw:
        turn.tell("played", world.member(action.hero), cards=action.cards, stage=action.stage)
        return put_action(world, action)
    return conclude(world, action, drawn, turn)


def settle_checks(world: SagaWorld, who: str, turn: Turn) -> SagaWorld:
    """Settle what a hero owes and cannot play.

    S11: the unconscious fail against armor and hazards. They and the off-screen owe no more.
    """
    if (owed := unpaid_wound(world, who)) and not has_choice(world.member(who), owed.damage):
        world = pay_cheapest(world, who, turn)
    for action in world.actions:
        hero = world.member(who)
        if action.hero != who or action.stage != "card" or action not in world.actions:
            continue
        if hero.unconscious and hero.present and action.purpose in ("armor", "hazard"):
            world = advance(world, _with_next_stage(with_score(action, hero)), None, turn)
        elif hero.unconscious or hero.off_screen:
            turn.tell("waived", hero, purpose=action.purpose)
            world = drop_action(world, action)
    return world


def carry_on(
    world: SagaWorld, action: Action, turn: Turn, flips: Sequence[Card] = (), *, wait: bool
) -> tuple[SagaWorld, Action]:
    """Use the flips typed in; then, unless waiting for the table's cards, flip from the pile."""
    typed = list(flips)
    while action.stage == "flip" and (typed or not wait):
        world, action = flip(world, action, typed.pop(0) if typed else None, turn)
    if typed:
        turn.tell("spare_cards", world.member(action.hero), cards=typed)
    return world, action
