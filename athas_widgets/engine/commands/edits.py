"""Journalling a correction as what it changed."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from ...rules.amounts import show
from ...rules.facts import EVERYONE, GM_ONLY
from ...rules.goods import SUPPLIES, Pack, Supply
from ...rules.turn import Turn
from ...rules.world import Holder, W
from ..forms import label


def in_words(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Fraction):
        return show(value)
    if isinstance(value, tuple | list):
        return ", ".join(map(in_words, value)) or "none"
    if isinstance(value, dict):
        return ", ".join(f"{key} {in_words(inner)}" for key, inner in value.items())
    return "as usual" if value is None else str(value)


def differences(before: Mapping[str, Any], after: Mapping[str, Any]) -> list[list[str]]:
    """List each difference as what changed, what it was, and what it is."""
    return [
        [label(name).lower(), in_words(before[name]), in_words(value)]
        for name, value in after.items()
        if before[name] != value
    ]


def edited(world: W, holder: Holder, turn: Turn, **lines: Any) -> W:
    if changes := differences(vars(holder), lines):
        turn.tell("edited", holder, changes=changes, audience=GM_ONLY)
    return world.put(replace(holder, **lines))


def tell_loss(kind: str, holder: Holder, goods: Pack, turn: Turn, **details: Any) -> None:
    """Tell of goods that a holder has lost.

    A loss that includes private supplies is told only to their owner and the GM.
    """
    audience = holder.id if any(lot.private for lot in goods.lots) else EVERYONE
    turn.tell(
        kind, holder, goods=goods.itemised(), change=change(goods, Pack()), audience=audience,
        **details,
    )  # fmt: skip


def change(before: Pack, after: Pack) -> dict[Supply, Fraction]:
    return {supply: after.amount(supply) - before.amount(supply) for supply in SUPPLIES}
