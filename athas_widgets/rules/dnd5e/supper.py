"""The evening meal, and how each member stands after it."""

from dataclasses import dataclass
from fractions import Fraction

from ..goods import SUPPLIES, Supply
from ..larder import Helping
from ..meal import evening_meal
from ..turn import Turn
from ..world import Holder, Ration, Store, ration_had
from .d20 import ORDINARY, D20Test, Occasion
from .load import Burden, allowance, burden
from .needs import mouth
from .night import Night, reckon
from .orders import Orders
from .rest import shedding_effect, takes_long_rest
from .starvation import hunger_limit
from .state import Character, Dnd5eWorld
from .thirst import thirst_save


@dataclass(frozen=True)
class Evening:
    """A member who has eaten and drunk, with the night still to come."""

    world: Dnd5eWorld
    member: Character
    needs: dict[Supply, Fraction]
    had: dict[Supply, Ration]
    helpings: dict[Supply, Helping]
    heavily_encumbered: bool
    occasion: Occasion

    def save(self, exhaustion: int) -> D20Test | None:
        """Return the save against thirst, which is made only on half water."""
        if self.had["water"] is not Ration.HALF:
            return None
        save = thirst_save(self.world, self.member, exhaustion, heavy=self.heavily_encumbered)
        return save.on(self.occasion)

    @property
    def rests(self) -> bool:
        return takes_long_rest(self.member, wanted=self.world.conditions(self.member).long_rest)

    def night(self, exhaustion: int, *, saved: bool) -> Night:
        return reckon(
            exhaustion,
            self.member.days_without_food,
            starving=self.member.starving,
            limit=hunger_limit(self.member.constitution),
            drunk=self.had["water"],
            eaten=self.had["food"],
            saved=saved,
            long_rest=self.rests,
            sheds=bool(shedding_effect(self.world, self.member)),
            house=self.world.house,
        )


def room_at_a_source(world: Dnd5eWorld, holder: Holder, supply: Supply) -> Fraction | None:
    """Return the pounds that a holder packs from a source.

    R23: water stops at capacity, and food before it would slow anyone.
    """
    if supply == "food":
        return allowance(world, holder, Burden.UNENCUMBERED)
    # What nobody hauls stays where it is, however full.
    stands = isinstance(holder, Store) and not world.haulers(holder)
    return None if stands else allowance(world, holder)


def supper(
    world: Dnd5eWorld, group: str, orders: Orders, turn: Turn
) -> tuple[Dnd5eWorld, list[Evening]]:
    """Eat and drink. Encumbrance for the night's save is judged before the meal lightens packs."""
    members = world.present(group)
    heavy = {m.id: burden(world, m) >= Burden.HEAVILY_ENCUMBERED for m in members}
    mouths = {supply: [mouth(world, m, supply) for m in members] for supply in SUPPLIES}
    world, helpings = evening_meal(world, group, mouths, orders.exact, room_at_a_source, turn)
    evenings = []
    for place, member in enumerate(world.present(group)):
        needs = {supply: mouths[supply][place].need for supply in SUPPLIES}
        had = {supply: ration_had(member.had(supply), needs[supply]) for supply in SUPPLIES}
        given = {supply: helpings[supply].get(member.id) or Helping() for supply in SUPPLIES}
        occasion = orders.occasions.get(member.id, ORDINARY)
        evenings.append(Evening(world, member, needs, had, given, heavy[member.id], occasion))
    return world, evenings
