"""What a player may do. Each command says how far it is open, in its `player_access`."""

from collections.abc import Mapping
from typing import Any, get_args

from ..rules.errors import AthasError
from ..rules.world import Member, Permission, World
from .actors import Actor, as_known
from .command import Command, check_present
from .member_fields import ids_of

GMS_ALONE = "Only the GM can do that."
_PERMISSIONS: tuple[Permission, ...] = get_args(Permission)
_REFUSALS: dict[Permission, str] = {
    "roll": "The GM has switched players’ pages to watching only.",
    "pack": "The GM has switched players’ edits off.",
    "gain": "Only the GM can add water, food, coins or containers.",
}


def may(world: World, needed: Permission) -> bool:
    return _PERMISSIONS.index(world.players_may) >= _PERMISSIONS.index(needed)


def why_no_edits(world: World, member: Member) -> str:
    """Say why a player can do nothing now but roll or play what is owed, or return ""."""
    reasons = {
        f"{member.name} is off-screen.": member.off_screen,
        f"{member.name} is unconscious.": member.alive and not member.awake,
    }
    return next((why for why, holds in reasons.items() if holds), world.why_locked(member))


def read_from_player(
    kind: type[Command], arguments: Mapping[str, Any], world: World, player: str
) -> Command:
    """Read a player's command, or refuse it.

    It is judged by what the player can see, so that no refusal hints at a secret.
    """
    if not (access := kind.player_access) or not player:
        raise AthasError(GMS_ALONE)
    if not {access.whose} <= arguments.keys() <= {access.whose, *access.others.split()}:
        raise AthasError(GMS_ALONE)
    world = as_known(world, Actor("player", player))
    command = kind.read({**arguments, **access.always}, world)
    whose = getattr(command, access.whose)
    by_member = (value for value in command.given().values() if isinstance(value, dict))
    named = {id for value in by_member for id in value}
    if named | (set() if isinstance(whose, dict) else {*ids_of(whose)}) != {player}:
        raise AthasError(GMS_ALONE)
    member = world.member(player)
    check_present(member, "do that")
    if not may(world, access.needs):
        raise AthasError(_REFUSALS[access.needs])
    if not access.owed and (why := why_no_edits(world, member)):
        raise AthasError(why)
    command.from_player(world)
    return command
