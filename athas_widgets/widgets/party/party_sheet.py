"""The party at a glance, and every value of it to correct."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ...campaign.party import MemberSnapshot, Party
from ...engine.fields import fold
from ...rules.crews import Crew, crews
from ...rules.grammar import count_and_name, singular_of
from ...rules.money import purse
from ...rules.world import Holder, Member, Store, World
from ...ruleset import AnyRuleset
from ..core.base import Reply
from ..core.supplies import Stock, stocks
from .crews import CrewRow, crew_row
from .goods import Details, WithGoods, details_of

_NEAR_MILES = 30
"""A fast day's march."""


@dataclass(frozen=True)
class SheetView:
    own: object
    presets: list[str]
    names: dict[str, str]
    teams: dict[str, list[str]]
    features: dict[str, list[str]]
    """By member, the features that do not go without saying for the race."""
    stocks: dict[str, list[Stock]]
    purses: dict[str, Fraction]
    miles_off: dict[str, Fraction]
    """How far each store that was left behind is from its group."""
    far: set[str]
    """The stores that no group is near, which have a row only while Caravan is open."""
    movable: list[Holder]
    living: dict[str, list[Member | CrewRow]]
    """The living members and crews, by group."""
    dead: dict[str, list[Crew[Member]]]
    crew_details: Details | None
    details: Details | None


def _unusual(member: Member, rules: AnyRuleset) -> list[str]:
    usual = rules.presets.get(member.race, {}).get("features", ())
    return [feature.label for feature in member.features if feature.name not in usual]


def _is_far(world: World, store: Store) -> bool:
    at, groups = store.position, world.groups
    return bool(at and all(at.miles_from(g.position, world.atlas) > _NEAR_MILES for g in groups))


class PartySheet(WithGoods):
    """`value` is the party, as `Campaign.party` gives it."""

    page, title = "widgets/party/party_sheet", "Party"

    def view_model(self, world: World) -> SheetView:
        rules = self.repo.rules
        if not world.members:
            # So that the form is still there for the second member.
            self.ui["tool"] = "add"
        holder = next((h for h in world.holders if h.id == self.ui.get("open")), None)
        living = crews(member for member in world.members if member.alive)
        dead = crews(member for member in world.members if not member.alive)
        opened = next((c.members[0] for c in living if c.id == self.ui.get("crew")), None)
        return SheetView(
            own=rules.views().sheet(world),
            presets=list(rules.presets),
            names=world.names,
            teams={s.id: [crew.name for crew in crews(world.haulers(s))] for s in world.stores},
            features={m.id: _unusual(m, rules) for m in world.members if m.features},
            stocks={group.id: stocks(world, rules, group.id) for group in world.peopled},
            purses={group.id: purse(world.within_reach(group.id)) for group in world.peopled},
            miles_off={
                s.id: s.position.miles_from(world.group(s.group).position, world.atlas)
                for s in world.stores
                if s.position
            },
            far={store.id for store in world.stores if _is_far(world, store)},
            movable=[*world.present(), *world.at_hand()],
            living={
                group.id: [
                    crew_row(world, crew, rules) if crew.many else crew.members[0]
                    for crew in living
                    if crew.members[0].group == group.id
                ]
                for group in world.groups
            },
            dead={g.id: [c for c in dead if c.members[0].group == g.id] for g in world.groups},
            crew_details=details_of(world, opened, rules) if opened else None,
            details=details_of(world, holder, rules) if holder else None,
        )

    def current_value(self, world: World) -> Party[MemberSnapshot]:
        return Party(world, self.repo.rules)

    def do_join(self, **form: Any) -> Reply:
        """Add a member or a crew.

        A crew of people is hired unless the GM says not, and "4 kanks" are kanks.
        """
        rules, (count, name) = self.repo.rules, count_and_name(str(form.get("name", "")))
        if form.get("race") == next(iter(rules.presets)):
            del form["race"]
        preset = rules.preset(form.get("race") or rules.preset_in(singular_of(name)) or "") or {}
        is_new = all(fold(m.crew) != fold(singular_of(name)) for m in self.world.members)
        if count and is_new and not preset.get("beast"):
            form.setdefault("hired", True)
        return self.announce(self.submit("add_member", form))
