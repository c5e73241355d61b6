"""The state of a campaign: who is where, with what, on which day."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, Self

from typing_extensions import TypeVar

from .almanac.almanac import AlmanacIndex, Book
from .almanac.articles import Article
from .almanac.effects import ADDING, Effect, Effects, among
from .amounts import HALF, ZERO, total
from .atlas.places import Atlas, Spot, tyr_region
from .atlas.position import Position
from .calendar import Calendar, Date
from .copies import replace
from .course import Course, course_of
from .goods import Item, Lot, Pack, Supply
from .memo import remembered
from .prepared import Prepared
from .prices import Ware
from .route import Journey, Marched, Route
from .turn import Chance, Named
from .words import spelling

FIRST_GROUP = "#0"


Permission = Literal["watch", "roll", "pack", "gain"]
"""What players may do from their own pages. Each allows all that those before it do."""


class Ration(StrEnum):
    FULL = "full"
    HALF = "half"
    NONE = "none"

    def of(self, need: Fraction) -> Fraction:
        return need if self is Ration.FULL else need * HALF if self is Ration.HALF else ZERO


RATIONS = (Ration.NONE, Ration.HALF, Ration.FULL)


def marks_reached(amount: Any, need: Any) -> tuple[Any, Any]:
    """R1, S6: say whether an amount is at least half of the need, and whether it is all of it.

    Takes numbers or arrays.
    """
    return amount * 2 >= need, amount >= need


def ration_had(amount: Fraction, need: Fraction) -> Ration:
    # Cross-multiply, since integers compare several times as fast as fractions.
    (had, over), (needed, under) = amount.as_integer_ratio(), need.as_integer_ratio()
    return RATIONS[sum(marks_reached(had * under, needed * over))]


@dataclass(frozen=True)
class Choice:
    """Marks a member's own ration of a supply as their player's choice."""

    supply: Supply
    in_place_of: Ration | None
    """The ration that the GM had set for this member, if any. It still limits them."""


@dataclass(frozen=True)
class OwnConditionsBase:
    """Where one member's day differs from the group's. Each rule set declares the fields."""

    if TYPE_CHECKING:
        water_ration: Ration | None = None


@dataclass(frozen=True, kw_only=True)
class Holder:
    """Anyone or anything that keeps goods."""

    id: str
    name: str
    group: str = FIRST_GROUP
    pack: Pack = Pack()
    position: Position | None = None
    """Where it died, or was left behind. Otherwise it is with its group."""
    believed: Position | None = None
    """Where that was thought to be, if its group was lost."""
    ware: str = ""
    """What a beast or a vehicle was bought as, and so sells as."""


@dataclass(frozen=True, kw_only=True)
class Member(Holder):
    """A person or a beast."""

    race: str = "human"
    beast: bool = False
    crew: str = ""
    """What each of their crew is called, such as "Guard"."""
    hired: bool = False
    wage: Fraction = ZERO
    """Ceramic pieces a day, while hired."""
    alive: bool = True
    cause_of_death: str = ""
    off_screen: bool = False
    rides: str | None = None
    """The id of a mount or vehicle."""
    hauls: str | None = None
    """The id of the vehicle that this member is hitched to, or the pile that it drags."""
    drunk: Fraction = ZERO
    """The gallons drunk so far today."""
    eaten: Fraction = ZERO
    had_defiled: bool = False
    features: tuple[Article, ...] = ()
    """Copies from the almanac, which follow it when it is changed."""
    spent_off_sheet: tuple[str, ...] = ()
    """For each of today's casts whose feature has since been taken off, that feature's id."""
    own_choices: tuple[Choice, ...] = ()

    if TYPE_CHECKING:
        # Each rule set declares these with its own types, at their place in the stored order.
        own: OwnConditionsBase = OwnConditionsBase()
        own_usual: OwnConditionsBase | None = None

    @property
    def present(self) -> bool:
        return self.alive and not self.off_screen

    @property
    def awake(self) -> bool:
        return self.present

    def with_features(self, features: tuple[Article, ...]) -> Self:
        """Replace the features, while today's casts stay spent whichever come and go."""
        spent = Counter(self.spent_off_sheet) + Counter({f.id: f.spent for f in self.features})
        kept = tuple(replace(feature, spent=spent.pop(feature.id, 0)) for feature in features)
        return replace(self, features=kept, spent_off_sheet=tuple(spent.elements()))

    def had(self, supply: Supply) -> Fraction:
        return self.drunk if supply == "water" else self.eaten


@dataclass(frozen=True, kw_only=True)
class Store(Holder):
    """A vehicle, or a pile that stays where it is left."""

    kind: Literal["vehicle", "pile"]
    weight: Fraction = ZERO
    left_on: int | None = None
    """The day that its group went on without it."""


VEHICLES = {"cart": Fraction(200), "wagon": Fraction(400)}


@dataclass(frozen=True, kw_only=True)
class Source:
    """A spell, a well or an inn. It needs no container on the day that it gives."""

    id: str = ""
    name: str
    group: str = FIRST_GROUP
    water: Fraction = ZERO
    food: Fraction = ZERO
    feeds: int = 0
    unlimited: tuple[Supply, ...] = ()
    daily: bool = False
    spoils: bool = False
    """Whether its food does not keep."""
    stays: bool = False
    """Whether it is where the group stands, and ends when the group marches on."""
    spell: bool = False
    """Whether it gives whatever the almanac's feature of its name does."""
    used_water: Fraction = ZERO
    used_food: Fraction = ZERO

    def left(self, supply: Supply) -> Fraction:
        return self.water - self.used_water if supply == "water" else self.food - self.used_food

    def less(self, supply: Supply, amount: Fraction) -> "Source":
        if supply in self.unlimited:
            return self
        if supply == "water":
            return replace(self, used_water=self.used_water + amount)
        return replace(self, used_food=self.used_food + amount)


@dataclass(frozen=True)
class ConditionsBase:
    """The conditions that both rule sets have. An empty name means none."""

    ground: str = ""
    guide: str = ""
    """A member's id."""
    weather_table: str = ""

    if TYPE_CHECKING:
        # Each rule set declares these with its own types, at their place in the stored order.
        terrain: str = ""
        travel: str = ""
        water_ration: Ration = Ration.FULL

    def can_find(self, supply: str) -> bool:
        """Say whether land and pace allow foraging for a supply or, if it is empty, for any."""
        raise NotImplementedError

    def admits(self, effect: Effect) -> bool:
        ground = spelling(self.ground) if effect.on or effect.not_on else ""
        return (
            (not effect.on or ground in map(spelling, effect.on))
            and ground not in map(spelling, effect.not_on)
            and (not effect.foraging or self.can_find(effect.of))
        )


M = TypeVar("M", bound=Member)
C = TypeVar("C", bound=ConditionsBase)
# With these defaults a plain `World` or `Group` is that of any rule set, and has what all share.
M_co = TypeVar("M_co", bound=Member, default=Member, covariant=True)
C_co = TypeVar("C_co", bound=ConditionsBase, default=ConditionsBase, covariant=True)


@dataclass(frozen=True, kw_only=True)
class Group(Generic[C_co]):
    """Whoever is together. Sharing, conditions and miles go by group."""

    id: str = FIRST_GROUP
    name: str = "Party"
    conditions: C_co
    """The conditions in force.

    `rules.conditions` works them out from the next three, and the leg.
    """
    standing: C_co
    overrides: dict[str, Any] = field(default_factory=dict)
    """What the GM has set otherwise than the standing ground does."""
    for_today: dict[str, Any] = field(default_factory=dict)
    """What an amendment has set for today only."""
    position: Position = Position()
    miles: Fraction = ZERO
    """All the miles that it has gained."""
    marched: Marched = Marched()
    excess: tuple[Lot, ...] = ()
    """R13: water found today that no container had room for."""
    morning_pace: Fraction | None = None
    """R18: its share of a day's miles, fixed on setting out so that finds do not change it."""
    journey: Journey | None = None
    weather: Article | None = None
    """Today's weather."""
    events: Effects = ()
    """What hazards and tables have brought for the rest of today."""
    lost: bool | None = None
    """Whether it loses its way today, once the GM has said or the guide has tried."""
    astray: Fraction = ZERO
    """How far along its way it believes that it is, beyond where it is."""
    trail: tuple[Spot, ...] = ()
    tolls: dict[Spot, Fraction] = field(default_factory=dict)
    """What it owes for water, by place."""

    @property
    def travel_today(self) -> str:
        """Return how most of today's march was or will be made: by day, by night or not at all."""
        return self.marched.travel or self.conditions.travel


@dataclass(frozen=True, kw_only=True)
class World(Generic[M_co, C_co]):
    """A campaign's whole state. Each rule set's subclass has its own members and house rules."""

    book: ClassVar[Book]

    name: str = ""
    day: int = 1
    members: tuple[M_co, ...] = ()
    stores: tuple[Store, ...] = ()
    groups: tuple[Group[C_co], ...] = ()
    sources: tuple[Source, ...] = ()
    own_items: tuple[Item, ...] = ()
    """Gear that the GM has typed in, offered again beside the SRD's."""
    routes: tuple[Route, ...] = ()
    articles: tuple[Article, ...] = ()
    """The GM's own articles."""
    own_atlas: Atlas | None = None
    """The whole map, once the GM has changed any of it."""
    wares: tuple[Ware, ...] = ()
    """The GM's own wares, and those whose prices have been changed."""
    wages_owed: dict[str, Fraction] = field(default_factory=dict)
    """The wages owed, by the name of the crew or the member. They outlast a dismissal."""
    odd_bits: int = 0
    """How many bits have been left over when coins were shared, which says whose turn is next."""
    prepared: tuple[Prepared, ...] = ()
    calendar: Calendar = Calendar()
    players_may: Permission = "pack"
    game_nights: int = 0
    """How many game nights the GM has marked."""
    chance: Chance = Chance()

    @property
    def atlas(self) -> Atlas:
        return self.own_atlas or tyr_region()

    @property
    def date(self) -> Date:
        return self.calendar.on(self.day)

    @cached_property
    def almanac(self) -> AlmanacIndex:
        return AlmanacIndex(self.book, self.articles)

    @cached_property
    def _members(self) -> dict[str, M_co]:
        return {member.id: member for member in self.members}

    @cached_property
    def _groups(self) -> dict[str, Group[C_co]]:
        return {group.id: group for group in self.groups}

    @cached_property
    def _passengers(self) -> dict[str, list[M_co]]:
        carried: dict[str, list[M_co]] = {}
        for member in self.members:
            if member.rides:
                carried.setdefault(member.rides, []).append(member)
        return carried

    @property
    def holders(self) -> tuple[Holder, ...]:
        return self.members + self.stores

    @property
    def names(self) -> dict[str, str]:
        """Return the name of every holder, group, source and route, by id."""
        named: list[Named] = [*self.holders, *self.groups, *self.sources, *self.routes]
        return {thing.id: thing.name for thing in named}

    def member(self, id: str) -> M_co:
        return self._members[id]

    def store(self, id: str) -> Store:
        return next(store for store in self.stores if store.id == id)

    def holder(self, id: str) -> Holder:
        return self._members.get(id) or self.store(id)

    def group(self, id: str) -> Group[C_co]:
        return self._groups[id]

    def source(self, id: str) -> Source:
        return next(source for source in self.sources if source.id == id)

    def present(self, group: str | None = None) -> list[M_co]:
        """List the living who are on screen, in sheet order: those of one group, or all."""
        return [m for m in self.members if group in (None, m.group) and m.present]

    @cached_property
    def peopled(self) -> list[Group[C_co]]:
        """List the groups that have anyone present."""
        ids = {member.group for member in self.members if member.present}
        return [group for group in self.groups if group.id in ids]

    @property
    def main_group(self) -> Group[C_co]:
        """Return the group meant when none is named: the first that has anyone present."""
        return (self.peopled or self.groups)[0]

    def at_hand(self, group: str | None = None) -> list[Store]:
        return [s for s in self.stores if s.left_on is None and group in (None, s.group)]

    def within_reach(self, group: str | None = None) -> list[Holder]:
        """List the holders in the order that they are drained: piles, vehicles, beasts, people."""
        stores = sorted(self.at_hand(group), key=lambda store: store.kind != "pile")
        return [*stores, *sorted(self.present(group), key=lambda member: not member.beast)]

    def stock(self, supply: Supply, group: str | None = None) -> Fraction:
        """Return the amount within reach.

        A group with nobody present is skipped, unless all are empty.
        """
        groups = [group] if group else [g.id for g in self.peopled or self.groups]
        holders = [holder for id in groups for holder in self.within_reach(id)]
        return total([holder.pack.amount(supply) for holder in holders])

    def course_of(self, group: Group) -> Course | None:
        """Return the rest of a group's journey, as the map now has it."""
        if self._groups.get(group.id) is group:
            return self.course(group.id)
        return course_of(self.atlas, group.journey, group.position)

    @remembered
    def course(self, group: str) -> Course | None:
        party = self.group(group)
        return course_of(self.atlas, party.journey, party.position)

    def sources_of(self, group: str) -> list[Source]:
        return [source for source in self.sources if source.group == group]

    def ground(self, group: str) -> Article | None:
        conditions = self.group(group).conditions
        return self.almanac.get("ground", conditions.ground) if conditions.ground else None

    @remembered
    def effects(self, group: str) -> Effects:
        """List the effects in force today for a whole group. A feature's owner must be awake."""
        party = self.group(group)
        around = (article for article in (party.weather, self.ground(group)) if article)
        owners = (m for m in self.members if m.features and m.group == group and m.awake)
        effects = [*(effect for article in around for effect in article.effects), *party.events]
        effects += [effect for m in owners for feature in m.features for effect in feature.lent]
        once = dict.fromkeys(effect for effect in effects if effect.kind not in ADDING)
        return self._in_force(group, (*once, *(e for e in effects if e.kind in ADDING)))

    def effects_on(self, member: Member) -> Effects:
        """List the group's effects, and those of the member's own features."""
        if not (member.features and member.awake):
            return self.effects(member.group)
        if member is self._members.get(member.id):
            return self._effects_on(member.id)
        return self._with_own(member)

    @remembered
    def _effects_on(self, member: str) -> Effects:
        return self._with_own(self.member(member))

    def _with_own(self, member: Member) -> Effects:
        own = tuple(effect for feature in member.features for effect in feature.own)
        return self._in_force(member.group, self.effects(member.group) + own)

    def _in_force(self, group: str, effects: Effects) -> Effects:
        conditions = self.group(group).conditions
        held = tuple(filter(conditions.admits, effects))
        return tuple(e for e in held if not e.foraging) if among(held, "no foraging") else held

    def why_locked(self, member: Member) -> str:
        """Say why a player may change nothing: a die or a card is at stake, and could be dodged."""
        raise NotImplementedError

    def riders(self, holder: Holder) -> list[M_co]:
        return self._passengers.get(holder.id, [])

    def haulers(self, store: Store) -> list[M_co]:
        return [member for member in self.members if member.hauls == store.id]

    def put(self, *changed: Holder | Group | Source) -> Self:
        """Return the world with these in place of the things that have their ids."""
        new: dict[str, Any] = {thing.id: thing for thing in changed}
        return replace(
            self,
            members=tuple(new.get(m.id, m) for m in self.members),
            stores=tuple(new.get(s.id, s) for s in self.stores),
            groups=tuple(new.get(g.id, g) for g in self.groups),
            sources=tuple(new.get(s.id, s) for s in self.sources),
        )

    def repacked(self, packs: dict[str, Pack]) -> Self:
        return self.put(*(replace(self.holder(id), pack=pack) for id, pack in packs.items()))

    def free_name(self, name: str) -> str:
        """Return the name, numbered if a holder has it already."""
        taken = {holder.name.casefold() for holder in self.holders}
        names = (f"{name} {n}" if n > 1 else name for n in range(1, len(taken) + 2))
        return next(name for name in names if name.casefold() not in taken)


W = TypeVar("W", bound=World)
