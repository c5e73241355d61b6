"""A group's evening meal, and what becomes of what its sources have left."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from .amounts import ZERO, total
from .goods import Lot, Supply
from .larder import Helping, put_back
from .rations import Mouth, feed_from_sources, serve, serve_from_hoards, serve_seconds
from .road.gifts import with_gifts
from .stowing import Allowance, fill_order, stow, stow_water
from .turn import Turn
from .world import W


def evening_meal(
    world: W,
    group: str,
    mouths: Mapping[Supply, Sequence[Mouth]],
    exact: Mapping[Supply, Mapping[str, Fraction]],
    allowance: Allowance[W],
    turn: Turn,
) -> tuple[W, dict[Supply, dict[str, Helping]]]:
    """Serve the rations, pack the sources' leftovers, share what would be wasted, and open hoards.

    Also gives each member's helping. `allowance` limits the food that a holder packs.
    """
    rationed = {
        supply: [mouth for mouth in claims if mouth.member.id not in exact.get(supply, ())]
        for supply, claims in mouths.items()
    }
    world, larders, helpings, unfed = with_gifts(world, group), [], {}, {}
    for supply, claims in mouths.items():
        world, fed = feed_from_sources(world, group, supply, rationed[supply], turn)
        waiting = [mouth for mouth in claims if mouth.member.id not in fed]
        larders.append(serve(world, group, supply, waiting, exact.get(supply, {})))
        helpings[supply] = larders[-1].helpings
        unfed[supply] = [mouth for mouth in rationed[supply] if mouth.member.id not in fed]
    world, packed = _pack_leftovers(put_back(world, group, *larders), group, allowance)
    for supply, claims in unfed.items():
        given = helpings[supply]
        short = [mouth for mouth in claims if mouth.beside_plenty is not mouth]
        if short and (packed or world.group(group).excess):
            world, seconds = serve_seconds(world, group, supply, _having_had(short, given))
            _add(given, seconds)
            if seconds:
                names = [world.member(id).name for id in seconds]
                turn.tell("seconds", supply=supply, names=names)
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
    world: W, group: str, allowance: Allowance[W]
) -> tuple[W, dict[str, dict[Supply, Fraction]]]:
    """Also gives what was packed, by source."""
    packed: dict[str, dict[Supply, Fraction]] = {}
    for source in world.sources_of(group):
        water, food = source.left("water"), ZERO
        if "water" in source.unlimited:
            water = total([holder.pack.room for holder in world.within_reach(group)])
        world, water = stow_water(world, group, Lot("water", water))
        keeps = not source.spoils and "food" not in source.unlimited
        for holder in fill_order(world, group):
            if not keeps or not (rest := source.left("food") - food):
                break
            pounds = allowance(world, holder)
            room = rest if pounds is None else pounds
            world, stowed = stow(world, Lot("food", rest), [holder], [room])
            food += stowed
        packed[source.id] = {"water": water, "food": food}
        world = world.put(source.less("water", water).less("food", food))
    return world, packed


def _tell_waste(
    world: W, group: str, packed: Mapping[str, dict[Supply, Fraction]], turn: Turn
) -> None:
    for source in world.sources_of(group):
        turn.tell(
            "source_emptied",
            source=source.name,
            lost_water=ZERO if "water" in source.unlimited else source.left("water"),
            lost_food=ZERO if "food" in source.unlimited else source.left("food"),
            change=packed[source.id],
        )
    if excess := world.group(group).excess:  # R13
        turn.tell("excess_lost", amount=total([lot.amount for lot in excess]))
