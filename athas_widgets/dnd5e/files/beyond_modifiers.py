"""The modifiers of a D&D Beyond character that are in force."""

import re
from dataclasses import dataclass

from ...files.json_tree import Node

_START_WITH_CONSTITUTION = ("artificer", "barbarian", "fighter", "sorcerer")
_OURS = re.compile(
    "(?:strength|constitution|wisdom)-score|(?:constitution-)?saving-throws|survival"
    "|(?:wisdom-)?ability-checks|(?:innate-)?speed(?:-walking)?|unarmored-movement"
    "|hit-points(?:-per-level)?|proficiency-bonus|carrying-capacity"
)


@dataclass(frozen=True)
class Modifier:
    kind: str
    subject: str
    node: Node
    class_levels: int | None
    """The character's levels in the class that grants it, if one does."""

    @classmethod
    def read(cls, node: Node, class_levels: int | None = None) -> "Modifier":
        return cls(
            node["type"].text.casefold(), node["subType"].text.casefold(), node, class_levels
        )

    @property
    def value(self) -> int:
        return (self.node["value"] or self.node["fixedValue"]).whole()

    @property
    def called(self) -> str:
        return f"“{self.kind} {self.subject}”".replace("-", " ")

    @property
    def restriction(self) -> str:
        return self.node["restriction"].text.casefold()


class Modifiers:
    def __init__(self, character: Node) -> None:
        groups = character["modifiers"]
        worn = [item for item in character["inventory"].each_within_limit() if item["equipped"]]
        worn = [item for item in worn if not item["definition.isConsumable"]]
        usable = {
            item["definition.id"].text
            for item in worn
            if item["isAttuned"] or not item["definition.canAttune"]
        }
        nodes = groups["race"].each_within_limit()
        granted = character["background.definition.grantedFeats"].each()
        # A 2024 background's increases take the place of an older race's.
        if any("ability score" in feat["name"].text.casefold() for feat in granted):
            nodes = [node for node in nodes if not _raises_a_score(Modifier.read(node))]
        nodes += [n for name in ("background", "feat") for n in groups[name].each_within_limit()]
        nodes += [n for n in groups["item"].each_within_limit() if n["componentId"].text in usable]
        self._read: set[tuple[str, str]] = set()
        self._all = [Modifier.read(node) for node in nodes]
        self._all += _from_classes(groups["class"].each_within_limit(), character["classes"].each())

    def of(self, kind: str, *subjects: str) -> list[Modifier]:
        """Return the modifiers of a kind for these subjects or, with none, for any."""
        self._read |= {(kind, subject) for subject in subjects or [""]}
        return [m for m in self._all if m.kind == kind and (not subjects or m.subject in subjects)]

    def not_read(self) -> list[Modifier]:
        """Return the modifiers that affect a figure that we import, but were never applied."""
        return [
            each
            for each in self._all
            if _OURS.fullmatch(each.subject) or each.kind == "carrying-capacity"
            if not self._read & {(each.kind, each.subject), (each.kind, "")}
            if each.kind not in ("advantage", "disadvantage")
        ]


def _raises_a_score(modifier: Modifier) -> bool:
    return modifier.kind == "bonus" and modifier.subject.endswith("-score")


def _from_classes(nodes: list[Node], classes: list[Node]) -> list[Modifier]:
    features = {
        feature["id"].text: (taken, feature)
        for taken in classes
        for feature in (
            *(listed["definition"] for listed in taken["classFeatures"].each()),
            *taken["definition.classFeatures"].each(),
            *taken["subclassDefinition.classFeatures"].each(),
        )
    }
    first = next((c["definition.name"].text for c in classes if c["isStartingClass"]), "")
    modifiers = []
    for node in nodes:
        modifier = Modifier.read(node)
        first_class_only = len(classes) > 1 and node["availableToMulticlass"].value is False
        if node["componentId"].text in features:
            taken, feature = features[node["componentId"].text]
            levels = taken["level"].whole()
            reached = feature["requiredLevel"].whole() <= levels
            if reached and (taken["isStartingClass"] or not first_class_only):
                modifiers.append(Modifier.read(node, levels))
        # A file without its features does not say which class a saving throw came from.
        elif (
            not first_class_only
            or modifier.subject != "constitution-saving-throws"
            or first.casefold() in _START_WITH_CONSTITUTION
        ):
            modifiers.append(modifier)
    return modifiers
