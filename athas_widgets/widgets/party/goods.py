"""The Goods panel, which the party sheet and a player's own page share."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar

from ...rules.caravan import groups_beside
from ...rules.errors import AthasError
from ...rules.goods import CONTAINERS, Container
from ...rules.world import Holder, Member, Store, World
from ...ruleset import AnyRuleset
from ..core.base import Reply, Widget
from .adding import AddedGoods, TypedForm, gains_of, understand
from .typed.parts import TypedPart


@dataclass(frozen=True)
class Details:
    """What the open row shows."""

    near: list[Holder]
    beside: dict[str, list[Holder]]
    """The holders of other groups at the same spot, by the group's name."""
    stores: list[Store]
    members: list[Member]
    contents: dict[str, Fraction]
    """The water in each kind of container."""
    catalogue: dict[str, Fraction]
    containers: list[Container]
    does: dict[str, list[str]]
    """What each feature in the almanac does."""


def details_of(world: World, holder: Holder, rules: AnyRuleset) -> Details:
    beside = groups_beside(world, holder.group)
    return Details(
        [other for other in world.within_reach(holder.group) if other is not holder],
        {g.name: them for g in beside if (them := world.within_reach(g.id))},
        world.at_hand(holder.group),
        world.present(holder.group),
        {each.name: holder.pack.contents(each) for each in holder.pack.containers},
        rules.catalogue(world),
        list(CONTAINERS.values()),
        {a.name: world.book.terms.says_all(a.effects) for a in world.almanac.section("feature")},
    )


class WithGoods(Widget):
    styles: ClassVar[tuple[str, ...]] = ("widgets/party/goods.css",)
    _typed = TypedForm()
    _added: AddedGoods | None = None

    def frame(self, obstacle: str = "", **context: Any) -> str:
        """Draw the widget, with what the box shows if the panel is open."""
        if context.get("details"):
            is_here = self._typed.holder in context["world"].names
            context |= {
                "typed_for": self._typed.holder,
                "understood": self._understood() if is_here and self._typed.text else [],
                "added": self._added,
            }
        return super().frame(obstacle, **context)

    def _understood(self) -> list[TypedPart]:
        return understand(self._typed, self.world, self.repo.rules, self.table.actor)

    def do_typing(self, draft: object) -> None:
        self._typed = TypedForm.from_page(draft)
        self.redraw()

    def do_add(self, **form: object) -> Reply:
        """Add the whole list, or none of it."""
        self._typed = typed = TypedForm.from_page(form)
        if not (parts := self._understood()):
            raise AthasError("Say what to add, as in “5 gal water” or “3 torches”.", "text")
        if stuck := next((part for part in parts if part.trouble), None):
            self.redraw()
            asks = stuck.waits_on
            cause = f"“{stuck.text}”: {stuck.trouble}" if parts[1:] else stuck.trouble
            raise AthasError(cause, f"answers.{asks.key}" if asks else "text")
        for _, gain in gains_of(parts):
            entry = self.submit(gain.command, {"holder": typed.holder, **gain.arguments})
        self._typed = TypedForm()
        pack = self.world.holder(typed.holder).pack
        self._added = AddedGoods(typed.holder, pack, [part.said for part in parts])
        return self.announce(entry)

    def do_part_with(self, holder: str, how: str = "", taker: str = "", **goods: object) -> Reply:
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
