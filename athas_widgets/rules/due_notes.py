"""When the GM's prepared notes come up. Players are told nothing of them."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from fractions import Fraction

from .amounts import ZERO
from .course import Course
from .facts import GM_ONLY
from .prepared import Prepared
from .turn import Turn
from .world import W, World


def due_notes(world: World) -> list[Prepared]:
    return [note for note in world.prepared if note.is_due]


def on_the_way(
    world: World, group: str, course: Course | None
) -> Iterator[tuple[Fraction, Prepared]]:
    """Yield the notes that a group's march will bring, each with the miles to it."""
    if not world.prepared:
        return
    places = {place.id: miles for miles, place, _ in reversed([*course.places()])} if course else {}
    for note in world.prepared:
        if note.at in places:
            yield places[note.at], note
        elif note.in_miles and note.group == group:
            yield note.in_miles, note


def _come_up(note: Prepared, group: str, turn: Turn) -> Prepared:
    turn.tell("came_up", text=note.text, audience=GM_ONLY)
    return replace(note, at="", day=0, in_miles=ZERO, group=group)


def bring_up_notes_passed(
    world: W, group: str, miles: Fraction, places: Collection[str], turn: Turn
) -> W:
    """Bring up the notes for those miles and places, and the others nearer."""

    def after(note: Prepared) -> Prepared:
        counts = bool(note.in_miles) and note.group == group
        if note.at in places or (counts and note.in_miles <= miles):
            return _come_up(note, group, turn)
        return replace(note, in_miles=note.in_miles - miles) if counts else note

    return replace(world, prepared=tuple(map(after, world.prepared))) if world.prepared else world


def bring_up_notes(world: W, turn: Turn) -> W:
    """Bring up the notes for today, and for where each group stands."""
    if not world.prepared:
        return world
    at = {group.position.spot: group.id for group in world.peopled if group.position.is_at_spot}

    def after(note: Prepared) -> Prepared:
        # One whose place is taken off the map would otherwise wait unseen for ever.
        is_gone = bool(note.at) and note.at not in world.atlas.by_id
        if note.at in at or is_gone or 0 < note.day <= world.day:
            return _come_up(note, at.get(note.at, ""), turn)
        return note

    notes = tuple(map(after, world.prepared))
    return world if notes == world.prepared else replace(world, prepared=notes)
