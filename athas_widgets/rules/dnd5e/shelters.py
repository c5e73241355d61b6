"""The shelters that effects give, and who has a place in them."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, get_args

from ..almanac.effects import Effect, Effects, added_up, among
from .house import Size

Shelter = Literal["none", "temporary", "permanent"]
SHELTERS: tuple[Shelter, ...] = get_args(Shelter)
_SIZES: tuple[Size, ...] = get_args(Size)


class Room(NamedTuple):
    shelter: Shelter
    largest: int
    """The size that it admits, counted from Tiny."""
    places: int


def rooms_in(effects: Effects) -> tuple[Room, ...]:
    """List the rooms that effects give, the best first.

    Of those that are as good, the tightest comes first, to leave the others to the large.
    """
    return tuple(
        Room(shelter, largest, places)
        for shelter in reversed(SHELTERS)
        for largest, size in enumerate(_SIZES)
        if (places := _places(among(effects, "shelter", shelter), size))
    )


def _places(effects: Iterable[Effect], size: Size) -> int:
    return added_up(effect for effect in effects if (effect.largest or _SIZES[-1]) == size)


def open_to(rooms: tuple[Room, ...], size: Size) -> tuple[Room, ...]:
    """Return the rooms of the best kind that admits this size, in the order that they are tried."""
    fitting = [room for room in rooms if room.largest >= _SIZES.index(size)]
    return tuple(room for room in fitting if room.shelter == fitting[0].shelter)


def assign_shelters(
    rooms: tuple[Room, ...], in_turn: Iterable[tuple[str, Size]]
) -> dict[str, Shelter]:
    """Return the shelter of each member who finds a place, by id."""
    free, inside = {room: room.places for room in rooms}, {}
    for id, size in in_turn:
        if room := next((each for each in open_to(rooms, size) if free[each]), None):
            free[room] -= 1
            inside[id] = room.shelter
    return inside
