"""A Foundry actor's values, once its active effects are applied."""

import operator
import re
from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from ...files.drafts import MemberDraft, tidy
from ...files.json_tree import Node
from ...rules.amounts import MOST
from .formulas import evaluate
from .foundry_references import References, system

_MODES: dict[str, Callable[[Fraction, Fraction], Fraction]] = {
    "multiply": operator.mul,
    "add": operator.add,
    "subtract": operator.sub,
    "downgrade": min,
    "upgrade": max,
    "override": lambda _, new: new,
}
"""The modes of a change, in the order that Foundry applies them."""
_NUMBERED = {"1": "multiply", "2": "add", "3": "downgrade", "4": "upgrade", "5": "override"}
_LINES = {
    r"abilities\.str\.value": "strength",
    r"abilities\.con\.value": "constitution",
    r"abilities\.wis\.value": "wisdom",
    r"abilities\.con\.(?:proficient|.*save)|bonuses\.abilities\.save": "con_save",
    r"abilities\.wis\..*check|skills\.sur|bonuses\.abilities|attributes\.prof": "survival",
    r"attributes\.hp\.(?!temp$)": "max_hp",
    r"attributes\.(?:movement\.(?:walk|all|bonus|multiplier)|speed)": "speed",
    r"attributes\.encumbrance": "powerful_build",
    r"attributes\.exhaustion": "exhaustion",
    r"attributes\.hd": "hit_dice",
    r"traits\.size": "size",
    r"details\.weight": "body_lb",
}
"""The keys that affect a figure that we import, and its line."""
_CONDITIONS = re.compile(
    "grappled|restrained|prone|paraly[sz]ed|petrified|stunned|unconscious|incapacitated|poisoned"
    "|frightened|dead|slowed|hasted?|(?:heavily |lightly |over ?)?(?:encumbered|burdened)"
    r"|exhaust(?:ed|ion)(?: \d)?"
)


def _line(key: str) -> str:
    return next((line for pattern, line in _LINES.items() if re.match(pattern, key)), "")


def _in_use(item: Node) -> bool:
    data = system(item)
    unattuned = data["attunement"].text in ("1", "required") and not data["attuned"]
    return data["equipped"].value is not False and not unattuned


def _name(effect: Node) -> str:
    return (effect["name"] or effect["label"]).text


def _is_temporary(effect: Node) -> bool:
    """Say whether an effect is a condition or timed spell.

    Those soon end, or our own rules apply them.
    """
    timed = any(effect["duration"][unit] for unit in ("seconds", "rounds", "turns", "value"))
    status = effect["statuses"] or effect["flags.core.statusId"]
    return timed or bool(status or _CONDITIONS.fullmatch(_name(effect).casefold()))


def _active_effects(actor: Node, items: list[Node]) -> list[Node]:
    own = actor["effects"].each()
    # Older releases keep a copy of an item's effects on the actor, and that copy is the live one.
    copied = {(e["origin"].text.rpartition(".")[2], _name(e)) for e in own}
    unused = {item["_id"].text for item in items if item["_id"] and not _in_use(item)}
    effects = [e for e in own if e["origin"].text.rpartition(".")[2] not in unused]
    effects += [
        effect
        for item in items
        if _in_use(item)
        for effect in item["effects"].each()
        if effect["transfer"] and (item["_id"].text, _name(effect)) not in copied
    ]
    return [
        effect
        for effect in effects
        if not effect["disabled"]
        and "enchantment" not in (effect["type"].text, effect["flags.dnd5e.type"].text)
    ]


class _Change(NamedTuple):
    mode: str
    value: Node
    effect: str


class Values:
    def __init__(self, actor: Node, items: list[Node], draft: MemberDraft) -> None:
        self._actor, self._draft = actor, draft
        self.references = References(actor, items, self._score)
        self._changes: dict[str, list[_Change]] = defaultdict(list)
        self._read: set[str] = set()
        self._scores: dict[str, Fraction] = {}
        for effect in _active_effects(actor, items):
            name = f"“{_name(effect)}”" if _name(effect) else "An effect"
            for change in (effect["changes"] or effect["system.changes"]).each():
                key = re.sub(r"^(system|data)\.", "", change["key"].text).replace(".speeds.", ".")
                mode = _NUMBERED.get(change["mode"].text, change["type"].text)
                if not _is_temporary(effect):
                    self._changes[key].append(_Change(mode, change["value"], name))
                elif line := _line(key):
                    draft.assume(f"{name} will pass, so it is left out.", line)

    def _score(self, ability: str) -> Fraction:
        if ability not in self._scores:
            # Until it is worked out, a formula that refers to it gets the stored score.
            path = f"abilities.{ability}.value"
            self._scores[ability] = system(self._actor)[path].number(10)
            self._scores[ability] = self.number(path, self._scores[ability])
        return self._scores[ability]

    def score(self, ability: str) -> int:
        return int(self._score(ability))

    def formula(self, node: Node, path: str) -> Fraction | None:
        if not isinstance(node.value, str):
            return node.number()
        if (value := evaluate(node.value, self.references.look_up)) is None:
            remark = f"The formula “{node.text}” is not understood, so it is left out."
            self._draft.assume(remark, _line(path))
        return value

    def number(self, path: str, base: Fraction | None = None, otherwise: int = 0) -> Fraction:
        if base is None and (stored := system(self._actor)[path]).given:
            base = self.formula(stored, path)
        value = Fraction(otherwise) if base is None else base
        self._read.add(path)
        for name, apply in _MODES.items():
            for mode, node, _ in self._changes[path]:
                if mode == name and (amount := self.formula(node, path)) is not None:
                    value = apply(value, amount).limit_denominator(MOST)
                    if abs(value) > MOST:
                        raise node.refusal("is too large")
        return value

    def total(self, *paths: str) -> int:
        return int(sum(self.number(path) for path in paths))

    def text(self, path: str) -> str:
        return self._last(system(self._actor)[path], path)

    def flag(self, name: str) -> bool:
        path = f"flags.dnd5e.{name}"
        return self._last(self._actor[path], path).casefold() in ("true", "1")

    def _last(self, stored: Node, path: str) -> str:
        self._read.add(path)
        return [stored, *(change.value for change in self._changes[path])][-1].text

    def name_the_rest(self) -> None:
        """Tell the GM of each change that affects an imported figure, but was never applied."""
        for key, changes in self._changes.items():
            for mode, value, effect in changes:
                if (line := _line(key)) and not (key in self._read and mode in _MODES):
                    change = f"{tidy(key)} by “{value.text}”"
                    self._draft.assume(f"{effect} changes {change}, which is not understood.", line)
