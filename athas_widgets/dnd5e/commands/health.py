"""Damage, healing and short rests."""

from dataclasses import replace

from ...engine.command import Command, PlayerAccess, check_all_present
from ...engine.crew_command import CrewCommand
from ...engine.fields import Bonus, Faces, MemberId
from ...engine.rulebook import AnyRulebook
from ...rules.dice import Dice
from ...rules.dnd5e.exhaustion import max_hp
from ...rules.dnd5e.rest import dice_to_spend, shedding_effect, spend_hit_dice
from ...rules.dnd5e.state import Character, Dnd5eWorld
from ...rules.errors import AthasError
from ...rules.turn import Turn
from .fields import HitDiceByMember, HitPoints, ShelterName


class HitPointChange(CrewCommand):
    positional = ("member", "amount")

    amount: HitPoints
    """Hit points."""

    def change(
        self, world: Dnd5eWorld, member: Character, turn: Turn, kind: str, by: int
    ) -> Dnd5eWorld:
        if not member.alive:
            raise AthasError(f"{member.name} is dead.", "amount")
        hp = max(0, min(max_hp(member, world.house), member.hp + by))
        turn.tell(kind, member, amount=self.amount, hp=hp)
        return world.put(replace(member, hp=hp))


class Damage(HitPointChange):
    """Take hit points off. At 0 a member is unconscious; whether they die is the GM's call.

    Each of a crew takes it. A `count` of them are those with the most hit points.
    """

    def first_taken(
        self, world: Dnd5eWorld, members: list[Character], rules: AnyRulebook
    ) -> list[Character]:
        return sorted((member for member in members if member.awake), key=lambda m: -m.hp)

    def apply_to(
        self, world: Dnd5eWorld, member: Character, turn: Turn, rules: AnyRulebook
    ) -> Dnd5eWorld:
        return self.change(world, member, turn, "damaged", -self.amount)


class Heal(HitPointChange):
    """Give hit points back, up to the maximum. Of a crew, those with the fewest come first."""

    def first_taken(
        self, world: Dnd5eWorld, members: list[Character], rules: AnyRulebook
    ) -> list[Character]:
        hurt = (member for member in members if member.hp < max_hp(member, world.house))
        return sorted(hurt, key=lambda member: member.hp)

    def apply_to(
        self, world: Dnd5eWorld, member: Character, turn: Turn, rules: AnyRulebook
    ) -> Dnd5eWorld:
        return self.change(world, member, turn, "healed", self.amount)


class ShortRest(Command):
    """Spend hit dice now: `{"Korgan": 2}` for the largest, or `{"Korgan": "1d6"}`.

    A member with a feature such as Tireless also sheds a level, and may be named with 0 dice.
    With `exhaustion` False, as in a player's own rest, no level is shed until the day ends.
    """

    player_access = PlayerAccess("pack", "hit_dice", "rolls", always={"exhaustion": False})
    positional = ("hit_dice",)
    real_luck = ("rolls",)

    hit_dice: HitDiceByMember = {}
    """How many to spend, or which, as "1d6", by member."""
    shelter: ShelterName | None = None
    """Where they rest."""
    rolls: dict[MemberId, Faces] = {}
    """Real dice, by member."""
    bonus: dict[MemberId, Bonus] = {}
    """Added to the rolls, by member."""
    exhaustion: bool = True
    """Whether a feature such as Tireless takes a level off."""

    def from_player(self, seen: Dnd5eWorld) -> None:
        for id, dice in self.hit_dice.items():
            if not dice and (effect := shedding_effect(seen, seen.member(id))):
                raise AthasError(
                    f"{effect.name} takes its level off as the day ends. Ask the GM for any more.",
                    "hit_dice",
                )

    def apply(self, world: Dnd5eWorld, turn: Turn, rules: AnyRulebook) -> Dnd5eWorld:
        shedding = {
            member.id: effect.name
            for member in map(world.member, self.hit_dice)
            if self.exhaustion
            and member.exhaustion > member.starving
            and (effect := shedding_effect(world, member))
        }
        if not (shedding or any(self.hit_dice.values())):
            raise AthasError("Say who spends hit dice, and how many.", "hit_dice")
        check_all_present(world, "rest", hit_dice=self.hit_dice, rolls=self.rolls)
        for member in world.present():
            sizes = dice_to_spend(member, self.hit_dice.get(member.id, 0))
            if sizes and (self.shelter or world.conditions(member).shelter) == "none":
                raise AthasError(
                    f"{member.name} has no shelter, and cannot spend hit dice on a short rest.",
                    f"hit_dice.{member.id}",
                )
            # A rerun keeps what was played, even if an amendment has since healed the member.
            if sizes and member.hp >= max_hp(member, world.house) and not turn.is_rerun:
                raise AthasError(
                    f"{member.name} is unhurt, so no hit dice were spent.", f"hit_dice.{member.id}"
                )
            dice = Dice(turn, member, self.rolls.get(member.id, ()))
            bonus = self.bonus.get(member.id, 0)
            member = spend_hit_dice(member, sizes, dice, world, turn, bonus)
            if member.id in shedding:
                member = replace(member, exhaustion=member.exhaustion - 1)
                notes = [shedding[member.id]]
                turn.tell("recovered", member, exhaustion=member.exhaustion, notes=notes)
            world = world.put(member)
            dice.put_away(20)
        return world
