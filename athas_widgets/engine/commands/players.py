"""How much players may do from their own pages."""

from dataclasses import replace
from typing import Annotated

from ...rules.errors import AthasError
from ...rules.turn import Turn
from ...rules.world import Permission, World
from ..command import Command
from ..fields import one_of
from ..rulebook import AnyRulebook


class AllowPlayers(Command):
    """Let players only "watch", also "roll", also run their own "pack", or also "gain" supplies."""

    positional = ("leave",)

    leave: Annotated[Permission, one_of(Permission)]
    """What players may do from their own pages."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        if self.leave == world.players_may:
            raise AthasError("Players have that leave already.", "leave")
        turn.tell("allowed", leave=self.leave)
        return replace(world, players_may=self.leave)
