"""What buying and selling share: whose purse it is, and paying from it."""

from fractions import Fraction
from typing import Annotated

from pydantic import BeforeValidator, ValidationInfo

from ...rules.amounts import show
from ...rules.errors import AthasError
from ...rules.goods import in_cp
from ...rules.money import is_hero, pay_from, rounded_up
from ...rules.turn import Turn
from ...rules.world import Holder, World
from ..command import Command
from ..fields import Amount, GroupId, Name, find, fold
from ..rulebook import AnyRulebook

PARTY = "party"
"""Stands for the whole group, in place of a holder."""


def _holder_or_party(value: object, info: ValidationInfo) -> str:
    assert info.context is not None
    holders = info.context.holders
    if fold(str(value)) in {PARTY} - {fold(holder.name) for holder in holders}:
        return PARTY
    return str(find(holders, value, "member, vehicle or pile", info.field_name).id)


HolderOrParty = Annotated[str, BeforeValidator(_holder_or_party)]


class TradeBase(Command):
    price: Amount | None = None
    """The whole sum in ceramic pieces. By default, the list's."""
    purse: HolderOrParty | None = None
    """Whose coins: a holder, or the "party"."""
    group: GroupId | None = None
    """A group's name."""

    def sides(self, world: World, holder: Holder | None) -> tuple[str, list[Holder], str]:
        """Return the group, the holders whose purse it is, and what to call them."""
        person = holder if holder and is_hero(holder) else None
        owner = None if self.purse == PARTY else world.holder(self.purse) if self.purse else person
        named = holder or owner
        group = named.group if named else self.group or world.main_group.id
        near = world.within_reach(group)
        for each in filter(None, (holder, owner)):
            if each not in near:
                raise AthasError(f"{each.name} is not with {world.group(group).name}.", "purse")
        if not world.present(group):
            raise AthasError(f"{world.group(group).name} has nobody to trade.", "group")
        return (group, [owner], owner.name) if owner else (group, near, world.group(group).name)


def whole_count(count: Fraction, kind: str) -> int:
    if not count or (count.denominator > 1 and kind not in ("water", "food")):
        raise AthasError(f"How many must be a whole number above 0, not {show(count)}.", "count")
    return int(count)


class Pay(TradeBase):
    """Pay for anything that is not on the list, such as a toll."""

    positional = ("price", "reason")

    price: Amount
    """The whole sum in ceramic pieces. By default, the list's."""
    reason: Name = ""
    """What it is for."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        _, payers, whose = self.sides(world, None)
        if not (cost := rounded_up(self.price)):
            raise AthasError("Say how much is paid.", "price")
        payer = payers[0] if self.purse not in (None, PARTY) else None
        turn.tell("paid", payer, purse=whose, price=in_cp(cost), reason=self.reason)
        return pay_from(world, payers, cost, whose)
