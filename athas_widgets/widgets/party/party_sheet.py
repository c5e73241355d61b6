"""The party at a glance, and every value of it to correct."""

from dataclasses import dataclass
from fractions import Fraction

from ...campaign.party import MemberSnapshot, Party
from ...rules.money import purse
from ...rules.world import AnyWorld, Holder, Member
from ...ruleset import AnyRuleset
from ..core.supplies import Stock, stocks
from .goods import Details, WithGoods, details_of


@dataclass(frozen=True)
class SheetView:
    own: object
    presets: list[str]
    names: dict[str, str]
    teams: dict[str, list[str]]
    features: dict[str, list[str]]
    """By member, those that do not go without saying for the race."""
    stocks: dict[str, list[Stock]]
    purses: dict[str, Fraction]
    miles_off: dict[str, Fraction]
    """How far each store that was left behind is from its group."""
    movable: list[Holder]
    details: Details | None


def _unusual(member: Member, rules: AnyRuleset) -> list[str]:
    usual = rules.presets.get(member.race, {}).get("features", ())
    return [feature.label for feature in member.features if feature.name not in usual]


class PartySheet(WithGoods):
    """`value` is the party, as `Campaign.party` gives it."""

    page, title = "widgets/party/party_sheet", "Party"

    def view_model(self, world: AnyWorld) -> SheetView:
        rules = self.repo.rules
        if not world.members:
            # So that the form is still there for the second member.
            self.ui["tool"] = "add"
        holder = next((h for h in world.holders if h.id == self.ui.get("open")), None)
        return SheetView(
            own=rules.views().sheet(world),
            presets=list(rules.presets),
            names=world.names,
            teams={store.id: [m.name for m in world.haulers(store)] for store in world.stores},
            features={m.id: _unusual(m, rules) for m in world.members if m.features},
            stocks={group.id: stocks(world, rules, group.id) for group in world.peopled},
            purses={group.id: purse(world.within_reach(group.id)) for group in world.peopled},
            miles_off={
                s.id: s.position.miles_from(world.group(s.group).position, world.atlas)
                for s in world.stores
                if s.position
            },
            movable=[*world.present(), *world.at_hand()],
            details=details_of(world, holder, rules) if holder else None,
        )

    def current_value(self, world: AnyWorld) -> Party[MemberSnapshot]:
        return Party(world, self.repo.rules)
