"""The GM's own words: notes, and the campaign's name."""

from dataclasses import replace
from typing import Annotated

from ...rules.facts import GM_ONLY
from ...rules.turn import Turn
from ...rules.world import AnyWorld
from .. import limits
from ..command import Command
from ..fields import Name, text
from ..rulebook import AnyRulebook


class Note(Command):
    """Write in the chronicle. Players never see a note."""

    positional = ("text",)

    text: Annotated[str, text(limits.NOTE_LETTERS, one_line=False)]

    def apply(self, world: AnyWorld, turn: Turn, rules: AnyRulebook) -> AnyWorld:
        turn.tell("note", text=self.text, audience=GM_ONLY)
        return world


class Rename(Command):
    """Rename the campaign. Its file keeps its name."""

    positional = ("name",)

    name: Name

    def apply(self, world: AnyWorld, turn: Turn, rules: AnyRulebook) -> AnyWorld:
        turn.tell("renamed", to=self.name)
        return replace(world, name=self.name)
