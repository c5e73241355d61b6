"""A group's stock as days left, for whichever widget shows it."""

from dataclasses import dataclass, replace
from fractions import Fraction

from ...engine.rulebook import AnyRulebook
from ...rules.almanac.gifts import gifts_of, people_served
from ...rules.almanac.weather import without_todays_effects
from ...rules.amounts import ZERO, total
from ...rules.caravan import unhauled_stores
from ...rules.goods import Supply
from ...rules.memo import remembered
from ...rules.world import Ration, World


@dataclass(frozen=True)
class Stock:
    supply: Supply
    amount: Fraction
    """What the group will have at tonight's camp, before it is served."""
    need: Fraction
    """The group's daily need, on full rations and with no weather."""
    given: Fraction | None
    """What the daily sources give. None means unlimited."""
    halved: bool
    """Whether the group is on half rations."""
    today: Fraction
    """The need under today's weather."""
    left_behind: Fraction
    """What lies in vehicles and piles that nobody pulls, if the group is to march today."""

    @property
    def on_half(self) -> "Stock | None":
        half = replace(self, need=self.need / 2, today=self.today / 2)
        return half if self.halved and self.days else None

    @property
    def days(self) -> Fraction | None:
        """Return the days that the stock lasts, or None where it never runs out."""
        if self.given is None or self.given >= self.need:
            return None
        today = max(ZERO, self.today - self.given)
        if self.amount < today:
            return self.amount / today
        return 1 + (self.amount - today) / (self.need - self.given)

    @property
    def days_shown(self) -> str:
        """Write the days rounded down, so that they never promise more than there is."""
        if self.days is None:
            return "∞" if self.need else "–"
        return f"{int(self.days * 10) / 10:g}" if self.days < 100 else str(int(self.days))

    @property
    def tone(self) -> str:
        if self.days is None or self.days >= 3:
            return ""
        return "bad" if self.days >= 1 else "dire"


@remembered
def stocks(world: World, rules: AnyRulebook, group: str) -> list[Stock]:
    daily = [source for source in world.sources if source.daily and source.group == group]
    daily += gifts_of((calm := without_todays_effects(world)).effects(group), group)
    members = sorted(world.present(group), key=lambda member: member.beast)
    loose = unhauled_stores(world, group)
    loose = loose if loose and rules.rest_of_march(world, group).miles else []
    found = []
    for supply in rules.supplies:
        needs = [rules.need(calm, member.id, supply) for member in members]
        today = needs if calm is world else [rules.need(world, m.id, supply) for m in members]
        people = min(
            sum(people_served(s, supply) for s in daily), sum(not m.beast for m in members)
        )
        feeds = sum(source.feeds for source in daily) if supply == "food" else 0
        fed = needs[: people + feeds]
        given = total([*fed, *(getattr(source, supply) for source in daily)])
        endless = any(supply in source.unlimited for source in daily)
        halved = getattr(world.group(group).conditions, f"{supply}_ration") is Ration.HALF
        left = total([store.pack.amount(supply) for store in loose])
        amount = world.stock(supply, group) - left
        need = total(needs)
        # Whoever a source feeds in full is fed whatever the weather.
        need_today = total([*fed, *today[len(fed) :]])
        found.append(
            Stock(supply, amount, need, None if endless else given, halved, need_today, left)
        )
    return found
