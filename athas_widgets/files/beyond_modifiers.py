"""The modifiers of a D&D Beyond character that are in force."""

from dataclasses import dataclass

from .json_tree import Node

_START_WITH_CONSTITUTION = ("artificer", "barbarian", "fighter", "sorcerer")


@dataclass(frozen=True)
class Modifier:
    kind: str
    subject: str
    node: Node
    class_levels: int | None
    """Of the class that grants it, if one does."""

    @classmethod
    def read(cls, node: Node, class_levels: int | None = None) -> "Modifier":
        return cls(
            node["type"].text.casefold(), node["subType"].text.casefold(), node, class_levels
        )

    @property
    def value(self) -> int:
        return (self.node["value"] or self.node["fixedValue"]).whole()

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
        nodes = [
            node
            for name in ("race", "background", "feat")
            for node in groups[name].each_within_limit()
        ]
        nodes += [n for n in groups["item"].each_within_limit() if n["componentId"].text in usable]
        self._all = [Modifier.read(node) for node in nodes]
        self._all += _from_classes(groups["class"].each_within_limit(), character["classes"].each())

    def of(self, kind: str, *subjects: str) -> list[Modifier]:
        """With no subject, all of that kind."""
        return [m for m in self._all if m.kind == kind and (not subjects or m.subject in subjects)]

    def always(self, kind: str, *subjects: str) -> list[Modifier]:
        """Not those that hold only against poison, say."""
        return [each for each in self.of(kind, *subjects) if not each.restriction]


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
