"""A group's evening meal, and what becomes of what its sources have left."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from .almanac.gifts import with_gifts
from .amounts import ZERO, total
from .copies import replace
from .goods import POUNDS_PER, Lot, Supply
from .larder import Helping, put_back
from .rations import Mouth, feed_from_sources, serve, serve_from_hoards, serve_seconds
from .stowing import fill_order
from .turn import Turn
from .wells import true_name, with_tolls_owed, with_well_water
from .world import Holder, W

RoomFor = Callable[[W, Holder, Supply], Fraction | None]
"""The pounds of a supply that a holder takes from a source, or None if there is no limit."""


def evening_meal(
    world: W,
    group: str,
    mouths: Mapping[Supply, Sequence[Mouth]],
    exact: Mapping[Supply, Mapping[str, Fraction]],
    room_for: RoomFor[W],
    turn: Turn,
) -> tuple[W, dict[Supply, dict[str, Helping]]]:
    """Serve the rations, pack the sources' leftovers, share what would be wasted, and open hoards.

    Also gives each member's helping. `room_for` limits what a holder packs.
    """
    rationed = {
        supply: [mouth for mouth in claims if mouth.member.id not in exact.get(supply, ())]
        for supply, claims in mouths.items()
    }
    world = with_well_water(with_tolls_owed(with_gifts(world, group), group), group)
    larders, helpings, unfed = [], {}, {}
    for supply, claims in mouths.items():
        world, fed = feed_from_sources(world, group, supply, rationed[supply], turn)
        waiting = [mouth for mouth in claims if mouth.member.id not in fed]
        larders.append(serve(world, group, supply, waiting, exact.get(supply, {})))
        helpings[supply] = larders[-1].helpings
        unfed[supply] = [mouth for mouth in rationed[supply] if mouth.member.id not in fed]
    world, packed = _pack_leftovers(put_back(world, group, *larders), group, room_for)
    for supply, claims in unfed.items():
        given = helpings[supply]
        short = [mouth for mouth in claims if mouth.beside_plenty is not mouth]
        if short and (packed or world.group(group).excess):
            world, seconds = serve_seconds(world, group, supply, _having_had(short, given))
            _add(given, seconds)
            if seconds:
                names = turn.naming([world.member(id) for id in seconds], world.present())
                turn.tell("seconds", supply=supply, **names)
        if hoarders := [mouth for mouth in claims if mouth.wanted is not mouth.ration]:
            world, more = serve_from_hoards(world, group, supply, _having_had(hoarders, given))
            _add(given, more)
    _tell_waste(world, group, packed, turn)
    return world, helpings


def _having_had(mouths: Sequence[Mouth], given: Mapping[str, Helping]) -> list[Mouth]:
    return [replace(m, had=m.had + given.get(m.member.id, Helping()).amount) for m in mouths]


def _add(given: dict[str, Helping], more: Mapping[str, Helping]) -> None:
    for id, helping in more.items():
        given[id] = given.get(id, Helping()) + helping


def _pack_leftovers(
    world: W, group: str, room_for: RoomFor[W]
) -> tuple[W, dict[str, dict[Supply, Fraction]]]:
    """Pack what the sources have left, and also return what was packed, by source."""
    packed: dict[str, dict[Supply, Fraction]] = {}
    for source in world.sources_of(group):
        water, food = source.left("water"), source.left("food")
        if "water" in source.unlimited:
            water = total([holder.pack.room for holder in world.within_reach(group)])
        world, water = _pack(world, group, Lot("water", water), room_for)
        keeps = not source.spoils and "food" not in source.unlimited
        world, food = _pack(world, group, Lot("food", food if keeps else ZERO), room_for)
        packed[source.id] = {"water": water, "food": food}
        world = world.put(source.less("water", water).less("food", food))
    return world, packed


def gallons_to_fill(world: W, group: str, room_for: RoomFor[W]) -> Fraction:
    """Return the gallons that an endless source would put in the containers."""
    room = total([holder.pack.room for holder in world.within_reach(group)])
    return _pack(world, group, Lot("water", room), room_for)[1]


def _pack(world: W, group: str, lot: Lot, room_for: RoomFor[W]) -> tuple[W, Fraction]:
    """Pack a lot one holder at a time, since a rider's share adds to the mount's load."""
    left = lot.amount
    for holder in fill_order(world, group) if left > 0 else ():
        most = min(left, holder.pack.room) if lot.supply == "water" else left
        pounds = room_for(world, holder, lot.supply) if most else None
        room = most if pounds is None else min(most, pounds / POUNDS_PER[lot.supply])
        if room:
            world = world.repacked({holder.id: holder.pack.plus(replace(lot, amount=room))})
            left -= room
    return world, lot.amount - left


def _tell_waste(
    world: W, group: str, packed: Mapping[str, dict[Supply, Fraction]], turn: Turn
) -> None:
    for source in world.sources_of(group):
        turn.tell(
            "source_emptied",
            source=source.name,
            hidden={"source": name} if (name := true_name(world, source)) != source.name else None,
            lost_water=ZERO if "water" in source.unlimited else source.left("water"),
            lost_food=ZERO if "food" in source.unlimited else source.left("food"),
            change=packed[source.id],
        )
    if excess := world.group(group).excess:  # R13
        turn.tell("excess_lost", amount=total([lot.amount for lot in excess]))
