"""Running one command against one world. Nothing here is saved."""

from collections.abc import Mapping
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from ..rules.caravan import end_parted_rides_and_hauls
from ..rules.conditions import with_all_conditions_in_force
from ..rules.crews import crew_sizes
from ..rules.due_notes import bring_up_notes
from ..rules.errors import AthasError
from ..rules.turn import Turn
from ..rules.world import World
from .actors import GM, Actor
from .command import Asking, Command, Daily
from .commands.conditions import Conditioned
from .journal import Entry, Record
from .permission import read_from_player
from .rulebook import AnyRulebook


def perform(
    world: World,
    rules: AnyRulebook,
    name: str,
    arguments: Mapping[str, Any],
    actor: Actor = GM,
    earlier: Record | None = None,
) -> tuple[World, Entry]:
    """Run a command, and return the world afterwards and the entry to journal.

    `earlier` replays a run's dice and cards.
    """
    if name not in rules.commands:
        near = get_close_matches(name[:80], list(rules.commands), n=1)
        hint = f" Did you mean {near[0]}?" if near else ""
        raise AthasError(f"The {rules.title} rules have no command “{name:.40}”.{hint}")
    kind = rules.commands[name]
    assert issubclass(kind, Command)
    if actor.is_gm:
        command = kind.read(arguments, world)
    else:
        command = read_from_player(kind, arguments, world, actor.member)
    if isinstance(command, Daily):
        command.check_day(world)
    if earlier and isinstance(command, Conditioned):
        command = command.as_amended(earlier, world)
    tape = earlier.tape if earlier else None
    turn = Turn(world.chance, world.day, tape, crew_sizes(world.members))
    turn.asks = isinstance(command, Asking) and command.ask
    after = with_all_conditions_in_force(
        end_parted_rides_and_hauls(bring_up_notes(command.apply(world, turn, rules), turn), turn)
    )
    if command.rearranges:
        after = rules.after_rearranging(world, after)
    # Leave out `day`: it only catches a stale click, and an amendment may move the entry.
    stale = {"day"} if isinstance(command, Daily) else set()
    given = command.model_dump(mode="json", exclude_unset=True, exclude=stale)
    record = replace(earlier or Record(), arguments=given, tape=turn.tape, facts=tuple(turn.facts))
    return replace(after, chance=turn.chance), Entry(name, world.day, str(actor), record)
