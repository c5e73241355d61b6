"""The GM's own words: notes, game nights, and the campaign's name."""

from dataclasses import replace
from typing import Annotated

from ...rules.facts import EVERYONE, GM_ONLY
from ...rules.turn import Turn
from ...rules.world import World
from .. import limits
from ..command import Command
from ..fields import Name, text
from ..rulebook import AnyRulebook


class Note(Command):
    """Write in the chronicle. Players see a note only if it is `public`."""

    positional = ("text",)

    text: Annotated[str, text(limits.NOTE_LETTERS, one_line=False)]
    """The note."""
    public: bool = False
    """Whether players see it too."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        turn.tell("note", text=self.text, audience=EVERYONE if self.public else GM_ONLY)
        return world


class BeginGameNight(Command):
    """Mark where a game night starts, for its recap. They are numbered from 1."""

    positional = ("name",)

    name: Name = ""
    """Its name."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        turn.tell("game_night", number=world.game_nights + 1, title=self.name)
        return replace(world, game_nights=world.game_nights + 1)


class Rename(Command):
    """Rename the campaign. Its file keeps its name."""

    positional = ("name",)

    name: Name
    """Its name."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        turn.tell("renamed", to=self.name)
        return replace(world, name=self.name)
