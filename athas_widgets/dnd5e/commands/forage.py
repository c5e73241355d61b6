"""Foraging, by one member or by all."""

from ...engine.command import Daily, PlayerAccess, check_all_present
from ...engine.fields import Bonus, Faces, GroupId, MemberId, SupplyName, TaintName
from ...engine.member_fields import Whom, ids_of
from ...engine.rulebook import AnyRulebook
from ...rules.dnd5e.d20 import Occasion
from ...rules.dnd5e.forage import forage, forage_check, foragers, why_not, why_player_cannot
from ...rules.dnd5e.state import Character, Dnd5eWorld
from ...rules.errors import AthasError
from ...rules.goods import Supply
from ...rules.turn import Turn
from .fields import AbundanceName
from .occasions import Occasions


class Forage(Daily):
    """One member looks for "water" or "food". `rolls` are real dice: the d20, then the yield."""

    player_access = PlayerAccess("roll", "member", "supply rolls day")
    positional = ("member", "supply", "abundance")
    rearranges = False
    real_luck = ("rolls",)

    member: MemberId
    """A member's name."""
    supply: SupplyName
    """What is looked for."""
    abundance: AbundanceName | None = None
    """How much the land has, of both water and food."""
    land: TaintName | None = None
    """Whether what is found there is defiled."""
    rolls: Faces = []
    """Real dice: the d20, then the yield."""
    advantage: bool = False
    """Whether the roll has advantage."""
    disadvantage: bool = False
    """Whether the roll has disadvantage."""
    bonus: Bonus = 0
    """Added to the roll."""

    def from_player(self, seen: Dnd5eWorld) -> None:
        member = seen.member(self.member)
        if obstacle := why_player_cannot(seen, member, self.supply):
            raise AthasError(f"{member.name} {obstacle}, and cannot forage.")
        # Check the yield die now. A refusal after the roll would reveal a success for free.
        d20s = 1 + abs(forage_check(seen, member, self.supply, "limited").lean)
        sides = seen.house.yield_die
        # With two d20s to roll, "19 4" is ambiguous: it could be one d20 and the yield.
        unsure = d20s == 2 and len(self.rolls) == 2 and self.rolls[1] <= sides
        if unsure or max(self.rolls[d20s:], default=0) > sides:
            wanted = "both d20s" if d20s == 2 else "the d20"
            raise AthasError(f"Type {wanted}, and then the d{sides} for the yield.", "rolls")

    def apply(self, world: Dnd5eWorld, turn: Turn, rules: AnyRulebook) -> Dnd5eWorld:
        occasion = Occasion(self.advantage, self.disadvantage, self.bonus)
        return forage(
            world, self.member, self.supply, turn, abundance=self.abundance, land=self.land,
            occasion=occasion, typed=self.rolls,
        )  # fmt: skip


class ForageAll(Daily, Occasions):
    """Everyone who can looks for what they are set to. Real dice go by member and supply."""

    positional = ("abundance",)
    rearranges = False
    real_luck = ("water_rolls", "food_rolls")

    abundance: AbundanceName | None = None
    """How much the land has, of both water and food."""
    group: GroupId | None = None
    """A group's name."""
    member: Whom | None = None
    """Only this member or crew tries, and the other dice are left for later."""
    supply: SupplyName | None = None
    """What is looked for."""
    water_rolls: dict[MemberId, Faces] = {}
    """Real dice for water, by member."""
    food_rolls: dict[MemberId, Faces] = {}
    """Real dice for food, by member."""

    def apply(self, world: Dnd5eWorld, turn: Turn, rules: AnyRulebook) -> Dnd5eWorld:
        typed: dict[Supply, dict[str, list[int]]] = {
            "water": self.water_rolls,
            "food": self.food_rolls,
        }
        tries = list(foragers(world, self.group, self.abundance))
        # Dice that are typed for someone who is not set to look make a try too.
        tries += [
            (member, supply)
            for member in world.present(self.group)
            for supply, dice in typed.items()
            if dice.get(member.id) and supply not in member.forages
        ]
        if self.member and self.supply:
            tries = [(member, self.supply) for member in self._named(world, self.supply)]
        elif self.member or self.supply:
            raise AthasError("Name both the member and the supply, or neither.")
        if not tries:
            raise AthasError(f"Nobody can forage: {self._obstacles(world)}.")
        check_all_present(world, "forage", water_rolls=self.water_rolls, food_rolls=self.food_rolls)
        for member, supply in tries:
            world = forage(
                world, member.id, supply, turn, abundance=self.abundance,
                occasion=self.occasion(member.id), typed=typed[supply].get(member.id, ()),
                field=f"{supply}_rolls",
            )  # fmt: skip
        return world

    def _named(self, world: Dnd5eWorld, supply: Supply) -> list[Character]:
        """List the members named who can look. If none can, the first is kept, to say why."""

        def can_look(member: Character) -> bool:
            land = self.abundance or world.conditions(member).abundance(supply)
            return not why_not(world, member, supply, land)

        named = [world.member(id) for id in ids_of(self.member)]
        return [*filter(can_look, named)] or named[:1]

    def _obstacles(self, world: Dnd5eWorld) -> str:
        causes = []
        for member in world.present(self.group):
            for supply in member.forages[-1:]:
                land = self.abundance or world.conditions(member).abundance(supply)
                causes.append(f"{member.name} {why_not(world, member, supply, land)}")
        return "; ".join(causes[:3]) or "no one is set to look for anything"
