"""Ending a 5e day. `STEPS` is the order that play, previews and forecasts all follow."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from ..almanac.effects import hazards_in
from ..almanac.kinds import notes_for_fact
from ..caravan import walkers
from ..copies import replace
from ..dice import Dice
from ..marching import Goals, Stretch, is_staying, stay_for_fact
from ..nightfall import Day, Step, Time, follow, next_morning
from ..turn import PreviewTurn, Turn
from . import travel, way
from .d20 import ORDINARY
from .death import die
from .exhaustion import DEATH, max_hp, within_maximum
from .forage import forage as look_for
from .forage import foragers
from .hazards import Saves, daily_hazards, suffer
from .load import Burden, burden
from .orders import Orders
from .pace import slowest
from .preview import Outlook, outlook
from .sleep import hit_dice_tonight, sleep
from .state import Dnd5eWorld, Rolled
from .supper import Evening, supper


@dataclass(kw_only=True)
class Dnd5eDay(Day[Dnd5eWorld]):
    orders: Orders
    forced_hours: dict[str, range] = field(default_factory=dict)
    """By member, the hours that they walked past the eighth."""
    evenings: dict[str, list[Evening]] = field(default_factory=dict)
    """The evenings, by group."""
    outlooks: dict[str, list[Outlook]] = field(default_factory=dict)
    """The outlooks by group, in a preview."""

    def rest_of_march(self, group: str) -> Stretch:
        return travel.stretch_today(self.world, group)


def set_out(day: Dnd5eDay) -> None:
    day.world = travel.set_out(day.world, day.group, day.turn)


def forage(day: Dnd5eDay) -> None:
    """Let the foragers look.

    Only Pass days forages here. Before End day, the GM uses Forage for all.
    """
    for member, supply in foragers(day.world, day.group) if day.orders.forage else ():
        day.world = look_for(day.world, member.id, supply, day.turn, field=f"{supply}_rolls")


def find_way(day: Dnd5eDay) -> None:
    day.world = way.find_way(day.world, day.group, day.orders.way_rolls, day.turn)


def march(day: Dnd5eDay) -> None:
    day.march(partial(_tell_march, day))


def _tell_march(day: Dnd5eDay, rest: Stretch) -> None:
    """Tell the whole day's march, with whatever was marched before a halt."""
    world, group = day.world, day.group
    done, today = world.group(group).marched, travel.conditions_today(world, group)
    hours = travel.hours_today(world, group)
    moves = today.pace != "halted" and bool(done.miles or not is_staying(world.group(group)))
    held = slowest(world, group).holder if moves and travel.morning_pace(world, group) < 1 else None
    first, *more = {*done.terrains, *(each.terrain for each in rest.footings)} or [today.terrain]
    # A halt has told its hours exactly.
    told = done.hours if done.hours and not rest.miles else hours
    day.turn.tell(
        "travelled", group=world.group(group).name, miles=done.miles + rest.miles, hours=told,
        pace=today.pace, held_by=held.name if held else "", hot=world.outdoors(group).hot,
        shelter=today.shelter, terrain="mixed" if more else first,
        night=world.group(group).travel_today == "night",
        **notes_for_fact(travel.miles_notes(world, group) if moves else []),
        **stay_for_fact(world, group, rest),
    )  # fmt: skip
    if late := travel.forced_hours(hours):
        day.forced_hours |= {member.id: late for member in walkers(world, group)}


def forced_march(day: Dnd5eDay) -> None:
    world, orders, tired = day.world, day.orders, []
    for member in world.present(day.group):
        if member.id not in day.forced_hours and member.id not in orders.march_rolls:
            continue
        typed = orders.march_rolls.get(member.id) or (member.rolled or Rolled()).march
        dice = Dice(day.turn, member, typed, "march_rolls")
        member = travel.forced_march(
            member, day.forced_hours.get(member.id, range(0)),
            orders.occasions.get(member.id, ORDINARY), dice, world, day.turn,
            heavily_encumbered=burden(world, member) >= Burden.HEAVILY_ENCUMBERED,
        )  # fmt: skip
        tired.append(within_maximum(member, world.house, day.turn))
        dice.put_away(20)
    causes = {member.id: travel.FORCED_MARCH for member in tired if member.exhaustion == DEATH}
    day.world = die(world.put(*tired), causes, day.turn)


def hazards(day: Dnd5eDay) -> None:
    """Play the hazards that the weather, the ground and features bring."""
    members = day.world.present(day.group)
    ahead = {member.id: member.rolled.hazards for member in members if member.rolled}
    typed = {**ahead, **day.orders.hazard_rolls}
    dice = {m.id: Dice(day.turn, m, typed[m.id], "hazard_rolls") for m in members if m.id in typed}
    for hazard in hazards_in(e for member in members for e in day.world.effects_on(member)):
        world, said = day.world, Saves(dice, day.orders.occasions)
        exposed = [m for m in world.present(day.group) if hazard in daily_hazards(world, m)]
        day.world = suffer(world, hazard, exposed, said, day.turn)
    for each in dice.values():
        each.put_away(20)


def come_round(day: Dnd5eDay) -> None:
    """R22: whoever is at 0 hit points, and alive, is stable, and has 1 by nightfall."""
    for member in day.world.present(day.group):
        if not member.hp and max_hp(member, day.world.house):
            day.turn.tell("came_round", member)
            day.world = day.world.put(replace(member, hp=1))


def eat_and_drink(day: Dnd5eDay) -> None:
    day.world, day.evenings[day.group] = supper(day.world, day.group, day.orders, day.turn)


def _evenings(day: Dnd5eDay) -> Iterator[Evening]:
    """Yield the evenings of the living, with any change that a step since supper has made."""
    for evening in day.evenings[day.group]:
        if (member := day.world.member(evening.member.id)).alive:
            yield evening if member is evening.member else replace(evening, member=member)


def night(day: Dnd5eDay) -> None:
    nights = [sleep(evening, day.orders, day.turn) for evening in _evenings(day)]
    causes = {member.id: cause for member, cause in nights if cause}
    day.world = die(day.world.put(*(member for member, _ in nights)), causes, day.turn)


def _foresee_night(day: Dnd5eDay) -> None:
    """Work out each member's outlook for a preview.

    The chances include a forced march and hazards. All are assumed to live until supper.
    """
    day.outlooks[day.group] = []
    for evening in _evenings(day):
        hit_dice_tonight(evening, day.orders)
        hours = day.forced_hours.get(evening.member.id, range(0))
        day.outlooks[day.group].append(outlook(evening, hours))


STEPS: list[Step[Dnd5eDay]] = [
    Step(Time.DAWN, set_out),
    Step(Time.DAWN, forage),
    # A preview is of the day on which the way is found.
    Step(Time.DAWN, find_way, foresee=lambda _: None),
    Step(Time.MARCH, march),
    Step(Time.EVENING, forced_march, foresee=lambda _: None),
    Step(Time.EVENING, hazards, foresee=lambda _: None),
    Step(Time.EVENING, come_round),
    Step(Time.EVENING, eat_and_drink),
    Step(Time.EVENING, night, foresee=_foresee_night),
]


def march_to(world: Dnd5eWorld, goals: Goals, orders: Orders, turn: Turn) -> Dnd5eWorld:
    follow(STEPS, day := Dnd5eDay(world, turn, goals=goals, orders=orders))
    return day.world


def end_day(
    world: Dnd5eWorld, orders: Orders, turn: Turn, *, heeds_stops: bool = False
) -> Dnd5eWorld:
    """Play every step of the day. If it `heeds_stops` and reaches one, the day goes no further."""
    follow(STEPS, day := Dnd5eDay(world, turn, heeds_stops=heeds_stops, orders=orders))
    if day.goals:
        return day.world
    busy = (member for member in day.world.members if member.foraged or member.rolled)
    world = day.world.put(*(replace(member, foraged=(), rolled=None) for member in busy))
    world = replace(world, rolls_called=False) if world.rolls_called else world
    # Of the dead, only those who died of exhaustion have a level to chart.
    charted = (member for member in world.members if member.alive or member.exhaustion == DEATH)
    return next_morning(world, {member.id: member.exhaustion for member in charted}, turn)


def preview(world: Dnd5eWorld, orders: Orders) -> Dnd5eDay:
    day = Dnd5eDay(world, PreviewTurn(world.chance, world.day), orders=orders)
    follow(STEPS, day, previewing=True)
    return day


def outlook_of(world: Dnd5eWorld, member: str) -> Outlook:
    """Return a present member's outlook, if the day ends with nothing more said."""
    outlooks = preview(world, Orders()).outlooks[world.member(member).group]
    return next(each for each in outlooks if each.evening.member.id == member)
