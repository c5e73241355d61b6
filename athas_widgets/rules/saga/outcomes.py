"""What comes of failing against a hazard, and of a search for water that succeeds."""

from dataclasses import replace
from fractions import Fraction

from ..almanac.effects import HazardTerms, among, product
from ..almanac.kinds import note, notes_for_fact
from ..almanac.losses import roll_damage, spill
from ..amounts import ZERO
from ..goods import Lot
from ..stowing import stow_find
from ..turn import Turn
from ..world import Ration
from .cards import Aura, Card
from .dehydration import die, draw_for_endurance
from .state import Hero, SagaWorld
from .wounds import strike


def pay(
    world: SagaWorld, who: str, hazard: HazardTerms, drawn: Card | Aura | None, turn: Turn
) -> tuple[SagaWorld, Card | Aura | None]:
    """Take a failed hazard's costs, and also return the card drawn, if it calls for one."""
    hero = spill(world.member(who), hazard, turn)
    if hazard.levels:
        hero = replace(hero, penalty=min(hero.endurance, hero.penalty + hazard.levels))
        turn.tell("worn_down", hero, hazard=hazard.name, endurance=hero.current_endurance)
    world = world.put(hero)
    if damage := roll_damage(hazard, hero, turn):
        world = strike(world, who, damage, hazard.name, turn)
    if hazard.draw:
        return draw_for_endurance(world, who, Ration.HALF, drawn, turn)
    return world, None


def die_of(world: SagaWorld, who: str, hazard: HazardTerms, turn: Turn) -> SagaWorld:
    spent = world.member(who).current_endurance <= 0
    return die(world, {who: hazard.cause} if spent else {}, turn)


def gallons_found(world: SagaWorld, hero: Hero) -> Fraction:
    gallons = world.house.search_gallons.get(world.group(hero.group).conditions.forage_water, ZERO)
    return gallons * product(among(world.effects_on(hero), "yield", "water"))


def find_water(world: SagaWorld, hero: Hero, turn: Turn) -> SagaWorld:
    found, more = gallons_found(world, hero), among(world.effects_on(hero), "yield", "water")
    world, stowed = stow_find(world, hero, Lot("water", found))
    turn.tell(
        "water_found", hero, found=found, excess=found - stowed, change={"water": stowed},
        **notes_for_fact(map(note, more)),
    )  # fmt: skip
    return world
