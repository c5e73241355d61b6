"""The beasts and wagons to suggest to a party that cannot carry enough."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any

from ...engine.commands.provision import Outfit, with_outfit
from ...forecast.plan import SupplyDays, Trip
from ...rules.amounts import ZERO, total
from ...rules.dnd5e.balance import carriers
from ...rules.dnd5e.state import Dnd5eWorld
from ...rules.errors import AthasError
from ...rules.goods import POUNDS_PER, SUPPLIES
from ...rules.money import bill
from ...rules.turn import Turn

_DOSES = (Fraction(2, 3), 1, Fraction(3, 2))
"""Multiples of the estimated number of beasts to try."""
_FEW = 4
"""No more beasts are suggested than this, or than the party has members."""
_WORTH_TRYING = Fraction(7, 5)
"""A dearer outfit must carry so many times as much as the last."""
_HELPS = {
    Outfit("Kank", 1): ("a kank", "kanks"),
    Outfit("Inix", 1): ("an inix", "inixes"),
    Outfit("Kank", 1, "Wagon"): (
        "a wagon, and a kank to pull it",
        "wagons, and a kank to pull each",
    ),
}
_ON_SALE = (
    *(Outfit(beast, 1) for beast in ("Crodlu", "Kank", "Inix")),
    *(Outfit("Crodlu", 1, "Cart"), Outfit("Crodlu", 1, "Wagon"), Outfit("Inix", 1, "Wagon")),
)


def carried(world: Dnd5eWorld, group: str) -> Fraction:
    """Return the pounds of supplies that the group can carry at its best pace."""
    team = carriers(world, group)
    return total([one.limits[min(one.paces.count(one.paces[0]), 2) - 1] for one in team])


def _gain(trip: Trip, one: Outfit, days: SupplyDays) -> Fraction:
    """Return the pounds that an outfit carries beyond its own water and food."""
    # Its load does not depend on the rest of the party, who would only slow the asking.
    world: Any = replace(trip.world, members=(), stores=())
    with suppress(AthasError):
        world = with_outfit(world, one, trip.group, Turn(world.chance, world.day), trip.rules)
        needs = (trip.rules.daily_need(world, s, trip.group) * POUNDS_PER[s] for s in SUPPLIES)
        return carried(world, trip.group) - total([n * d for n, d in zip(needs, days, strict=True)])
    return ZERO


def _most(trip: Trip) -> int:
    return max(_FEW, len(trip.world.present(trip.group)))


def more_carriers(
    trip: Trip, days: SupplyDays, pounds: Fraction
) -> Iterator[list[tuple[str, Outfit]]]:
    short = pounds - carried(trip.world, trip.group)
    for one, (single, many) in _HELPS.items():
        gain = _gain(trip, one, days)
        guess = max(1, math.ceil(short / gain)) if gain > 0 else 1
        counts = {math.ceil(guess * share) for share in _DOSES if guess * share <= _most(trip)}
        yield [
            (f"Add {count} {many}" if count > 1 else f"Add {single}", replace(one, count=count))
            for count in sorted(counts)
        ]


def worth_buying(trip: Trip, days: SupplyDays) -> list[Outfit]:
    """List the outfits, without any that carries little more than a cheaper one."""
    world, offers = trip.world, []
    for one in _ON_SALE:
        price, gain = bill(world, trip.group, one.wares(world)), _gain(trip, one, days)
        offers += [(price * n, -gain * n, replace(one, count=n)) for n in range(1, _most(trip) + 1)]
    found, enough = [], ZERO
    for _, less, outfit in sorted(offers, key=lambda offer: offer[:2]):
        if -less > enough:
            found.append(outfit)
            enough = -less * _WORTH_TRYING
    return found
