"""Ending a SAGA day. `STEPS` is the order that play, previews and forecasts all follow."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial

from ..almanac.effects import hazards_in
from ..almanac.kinds import notes_for_fact, notes_on_miles, notes_on_need
from ..amounts import ZERO
from ..copies import replace
from ..errors import AthasError
from ..larder import Helping
from ..marching import Goals, Stretch, stay_for_fact
from ..meal import evening_meal
from ..nightfall import Day, Step, Time, follow, next_morning
from ..turn import PreviewTurn, Turn
from ..world import Ration, ration_had
from . import wilds
from .action import propose, put_action
from .cards import AURAS, DECK, Aura, Card
from .dehydration import (
    die_of_thirst,
    draw_for_endurance,
    draws_tonight,
    overheated_after,
    penalty_after,
)
from .desperation import (
    after_a_drink,
    desperation_difficulty,
    is_mad,
    owes_check,
    without_desperation,
)
from .state import WATER, Hero, SagaWorld, Week
from .tactics import play_for
from .travel import stretch_today
from .water import WEEK, mouth, reckoned_weekly
from .wounds import all_paid


@dataclass(frozen=True)
class Orders:
    """What is said for this day only, by hero id."""

    water: Mapping[str, Fraction] = field(default_factory=dict)
    cards: Mapping[str, Sequence[Card | Aura]] = field(default_factory=dict)
    way_cards: Mapping[str, Sequence[Card]] = field(default_factory=dict)
    search: bool = False
    """Whether everyone who can searches for water before the march."""


@dataclass(frozen=True)
class Evening:
    """A hero who has drunk. `need` and `drunk` are for the period: a day, or a week so far."""

    hero: Hero
    need: Fraction
    drunk: Fraction
    helping: Helping

    @property
    def reckoned(self) -> bool:
        return not reckoned_weekly(self.hero) or self.hero.week.days + 1 >= WEEK

    @property
    def row(self) -> Ration:
        return ration_had(self.drunk, self.need)

    @property
    def draws(self) -> bool:
        return self.reckoned and draws_tonight(self.hero, self.row)

    def chances(self, auras: Mapping[Aura, Fraction]) -> dict[int, Fraction]:
        """Return the chance of each Endurance after the draw, given the chance of each aura."""
        hero, found = self.hero, dict[int, Fraction]()
        for aura, chance in auras.items():
            left = hero.endurance - penalty_after(hero.penalty, hero.endurance, self.row, aura)
            found[left] = found.get(left, ZERO) + chance
        return {left: chance for left, chance in found.items() if chance}


@dataclass(kw_only=True)
class SagaDay(Day[SagaWorld]):
    orders: Orders
    evenings: dict[str, list[Evening]] = field(default_factory=dict)
    """The evenings, by group."""

    def rest_of_march(self, group: str) -> Stretch:
        return stretch_today(self.world, group)


def search(day: SagaDay) -> None:
    """Let the searchers look for water.

    Only Pass days searches here. Before End day, the Narrator uses Search for all.
    """
    for hero in wilds.searchers(day.world, day.group) if day.orders.search else ():
        day.world = play_for(*wilds.begin_search(day.world, hero.id, day.turn), day.turn)


def find_way(day: SagaDay) -> None:
    day.world = wilds.find_way(day.world, day.group, day.orders.way_cards, day.turn)


def march(day: SagaDay) -> None:
    day.march(partial(_tell_march, day))


def _tell_march(day: SagaDay, rest: Stretch) -> None:
    """Tell the whole day's march, with whatever was marched before a halt."""
    world, group = day.world, day.world.group(day.group)
    terrains = dict.fromkeys([*group.marched.terrains, *(each.terrain for each in rest.footings)])
    day.turn.tell(
        "journeyed", group=group.name, miles=group.marched.miles + rest.miles,
        travel=group.travel_today, terrain=" and ".join(terrains) or group.conditions.terrain,
        **notes_for_fact(notes_on_miles(world.effects(group.id))),
        **stay_for_fact(world, group.id, rest),
    )  # fmt: skip


def drink(day: SagaDay) -> None:
    mouths = [mouth(day.world, hero) for hero in day.world.present(day.group)]
    day.world, helpings = evening_meal(
        day.world,
        day.group,
        {"water": mouths},
        {"water": day.orders.water},
        lambda *_: None,
        day.turn,
    )
    served = [(m, helpings["water"].get(m.member.id, Helping())) for m in mouths]
    day.evenings[day.group] = [
        Evening(day.world.member(m.member.id), m.need, m.had + helping.amount, helping)
        for m, helping in served
    ]


def dehydration(day: SagaDay) -> None:
    for evening in day.evenings[day.group]:
        day.world = _reckon(day.world, evening, day.orders.cards.get(evening.hero.id, ()), day.turn)


def deaths(day: SagaDay) -> None:
    day.world = die_of_thirst(day.world, day.turn)


def hazards(day: SagaDay) -> None:
    """Call the hazards that the weather, the ground and features bring.

    Their actions are owed by morning.
    """
    dusk, heroes = day.world, day.world.present(day.group)
    for hazard in hazards_in(effect for hero in heroes for effect in dusk.effects_on(hero)):
        exposed = [hero for hero in heroes if hazard in hazards_in(dusk.effects_on(hero))]
        day.world = wilds.threaten(day.world, hazard, exposed, day.turn)


def desperation(day: SagaDay) -> None:
    for evening in day.evenings[day.group]:
        hero = day.world.member(evening.hero.id)
        if evening.reckoned and owes_check(hero, evening.drunk, evening.need, day.world.house):
            day.world = call_desperation(day.world, hero, WATER, day.turn)


STEPS: list[Step[SagaDay]] = [
    Step(Time.DAWN, search),
    # A preview is of the day on which the way is found.
    Step(Time.DAWN, find_way, foresee=lambda _: None),
    Step(Time.MARCH, march),
    Step(Time.EVENING, drink),
    # `Evening.chances` gives the odds of the draw.
    Step(Time.EVENING, dehydration, foresee=lambda _: None),
    Step(Time.NIGHT, deaths),
    Step(Time.NIGHT, hazards, foresee=lambda _: None),
    Step(Time.NIGHT, desperation),
]


def preview(world: SagaWorld, orders: Orders) -> SagaDay:
    day = SagaDay(world, PreviewTurn(world.chance, world.day), orders=orders)
    follow(STEPS, day, previewing=True)
    return day


def aura_chances(world: SagaWorld) -> dict[Aura, Fraction]:
    """Return the chance of each aura on the next draw, counted from the cards not yet seen."""
    unseen = DECK if world.own_deck else world.pile or world.discards or DECK
    auras = [world.aura(card) for card in unseen]
    return {aura: Fraction(auras.count(aura), len(auras)) for aura in AURAS}


def march_to(world: SagaWorld, goals: Goals, orders: Orders, turn: Turn) -> SagaWorld:
    follow(STEPS, day := SagaDay(world, turn, goals=goals, orders=orders))
    return day.world


def end_day(
    world: SagaWorld, orders: Orders, turn: Turn, *, heeds_stops: bool = False
) -> SagaWorld:
    """Play every step of the day. If it `heeds_stops` and reaches one, the day goes no further."""
    world = all_paid(world, turn)
    if world.actions:
        action = world.actions[0]
        owed = "an action" if action.purpose == "action" else f"the {action.purpose} check"
        name = world.member(action.hero).name
        raise AthasError(f"The day cannot end: {name} still owes {owed}. Play it or waive it.")
    follow(STEPS, day := SagaDay(world, turn, heeds_stops=heeds_stops, orders=orders))
    world = day.world
    if day.goals:
        return world
    marked = (h for h in world.members if h.armor_worn or h.armor_scene or h.searched)
    world = world.put(*map(without_days_marks, marked))
    world = replace(world, last_action=None, last_drawn=())
    # Of the dead, only those whose Endurance ran out have a figure to chart.
    charted = (hero for hero in world.members if hero.alive or not hero.current_endurance)
    return next_morning(world, {hero.id: hero.current_endurance for hero in charted}, turn)


def without_days_marks(hero: Hero) -> Hero:
    """Return a hero without the marks that a day leaves."""
    return replace(hero, armor_worn=False, armor_scene=False, searched=False)


def call_desperation(world: SagaWorld, hero: Hero, lack: str, turn: Turn) -> SagaWorld:
    difficulty = desperation_difficulty(thirst_has_killed=world.thirst_has_killed)
    id = turn.new_id(f"{hero.id}/desperation")
    turn.tell("desperation_owed", hero, lack=lack, hidden={"difficulty": difficulty})
    action = propose(hero, "spirit", difficulty, id=id, name=lack, purpose="desperation")
    return put_action(world, action)


def _reckon(
    world: SagaWorld, evening: Evening, typed: Sequence[Card | Aura], turn: Turn
) -> SagaWorld:
    before = evening.hero
    turn.tell(
        "drank", before, drunk=evening.drunk, need=evening.need,
        week_day=before.week.days + 1 if reckoned_weekly(before) else 0,
        change={"water": ZERO - evening.helping.from_packs},
        **notes_for_fact(notes_on_need(world.effects_on(before), "water")),
    )  # fmt: skip
    if evening.draws:
        world, _ = draw_for_endurance(world, before.id, evening.row, next(iter(typed), None), turn)
    if spare := typed[evening.draws :]:
        turn.tell("spare_cards", before, cards=spare)
    hero = world.member(before.id)
    if hero.drunk:
        hero = after_a_drink(hero)
    if not evening.reckoned:
        hero = replace(hero, week=Week(hero.week.days + 1, evening.need, evening.drunk))
    else:
        hero = replace(hero, week=Week(), last_drunk=evening.row)
    if hero.overheated and not overheated_after(hero, evening.row):
        hero = replace(hero, overheated=False)
        turn.tell("cooled", hero)
    if evening.row is Ration.FULL and not hero.penalty and is_mad(hero, WATER):  # S9
        hero = without_desperation(hero, WATER)
    if len(hero.desperations) < len(before.desperations):
        turn.tell("calmed", hero, lack=WATER, mad=is_mad(before, WATER))
    return world.put(hero)
