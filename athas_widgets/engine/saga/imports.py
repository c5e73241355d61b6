"""Importing SAGA heroes."""

from ...rules.turn import Turn
from ...rules.world import AnyWorld
from ..commands.imports import Importing
from ..ruleset import AnyRuleset


class ImportSheets(Importing):
    """Add or update members from sheets already read. `import_members` reads them from files."""

    survival_state = (
        *Importing.survival_state,
        *("current_endurance", "wounds", "overheated", "armor_on"),
    )

    def apply(self, world: AnyWorld, turn: Turn, rules: AnyRuleset) -> AnyWorld:
        return self.bring_in(world, turn, rules)
