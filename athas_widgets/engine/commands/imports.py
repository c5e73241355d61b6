"""Adding or updating many members as one entry, which one Undo takes back."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, ConfigDict

from ...rules.amounts import LARGEST, ZERO, show
from ...rules.errors import AthasError
from ...rules.facts import GM_ONLY
from ...rules.goods import UNLISTED_GEAR, Container, Item, Lot, Pack
from ...rules.grammar import series
from ...rules.turn import Turn
from ...rules.world import Member, World
from .. import limits
from ..article_fields import split_casts
from ..command import Command
from ..fields import Name, Total, fold, several, text, whole
from ..rulebook import AnyRulebook
from ..sheets import sheet_lines
from .edits import change, in_words
from .goods import check_supplies, receive
from .lightening import lighten_to

Remarks = Annotated[list[Annotated[str, text(limits.NOTE_LETTERS)]], several(r"$^")]


class Carried(BaseModel):
    """A piece of gear or, if it has gallons, a container."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    name: Name
    weight: Total = ZERO
    count: Annotated[int, whole(1, LARGEST)] = 1
    gallons: Total = ZERO


class Arrival(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    sheet: dict[str, Any]
    """The arguments of `add_member`."""
    containers: Annotated[list[Carried], several(most=limits.THINGS_A_HOLDER)] = []
    gear: Annotated[list[Carried], several(most=limits.THINGS_A_HOLDER)] | None = None
    assumed: Remarks = []
    preset: Name | None = None
    """The preset that fills the sheet's gaps, for a race such as "Athasian Half-Giant"."""

    def preset_lines(self, rules: AnyRulebook) -> Mapping[str, Any]:
        if self.preset and rules.preset(self.preset) is None:
            raise AthasError(f"The preset must be one of {', '.join(rules.presets)}.", "preset")
        return rules.preset(self.preset or "") or {}

    def as_pack(self) -> Pack:
        containers = [Container(c.name, c.weight, c.count, c.gallons) for c in self.containers]
        gear = [Item(item.name, item.weight, item.count) for item in self.gear or ()]
        return Pack() + Pack(containers=tuple(c for c in containers if c.gallons), gear=tuple(gear))


def _with_known_features(
    arrival: Arrival, world: World, members: Mapping[str, str], rules: AnyRulebook
) -> Arrival:
    """Add a sheet's features to the member's own or, for a new one, to the race's."""
    given = {k: v for k, v in arrival.sheet.items() if k in ("name", "race", "features")}
    lines = rules.commands["add_member"].read(given, world).given()
    if not (listed := lines.get("features")):
        return arrival
    preset = arrival.preset_lines(rules) or rules.preset(lines.get("race", "")) or {}
    id = members.get(fold(lines["name"]))
    had = [each.label for each in world.member(id).features] if id else preset.get("features", [])
    known = [label for label in listed if world.almanac.get("feature", split_casts(label)[0])]
    remarks = [f"“{x}” is not in the almanac, so it is left out." for x in listed if x not in known]
    sheet = arrival.sheet | {"features": [*had, *known]}
    return arrival.model_copy(update={"sheet": sheet, "assumed": [*arrival.assumed, *remarks]})


def _with_fitting_gear(arrival: Arrival, world: World, rules: AnyRulebook) -> Arrival:
    """Lighten an arrival's list of gear to its stated total, if that is lower."""
    total = rules.commands["add_member"].read(arrival.sheet, world).given().get("gear_lb")
    if total is None or total >= (listed := arrival.as_pack()).gear_lb:
        return arrival
    gear = lighten_to(listed.gear, total)
    changes = [
        f"{new.name} weighs {show(new.weight * new.count)} lb (not {show(old.weight * old.count)})"
        for old, new in zip(listed.gear, gear, strict=True)
        if old != new
    ]
    remark = f"For the gear to come to {show(total)} lb, {series(changes[:20])}."
    lighter = {
        "sheet": {line: value for line, value in arrival.sheet.items() if line != "gear_lb"},
        "gear": [Carried.model_construct(**vars(item)) for item in gear],
        "assumed": [*arrival.assumed, remark],
    }
    return arrival.model_copy(update=lighter)


class ImportSheetsBase(Command):
    """Add or update members from sheets already read. `import_members` reads them from files."""

    survival_state: ClassVar[tuple[str, ...]] = ("water", "food", "drunk", "off_screen", "group")
    """The lines that play has changed, which a second import leaves alone."""
    previewed: ClassVar[dict[str, str]]
    """The lines that a preview shows, and their labels."""

    members: Annotated[list[Arrival], several()]
    """Each has a `sheet` of the arguments of `add_member`."""
    origin: Name = ""
    """The file's name, for the chronicle."""
    assumed: Remarks = []
    """Remarks for the chronicle."""

    def unlikely(self, world: Any, member: Any, given: Mapping[str, Any] | None) -> dict[str, str]:
        """Say, for each line, why its figure looks misread.

        `given` is what a new member was given.
        """
        return {}

    def carried_over(self, before: Any, after: Any, world: Any) -> Member:
        """Return the member with the new sheet, keeping what play has done, such as wounds."""
        member: Member = after
        return member

    @classmethod
    def figures(cls, world: World, member: Member, rules: AnyRulebook) -> dict[str, Any]:
        """Return the value of each line that is previewed."""
        supplies = {supply: member.pack.amount(supply) for supply in rules.supplies}
        sheet = sheet_lines(world, member.id, rules) | supplies | {"coins": member.pack.purse}
        return {k: getattr(member, k) if sheet[k] is None else sheet[k] for k in cls.previewed}

    def _tell_figures(
        self,
        world: World,
        member: Member,
        arrival: Arrival,
        new: bool,
        turn: Turn,
        rules: AnyRulebook,
    ) -> None:
        shown = self.figures(world, member, rules)
        figures = [f"{label} {in_words(shown[line])}" for line, label in self.previewed.items()]
        turn.tell("read_as", member, preset=arrival.preset or "", figures=figures, audience=GM_ONLY)
        if labels := [feature.label for feature in member.features]:
            text = f"Features: {', '.join(labels)}."
            turn.tell("assumed", member, text=text, audience=GM_ONLY)
        given = {**arrival.preset_lines(rules), **arrival.sheet} if new else None
        for line, why in self.unlikely(world, member, given).items():
            turn.tell("unlikely", member, line=line, why=why, audience=GM_ONLY)

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        if not self.members:
            raise AthasError("There is nobody to import.")
        known, seen = {fold(member.name): member.id for member in world.members}, set()
        for place, arrival in enumerate(self.members):
            try:
                arrival = _with_known_features(arrival, world, known, rules)
                arrival = _with_fitting_gear(arrival, world, rules)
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
            member = world.member(known[name]) if name in known else world.members[-1]
            self._tell_figures(world, member, arrival, name not in known, turn, rules)
            for remark in arrival.assumed:
                turn.tell("assumed", member, text=remark, audience=GM_ONLY)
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
        world: World,
        arrival: Arrival,
        lines: dict[str, Any],
        turn: Turn,
        rules: AnyRulebook,
    ) -> World:
        water, food = lines.get("water", ZERO), lines.get("food", ZERO)
        check_supplies(rules, food=food)
        given = {**arrival.preset_lines(rules), **arrival.sheet}
        sheet = {k: v for k, v in given.items() if k not in ("water", "food")}
        # The total takes in the listed gear, so it is written once that is there.
        total = sheet.pop("gear_lb", None) if arrival.gear else None
        joining: Any = rules.commands["add_member"].read(sheet, world)
        # Key the id by name, so that an amendment cannot give one member another's id and link.
        world = joining.join(world, turn.new_id(fold(joining.name)), turn, rules)
        member, goods = world.members[-1], arrival.as_pack()
        if water > goods.gallons:
            text = "Water that has no container is put in canteens of 1 gal."
            turn.tell("assumed", member, text=text, audience=GM_ONLY)
        goods = goods.plus(Lot("water", water), Lot("food", food)).with_canteens()
        if listed := replace(goods, gear=()).itemised():
            turn.tell("gained", member, goods=listed, change=change(Pack(), goods))
        world = receive(world, member, goods)
        if total is None:
            return world
        editing: Any = rules.commands["edit_member"].read(
            {"member": member.id, "gear_lb": total}, world
        )
        weighed: World = editing.apply(world, turn, rules)
        return weighed

    def _update(
        self, world: World, member: Member, arrival: Arrival, turn: Turn, rules: AnyRulebook
    ) -> World:
        kind: Any = rules.commands["edit_member"]
        now, preset = sheet_lines(world, member.id, rules), arrival.preset_lines(rules)
        # If the race is not exactly a preset's name, fill in the preset's size and build here.
        named = rules.preset(str(arrival.sheet.get("race", ""))) is None
        body = {
            k: preset[k]
            for k, usual in kind.body.items()
            if named and k in preset and now[k] == usual
        }
        sheet = {k: v for k, v in (body | arrival.sheet).items() if k not in self.survival_state}
        if not sheet.get("features"):
            sheet.pop("features", None)
        gear, total = (
            arrival.as_pack().gear,
            kind.read(sheet | {"member": member.id}, world).given(),
        )
        # The gear of the dead has passed to others, and must not appear a second time.
        if member.alive and arrival.gear is not None and gear != member.pack.gear:
            world = world.repacked({member.id: replace(member.pack, gear=gear)})
            self._tell_gear(member, gear, turn)
        listed = [item for item in world.member(member.id).pack.gear if item.name != UNLISTED_GEAR]
        if total.get("gear_lb", math.inf) < (weighs := Pack(gear=tuple(listed)).gear_lb):
            said = show(total["gear_lb"])
            text = f"The listed gear is kept. It weighs {show(weighs)} lb, not {said}."
            turn.tell("assumed", member, text=text, audience=GM_ONLY)
            del sheet["gear_lb"]
        after: World = kind.read(sheet | {"member": member.id}, world).apply(world, turn, rules)
        if not member.alive:
            return after.repacked({member.id: member.pack})
        return after.put(self.carried_over(member, after.member(member.id), after))

    def _tell_gear(self, member: Member, gear: tuple[Item, ...], turn: Turn) -> None:
        counts = Counter({fold(item.name): item.count for item in gear})
        fewer = (replace(x, count=x.count - counts[fold(x.name)]) for x in member.pack.gear)
        gone = Pack(gear=tuple(item for item in fewer if item.count > 0))
        turn.tell(
            "regeared", member, before=member.pack.gear_lb, after=Pack(gear=gear).gear_lb,
            gone=gone.listed() if gone.gear else [], audience=GM_ONLY,
        )  # fmt: skip
