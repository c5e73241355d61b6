"""The party at a glance, and every value of it to correct."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ...campaign.party import MemberSnapshot, Party
from ...rules.errors import AthasError
from ...rules.goods import CONTAINERS, Container
from ...rules.money import purse
from ...rules.world import AnyWorld, Holder, Member, Store
from ...ruleset import AnyRuleset
from ..core.base import Reply, Widget
from ..core.supplies import Stock, stocks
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


@dataclass(frozen=True)
class SheetView:
    own: object
    presets: list[str]
    names: dict[str, str]
    teams: dict[str, list[str]]
    features: dict[str, list[str]]
    """By member, those that do not go without saying for the race."""
    stocks: dict[str, list[Stock]]
    purses: dict[str, Fraction]
    movable: list[Holder]
    details: Details | None


def _details(world: AnyWorld, holder: Holder, rules: AnyRuleset) -> Details:
    return Details(
        [other for other in world.within_reach(holder.group) if other is not holder],
        world.at_hand(holder.group),
        world.present(holder.group),
        {each.name: holder.pack.contents(each) for each in holder.pack.containers},
        rules.catalogue(world),
        list(CONTAINERS.values()),
        {a.name: world.book.terms.says_all(a.effects) for a in world.almanac.section("feature")},
    )


def _unusual(member: Member, rules: AnyRuleset) -> list[str]:
    usual = rules.presets.get(member.race, {}).get("features", ())
    return [feature.label for feature in member.features if feature.name not in usual]


class PartySheet(Widget):
    """`value` is the party, as `Campaign.party` gives it."""

    page, title = "widgets/party/party_sheet", "Party"

    def view_model(self, world: AnyWorld) -> SheetView:
        rules = self.repo.rules
        if not world.members:
            # So that the form is still there for the second member.
            self.ui["tool"] = "add"
        holder = next((h for h in world.holders if h.id == self.ui.get("open")), None)
        return SheetView(
            own=rules.views().sheet(world),
            presets=list(rules.presets),
            names=world.names,
            teams={store.id: [m.name for m in world.haulers(store)] for store in world.stores},
            features={m.id: _unusual(m, rules) for m in world.members if m.features},
            stocks={group.id: stocks(world, rules, group.id) for group in world.peopled},
            purses={group.id: purse(world.within_reach(group.id)) for group in world.peopled},
            movable=[*world.present(), *world.at_hand()],
            details=_details(world, holder, rules) if holder else None,
        )

    def current_value(self, world: AnyWorld) -> Party[MemberSnapshot]:
        return Party(world, self.repo.rules)

    def do_add(self, holder: str, text: str = "") -> Reply:
        command, goods = read_goods(str(text), self.repo.rules.catalogue(self.world))
        try:
            return self.announce(self.submit(command, {"holder": holder, **goods}))
        except AthasError as error:
            hint = f" Type it like “{goods['name']} 2 lb”." if error.field == "weight" else ""
            raise AthasError(f"{error}{hint}", "text") from None

    def do_part_with(self, holder: str, how: str = "", taker: str = "", **goods: Any) -> Reply:
        """Hand goods to a `taker`, or be rid of them in some other way."""
        if taker:
            command, goods = "hand_over", {**goods, "giver": holder, "taker": taker}
        elif how == "consumed":
            command, goods = "consume", {**goods, "member": holder}
        elif how == "pile":
            command, goods = "leave_pile", {**goods, "holder": holder}
        else:
            command, goods = "lose", {**goods, "holder": holder, "how": how}
        reply = self.announce(self.submit(command, goods))
        self.do_show(line="")
        return reply
