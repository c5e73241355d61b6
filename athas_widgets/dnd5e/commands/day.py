"""Ending a 5e day, or many."""

from fractions import Fraction

from ...engine.command import Daily, check_all_present
from ...engine.commands.days import PassDaysBase
from ...engine.commands.marching import MarchBase
from ...engine.fields import Amount, Faces, MemberId
from ...engine.rulebook import AnyRulebook
from ...rules.dnd5e.day import end_day, march_to
from ...rules.dnd5e.exhaustion import max_hp
from ...rules.dnd5e.orders import Orders
from ...rules.dnd5e.rest import why_no_healing
from ...rules.dnd5e.state import Dnd5eWorld
from ...rules.goods import Supply
from ...rules.marching import Goals
from ...rules.turn import Turn
from ...rules.world import Ration
from .conditions import DayConditions
from .fields import HitDiceByMember
from .occasions import Occasions


class EndDay(Daily, DayConditions, Occasions):
    """End the day for everyone. Conditions given here carry over; the rest is for today only.

    `water` and `food` are exact amounts by member. `rolls` are real dice by member: the save, the
    d100 for poison, then hit dice. `march_rolls` are the saves of a forced march,
    `way_rolls` the guide's check, and `hazard_rolls` the saves against the day's hazards.
    """

    real_luck = ("rolls", "march_rolls", "way_rolls", "hazard_rolls")

    water: dict[MemberId, Amount] = {}
    """Exact gallons, by member."""
    food: dict[MemberId, Amount] = {}
    """Exact pounds, by member."""
    hit_dice: HitDiceByMember = {}
    """How many to spend, or which, as "1d6", by member."""
    rolls: dict[MemberId, Faces] = {}
    """Real dice, by member."""
    march_rolls: dict[MemberId, Faces] = {}
    """Real dice for a forced march, by member."""
    way_rolls: dict[MemberId, Faces] = {}
    """Real dice for finding the way, by the guide's name."""
    hazard_rolls: dict[MemberId, Faces] = {}
    """Real dice for saves against the day's hazards, by member."""

    def orders(self, world: Dnd5eWorld) -> Orders:
        check_all_present(
            world, "take part in the day’s end", water=self.water, food=self.food,
            hit_dice=self.hit_dice, rolls=self.rolls, march_rolls=self.march_rolls,
            way_rolls=self.way_rolls, hazard_rolls=self.hazard_rolls,
        )  # fmt: skip
        occasions = {
            id: self.occasion(id) for id in (*self.advantage, *self.disadvantage, *self.bonus)
        }
        exact: dict[Supply, dict[str, Fraction]] = {"water": self.water, "food": self.food}
        return Orders(
            exact,
            self.hit_dice,
            self.rolls,
            self.march_rolls,
            self.way_rolls,
            self.hazard_rolls,
            occasions,
        )

    def apply(self, world: Dnd5eWorld, turn: Turn, rules: AnyRulebook) -> Dnd5eWorld:
        return end_day(self.for_groups(world, turn), self.orders(world), turn)


class March(MarchBase):
    real_luck = ("way_rolls",)

    way_rolls: dict[MemberId, Faces] = {}
    """Real dice for finding the way, by the guide's name."""

    def march(self, world: Dnd5eWorld, goals: Goals, turn: Turn) -> Dnd5eWorld:
        check_all_present(world, "find the way", way_rolls=self.way_rolls)
        return march_to(world, goals, Orders(way_rolls=self.way_rolls), turn)


class PassDays(PassDaysBase):
    """Let days pass as one entry, on the road or in `town`.

    On the road, conditions stay as they are, everyone forages who can, and the hurt spend hit dice
    unless `hit_dice` is False. With `stay` nobody marches. In town everyone rests under a roof with
    all that they can eat and drink, and with `lodging` it is paid for. With `group`, only that one
    stays or is in town. It stops early when someone worsens, or a group arrives, comes to a stop or
    can go no farther, and says why.
    """

    town_conditions = {
        "pace": "halted",
        "travel": "day",
        "shelter": "permanent",
        "long_rest": True,
        "water_ration": Ration.FULL,
        "food_ration": Ration.FULL,
        "forage_water": "none",
        "forage_food": "none",
    }

    hit_dice: bool = True
    """Whether the hurt spend hit dice."""

    def one_day(self, world: Dnd5eWorld, turn: Turn) -> Dnd5eWorld:
        return end_day(world, Orders(forage=True, heal=self.hit_dice), turn, heeds_stops=True)

    def remark_on(self, world: Dnd5eWorld, turn: Turn) -> None:
        for member in world.present():
            why = why_no_healing(member, world.conditions(member), world.house)
            if why and member.hp < max_hp(member, world.house):
                turn.tell("unhealed", member, why=why)

    def reasons_to_stop(self, before: Dnd5eWorld, after: Dnd5eWorld) -> list[str]:
        reasons = []
        for was in before.present():
            now = after.member(was.id)
            if not now.alive:
                reasons.append(f"{now.name} died")
            elif now.exhaustion > was.exhaustion:
                reasons.append(f"{now.name} reached exhaustion {now.exhaustion}")
            elif now.hp == 1 < was.hp:
                reasons.append(f"{now.name} is down to 1 hit point")
            elif now.starving > was.starving:
                reasons.append(f"{now.name} began to starve")
            elif now.poisoned_until > was.poisoned_until:
                reasons.append(f"{now.name} was poisoned")
        return reasons
