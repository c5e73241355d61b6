"""What Camp shows of a 5e party: who holds it back, and who risks what tonight."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar

from ...engine.speech import aside, plural
from ...rules.amounts import total
from ...rules.dnd5e.d20 import D20Test
from ...rules.dnd5e.day import preview
from ...rules.dnd5e.exhaustion import DEATH, max_hp
from ...rules.dnd5e.holdup import Holdup, holdup
from ...rules.dnd5e.needs import need_notes
from ...rules.dnd5e.preview import Outlook
from ...rules.dnd5e.rest import long_rest_allows_hit_dice, why_no_healing
from ...rules.dnd5e.starvation import hunger_limit
from ...rules.dnd5e.state import Character, Dnd5eWorld
from ...rules.dnd5e.travel import miles_notes, too_late_to_hurry
from ...rules.dnd5e.way import todays_check
from ...rules.goods import SUPPLIES
from ...rules.grammar import series
from ...rules.world import Ration
from ...widgets.core.views import Tonight, WayCheck
from ..commands.day import EndDay


@dataclass(frozen=True)
class Risk:
    outlook: Outlook
    member: Character
    typed: set[str]
    """The arguments of End day that have something for this member."""
    opened: bool
    """Whether the member's own conditions are on show."""
    full: bool
    wounds: str
    heals: bool
    notes: list[str]
    """Notes on what changes the member's needs."""

    @property
    def save(self) -> D20Test | None:
        return self.outlook.evening.save(self.member.exhaustion)

    @property
    def unfed(self) -> tuple[Fraction, int]:
        """Return the days without food by morning, and the limit."""
        night = self.outlook.evening.night(0, saved=True)
        return night.days_without_food, hunger_limit(self.member.constitution)

    @property
    def thirsty(self) -> bool:
        return self.outlook.evening.had["water"] is not Ration.FULL

    @property
    def hungry(self) -> bool:
        return self.outlook.evening.had["food"] is not Ration.FULL

    def _chance(self, levels: range) -> Fraction:
        return total([p for level, p in self.outlook.chances.items() if level in levels])

    @property
    def dies(self) -> Fraction:
        return self._chance(range(DEATH, DEATH + 1))

    @property
    def weakens(self) -> Fraction:
        return self._chance(range(self.member.exhaustion + 1, DEATH))

    @property
    def recovers(self) -> Fraction:
        return self._chance(range(self.member.exhaustion))

    @property
    def matters(self) -> bool:
        troubled = self.wounds or self.member.had_defiled or self.member.exhaustion or not self.full
        tried = self.outlook.forced_hours or self.outlook.hazards
        return bool(self.opened or self.typed or troubled or tried)


@dataclass(frozen=True)
class Dnd5eTonight(Tonight):
    """What ending the day would do to a 5e party. Each mapping is by group."""

    risks: dict[str, list[Risk]]
    holdups: dict[str, Holdup | None]
    slowed_by: dict[str, Character | None]
    hours: ClassVar = {hours: f"for {plural(hours, 'hour')}" for hours in range(25)}


def _wounds(world: Dnd5eWorld, member: Character) -> tuple[str, bool]:
    """Return a sentence on how a hurt member heals tonight, and whether hit dice can be spent."""
    if member.hp >= max_hp(member, world.house):
        return "", False
    today = world.conditions(member)
    if why := why_no_healing(member, today, world.house):
        return f"Hurt, and {why}." if member.hp else f"{why[0].upper()}{why[1:]}.", False
    if today.shelter == "permanent":
        return "Hurt, and heals in full under this roof.", False
    dice = plural(member.hit_dice_left, "hit die", "hit dice")
    return f"Hurt, with {dice} to spend.", long_rest_allows_hit_dice(today.shelter, world.house)


def _way(world: Dnd5eWorld, group: str) -> WayCheck | None:
    if not (due := todays_check(world, group)):
        return None
    guide, check = due
    lean = (", with advantage", "", f", at disadvantage from {series(check.hindrances)}")
    said = f"Survival {check.bonus:+}, DC {check.dc}{lean[1 - check.lean]}{aside(check.notes)}"
    return WayCheck(guide, said, 1 - check.chance)


def risk_of(
    world: Dnd5eWorld,
    outlook: Outlook,
    draft: Mapping[str, Any] | None = None,
    each: Collection[str] = (),
) -> Risk:
    member, had = outlook.evening.member, outlook.evening.had
    typed = {name for name, by_member in (draft or {}).items() if member.id in by_member}
    opened = member.id in each or bool(typed - {"hit_dice", *EndDay.real_luck})
    notes = list(dict.fromkeys(n for s in SUPPLIES for n in need_notes(world, member, s)))
    full = had["water"] is had["food"] is Ration.FULL
    return Risk(outlook, member, typed, opened, full, *_wounds(world, member), notes)


def tonight(
    world: Dnd5eWorld, draft: Mapping[str, Any], *, each: Collection[str] = ()
) -> Dnd5eTonight:
    day = preview(world, EndDay.read(draft, world).orders(world))
    return Dnd5eTonight(
        day.world,
        {
            group: {s: total([e.helpings[s].amount for e in evenings]) for s in SUPPLIES}
            for group, evenings in day.evenings.items()
        },
        {group: miles_notes(world, group) for group in day.outlooks},
        {group: _way(world, group) for group in day.outlooks},
        {g: [risk_of(world, one, draft, each) for one in its] for g, its in day.outlooks.items()},
        {
            g.id: holdup(world, g.id) if g.conditions.pace != "halted" else None
            for g in world.peopled
        },
        {group: too_late_to_hurry(world, group) for group in day.outlooks},
    )
