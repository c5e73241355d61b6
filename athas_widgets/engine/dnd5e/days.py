"""A 5e day: its conditions, foraging, balancing loads, and its end."""

from typing import Annotated, ClassVar

from ...rules.amounts import show
from ...rules.dnd5e.balance import balance
from ...rules.dnd5e.d20 import Occasion
from ...rules.dnd5e.day import end_day
from ...rules.dnd5e.forage import forage, forage_check, foragers, why_not
from ...rules.dnd5e.orders import Orders
from ...rules.dnd5e.state import Crossing
from ...rules.dnd5e.travel import miles_at, slowest
from ...rules.errors import AthasError
from ...rules.facts import GM_ONLY
from ...rules.goods import Supply
from ...rules.turn import Turn
from ...rules.world import AnyWorld
from ..command import Command, Daily, check_all_present
from ..commands.days import Conditioned, SettingConditions
from ..fields import (
    Amount,
    Bonus,
    Faces,
    GroupId,
    MemberId,
    MemberIds,
    RationName,
    SupplyName,
    TaintName,
    whole,
)
from ..ruleset import AnyRuleset
from .fields import AbundanceName, PaceName, ShelterName, SomeHitDice, TerrainName


class DayConditions(Conditioned):
    shorthands: ClassVar = {**Conditioned.shorthands, "abundance": ("forage_water", "forage_food")}

    hot: bool | None = None
    pace: PaceName | None = None
    terrain: TerrainName | None = None
    hours: Annotated[int, whole(0, 24)] | None = None
    shelter: ShelterName | None = None
    long_rest: bool | None = None
    food_ration: RationName | None = None
    abundance: AbundanceName | None = None
    forage_water: AbundanceName | None = None
    forage_food: AbundanceName | None = None
    land: TaintName | None = None


class SetConditions(SettingConditions, DayConditions):
    """Set conditions for every group, one `group`, or one `member` (None is "as the group")."""

    def apply(self, world: Crossing, turn: Turn, rules: AnyRuleset) -> AnyWorld:
        return self.set(world, turn)


class Occasions(Command):
    """What the GM grants or imposes on members' d20 rolls, for this command only."""

    advantage: MemberIds = []
    disadvantage: MemberIds = []
    bonus: dict[MemberId, Bonus] = {}

    def occasion(self, member: str) -> Occasion:
        return Occasion(
            member in self.advantage, member in self.disadvantage, self.bonus.get(member, 0)
        )


class EndDay(Daily, DayConditions, Occasions):
    """End the day for everyone. Conditions given here carry over; the rest is for today only.

    `water` and `food` are exact amounts by member. `rolls` are real dice by member: the save, the
    d100 for poison, then hit dice. `march_rolls` are the saves of a forced march.
    """

    water: dict[MemberId, Amount] = {}
    food: dict[MemberId, Amount] = {}
    hit_dice: dict[MemberId, SomeHitDice] = {}
    rolls: dict[MemberId, Faces] = {}
    march_rolls: dict[MemberId, Faces] = {}

    def orders(self, world: Crossing) -> Orders:
        check_all_present(
            world, "take part in the day’s end", water=self.water, food=self.food,
            hit_dice=self.hit_dice, rolls=self.rolls, march_rolls=self.march_rolls,
        )  # fmt: skip
        occasions = {
            id: self.occasion(id) for id in (*self.advantage, *self.disadvantage, *self.bonus)
        }
        exact = {"water": self.water, "food": self.food}
        return Orders(exact, self.hit_dice, self.rolls, self.march_rolls, occasions)  # type: ignore[arg-type]

    def apply(self, world: Crossing, turn: Turn, rules: AnyRuleset) -> Crossing:
        return end_day(self.for_groups(world, turn), self.orders(world), turn)


class Forage(Daily):
    """One member looks for "water" or "food". `rolls` are real dice: the d20, then the yield."""

    positional = ("member", "supply", "abundance")
    rearranges = False

    member: MemberId
    supply: SupplyName
    abundance: AbundanceName | None = None
    land: TaintName | None = None
    rolls: Faces = []
    advantage: bool = False
    disadvantage: bool = False
    bonus: Bonus = 0

    def open_to(self, world: Crossing, member: str) -> bool:
        if member != self.member or self.given("member", "supply", "rolls", "day"):
            return False
        # Refused only after a success, a bad yield die would tell the DC and cost nothing.
        d20s = 1 + abs(forage_check(world, world.member(member), self.supply, "limited").lean)
        if max(self.rolls[d20s:], default=0) > (sides := world.house.yield_die):
            raise AthasError(f"Type {d20s} d20, and then the d{sides} for the yield.", "rolls")
        return True

    def apply(self, world: Crossing, turn: Turn, rules: AnyRuleset) -> Crossing:
        occasion = Occasion(self.advantage, self.disadvantage, self.bonus)
        return forage(
            world, self.member, self.supply, turn, abundance=self.abundance, land=self.land,
            occasion=occasion, typed=self.rolls,
        )  # fmt: skip


class ForageAll(Daily, Occasions):
    """Everyone who can looks for what they are set to. Real dice go by member and supply."""

    positional = ("abundance",)
    rearranges = False

    abundance: AbundanceName | None = None
    group: GroupId | None = None
    member: MemberId | None = None
    supply: SupplyName | None = None
    """With `member`, only that one try is made, and the other dice are left for later."""
    water_rolls: dict[MemberId, Faces] = {}
    food_rolls: dict[MemberId, Faces] = {}

    def apply(self, world: Crossing, turn: Turn, rules: AnyRuleset) -> Crossing:
        tries = foragers(world, self.group, self.abundance)
        if self.member and self.supply:
            tries = [(world.member(self.member), self.supply)]
        elif self.member or self.supply:
            raise AthasError("Name both the member and the supply, or neither.")
        if not tries:
            raise AthasError(f"Nobody can forage: {self._obstacles(world)}.")
        check_all_present(world, "forage", water_rolls=self.water_rolls, food_rolls=self.food_rolls)
        typed: dict[Supply, dict[str, list[int]]] = {
            "water": self.water_rolls,
            "food": self.food_rolls,
        }
        for member, supply in tries:
            world = forage(
                world, member.id, supply, turn, abundance=self.abundance,
                occasion=self.occasion(member.id), typed=typed[supply].get(member.id, ()),
                field=f"{supply}_rolls",
            )  # fmt: skip
        return world

    def _obstacles(self, world: Crossing) -> str:
        causes = []
        for member in world.present(self.group):
            for supply in member.forages[-1:]:
                land = self.abundance or world.conditions(member).abundance(supply)
                causes.append(f"{member.name} {why_not(world, member, supply, land)}")
        return "; ".join(causes[:3]) or "no one is set to look for anything"


class BalanceLoads(Command):
    """Move water and food about, for the fastest group and then the fewest encumbered."""

    positional = ("group",)

    group: GroupId | None = None

    def apply(self, world: Crossing, turn: Turn, rules: AnyRuleset) -> Crossing:
        for group in world.groups:
            if self.group in (None, group.id) and world.present(group.id):
                before, world = world, balance(world, group.id)
                miles = [
                    miles_at(group.conditions, slowest(w, group.id).share) for w in (before, world)
                ]
                loads = [
                    f"{h.name} {show(h.pack.water)} gal, {show(h.pack.food)} lb"
                    for h in world.within_reach(group.id)
                    if h.pack != before.holder(h.id).pack
                ]
                turn.tell("balanced", group=group.name, miles=miles, loads=loads, audience=GM_ONLY)
        return world
