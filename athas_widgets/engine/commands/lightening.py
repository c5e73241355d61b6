"""Making a list of gear weigh a total that is lower than its own."""

from dataclasses import replace
from fractions import Fraction

from ...rules.goods import Item, Pack


def lighten_to(gear: tuple[Item, ...], total: Fraction) -> tuple[Item, ...]:
    """Make the gear weigh `total`.

    The excess comes off the heaviest first: those are what is misread, or in a magic bag.
    """
    excess, weights = Pack(gear=gear).gear_lb - total, {}
    for item in sorted(gear, key=lambda item: item.weight * item.count, reverse=True):
        less = max(Fraction(0), min(excess, item.weight * item.count))
        weights[item.name], excess = item.weight - less / item.count, excess - less
    return tuple(replace(item, weight=weights[item.name]) for item in gear)
