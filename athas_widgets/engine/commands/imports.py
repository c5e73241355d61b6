"""Adding or updating many members as one entry, which one Undo takes back."""

from dataclasses import replace
from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, ConfigDict

from ...rules.amounts import ZERO, show
from ...rules.errors import AthasError
from ...rules.facts import GM_ONLY
from ...rules.goods import Container, Item, Lot, Pack
from ...rules.turn import Turn
from ...rules.world import AnyWorld, Member
from .. import limits
from ..command import Command
from ..fields import Amount, Name, fold, several, text, whole
from ..ruleset import AnyRuleset
from .edits import change
from .goods import check_supplies, receive

Remarks = Annotated[list[Annotated[str, text(limits.NOTE_LETTERS)]], several(r"$^")]


class Carried(BaseModel):
    """A piece of gear or, if it has gallons, a container."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    name: Name
    weight: Amount = ZERO
    count: Annotated[int, whole(1, 1_000_000)] = 1
    gallons: Amount = ZERO


class Arrival(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    sheet: dict[str, Any]
    """The arguments of `add_member`."""
    containers: Annotated[list[Carried], several(most=limits.THINGS_A_HOLDER)] = []
    gear: Annotated[list[Carried], several(most=limits.THINGS_A_HOLDER)] | None = None
    assumed: Remarks = []

    def as_pack(self) -> Pack:
        containers = [Container(c.name, c.weight, c.count, c.gallons) for c in self.containers]
        gear = [Item(item.name, item.weight, item.count) for item in self.gear or ()]
        return Pack() + Pack(containers=tuple(c for c in containers if c.gallons), gear=tuple(gear))


class ImportSheetsBase(Command):
    """Add or update members from sheets already read. `import_members` reads them from files."""

    survival_state: ClassVar[tuple[str, ...]] = ("water", "food", "drunk", "off_screen", "group")
    """The lines that play has changed, which a second import leaves alone."""

    members: Annotated[list[Arrival], several()]
    origin: Name = ""
    assumed: Remarks = []

    def apply(self, world: AnyWorld, turn: Turn, rules: AnyRuleset) -> AnyWorld:
        if not self.members:
            raise AthasError("There is nobody to import.")
        known, seen = {fold(member.name): member.id for member in world.members}, set()
        for place, arrival in enumerate(self.members):
            try:
                joining = rules.commands["add_member"].read(arrival.sheet, world)
                lines = joining.given()
                if (name := fold(lines["name"])) in seen:
                    raise AthasError(f"{lines['name']} is listed twice.", "name")
                seen.add(name)
                if name in known:
                    world = self._update(world, world.member(known[name]), arrival, turn, rules)
                else:
                    world = self._add(world, arrival, lines, turn, rules)
            except AthasError as error:
                # The reader of the file turns this field into a row and a column.
                raise AthasError(str(error), f"members.{place}.{error.field or ''}") from None
            for remark in arrival.assumed:
                turn.tell("assumed", name=lines["name"], text=remark, audience=GM_ONLY)
        for remark in self.assumed:
            turn.tell("assumed", text=remark, audience=GM_ONLY)
        updated = len(seen & known.keys())
        turn.tell(
            "imported", origin=self.origin, added=len(seen) - updated, updated=updated,
            audience=GM_ONLY,
        )  # fmt: skip
        return world

    def _add(
        self,
        world: AnyWorld,
        arrival: Arrival,
        lines: dict[str, Any],
        turn: Turn,
        rules: AnyRuleset,
    ) -> AnyWorld:
        water, food = lines.get("water", ZERO), lines.get("food", ZERO)
        check_supplies(rules, food=food)
        sheet = {k: v for k, v in arrival.sheet.items() if k not in ("water", "food")}
        joining: Any = rules.commands["add_member"].read(sheet, world)
        # By name, so that after an amendment no member takes another's id, and so their link.
        world = joining.join(world, turn.new_id(fold(joining.name)), turn, rules)
        member, goods = world.members[-1], arrival.as_pack()
        goods = goods.plus(Lot("water", water), Lot("food", food)).with_canteens()
        if listed := replace(goods, gear=()).listed():
            turn.tell("gained", member, goods=listed, change=change(Pack(), goods))
        return receive(world, member, goods)

    def _update(
        self, world: AnyWorld, member: Member, arrival: Arrival, turn: Turn, rules: AnyRuleset
    ) -> AnyWorld:
        sheet = {k: v for k, v in arrival.sheet.items() if k not in self.survival_state}
        editing = rules.commands["edit_member"].read({**sheet, "member": member.id}, world)
        gear_lb = editing.given().get("gear_lb")
        lighter = gear_lb is not None and gear_lb < member.pack.gear_lb
        gear = arrival.as_pack().gear
        # The gear of the dead has passed to others, and must not appear a second time.
        if member.alive and (arrival.gear is not None or lighter) and gear != member.pack.gear:
            world = world.repacked({member.id: replace(member.pack, gear=gear)})
            weighs = Pack(gear=gear).gear_lb if gear_lb is None else gear_lb
            changes = [f"gear replaced, {show(member.pack.gear_lb)} → {show(weighs)} lb"]
            turn.tell("edited", member, changes=changes, audience=GM_ONLY)
        world = editing.apply(world, turn, rules)
        return world if member.alive else world.repacked({member.id: member.pack})
