"""The actions that the road calls for: finding the way, searching for water, and hazards."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from operator import attrgetter

from ..almanac.effects import HazardTerms, among
from ..almanac.kinds import notes_for_fact
from ..almanac.lost import guide, guides, way_dc
from ..errors import AthasError
from ..facts import GM_ONLY
from ..marching import guided_off_road
from ..turn import Turn
from .action import call, carry_on, play_top, propose, settle_checks, with_bonuses
from .book import DIFFICULTIES
from .cards import ABILITIES, Card
from .deck import discard
from .outcomes import die_of, pay
from .state import Action, Hero, SagaWorld
from .travel import stretch_today

_SKILL = attrgetter("perception")


def in_line(world: SagaWorld, group: str) -> list[Hero]:
    return guides(world, group, _SKILL)


def way_action(world: SagaWorld, hero: Hero) -> Action | None:
    """Return the action to find the way if this hero were to lead.

    With no ground picked, it is Average off the road.
    """
    on_road = world.group(hero.group).conditions.terrain == "road"
    if not (difficulty := way_dc(world, hero.group, 0 if on_road else DIFFICULTIES["average"])):
        return None
    action = propose(hero, "perception", difficulty, purpose="way", has_edge=False)
    return with_bonuses(action, world, "way")


def todays_way(world: SagaWorld, group: str) -> Action | None:
    if not (afield := guided_off_road(world, group, stretch_today)):
        return None
    leader = guide(afield, group, _SKILL)
    return way_action(afield, leader) if leader else None


def find_way(
    world: SagaWorld, group: str, typed: Mapping[str, Sequence[Card]], turn: Turn
) -> SagaWorld:
    """Play the guide's action with the top card, so that the players do not learn the result.

    `typed` are real cards by hero: the top card, and then any flips.
    """
    action = todays_way(world, group)
    for other in world.present(group):
        if typed.get(other.id) and not (action and action.hero == other.id):
            turn.tell("spare_cards", other, cards=typed[other.id])
    if not action:
        return world
    cards = typed.get(action.hero, ())
    world, action = play_top(world, action, turn, next(iter(cards), None))
    world, action = carry_on(world, action, turn, cards[1:], wait=False)
    turn.tell(
        "way_check", world.member(action.hero), cards=action.cards, total=action.total,
        score=action.score, penalty=action.penalty, values=[card.value for card in action.cards],
        success=action.success, hidden={"difficulty": action.difficulty}, audience=GM_ONLY,
        **notes_for_fact(action.notes),
    )  # fmt: skip
    return discard(
        world.put(replace(world.group(group), lost=not action.success)), *action.on_table
    )


def why_no_search(world: SagaWorld, hero: Hero) -> str:
    reasons = {
        "is not here": not hero.present,
        "is a beast": hero.beast,
        "is unconscious": hero.unconscious,
        "has already looked for water today": hero.searched,
        "is on land with no water to find": not world.group(hero.group).conditions.can_find(
            "water"
        ),
        **{f"is stopped by {e.name}": True for e in among(world.effects_on(hero), "no foraging")},
    }
    return next((why for why, holds in reasons.items() if holds), "")


def searchers(world: SagaWorld, group: str | None) -> list[Hero]:
    return [hero for hero in world.present(group) if not why_no_search(world, hero)]


def search_action(world: SagaWorld, hero: Hero, id: str = "") -> Action:
    difficulty = world.house.search_difficulty[world.group(hero.group).conditions.forage_water]
    action = propose(hero, "perception", difficulty, id=id, name="Water", purpose="search")
    return with_bonuses(action, world, "forage")


def begin_search(world: SagaWorld, who: str, turn: Turn) -> tuple[SagaWorld, Action]:
    hero = world.member(who)
    if why := why_no_search(world, hero):
        raise AthasError(f"{hero.name} {why}, and cannot search.", "member")
    action = search_action(world, hero, turn.new_id(f"{who}/search"))
    return world.put(replace(hero, searched=True)), action


def hazard_action(world: SagaWorld, hero: Hero, hazard: HazardTerms, id: str = "") -> Action:
    ability = next(ability for ability in ABILITIES if ability == hazard.save)
    action = propose(hero, ability, hazard.dc, id=id, name=hazard.name, purpose="hazard")
    return with_bonuses(replace(action, hazard=hazard), world, "hazard")


def threaten(
    world: SagaWorld,
    hazard: HazardTerms,
    heroes: Sequence[Hero],
    turn: Turn,
    failed: Collection[str] | None = None,
) -> SagaWorld:
    """Call an action for each, unless there is none to make or the Narrator says who `failed`."""
    for id in (hero.id for hero in heroes):
        if not (hero := world.member(id)).alive:
            continue
        if hazard.dc and failed is None:
            action = hazard_action(world, hero, hazard, turn.new_id(f"{id}/hazard"))
            world = call(world, action, turn)
        else:
            success = failed is not None and id not in failed
            if hazard.dc:
                turn.tell("hazard_ruled", hero, hazard=hazard.name, success=success)
            if not success:
                world = die_of(pay(world, id, hazard, None, turn)[0], id, hazard, turn)
        world = settle_checks(world, id, turn)
    return world
