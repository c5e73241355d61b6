"""What the party sheet and the players' pages show of a 5e party."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from ...rules.almanac.weather import without_todays_effects
from ...rules.crews import crews
from ...rules.dnd5e import load, travel
from ...rules.dnd5e.balance import shared_out
from ...rules.dnd5e.day import outlook_of
from ...rules.dnd5e.exhaustion import effects, max_hp
from ...rules.dnd5e.forage import forage_check, why_player_cannot
from ...rules.dnd5e.house import SIZES
from ...rules.dnd5e.pace import slowest
from ...rules.dnd5e.rest import shedding_effect
from ...rules.dnd5e.starvation import hunger_limit
from ...rules.dnd5e.state import Character, Dnd5eWorld, modifier
from ...rules.goods import SUPPLIES, Supply
from ...rules.world import Holder
from ...widgets.core.views import Tonight, Views
from ..commands.fields import spell_hit_dice, spell_spent
from .camp import Risk, risk_of, tonight


class MemberRow(NamedTuple):
    member: Character
    max_hp: int
    effects: tuple[str, ...]
    poisoned: bool
    hunger_limit: int
    load: Fraction
    thresholds: tuple[Fraction, ...]
    burden: int
    speed: int
    sheds: bool

    @property
    def hit_dice(self) -> tuple[str, str]:
        """Spell all of the member's hit dice, and those spent."""
        return spell_hit_dice(self.member.hit_dice), spell_spent(self.member)

    @property
    def modifiers(self) -> tuple[int, int]:
        """Return the Wisdom and Constitution modifiers."""
        return modifier(self.member.wisdom), modifier(self.member.constitution)


class GroupSpeed(NamedTuple):
    """A group's miles a day, with whoever is slowing it and their speed."""

    miles: Fraction
    today: Fraction
    held_by: Holder | None
    speed: int
    once_shared: bool


@dataclass(frozen=True)
class PartyView:
    rows: "_Rows"
    crews: dict[str, tuple[int, int, bool]]
    """By crew: how many are encumbered, the slowest's speed, and whether that is below usual."""
    paces: dict[str, GroupSpeed]
    hauls: dict[str, tuple[Fraction, int]]
    """Each vehicle's or pile's pounds, and the most that its team can pull."""
    sizes: tuple[str, ...] = SIZES


@dataclass(frozen=True)
class OwnSheetView:
    row: MemberRow
    risk: Risk | None
    tries: list[tuple[Supply, str, int]]
    """For each supply: why the player cannot look for it, if so, and the roll's `D20Test.lean`."""


def _row(world: Dnd5eWorld, member: Character) -> MemberRow:
    return MemberRow(
        member,
        max_hp(member, world.house),
        effects(member.exhaustion, world.house),
        world.poisoned(member),
        hunger_limit(member.constitution),
        load.load(world, member),
        load.thresholds(member),
        load.burden(world, member),
        load.speed(world, member),
        member.exhaustion > member.starving and bool(shedding_effect(world, member)),
    )


class _Rows(dict[str, MemberRow]):
    """The party sheet's rows, by member.

    Each is worked out when it is shown, which most of a crew are not.
    """

    def __init__(self, world: Dnd5eWorld) -> None:
        self._world = world

    def __missing__(self, id: str) -> MemberRow:
        return self.setdefault(id, _row(self._world, self._world.member(id)))


def _crew(world: Dnd5eWorld, members: list[Character]) -> tuple[int, int, bool]:
    slowest_speed, usual = min((load.speed(world, m), m.base_speed) for m in members)
    return sum(load.burden(world, m) > 0 for m in members), slowest_speed, slowest_speed < usual


def _pace(world: Dnd5eWorld, group: str) -> GroupSpeed:
    conditions, best = world.group(group).conditions, travel.best_pace(world, group)
    today = travel.conditions_today(world, group), travel.morning_pace(world, group)
    shared = shared_out(world, group) or world
    held = isinstance(best.holder, Character)
    return GroupSpeed(
        travel.miles_at(without_todays_effects(world), group, conditions, best.share),
        travel.miles_at(world, group, *today),
        best.holder,
        load.speed(shared, shared.member(best.holder.id)) if best.holder and held else 0,
        best.share > slowest(world, group).share,
    )


class Dnd5eViews(Views[Dnd5eWorld]):
    def sheet(self, world: Dnd5eWorld) -> PartyView:
        living = (member for member in world.members if member.alive)
        return PartyView(
            _Rows(world),
            {c.id: _crew(world, c.members) for c in crews(living) if c.many},
            {group.id: _pace(world, group.id) for group in world.peopled},
            {s.id: (load.load(world, s), load.haul_limits(world, s)[0]) for s in world.stores},
        )

    def camp(
        self, world: Dnd5eWorld, draft: Mapping[str, Any], *, each: Collection[str] = ()
    ) -> Tonight:
        return tonight(world, draft, each=each)

    def player(self, world: Dnd5eWorld, member: str) -> OwnSheetView | None:
        if not member:
            return None
        me = world.member(member)
        lean = forage_check(world, me, "water", "limited").lean
        tries = [(supply, why_player_cannot(world, me, supply), lean) for supply in SUPPLIES]
        risk = risk_of(world, outlook_of(world, member)) if me.present else None
        # Where the land has nothing, as in any town, foraging is not worth a word.
        is_bare = not any(map(world.group(me.group).conditions.can_find, SUPPLIES))
        return OwnSheetView(_row(world, me), risk, [] if is_bare and not me.foraged else tries)
