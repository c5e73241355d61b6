"""The prepared notes that are waiting, in the order that the road will bring them."""

import math
from fractions import Fraction
from typing import NamedTuple

from ..rules.due_notes import on_the_way
from ..rules.nightfall import new_day
from ..rules.prepared import Prepared
from ..rules.world import World
from .rulebook import AnyRulebook
from .speech import plural, roughly

_AT_DAWN = 1e-9


class ComingNote(NamedTuple):
    note: Prepared
    days: float
    """The days from this morning, at the present pace. Infinite if no march is bringing it."""
    miles: Fraction | None = None
    when: str = "Now"


def _by_road(world: World, group: str, rules: AnyRulebook) -> list[ComingNote]:
    if not (ahead := [*on_the_way(world, group, world.course(group))]):
        return []
    today = rules.rest_of_march(world, group).miles
    daily = rules.rest_of_march(new_day(world), group).miles

    def days(miles: Fraction) -> float:
        if miles <= today:
            return float(miles / today)
        return float(1 + (miles - today) / daily) if daily else math.inf

    return [ComingNote(note, days(miles), miles) for miles, note in ahead]


def _when(each: ComingNote, world: World) -> str:
    note = each.note
    if note.day == world.day + 1:
        return "Tomorrow"
    if note.day:
        return f"Day {note.day}, {world.calendar.on(note.day).short}"
    miles = plural(each.miles or note.in_miles, "mile", figure=roughly)
    if note.at:
        return f"At {world.atlas.name(note.at)}, {f'in {miles}' if each.miles else 'off their way'}"
    return f"In {miles}" + (f", for {world.group(note.group).name}" if world.groups[1:] else "")


def coming_notes(world: World, rules: AnyRulebook) -> list[ComingNote]:
    """List the waiting notes, soonest first.

    A note for a day comes up that morning, before any that its march brings.
    """
    found = {
        note.id: ComingNote(note, note.day - world.day + _AT_DAWN if note.day else math.inf)
        for note in world.prepared
        if not note.is_due
    }
    for each in (each for group in world.peopled for each in _by_road(world, group.id, rules)):
        if each.days <= found[each.note.id].days:
            found[each.note.id] = each
    order = sorted(found.values(), key=lambda x: (x.days, x.miles is None, x.miles or 0))
    return [each._replace(when=_when(each, world)) for each in order]
