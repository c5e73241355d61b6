"""Sorting a character's items into supplies, containers, gear and coins."""

import re
from dataclasses import replace
from fractions import Fraction

from ...engine import limits
from ...engine.fields import fold
from ...engine.prose import plural, series
from ...files.drafts import Draft, tidy
from ...files.json_tree import Node
from ...rules.amounts import ZERO, show
from ...rules.errors import AthasError
from ...rules.goods import CONTAINERS, RATION_LB, Item, Pack
from .item_names import Rations, Vessel, Water, counted, has_stray_number, is_drink, supply_named

METALS = ("cp", "sp", "ep", "gp", "pp")

_KITS = re.compile(r"(?:explorer|dungeoneer|burglar|priest|entertainer)\W?s? pack")
"""The SRD's packs that hold rations and a waterskin."""


class Inventory:
    """Rations and water become supplies, and what holds water a container. The rest is gear."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._pack = Pack()
        self._water = self._food = ZERO
        self._coins: int | None = None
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
        """`filled` is how many of these containers' worth of water there is, if the file says.

        `known_as` is a name that is not translated, and `edible` is whether its type is food.
        """
        if count < 1:
            return
        bare, written = counted(name)
        named, supply = supply_named(bare), supply_named(known_as)
        # The name can add to what the identifier says, as in "Rations (10 days)".
        supply = named if type(named) is type(supply) else supply or named
        if not supply and edible and not is_drink(name) and "water" not in fold(name):
            # Foundry's waterskin is of the type food too, and is known by its weight and uses.
            is_skin = filled is not None and each_lb in (5, Fraction(25, 4))
            supply = Vessel("waterskin", None) if is_skin else Rations(0)
            self._draft.assume(f"“{name}” is taken as {'a waterskin' if is_skin else 'food'}.")
        pounds = max(ZERO, each_lb or ZERO)
        if supply and count == 1 < written:
            # The weight may be of one, or of them all.
            count, pounds, filled = written, ZERO, None
        match supply:
            case Rations(days):
                left = 1 if filled is None else max(ZERO, min(filled, Fraction(count))) / count
                self._food += self._rations(name, pounds, count, days) * left
            case Water(gallons):
                self._water += gallons * count
            case Vessel():
                self._add_vessel(supply, count, filled)
            case _:
                self._add_gear(Item(name or "Unnamed item", ZERO if weightless else pounds, count))
                self._unweighed += [f"“{name}”"] * (each_lb is None)
        if supply and has_stray_number(bare):
            self._draft.assume(f"A number in “{name}” is not understood, so it is left out.")
        if supply and weightless:
            self._draft.assume(f"“{name}” is in a magic bag, but food and water always weigh here.")

    def _add_gear(self, item: Item) -> None:
        words = fold(item.name)
        if re.search(r"\b(water|rations?|food)\b", words) and "holy" not in words:
            self._draft.assume(f"“{item.name}” is taken as gear, not as something to eat or drink.")
        self._pack += Pack(gear=(item,))
        if len(self._pack.gear) > (most := limits.THINGS_A_HOLDER):
            raise AthasError(f"{self._draft.place} lists more than {most} kinds of item.")

    def _rations(self, name: str, each_lb: Fraction, count: int, days: int) -> Fraction:
        # Ten of "Rations (10 days)" are most likely the same ten days.
        days = count if days in (0, count) else days * count
        if each_lb and (days == count or each_lb * count >= days):
            return each_lb * count
        taken = f"{plural(days, 'day')} of food at {RATION_LB} lb"
        self._draft.assume(f"“{name}” has no weight that fits, so it is {taken}.")
        return Fraction(days * RATION_LB)

    def add_coins(self, purse: Node, *, weightless: bool = False) -> None:
        """Modules add coins of their own, such as Dark Sun's ceramic bits."""
        names = list(purse.value) if isinstance(purse.value, dict) else []
        others = [n for n in names if n not in METALS and type(purse[n].value) is int and purse[n]]
        coins = sum(max(0, purse[name].whole()) for name in (*METALS, *others))
        if others:
            named = series(f"“{tidy(name)}”" for name in others[:10])
            self._draft.assume(f"In the purse, {named} are taken as coins.")
        if not weightless:
            self._coins = (self._coins or 0) + coins
        elif coins:
            self._draft.assume("Coins in a magic bag are left out, since here they would weigh.")

    def _add_vessel(self, vessel: Vessel, count: int, filled: Fraction | None) -> None:
        container = CONTAINERS[vessel.kind]
        container = replace(container, count=count, gallons=vessel.gallons or container.gallons)
        if vessel.full is not None and (filled is None or not vessel.full):
            filled = count * vessel.full
        elif filled is None:
            filled = Fraction(count if vessel.kind in ("waterskin", "canteen") else 0)
            state = f"full: {show(container.gallons)} gal" if filled else "empty"
            self._draft.assume(
                f"The file does not say what a {vessel.kind} holds, so it is {state}."
            )
        self._pack += Pack(containers=(container,))
        self._water += container.gallons * max(ZERO, min(filled, Fraction(count)))

    def write(self) -> None:
        for kit in (item for item in self._pack.gear if _KITS.search(fold(item.name))):
            if not self._food:
                self._draft.assume(f"“{kit.name}” is gear. Any food or water in it is not counted.")
        if self._unweighed:
            self._draft.assume(f"No weight is given for {series(self._unweighed[:20])}: it is 0.")
        if self._water > self._pack.gallons:
            self._draft.assume("Some water has no container, so it is put in canteens.")
        if self._coins:
            self._draft.assume(
                f"Coins of every metal count as ceramic pieces: {self._coins:,}, at 50 a pound."
            )
        if self._coins is not None:
            self._draft.sheet["coins"] = self._coins
        self._draft.sheet |= {"water": self._water, "food": self._food}
        self._draft.containers = list(self._pack.containers)
        # A number that tells apart two items of one name can take it past the limit.
        self._draft.gear = [
            replace(item, name=item.name[: limits.NAME_LETTERS]) for item in self._pack.gear
        ]
