"""Purses, and what things cost where a group is."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from .amounts import ZERO, total
from .atlas.places import Place
from .atlas.whereabouts import place_of
from .course import Course
from .errors import AthasError
from .goods import BITS, CONTAINERS, SUPPLIES, Pack, in_cp
from .prices import Ware, price_list
from .world import Holder, Member, W, World


def purse(holders: Sequence[Holder]) -> Fraction:
    return total([holder.pack.purse for holder in holders])


def price_at(place: Place | None, ware: Ware) -> Fraction:
    return ware.places.get(place.id, ware.price * place.prices) if place else ware.price


def local_price(world: World, group: str, ware: Ware) -> Fraction:
    return price_at(place_of(world.group(group), world.atlas), ware)


def rounded_up(amount: Fraction) -> Fraction:
    return Fraction(math.ceil(amount * BITS), BITS)


def rounded_down(amount: Fraction) -> Fraction:
    return Fraction(math.floor(amount * BITS), BITS)


def bill(world: World, group: str, counts: Mapping[str, Fraction | int]) -> Fraction:
    """Price so many of each ware, by its id. A count below 0 brings nothing back."""
    wares = price_list(world.wares)
    place = place_of(world.group(group), world.atlas)
    return rounded_up(total([price_at(place, wares[id]) * max(0, n) for id, n in counts.items()]))


def tolls(world: World, course: Course, group: str) -> Fraction:
    """Total the tolls for the water that a route counts on."""
    wells = (place for _, place, _ in course.places() if place.water)
    return total([place.toll for place in wells]) * len(world.present(group))


def wares_gained(before: World, after: World, group: str) -> dict[str, Fraction | int]:
    """Return the clean supplies and the usual containers that a group has more of."""

    def held(world: World) -> dict[str, Fraction | int]:
        stacks = [each for holder in world.within_reach(group) for each in holder.pack.containers]
        # A stack that is unlike another of its name is numbered, as in "Canteen (2)".
        kinds = {
            id: sum(each.count for each in stacks if each.name.startswith(kind.name))
            for id, kind in CONTAINERS.items()
        }
        lots = [x for h in world.within_reach(group) for x in h.pack.lots if x.taint == "clean"]
        return {**kinds, **{s: total([x.amount for x in lots if x.supply == s]) for s in SUPPLIES}}

    had = held(before)
    return {id: count - had[id] for id, count in held(after).items()}


def is_hero(holder: Holder) -> bool:
    """Say whether a holder is a person who is not hired.

    The purse is the heroes'. Anyone else only carries coins for them.
    """
    return isinstance(holder, Member) and not (holder.beast or holder.hired)


def _even_shares(amount: Fraction, most: Sequence[Fraction]) -> list[Fraction]:
    """Split an amount as evenly as whole bits allow, with no share above its most."""
    shares, left = [ZERO] * len(most), amount
    for done, place in enumerate(sorted(range(len(most)), key=most.__getitem__)):
        shares[place] = min(most[place], rounded_down(left / (len(most) - done)))
        left -= shares[place]
    return shares


def pay_from(world: W, payers: Sequence[Holder], amount: Fraction, whose: str) -> W:
    """Take a payment from the payers' purses.

    Coins that others carry go first, and then the heroes pay alike, as far as each can.
    """
    if (short := amount - purse(payers)) > 0:
        raise AthasError(
            f"That costs {in_cp(amount)} cp, and {whose} has {in_cp(purse(payers))}: "
            f"{in_cp(short)} cp short.",
            "price",
        )
    packs: dict[str, Pack] = {}
    for heroes in (False, True):
        each = [world.holder(holder.id) for holder in payers if is_hero(holder) == heroes]
        shares = _even_shares(min(amount, purse(each)), [holder.pack.purse for holder in each])
        pairs = zip(each, shares, strict=True)
        packs |= {h.id: h.pack.with_purse(h.pack.purse - share) for h, share in pairs if share}
        amount -= total(shares)
    return world.repacked(packs)


def share_coins(world: W, takers: Sequence[Holder], amount: Fraction) -> W:
    """Share coins alike among the heroes, who take turns at the bits that are left over."""
    each = [world.holder(h.id) for h in [*filter(is_hero, takers)] or takers]
    share, odd = divmod(int(amount * BITS), len(each))
    packs = {}
    for place, holder in enumerate(each):
        gets_odd_bit = (place - world.odd_bits) % len(each) < odd
        if bits := share + 1 if gets_odd_bit else share:
            packs[holder.id] = holder.pack.with_purse(holder.pack.purse + Fraction(bits, BITS))
    return replace(world.repacked(packs), odd_bits=world.odd_bits + odd)
