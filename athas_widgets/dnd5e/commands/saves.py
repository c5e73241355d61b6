"""Players rolling tonight's saves ahead of End day."""

from dataclasses import replace

from ...engine.actors import Actor, view
from ...engine.command import Daily, PlayerAccess, check_present
from ...engine.fields import Faces, MemberId
from ...engine.rulebook import AnyRulebook
from ...engine.speech import plural
from ...rules.dice import Dice
from ...rules.dnd5e.day import outlook_of
from ...rules.dnd5e.state import Dnd5eWorld, Rolled
from ...rules.errors import AthasError
from ...rules.turn import Turn


class CallRolls(Daily):
    """Ask the players for tonight's saves. End day rolls for any who have not answered."""

    def apply(self, world: Dnd5eWorld, turn: Turn, rules: AnyRulebook) -> Dnd5eWorld:
        if world.rolls_called:
            raise AthasError("Tonight’s rolls have been called for already.")
        turn.tell("rolls_called")
        return replace(world, rolls_called=True)


class RollSaves(Daily):
    """Roll a member's d20s for tonight, once. End day uses them, unless it is given others.

    `rolls` are real dice, in order: the forced march, any hazards, and then thirst. The saves
    are those that the member's player knows of, and End day rolls any others.
    """

    player_access = PlayerAccess("roll", "member", "rolls day", owed=True)
    positional = ("member",)
    rearranges = False
    real_luck = ("rolls",)

    member: MemberId
    """A member's name."""
    rolls: Faces = []
    """Real d20s."""

    def from_player(self, seen: Dnd5eWorld) -> None:
        # The first roll locks the whole group, so the GM says when.
        if not seen.rolls_called:
            raise AthasError("The GM has not called for tonight’s rolls yet.", "rolls")

    def apply(self, world: Dnd5eWorld, turn: Turn, rules: AnyRulebook) -> Dnd5eWorld:
        check_present(member := world.member(self.member), "save", "member")
        if member.rolled:
            raise AthasError(f"{member.name} has rolled for tonight already.", "rolls")
        outlook = outlook_of(view(world, Actor("player", member.id), rules), member.id)
        # A rerun goes on, even if an amendment has taken the saves away.
        if not (outlook.d20s or turn.is_rerun):
            raise AthasError(f"{member.name} has no save to make tonight.", "rolls")
        if len(self.rolls) not in (0, outlook.d20s) and not turn.is_rerun:
            raise AthasError(f"Type {plural(outlook.d20s, 'd20')}, or none.", "rolls")
        dice = Dice(turn, member, self.rolls)
        results = {
            what: [save.roll(dice, f"save against {what}") for save in saves]
            for what, saves in outlook.saves.items()
        }
        rolls = {what: [r for each in made for r in each.rolls] for what, made in results.items()}
        turn.tell("rolled_ahead", member, rolls=[roll for each in rolls.values() for roll in each])
        faces = {what: tuple(roll.face for roll in each) for what, each in rolls.items()}
        return world.put(replace(member, rolled=Rolled(**faces)))
