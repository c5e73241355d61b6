"""A SAGA campaign's heroes, deck and unfinished actions."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, cast

from ..almanac.effects import HazardTerms
from ..amounts import HALF, ZERO
from ..world import ConditionsBase, Group, Member, OwnConditionsBase, Ration, World
from .book import BOOK
from .cards import ABILITIES, DECK, Ability, Aura, Card, aura

Travel = Literal["day", "night", "inactive"]
Terrain = Literal["road", "clear", "hills", "desert", "mountains"]
Armor = Literal["none", "very light", "light", "medium", "heavy", "very heavy"]
Build = Literal["small", "ordinary", "half-giant", "kank", "inix", "mekillot"]
Abundance = Literal["none", "very little", "limited", "abundant"]
Purpose = Literal["action", "desperation", "armor", "hazard", "search", "way", "wound"]
ActionStage = Literal["card", "flip", "edge", "nature", "aura", "payment", "done"]

WATER = "water"
"""The lack that a dry day brings. The Narrator can name others."""


def _water_needs() -> dict[Build, Fraction]:
    return {
        "small": HALF,  # S3
        "ordinary": Fraction(1),
        "half-giant": Fraction(4),
        "kank": Fraction(2),
        "inix": Fraction(8),
        "mekillot": Fraction(16),
    }


@dataclass(frozen=True)
class HouseRules:
    dragons_by_value: bool = False
    """S1: whether a Dragon's aura goes by its value, like any other card's."""
    water_needs: dict[Build, Fraction] = field(default_factory=_water_needs)
    desperate_under_half: bool = False
    """Whether a check is owed on less than half, and not only on nothing."""
    search_difficulty: dict[Abundance, int] = field(
        default_factory=lambda: {"abundant": 8, "limited": 12, "very little": 16}
    )
    search_gallons: dict[Abundance, Fraction] = field(
        default_factory=lambda: {
            "abundant": Fraction(4), "limited": Fraction(2), "very little": Fraction(1),
        }
    )  # fmt: skip


@dataclass(frozen=True)
class Conditions(ConditionsBase):
    travel: Travel = "day"
    terrain: Terrain = "desert"
    water_ration: Ration = Ration.FULL
    forage_water: Abundance = "none"

    def can_find(self, supply: str) -> bool:
        return self.forage_water != "none"


@dataclass(frozen=True)
class OwnConditions(OwnConditionsBase):
    """Where one hero's day differs from the group's."""

    travel: Travel | None = None
    water_ration: Ration | None = None


@dataclass(frozen=True)
class Desperation:
    lack: str
    nature: int
    mad: bool = False


@dataclass(frozen=True)
class Week:
    """S5: a thri-kreen's totals since it was last reckoned."""

    days: int = 0
    needed: Fraction = ZERO
    drunk: Fraction = ZERO


@dataclass(frozen=True, kw_only=True)
class Hero(Member):
    agility: int = 5
    dexterity: int = 5
    endurance: int = 5
    strength: int = 5
    reason: int = 5
    perception: int = 5
    spirit: int = 5
    presence: int = 5
    nature: int = 5
    hand_size: int = 4
    hand: tuple[Card, ...] = ()
    wounds: int = 0
    """Cards lost and not yet healed."""
    hurt: int = 0
    """The damage taken by one who has no hand to pay it from."""
    edge: int = 0
    edge_in: tuple[str, ...] = ()
    """The actions or skills that the Edge is for. With none named, it is for all."""
    armor: Armor = "none"
    armor_on: bool = False
    armor_worn: bool = False
    """Whether the armor counts as worn today, even if it is now off."""
    armor_scene: bool = False
    """Whether the hero has been in an armor scene today."""
    searched: bool = False
    """Whether the hero has looked for water today."""
    build: Build = "ordinary"
    water_need: Fraction | None = None
    weekly: bool = False
    """S5: whether the hero needs in a week what another needs in a day."""
    own: OwnConditions = OwnConditions()
    own_usual: OwnConditions | None = None
    """What `own` goes back to tomorrow, if it was amended for today only."""
    penalty: int = 0
    """S7: the Endurance lost."""
    overheated: bool = False
    last_drunk: Ration = Ration.FULL
    """The ration that the hero had when dehydration was last checked."""
    week: Week = Week()
    desperations: tuple[Desperation, ...] = ()

    @property
    def current_endurance(self) -> int:
        return self.endurance - self.penalty

    @property
    def unconscious(self) -> bool:
        return self.wounds >= self.hand_size if self.hand_size else self.hurt >= self.endurance

    @property
    def awake(self) -> bool:
        return self.present and not self.unconscious

    @property
    def mad(self) -> bool:
        return any(desperation.mad for desperation in self.desperations)

    @property
    def current_nature(self) -> int:
        return max([self.nature, *(desperation.nature for desperation in self.desperations)])

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(map(self.score, ABILITIES))

    def score(self, ability: Ability) -> int:
        score: int = getattr(self, ability)
        return score


@dataclass(frozen=True, kw_only=True)
class Action:
    """An action from its call to its result. `stage` is what it waits for."""

    id: str
    hero: str
    name: str = ""
    """What is being tried or, for desperation, what is lacking."""
    purpose: Purpose = "action"
    ability: Ability
    difficulty: int
    opposition: int = 0
    penalised: bool
    has_edge: bool
    stage: ActionStage = "card"
    score: int = 0
    penalty: int = 0
    card: Card | None = None
    flips: tuple[Card, ...] = ()
    edge_card: Card | None = None
    drawn: Card | Aura | None = None
    """The card drawn after a failure, for Nature or for dehydration."""
    own_deck: bool = False
    """Whether it is played from the table's own cards."""
    on_table: tuple[Card, ...] = ()
    """The app's cards that it holds until it is done."""
    hazard: HazardTerms | None = None
    damage: int = 0
    """The damage that a wound must be paid for in cards."""
    notes: tuple[str, ...] = ()
    """Notes on the effects that have changed its difficulty."""

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(card for card in (self.card, *self.flips, self.edge_card) if card)

    @property
    def total(self) -> int:
        return self.score - self.penalty + sum(card.value for card in self.cards)

    @property
    def target(self) -> int:
        return self.difficulty + self.opposition

    @property
    def success(self) -> bool:
        """Say whether the total meets the target: a tie succeeds."""
        return self.card is not None and self.total >= self.target

    @property
    def mishap(self) -> bool:
        return self.card is not None and self.card.suit == "dragons" and not self.success


@dataclass(frozen=True, kw_only=True)
class SagaWorld(World[Hero, Conditions]):
    book = BOOK

    members: tuple[Hero, ...] = ()
    groups: tuple[Group[Conditions], ...] = (Group(conditions=Conditions(), standing=Conditions()),)
    house: HouseRules = field(default_factory=HouseRules)
    pile: tuple[Card, ...] = DECK
    """The cards to draw, the top one first."""
    discards: tuple[Card, ...] = ()
    own_deck: bool = False
    """Whether the table has real cards, so that no hands are tracked."""
    actions: tuple[Action, ...] = ()
    """The actions that are called and not yet done."""
    last_action: Action | None = None
    last_drawn: tuple[Card, ...] = ()
    thirst_has_killed: bool = False

    def travel(self, hero: Hero) -> Travel:
        return hero.own.travel or cast(Travel, self.group(hero.group).travel_today)

    def why_locked(self, member: Member) -> str:
        waiting = any(action.hero == member.id for action in self.actions)
        return "Finish your action first, or ask the Narrator for any change." if waiting else ""

    def aura(self, card: Card | Aura) -> Aura:
        return aura(card, dragons_by_value=self.house.dragons_by_value)
