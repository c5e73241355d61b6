"""Sorting a character's items into supplies, containers, gear and coins."""

import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction

from ...engine import limits
from ...engine.fields import fold
from ...engine.speech import plural
from ...files.drafts import MemberDraft
from ...files.json_tree import Node
from ...rules.amounts import ZERO, show
from ...rules.bundles import BUNDLES, as_counted
from ...rules.dnd5e.equipment import EQUIPMENT
from ...rules.dnd5e.equipment_packs import PACKS
from ...rules.errors import AthasError
from ...rules.goods import CONTAINERS, RATION_LB, SUPPLIES, Item, Pack, in_cp
from ...rules.grammar import series
from .item_names import (
    RationsItem,
    Vessel,
    Water,
    has_stray_number,
    is_drink,
    name_and_count,
    supply_named,
)
from .purses import coins_in, value_of, write_coins
from .srd_names import listed_as, pack_named, variant_of

_BACKPACK_LB = EQUIPMENT["Backpack"]
"""A pack that is said to weigh no more than this holds nothing."""


class Inventory:
    """Sorts a character's items into a draft.

    Rations and water become supplies, and what holds water a container. The rest is gear.
    """

    def __init__(self, draft: MemberDraft) -> None:
        self._draft = draft
        self._pack = Pack()
        self._water = self._food = ZERO
        self._coins: Counter[str] | None = None
        self._bagged_coins = Counter[str]()
        self._packs: list[tuple[Item, str, bool]] = []
        """Each as it is listed, the SRD's name for it, and whether it is in a magic bag."""
        self._listed: set[str] = set()
        """What is there already, by the names that a pack's contents have."""
        self._unweighed: list[str] = []

    def add(
        self,
        name: str,
        each_lb: Fraction | None,
        count: int,
        *,
        filled: Fraction | None = None,
        weightless: bool = False,
        known_as: str = "",
        edible: bool = False,
    ) -> None:
        """Add an item, as supplies, a container or gear.

        `filled` is how many of these containers' worth of water there is, if the file says.
        `known_as` is a name that is not translated, and `edible` is whether its type is food.
        """
        if count < 1:
            return
        bare, written = name_and_count(name)
        named, supply = supply_named(bare), supply_named(known_as)
        # The name can add to what the identifier says, as in "Rations (10 days)".
        supply = named if type(named) is type(supply) else supply or named
        if not supply and edible and not is_drink(name) and "water" not in fold(name):
            # Foundry's waterskin is of the type food too, and is known by its weight and uses.
            is_skin = filled is not None and each_lb in (5, Fraction(25, 4))
            supply = Vessel("waterskin", None) if is_skin else RationsItem(0)
            self._draft.assume(f"“{name}” is taken as {'a waterskin' if is_skin else 'food'}.")
        pounds = max(ZERO, each_lb or ZERO)
        if supply and count == 1 < written:
            # The weight may be of one, or of them all.
            count, pounds, filled = written, ZERO, None
        pack = pack_named(name) or pack_named(known_as.replace("-", " "))
        match supply:
            case RationsItem(days):
                left = 1 if filled is None else max(ZERO, min(filled, Fraction(count))) / count
                self._food += self._rations(name, pounds, count, days) * left
                self._listed.add("Rations")
            case Water(gallons):
                self._water += gallons * count
            case Vessel():
                self._add_vessel(supply, count, filled)
                self._listed.add(supply.kind.title())
            case _ if pack and filled is None and not 0 < pounds <= _BACKPACK_LB:
                self._packs.append((Item(name, pounds, count), pack, weightless))
            case _:
                item = _counted_as_bags(Item(name or "Unnamed item", pounds, count))
                self._add_gear(replace(item, weight=ZERO) if weightless else item)
                self._listed.add(listed_as(bare) or variant_of(bare) or bare)
                if each_lb is None:
                    self._unweighed.append(f"“{name}”")
        if supply and has_stray_number(bare):
            remark = f"A number in “{name}” is not understood, so it is left out."
            self._draft.assume(remark, "food" if isinstance(supply, RationsItem) else "water")
        if supply and weightless:
            self._draft.assume(f"“{name}” is in a magic bag, but food and water always weigh here.")

    def _add_gear(self, item: Item) -> None:
        words = fold(item.name)
        if re.search(r"\b(water|rations?|food)\b", words) and "holy" not in words:
            remark = f"“{item.name}” is taken as gear, not as something to eat or drink."
            self._draft.assume(remark, *SUPPLIES)
        self._pack += Pack(gear=(item,))
        if len(self._pack.gear) > (most := limits.THINGS_A_HOLDER):
            raise AthasError(f"{self._draft.place} lists more than {most} kinds of item.")

    def _rations(self, name: str, each_lb: Fraction, count: int, days: int) -> Fraction:
        # Ten of "Rations (10 days)" are most likely the same ten days.
        days = count if days in (0, count) else days * count
        if each_lb and (days == count or each_lb * count >= days):
            return each_lb * count
        taken = f"{plural(days, 'day')} of food at {RATION_LB} lb"
        self._draft.assume(f"“{name}” has no weight that fits, so it is {taken}.", "food")
        return Fraction(days * RATION_LB)

    def add_coins(self, purse: Node, *, weightless: bool = False) -> None:
        if self._coins is None:
            self._coins = Counter()
        (self._bagged_coins if weightless else self._coins).update(coins_in(purse))

    def _unpack(self, item: Item, pack: str, *, weightless: bool, listed: set[str]) -> None:
        """Add an equipment pack's contents.

        What the sheet lists by itself takes the place of the pack's own.
        """
        contents = {name: n for name, n in PACKS[pack].items() if name not in listed}
        if len(contents) <= len(PACKS[pack]) / 2:
            self._draft.assume(f"What “{item.name}” holds is listed too, and is counted once.")
            contents = {name: n for name, n in contents.items() if name == "Backpack"}
        else:
            but = "" if contents == PACKS[pack] else ", but for what is listed too"
            self._draft.assume(f"“{item.name}” is taken to hold all that it does when new{but}.")
        for name, count in contents.items():
            each_lb = Fraction(RATION_LB) if name == "Rations" else EQUIPMENT.get(name, ZERO)
            full = Fraction(count * item.count) if name == "Waterskin" else None
            self.add(name, each_lb, count * item.count, filled=full, weightless=weightless)

    def _add_vessel(self, vessel: Vessel, count: int, filled: Fraction | None) -> None:
        container = CONTAINERS[vessel.kind]
        container = replace(container, count=count, gallons=vessel.gallons or container.gallons)
        if vessel.full is not None and (filled is None or not vessel.full):
            filled = count * vessel.full
        elif filled is None:
            filled = Fraction(count if vessel.kind in ("waterskin", "canteen") else 0)
            state = f"full: {show(container.gallons)} gal" if filled else "empty"
            self._draft.assume(
                f"The file does not say what a {vessel.kind} holds, so it is {state}.", "water"
            )
        self._pack += Pack(containers=(container,))
        self._water += container.gallons * max(ZERO, min(filled, Fraction(count)))

    def write(self) -> None:
        listed = set(self._listed)
        for item, pack, weightless in self._packs:
            self._unpack(item, pack, weightless=weightless, listed=listed)
        for item in self._pack.gear:
            if "Rations" in PACKS.get(pack_named(item.name) or "", ()) and not self._food:
                self._draft.assume(f"“{item.name}” is gear, and no food is listed in it.", "food")
        if self._unweighed:
            remark = f"No weight is given for {series(self._unweighed[:20])}: it is 0."
            self._draft.assume(remark, "gear_lb")
        if self._coins is not None:
            write_coins(self._draft, self._coins)
        if bagged := value_of(self._bagged_coins):
            worth = f"Coins worth {in_cp(bagged)} ceramic pieces are in a magic bag"
            self._draft.assume(f"{worth}. They are left out, since here they would weigh.", "coins")
        self._draft.sheet |= {"water": self._water, "food": self._food}
        self._draft.containers = list(self._pack.containers)
        # A number that tells apart two items of one name can take it past the limit.
        self._draft.gear = [
            replace(item, name=item.name[: limits.NAME_LETTERS]) for item in self._pack.gear
        ]


def _counted_as_bags(item: Item) -> Item:
    """Count twenty caltrops that are each given a bag's weight as one bag."""
    name = listed_as(item.name) or ""
    if name not in BUNDLES or item.weight != EQUIPMENT[name] or item.count < BUNDLES[name].pieces:
        return item
    return as_counted(name, item.weight, item.count)
