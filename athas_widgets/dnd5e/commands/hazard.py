"""Everyone makes a save."""

from collections.abc import Sequence
from typing import Annotated, Literal

from ...engine.command import check_all_present
from ...engine.commands.events import HazardBase
from ...engine.fields import Amount, Faces, MemberId, one_of, whole
from ...rules.almanac import effects
from ...rules.dice import Dice
from ...rules.dnd5e.hazards import Saves, is_exposed, suffer
from ...rules.dnd5e.state import Character, Dnd5eWorld
from ...rules.errors import AthasError
from ...rules.turn import Turn
from .occasions import Occasions

Save = Literal[
    "constitution", "strength", "dexterity", "intelligence", "wisdom", "charisma", "survival"
]


class Hazard(HazardBase, Occasions):
    """A save for a group, or for some `members`, and what failing it costs.

    Name one from the almanac, or give the `dc` and the costs. With no `dc` it strikes them all.
    The app rolls, unless given real dice in `rolls`, or told who `failed`.
    """

    real_luck = ("rolls",)

    dc: Annotated[int, whole(0, 50)] | None = None
    """The number to meet. With none, all fail."""
    save: Annotated[Save, one_of(Save)] | None = None
    """The ability, or Survival. By default, Constitution."""
    half: bool | None = None
    """Whether success takes half of the damage."""
    exhaustion: Annotated[int, whole(0, 6)] | None = None
    """The levels that failure costs."""
    food: Amount | str | None = None
    """The share of their own food that those who fail lose."""
    rolls: dict[MemberId, Faces] = {}
    """Real dice, by member."""

    def strike(
        self,
        world: Dnd5eWorld,
        hazard: effects.HazardTerms,
        members: Sequence[Character],
        turn: Turn,
    ) -> Dnd5eWorld:
        check_all_present(world, "save", rolls=self.rolls)
        for id in self.rolls.keys() & set(self.failed or ()):
            name = world.member(id).name
            raise AthasError(f"{name} has both a die and “failed”. Give one.", f"rolls.{id}")
        exposed = [member for member in members if is_exposed(world, member, hazard)]
        dice = {id: Dice(turn, world.member(id), faces) for id, faces in self.rolls.items()}
        occasions = {member.id: self.occasion(member.id) for member in exposed}
        world = suffer(world, hazard, exposed, Saves(dice, occasions, self.failed), turn)
        for each in dice.values():
            each.put_away(20)
        return world
