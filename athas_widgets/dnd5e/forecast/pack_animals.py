"""The beasts and wagons to suggest to a party that cannot carry enough."""

import math
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple, cast

from ...engine.perform import perform
from ...forecast.plan import Trip, Ways
from ...rules.amounts import total
from ...rules.dnd5e.balance import carriers
from ...rules.dnd5e.state import Dnd5eWorld
from ...rules.errors import AthasError
from ...rules.goods import POUNDS_PER, SUPPLIES

_DOSES = (Fraction(2, 3), 1, Fraction(3, 2))
"""Multiples of the estimated number of beasts to try."""
_FEW = 4
"""No more beasts are suggested than this, or than the party has members."""


class _Help(NamedTuple):
    one: str
    many: str
    race: str
    wagon: bool = False


_HELPS = (
    _Help("a kank", "kanks", "kank"),
    _Help("an inix", "inixes", "inix"),
    _Help("a wagon, and a kank to pull it", "wagons, and a kank to pull each", "kank", wagon=True),
)


def more_carriers(trip: Trip, days: Fraction, pounds: Fraction) -> Iterator[Ways]:
    return (_in_rising_numbers(trip, help, days, pounds) for help in _HELPS)


def _in_rising_numbers(trip: Trip, help: _Help, days: Fraction, pounds: Fraction) -> Ways:
    with suppress(AthasError):  # The party may be at a limit already.
        world, added = _with_one_more(trip, trip.world, help), 1
        carried = _carried(trip.world, trip.group)
        beast = world.members[-1].id
        uses = total([trip.rules.need(world, beast, s) * POUNDS_PER[s] for s in SUPPLIES]) * days
        gain = _carried(world, trip.group) - carried - uses
        guess = max(1, math.ceil((pounds - carried) / gain)) if gain > 0 else 1
        most = max(_FEW, len(trip.world.present(trip.group)))
        for count in sorted(
            {math.ceil(guess * share) for share in _DOSES if guess * share <= most}
        ):
            while added < count:
                world, added = _with_one_more(trip, world, help), added + 1
            words = f"{count} {help.many}" if count > 1 else help.one
            yield f"Add {words}", trip.plan.varied(trip, world)


def _with_one_more(trip: Trip, world: Dnd5eWorld, help: _Help) -> Dnd5eWorld:
    def issue(command: str, **arguments: Any) -> Dnd5eWorld:
        return cast(Dnd5eWorld, perform(world, trip.rules, command, arguments)[0])

    beast = world.free_name(help.race.title())
    world = issue("add_member", name=beast, race=help.race, group=trip.group)
    if help.wagon:
        world = issue("add_vehicle", kind="wagon", group=trip.group)
        world = issue("hitch", member=beast, load=world.stores[-1].id)
    return world


def _carried(world: Dnd5eWorld, group: str) -> Fraction:
    """The supplies that the group can carry at its best pace."""
    team = carriers(world, group)
    return total([one.limits[min(one.paces.count(one.paces[0]), 2) - 1] for one in team])
