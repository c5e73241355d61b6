"""Whose word a member's ration is: the GM's for the common stock, and the player's for a hoard."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from .amounts import ZERO
from .goods import SUPPLIES, Supply
from .world import RATIONS, Choice, M, Member, Ration, World


def least(*rations: Ration) -> Ration:
    return min(rations, key=RATIONS.index)


class Rations(NamedTuple):
    """The limits on one member's ration of one supply."""

    allowed: Ration
    """The most that the GM allows from the common stock."""
    beside_plenty: Ration
    """R21: the same, of what would be wasted. Only a ration set for this member limits that."""
    chosen: Ration | None = None
    """The ration that the member's player has chosen."""


def rations_of(world: World, member: Member, supply: Supply) -> Rations:
    field = f"{supply}_ration"
    own, chosen = getattr(member.own, field), None
    for choice in member.own_choices:
        if own and choice.supply == supply:
            own, chosen = choice.in_place_of, own
    groups = getattr(world.group(member.group).conditions, field)
    return Rations(own or groups, own or Ration.FULL, chosen)


def on_less_than_their_group(world: World, group: str) -> list[Member]:
    """List the members for whom the GM or their player has set a shorter ration of their own."""
    usual = world.group(group).conditions

    def is_less(member: Member, field: str) -> bool:
        own: Ration | None = getattr(member.own, field, None)
        return own is not None and RATIONS.index(own) < RATIONS.index(getattr(usual, field))

    fields = [f"{supply}_ration" for supply in SUPPLIES]
    return [m for m in world.present(group) if any(is_less(m, field) for field in fields)]


def ration_left(
    world: World,
    member: Member,
    supply: Supply,
    need_of: Callable[[World, str, Supply], Fraction],
) -> Fraction | None:
    """Return what the GM's ration still allows today from the common stock, if it is short.

    Only an unlimited source is plenty before nightfall, when it is known what would be wasted.
    """
    rations = rations_of(world, member, supply)
    plenty = any(supply in source.unlimited for source in world.sources_of(member.group))
    if (ration := rations.beside_plenty if plenty else rations.allowed) is Ration.FULL:
        return None
    need = need_of(world, member.id, supply)
    return max(ZERO, ration.of(need) - member.had(supply))


def asks_for_more(world: World, member: Member, asked: dict[str, Any]) -> bool:
    """Say whether any of the rations `asked` is more than the GM allows."""
    rations = ((supply, asked.get(f"{supply}_ration")) for supply in SUPPLIES)
    return any(r and least(r, rations_of(world, member, s).allowed) is not r for s, r in rations)


def set_by_gm(member: Member, supply: Supply) -> Ration | None:
    """Return the ration that the GM set for a member, whatever the player has chosen since."""
    earlier = (choice.in_place_of for choice in member.own_choices if choice.supply == supply)
    ration: Ration | None = next(earlier, getattr(member.own, f"{supply}_ration"))
    return ration


def with_choices(member: M, asked: dict[str, Any], *, by_player: bool) -> M:
    """Note whose word the rations `asked` are. The GM's ends the player's choice."""
    named = [supply for supply in SUPPLIES if f"{supply}_ration" in asked]
    kept = [choice for choice in member.own_choices if choice.supply not in named]
    made = [Choice(s, set_by_gm(member, s)) for s in named if by_player and asked[f"{s}_ration"]]
    return replace(member, own_choices=(*kept, *made))
