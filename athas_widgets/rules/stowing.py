"""Putting things away: found water, what a source leaves over, and the goods of the dead."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from .amounts import ZERO, total
from .goods import COINS_PER_POUND, POUNDS_PER, Lot, Pack, merged_lots
from .grammar import possessive
from .turn import Turn
from .world import Holder, Member, Store, W


def fill(amount: Any, rooms: Iterable[Any], least: Callable[[Any, Any], Any] = min) -> list[Any]:
    """Return how much each room takes, when each is filled in turn.

    Arrays need their own `least`.
    """
    shares = []
    for room in rooms:
        shares.append(least(room, amount))
        amount = amount - shares[-1]
    return shares


def stow(
    world: W, lot: Lot, holders: Sequence[Holder], rooms: Sequence[Fraction]
) -> tuple[W, Fraction]:
    """Fill the holders' rooms in turn. Also gives the amount that went in."""
    roomy = [(holder, room) for holder, room in zip(holders, rooms, strict=True) if room]
    shares = fill(max(ZERO, lot.amount), [room for _, room in roomy])
    packs = {
        holder.id: holder.pack.plus(replace(lot, amount=share))
        for (holder, _), share in zip(roomy, shares, strict=True)
        if share
    }
    return world.repacked(packs), total(shares)


def fill_order(world: W, group: str) -> list[Holder]:
    """List who is filled first: vehicles, beasts, people, and last what would be left behind."""
    return sorted(
        world.within_reach(group), key=lambda h: isinstance(h, Store) and not world.haulers(h)
    )


def stow_water(world: W, group: str, lot: Lot, first: str = "") -> tuple[W, Fraction]:
    """R13: fill the finder's containers first, then the others'."""
    holders = sorted(fill_order(world, group), key=lambda holder: holder.id != first)
    return stow(world, lot, holders, [holder.pack.room for holder in holders])


def stow_find(world: W, finder: Holder, lot: Lot) -> tuple[W, Fraction]:
    """Put away what a forager has found.

    Water that no container has room for becomes the group's excess (R13).
    """
    if not lot.amount:
        return world, lot.amount
    if lot.supply == "food":
        return world.repacked({finder.id: finder.pack.plus(lot)}), lot.amount
    world, stowed = stow_water(world, finder.group, lot, first=finder.id)
    group = world.group(finder.group)
    excess = merged_lots([*group.excess, replace(lot, amount=lot.amount - stowed)])
    return world.put(replace(group, excess=excess)), stowed


def share_of(goods: Pack, room: Fraction, pounds: Fraction | None) -> tuple[Pack, Pack]:
    """Return what is left, and what is taken by one who has `room` gallons and may add `pounds`.

    Water comes first: in its containers, and then poured. Then food, gear and coins.
    """
    if pounds is None:
        return Pack(), goods
    taken = Pack()

    def how_many(each: Fraction, count: Fraction | int) -> Fraction:
        return Fraction(max(0, min(count, (pounds - taken.weight) / each)) if each else count)

    def move(parts: tuple[Pack, Pack]) -> None:
        nonlocal goods, taken
        goods, taken = parts[0], taken + parts[1]

    def move_containers() -> None:
        for name in [container.name for container in goods.containers]:
            # A stack is some full ones, perhaps one part full, and some empty: three tries.
            for _ in range(3):
                stack = next((c for c in goods.containers if c.name == name), None)
                if not stack:
                    break
                water = goods.contents(stack)
                alike = water // stack.gallons or (1 if water else stack.count)
                each = stack.weight + min(water, stack.gallons) * POUNDS_PER["water"]
                if count := int(how_many(each, alike)):
                    move(goods.take_containers(stack, count))

    move_containers()
    move(goods.take("water", how_many(Fraction(POUNDS_PER["water"]), room + taken.room)))
    move_containers()
    move(goods.take("food", how_many(Fraction(1), goods.food)))
    for item in goods.gear:
        if count := int(how_many(item.weight, item.count)):
            move(goods.take_gear(item, count))
    move(goods.take_coins(int(how_many(Fraction(1, COINS_PER_POUND), goods.coins))))
    return replace(goods, bits=0), taken + Pack(bits=goods.bits)


Allowance = Callable[[W, Holder], Fraction | None]
"""The pounds that a holder may add, or None where the rules have no weight."""


def hand_out(
    world: W,
    goods: Pack,
    takers: Sequence[Holder],
    allowance: Allowance[W],
    turn: Turn,
    **told: Any,
) -> tuple[W, Pack]:
    """Let each take what they can, in turn. Also gives what nobody could take."""
    for taker in takers:
        if goods.empty:
            break
        goods, taken = share_of(goods, taker.pack.room, allowance(world, taker))
        if not taken.empty:
            world = world.repacked({taker.id: taker.pack + taken})
            turn.tell("took", taker, goods=taken.itemised(), **told)
    return world, goods


def pass_on(
    world: W, gone: Member, heirs: Sequence[Holder], allowance: Allowance[W], turn: Turn
) -> W:
    """Pass the goods of the dead or the dismissed to the heirs in turn. The rest becomes a pile."""
    goods = gone.pack.shared()
    # The water goes in the smallest containers, which are the easiest to take.
    containers = sorted(goods.containers, key=lambda c: (c.gallons, c.weight))
    gear = sorted(goods.gear, key=lambda item: -item.weight)
    goods = replace(goods, containers=tuple(containers), gear=tuple(gear))
    world = world.put(replace(gone, pack=Pack()))
    world, rest = hand_out(world, goods, heirs, allowance, turn, of_a_crew=bool(gone.crew))
    if rest.empty:
        return world
    name = world.free_name(f"{possessive(gone.name)} goods")
    pile = Store(id=turn.new_id(gone.id), name=name, group=gone.group, kind="pile", pack=rest)
    turn.tell("piled", pile, goods=rest.itemised())
    return replace(world, stores=(*world.stores, pile))
