"""Sorting a Foundry or D&D Beyond character's items into supplies, containers, gear and coins."""

import re
from dataclasses import replace
from fractions import Fraction

from ..engine import limits
from ..engine.fields import fold
from ..engine.prose import series
from ..rules.amounts import ZERO, show
from ..rules.errors import AthasError
from ..rules.goods import CONTAINERS, Item, Pack
from .drafts import Draft
from .json_tree import Node

RATION_LB = 2
_METALS = ("cp", "sp", "ep", "gp", "pp")

_RATIONS = re.compile(r"((iron|trail|dried|field|travel) )?rations?(,? ?\(.*\)|, .*)?")
_WATER = re.compile(r"water,? \(?(?:1 )?(pint|quart|gallon)s?\)?")
_GALLONS = {"pint": Fraction(1, 8), "quart": Fraction(1, 4), "gallon": Fraction(1)}
_VESSEL = re.compile(r"(water ?skin|canteen|jug|barrel)s?( or pitcher|,? ?\(.*\)|, .*)?")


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
    ) -> None:
        """`filled` is how many of these containers' worth of water there is, if the file says."""
        if count < 1:
            return
        kind, unweighed, each_lb = fold(name), each_lb is None, max(ZERO, each_lb or ZERO)
        if _RATIONS.fullmatch(kind):
            if not each_lb:
                self._draft.assume(f"“{name}” has no weight, so each is {RATION_LB} lb of food.")
            self._food += (each_lb or RATION_LB) * count
        elif water := _WATER.fullmatch(kind):
            self._water += _GALLONS[water[1]] * count
        elif vessel := _VESSEL.fullmatch(kind):
            self._add_vessel(vessel[1].replace(" ", ""), count, ZERO if "empty" in kind else filled)
        else:
            if re.search(r"\b(water|rations?|food)\b", kind) and "holy" not in kind:
                self._draft.assume(f"“{name}” is taken as gear, not as something to eat or drink.")
            if unweighed:
                self._unweighed.append(f"“{name}”")
            item = Item(name or "Unnamed item", ZERO if weightless else each_lb, count)
            self._pack += Pack(gear=(item,))
            if len(self._pack.gear) > limits.THINGS_A_HOLDER:
                most = limits.THINGS_A_HOLDER
                raise AthasError(f"{self._draft.place} lists more than {most} kinds of item.")
            return
        if weightless:
            self._draft.assume(f"“{name}” is in a magic bag, but food and water always weigh here.")

    def add_coins(self, purse: Node, *, weightless: bool = False) -> None:
        coins = sum(max(0, purse[metal].whole()) for metal in _METALS)
        if not weightless:
            self._coins = (self._coins or 0) + coins
        elif coins:
            self._draft.assume("Coins in a magic bag are left out, since here they would weigh.")

    def _add_vessel(self, kind: str, count: int, filled: Fraction | None) -> None:
        container = replace(CONTAINERS[kind], count=count)
        if filled is None:
            filled = Fraction(count if kind in ("waterskin", "canteen") else 0)
            state = f"full: {show(container.gallons)} gal" if filled else "empty"
            self._draft.assume(f"The file does not say what a {kind} holds, so it is {state}.")
        self._pack += Pack(containers=(container,))
        self._water += container.gallons * max(ZERO, min(filled, Fraction(count)))

    def write(self) -> None:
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
