"""What the `@` names in a Foundry formula stand for, as far as the file says."""

import re
from collections.abc import Callable
from fractions import Fraction

from ...files.json_tree import Node
from ...rules.dnd5e.state import modifier
from .characters import proficiency


def system(document: Node) -> Node:
    """Return a document's `system`, which old exports call `data`."""
    return document["system"] or document["data"]


def identifier(item: Node) -> str:
    return system(item)["identifier"].text or _slug(item["name"].text)


def _slug(name: str) -> str:
    return "-".join(re.findall(r"\w+", name.casefold()))


class References:
    def __init__(self, actor: Node, items: list[Node], score: Callable[[str], Fraction]) -> None:
        self._actor, self._score = actor, score
        self._levels = {
            identifier(item): system(item)["levels"].whole(1)
            for item in items
            if item["type"].text == "class"
        }
        self._scales = {identifier(item): item for item in items if system(item)["advancement"]}

    @property
    def level(self) -> int:
        """Return the level, or a monster's challenge rating, for the proficiency bonus."""
        if self._actor["type"].text == "npc":
            return system(self._actor)["details.cr"].whole()
        return sum(self._levels.values())

    def look_up(self, name: str) -> Fraction | None:
        match name.split("."):
            case ["prof"] | ["attributes", "prof"]:
                return Fraction(proficiency(self.level))
            case ["details", "level" | "cr"]:
                return Fraction(self.level)
            case ["classes", taken, "levels"] if taken in self._levels:
                return Fraction(self._levels[taken])
            case ["abilities", ability, part] if system(self._actor)["abilities"][ability]:
                score = int(self._score(ability))
                return {"value": Fraction(score), "mod": Fraction(modifier(score))}.get(part)
            case ["scale", owner, scale] | ["scale", owner, scale, "value"]:
                return self._scale(owner, scale)
        return None

    def _scale(self, owner: str, name: str) -> Fraction | None:
        """Return a figure that a class, a subclass or a race raises at certain levels."""
        if not (item := self._scales.get(owner)):
            return None
        taken = system(item)["classIdentifier"].text or owner
        level = self._levels.get(taken, sum(self._levels.values()))
        for step in system(item)["advancement"].each():
            called = step["configuration.identifier"].text or _slug(step["title"].text)
            if step["type"].text == "ScaleValue" and called == name:
                rows = (step["configuration.scale"][str(n)] for n in range(min(level, 30), 0, -1))
                if not (row := next(filter(None, rows), None)):
                    return Fraction(0)
                return (
                    row["value"].number() if isinstance(row["value"].value, int | float) else None
                )
        return None
