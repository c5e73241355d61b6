"""A command: the only way to change a campaign."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from types import ModuleType
from typing import Any, ClassVar, NamedTuple

from ..rules.errors import AthasError
from ..rules.turn import Turn
from ..rules.world import Group, Holder, Member, Permission, World
from .fields import Count
from .forms import Form
from .rulebook import AnyRulebook


class PlayerAccess(NamedTuple):
    """Says how much of a command is open to a player."""

    needs: Permission
    whose: str
    """The argument that must name the player's member, and nobody else."""
    others: str = ""
    """The other arguments that may be given, with spaces between."""
    always: Mapping[str, bool] = {}
    """Arguments that are added. They are journalled, so that an amendment keeps to them."""
    owed: bool = False
    """Whether it is a roll or a card that the GM has called for, and so is never locked."""


class Command(Form, ABC):
    player_access: ClassVar[PlayerAccess | None] = None
    """What a player may do with it. A command that has none is the GM's alone."""
    rearranges: ClassVar[bool] = True
    """False for foraging and eating, which must not change the pace fixed that morning (R18)."""

    @abstractmethod
    def apply(self, world: Any, turn: Turn, rules: AnyRulebook) -> World:
        """Return the world afterwards, or raise `AthasError` to refuse."""

    def from_player(self, seen: Any) -> None:
        """Refuse what a player may not ask of it.

        `seen` is the world `as_known` to them. What passes, `apply` must not refuse for a secret.
        """

    def in_effect(self, before: World, after: World, rules: AnyRulebook) -> dict[str, Any]:
        """Return the values that omitted arguments took, to fill in the Amend form."""
        return {}


class Daily(Command):
    """A command that a page issues for the day that it shows."""

    day: Count | None = None
    """If given, the call is refused on any other day."""

    def check_day(self, world: World) -> None:
        if self.day is not None and self.day != world.day:
            gone = "has already ended" if self.day < world.day else "has been undone"
            raise AthasError(
                f"Day {self.day} {gone}, perhaps in another tab. It is now day {world.day}, "
                "and nothing more was done."
            )


class Asking(Command):
    """This command can leave a player a choice. Our pages `ask`, and Python by default does not."""

    ask: bool = False
    """In SAGA, whether a hazard’s damage waits for `pay_wound`, or the cheapest cards pay it."""


def commands_in(*modules: ModuleType) -> dict[str, type[Command]]:
    """Find the commands by name. One with no `apply`, or a name ending in "Base", is skipped."""
    found = (thing for module in modules for thing in vars(module).values())
    kinds = (kind for kind in found if isinstance(kind, type) and issubclass(kind, Command))
    return {
        kind.called(): kind
        for kind in kinds
        if not (kind.__abstractmethods__ or kind.__name__.endswith("Base"))
    }


def check_present(member: Member, doing: str, field: str | None = None) -> None:
    if not member.present:
        state = "off-screen" if member.alive else "dead"
        raise AthasError(f"{member.name} is {state}, and cannot {doing}.", field)


def check_all_present(world: World, doing: str, **by_field: Iterable[str]) -> None:
    for field, ids in by_field.items():
        for id in ids:
            check_present(world.member(id), doing, f"{field}.{id}")


def check_together(
    world: World, one: Holder, other: Holder, field: str, beside: Iterable[Group] = ()
) -> None:
    """Refuse unless both are within reach in one group, or in one of those `beside` it."""
    groups = (one.group, *(group.id for group in beside))
    reach = {holder.id for group in groups for holder in world.within_reach(group)}
    for holder in (one, other):
        if isinstance(holder, Member):
            check_present(holder, "take part", field)
        if holder.id not in reach:
            raise AthasError(f"{one.name} and {other.name} are not together.", field)
