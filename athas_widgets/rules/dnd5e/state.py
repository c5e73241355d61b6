"""A 5e campaign's members and conditions."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal

from ..almanac.effects import Effect, Effects, among
from ..amounts import ZERO
from ..copies import replace
from ..goods import SUPPLIES, Supply, Taint
from ..memo import remembered
from ..world import ConditionsBase, Group, Member, OwnConditionsBase, Ration, World
from .book import BOOK
from .house import Abundance, HouseRules, Size
from .shelters import SHELTERS, Shelter, assign_shelters, rooms_in

Pace = Literal["halted", "slow", "normal", "fast"]
Terrain = Literal["normal", "difficult"]
Travel = Literal["day", "night"]

_BODY_LB = {"tiny": 8, "small": 35, "medium": 160, "large": 900, "huge": 4000, "gargantuan": 16000}


def modifier(score: int) -> int:
    return (score - 10) // 2


@dataclass(frozen=True)
class Conditions(ConditionsBase):
    """A group's heat, pace, rations and so on. They carry over until changed."""

    hot: bool = True
    pace: Pace = "normal"
    terrain: Terrain = "normal"
    hours: int = 8
    shelter: Shelter = "temporary"
    long_rest: bool = True
    water_ration: Ration = Ration.FULL
    food_ration: Ration = Ration.FULL
    forage_water: Abundance = "none"
    forage_food: Abundance = "none"
    land: Taint = "clean"
    share_loads: bool = True
    """R19: whether the group shares out its load each morning."""
    travel: Travel = "day"

    def ration(self, supply: Supply) -> Ration:
        return self.water_ration if supply == "water" else self.food_ration

    def abundance(self, supply: Supply) -> Abundance:
        return self.forage_water if supply == "water" else self.forage_food

    def with_effects(self, effects: Effects) -> "Conditions":
        heat, restless = among(effects, "heat"), among(effects, "no long rest")
        if not (heat or restless):
            return self
        hot = max(effect.by for effect in heat) > 1 if heat else self.hot
        return replace(self, hot=hot, long_rest=self.long_rest and not restless)

    def can_find(self, supply: str) -> bool:
        sought = [each for each in SUPPLIES if each == supply or supply not in SUPPLIES]
        return self.pace != "fast" and any(self.abundance(each) != "none" for each in sought)

    def admits(self, effect: Effect) -> bool:
        return (not effect.paces or self.pace in effect.paces) and super().admits(effect)


@dataclass(frozen=True)
class OwnConditions(OwnConditionsBase):
    """Where one member's day differs from the group's."""

    hot: bool | None = None
    shelter: Shelter | None = None
    long_rest: bool | None = None
    water_ration: Ration | None = None
    food_ration: Ration | None = None

    @cached_property
    def said(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None}


@dataclass(frozen=True)
class HitDice:
    """All of a member's hit dice of one size."""

    sides: int
    count: int
    spent: int = 0

    @property
    def left(self) -> int:
        return self.count - self.spent


@dataclass(frozen=True)
class Rolled:
    """The d20s that a player has rolled ahead, for tonight's saves."""

    march: tuple[int, ...] = ()
    hazards: tuple[int, ...] = ()
    thirst: tuple[int, ...] = ()

    @property
    def faces(self) -> tuple[int, ...]:
        return self.march + self.hazards + self.thirst


@dataclass(frozen=True, kw_only=True)
class Character(Member):
    size: Size = "medium"
    strength: int = 10
    constitution: int = 10
    wisdom: int = 10
    own_survival: int | None = None
    own_con_save: int | None = None
    base_speed: int = 30
    base_max_hp: int = 8
    hp: int = 8
    hit_dice: tuple[HitDice, ...] = (HitDice(8, 1),)
    """Largest first."""
    powerful_build: bool = False
    own_body_lb: Fraction | None = None
    water_need: Fraction | None = None
    """Gallons on a day that is not hot, where the member's size does not decide it."""
    food_need: Fraction | None = None
    ignores_heat: bool = False
    forages: tuple[Supply, ...] = SUPPLIES
    """What this member looks for when everyone forages."""
    own: OwnConditions = OwnConditions()
    own_usual: OwnConditions | None = None
    """What `own` goes back to tomorrow, if it was amended for today only."""
    exhaustion: int = 0
    days_without_food: Fraction = ZERO
    starving: bool = False
    poisoned_until: int = 0
    """The last day of being poisoned."""
    foraged: tuple[Supply, ...] = ()
    """The supplies that this member has already looked for today."""
    rolled: Rolled | None = None

    @property
    def awake(self) -> bool:
        return self.present and self.hp > 0

    @property
    def usual_survival(self) -> int:
        return modifier(self.wisdom)

    @property
    def survival(self) -> int:
        return self.usual_survival if self.own_survival is None else self.own_survival

    @property
    def con_save(self) -> int:
        return modifier(self.constitution) if self.own_con_save is None else self.own_con_save

    @property
    def usual_body_lb(self) -> Fraction:
        return Fraction(_BODY_LB[self.size])

    @property
    def body_lb(self) -> Fraction:
        return self.usual_body_lb if self.own_body_lb is None else self.own_body_lb

    @property
    def level(self) -> int:
        return sum(dice.count for dice in self.hit_dice)

    @property
    def hit_dice_left(self) -> int:
        return sum(dice.left for dice in self.hit_dice)


@dataclass(frozen=True, kw_only=True)
class Dnd5eWorld(World[Character, Conditions]):
    book = BOOK

    members: tuple[Character, ...] = ()
    groups: tuple[Group[Conditions], ...] = (Group(conditions=Conditions(), standing=Conditions()),)
    house: HouseRules = field(default_factory=HouseRules)
    rolls_called: bool = False
    """Whether the GM has asked the players for tonight's saves."""

    def conditions(self, member: Character) -> Conditions:
        """Return the group's conditions under today's effects, with the member's own on top."""
        if member is self._members.get(member.id):
            return self._conditions(member.id)
        return self._conditions_of(member)

    @remembered
    def _conditions(self, member: str) -> Conditions:
        return self._conditions_of(self.member(member))

    def _conditions_of(self, member: Character) -> Conditions:
        today, said = self.group(member.group).conditions, member.own.said
        if effects := self.effects_on(member):
            today = today.with_effects(effects)
            if shelter := self.roof(member.group).get(member.id):
                own = said.get("shelter", today.shelter)
                said = said | {"shelter": max(shelter, own, key=SHELTERS.index)}
        return replace(today, **said) if said else today

    def outdoors(self, group: str) -> Conditions:
        return self.group(group).conditions.with_effects(self.effects(group))

    @remembered
    def roof(self, group: str) -> dict[str, Shelter]:
        """Return the shelter that effects give, by member id. People get places before beasts."""
        if not (rooms := rooms_in(self.effects(group))):
            return {}
        in_turn = sorted(self.present(group), key=lambda member: member.beast)
        return assign_shelters(rooms, ((member.id, member.size) for member in in_turn))

    def why_locked(self, member: Member) -> str:
        """Say why a player may change nothing, or return "".

        Anyone's roll locks the whole group, since they all share their water and their load.
        """
        rolled = any(other.rolled for other in self.present(member.group))
        return "Tonight’s first dice are rolled, so ask the GM for any change." if rolled else ""

    def poisoned(self, member: Character) -> bool:
        return member.poisoned_until >= self.day
