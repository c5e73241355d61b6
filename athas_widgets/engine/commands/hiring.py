"""Paying the hired, and letting them go."""

from dataclasses import replace
from typing import Annotated

from pydantic import BeforeValidator, ValidationInfo

from ...rules.amounts import total
from ...rules.caravan import end_parted_rides_and_hauls
from ...rules.crews import title_of
from ...rules.errors import AthasError
from ...rules.goods import UNLISTED_GEAR, Pack, in_cp
from ...rules.grammar import plural_of
from ...rules.money import pay_from, rounded_up, share_coins
from ...rules.stowing import fill_order, pass_on
from ...rules.turn import Turn
from ...rules.world import Member, World
from ..command import Command
from ..crew_command import CrewCommand
from ..fields import GroupId, fold
from ..rulebook import AnyRulebook
from .party import without_member


class Dismiss(CrewCommand):
    """Let a member or a crew go. They leave the party's goods and coins, and are still owed wages.

    They take only their unlisted gear.
    """

    positional = ("member",)

    def first_taken(self, world: World, members: list[Member], rules: AnyRulebook) -> list[Member]:
        return members[::-1]

    def apply_to(self, world: World, member: Member, turn: Turn, rules: AnyRulebook) -> World:
        if not member.alive:
            raise AthasError(f"{member.name} is dead.", "member")
        turn.tell("dismissed", member, beast=member.beast)
        return without_member(world, member.id, rules)

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        going = [world.member(id) for id in self.chosen(world, rules)]
        # What a rider can pick up depends on their mount, which may be one of those going.
        world = end_parted_rides_and_hauls(super().apply(world, turn, rules), turn)
        for group in dict.fromkeys(member.group for member in going):
            first, *others = (member for member in going if member.group == group)
            goods = sum(map(_left_by, others), _left_by(first))
            if world.present(group):
                world = share_coins(world, world.within_reach(group), goods.purse)
                goods = replace(goods, coins=0, bits=0)
            heirs = [h for h in fill_order(world, group) if getattr(h, "kind", "") != "pile"]
            name = title_of(first) if others else first.name
            owner = replace(first, name=name, crew="", pack=goods)
            world = pass_on(world, owner, heirs, rules.allowance, turn)
        return world


def _left_by(member: Member) -> Pack:
    gear = tuple(item for item in member.pack.gear if item.name != UNLISTED_GEAR)
    return replace(member.pack, gear=gear)


def _creditor(value: object, info: ValidationInfo) -> str:
    assert info.context is not None
    said, owed = str(value)[:200], info.context.wages_owed
    names = (fold(said), fold(plural_of(said)))
    if not (found := next((name for name in owed if fold(name) in names), None)):
        raise AthasError(f"Nothing is owed to “{said:.40}”.", "to")
    return str(found)


class PayWages(Command):
    """Pay all that the hired are owed, or what is owed `to` one crew or member. Or `waive` it."""

    positional = ("to",)

    to: Annotated[str, BeforeValidator(_creditor)] | None = None
    """The name of a crew or a member."""
    waive: bool = False
    """Whether it is let go unpaid."""
    group: GroupId | None = None
    """A group's name."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        settled = {name: owed for name, owed in world.wages_owed.items() if self.to in (None, name)}
        if not settled:
            raise AthasError("No wages are owed.")
        group = world.group(self.group or world.main_group.id)
        price = rounded_up(total([*settled.values()]))
        if self.waive:
            turn.tell("wages_waived", price=in_cp(price))
        else:
            world = pay_from(world, world.within_reach(group.id), price, group.name)
            turn.tell("paid", purse=group.name, price=in_cp(price), reason="wages")
        left = {name: owed for name, owed in world.wages_owed.items() if name not in settled}
        return replace(world, wages_owed=left)
