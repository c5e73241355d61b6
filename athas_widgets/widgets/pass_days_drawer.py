"""What Camp's Pass days drawer offers: the towns that groups are in, and what lodging costs."""

from dataclasses import dataclass

from ..engine.commands.days import PassDaysBase
from ..engine.rulebook import AnyRulebook
from ..rules.amounts import total
from ..rules.atlas.places import TOWNS
from ..rules.goods import in_cp
from ..rules.prices import price_list
from ..rules.world import World


@dataclass(frozen=True)
class PassDaysView:
    towns: dict[str, str]
    """The town of each group that is in one."""
    lodgings: dict[str, str]


def pass_days_view(world: World, rules: AnyRulebook) -> PassDaysView:
    def first_day(inn: str) -> str:
        days = rules.commands["pass_days"].read({"days": 1, "town": True, "lodging": inn}, world)
        assert isinstance(days, PassDaysBase)
        return in_cp(total([days.days_bill(world, group.id, rules) for group in world.peopled]))

    places = {group.id: group.position.place(world.atlas) for group in world.peopled}
    inns = (ware.name for ware in price_list(world.wares).values() if ware.kind == "lodging")
    return PassDaysView(
        {id: place.name for id, place in places.items() if place and place.kind in TOWNS},
        {inn: f"{inn}, food and water: {first_day(inn)} cp today" for inn in inns},
    )
