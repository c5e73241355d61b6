"""A Foundry actor's values, once its active effects are applied."""

import operator
import re
from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction

from ..rules.amounts import MOST
from .drafts import Draft
from .json_tree import Node

_MODES: dict[str, Callable[[Fraction, Fraction], Fraction]] = {
    "multiply": operator.mul,
    "add": operator.add,
    "subtract": operator.sub,
    "downgrade": min,
    "upgrade": max,
    "override": lambda _, new: new,
}
"""In the order that Foundry applies them."""
_NUMBERED = {"1": "multiply", "2": "add", "3": "downgrade", "4": "upgrade", "5": "override"}
_TERM = r"[+-]?\d{1,6}(?:\.\d{1,6})?"


def system(document: Node) -> Node:
    """Old exports call it `data`."""
    return document["system"] or document["data"]


def _in_use(item: Node) -> bool:
    data = system(item)
    unattuned = data["attunement"].text in ("1", "required") and not data["attuned"]
    return data["equipped"].value is not False and not unattuned


def _lasting_effects(actor: Node, items: list[Node]) -> list[Node]:
    """Not those with a duration: a spell will have worn off before the day is out."""
    own = actor["effects"].each()
    # Older releases keep a copy of an item's effects on the actor, and that copy is the live one.
    copied = {(e["origin"].text.rpartition(".")[2], (e["name"] or e["label"]).text) for e in own}
    unused = {item["_id"].text for item in items if item["_id"] and not _in_use(item)}
    effects = [e for e in own if e["origin"].text.rpartition(".")[2] not in unused]
    effects += [
        effect
        for item in items
        if _in_use(item)
        for effect in item["effects"].each()
        if effect["transfer"]
        and (item["_id"].text, (effect["name"] or effect["label"]).text) not in copied
    ]
    return [
        effect
        for effect in effects
        if not effect["disabled"]
        and "enchantment" not in (effect["type"].text, effect["flags.dnd5e.type"].text)
        and not any(effect["duration"][unit] for unit in ("seconds", "rounds", "turns", "value"))
    ]


class Values:
    def __init__(self, actor: Node, items: list[Node], draft: Draft) -> None:
        self._actor, self._draft = actor, draft
        self._changes: dict[str, list[tuple[str, Node]]] = defaultdict(list)
        for effect in _lasting_effects(actor, items):
            for change in (effect["changes"] or effect["system.changes"]).each():
                key = re.sub(r"^(system|data)\.", "", change["key"].text)
                mode = _NUMBERED.get(change["mode"].text, change["type"].text)
                self._changes[key.replace(".speeds.", ".")].append((mode, change["value"]))

    def formula(self, node: Node) -> Fraction | None:
        """A number or a sum of numbers. Anything else needs Foundry to work it out."""
        if not isinstance(node.value, str):
            return node.number()
        terms = re.sub(r"\+(?=[+-])", "", node.text.replace(" ", ""))
        if re.fullmatch(rf"(?:{_TERM}(?=[+-]|$))*", terms):
            return sum(map(Fraction, re.findall(_TERM, terms)), Fraction(0))
        self._draft.assume(
            f"The formula “{node.text}” cannot be worked out here, so it is left out."
        )
        return None

    def number(self, path: str, base: Fraction | None = None) -> Fraction:
        value = (self.formula(system(self._actor)[path]) or Fraction(0)) if base is None else base
        for name, apply in _MODES.items():
            for mode, node in self._changes[path]:
                if mode == name and (amount := self.formula(node)) is not None:
                    value = apply(value, amount).limit_denominator(MOST)
                    if abs(value) > MOST:
                        raise node.refusal("is too large")
        return value

    def total(self, *paths: str) -> int:
        return int(sum(self.number(path) for path in paths))

    def text(self, path: str) -> str:
        return [system(self._actor)[path], *(node for _, node in self._changes[path])][-1].text

    def flag(self, name: str) -> bool:
        path = f"flags.dnd5e.{name}"
        last = [self._actor[path], *(node for _, node in self._changes[path])][-1]
        return last.text.casefold() in ("true", "1")
