"""The Goods panel, which the party sheet and a player's own page share."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar

from ...engine.permission import may
from ...rules.errors import AthasError
from ...rules.goods import CONTAINERS, Container
from ...rules.world import AnyWorld, Holder, Member, Store
from ...ruleset import AnyRuleset
from ..core.base import Reply, Widget
from .typed_goods import read_goods


@dataclass(frozen=True)
class Details:
    """What the open row shows."""

    near: list[Holder]
    stores: list[Store]
    members: list[Member]
    contents: dict[str, Fraction]
    """The water in each kind of container."""
    catalogue: dict[str, Fraction]
    containers: list[Container]
    does: dict[str, list[str]]
    """What each feature in the almanac does."""


def details_of(world: AnyWorld, holder: Holder, rules: AnyRuleset) -> Details:
    return Details(
        [other for other in world.within_reach(holder.group) if other is not holder],
        world.at_hand(holder.group),
        world.present(holder.group),
        {each.name: holder.pack.contents(each) for each in holder.pack.containers},
        rules.catalogue(world),
        list(CONTAINERS.values()),
        {a.name: world.book.terms.says_all(a.effects) for a in world.almanac.section("feature")},
    )


class WithGoods(Widget):
    styles: ClassVar[tuple[str, ...]] = ("widgets/party/goods.css",)

    def do_add(self, holder: str, text: str = "") -> Reply:
        command, goods = read_goods(str(text), self.repo.rules.catalogue(self.world))
        if not self.table.actor.is_gm:
            goods = self._as_loot(command, goods)
        try:
            return self.announce(self.submit(command, {"holder": holder, **goods}))
        except AthasError as error:
            hint = f" Type it like “{goods['name']} 2 lb”." if error.field == "weight" else ""
            raise AthasError(f"{error}{hint}", "text") from None

    def _as_loot(self, command: str, goods: dict[str, Any]) -> dict[str, Any]:
        """What a player adds stays in their own pack, and off the GM's list of gear."""
        if command == "add_gear":
            return {**goods, "remember": False}
        if command == "add_container":
            return {**goods, "full": goods["full"] and may(self.world, "gain")}
        return {name: value for name, value in goods.items() if name not in ("share", "taint")}

    def do_part_with(self, holder: str, how: str = "", taker: str = "", **goods: Any) -> Reply:
        """Hand goods to a `taker`, or be rid of them in some other way."""
        if taker:
            command, goods = "hand_over", {**goods, "giver": holder, "taker": taker}
        elif how == "consumed":
            command, goods = "consume", {**goods, "member": holder, "own": True}
        elif how == "pile":
            command, goods = "leave_pile", {**goods, "holder": holder}
        else:
            command, goods = "lose", {**goods, "holder": holder, "how": how}
        reply = self.announce(self.submit(command, goods))
        self.do_show(line="")
        return reply
