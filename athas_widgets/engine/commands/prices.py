"""Changing the price list."""

from dataclasses import replace
from typing import Annotated

from ...rules.errors import AthasError
from ...rules.facts import GM_ONLY
from ...rules.goods import CONTAINERS, in_cp
from ...rules.prices import Kind, Ware, price_list
from ...rules.turn import Turn
from ...rules.words import spelling
from ...rules.world import VEHICLES, AnyWorld
from .. import limits
from ..command import Command
from ..fields import Amount, Name, check_room, one_of
from ..rulebook import AnyRulebook


class SetPrice(Command):
    """Change a ware's price, or add one of your own. None puts ours back, or removes yours.

    A new one is gear, unless its `kind` says. A container needs `gallons`, and a vehicle `weight`.
    """

    positional = ("ware", "price")

    ware: Name
    price: Amount | None
    kind: Annotated[Kind, one_of(Kind)] = "gear"
    weight: Amount | None = None
    gallons: Amount | None = None

    def apply(self, world: AnyWorld, turn: Turn, rules: AnyRulebook) -> AnyWorld:
        id = spelling(self.ware)
        old, others = price_list(world.wares).get(id), [w for w in world.wares if w.id != id]
        new = price_list().get(id) if self.price is None else self._priced(old, rules)
        if new == old:
            raise AthasError("The price list is that way already.", "price")
        check_room(others, limits.WARES, "prices of your own")
        turn.tell(
            "priced", ware=old.name if old else self.ware, price=in_cp(new.price) if new else "",
            audience=GM_ONLY,
        )  # fmt: skip
        own = [new] if new and new != price_list().get(id) else []
        return replace(world, wares=(*others, *own))

    def _priced(self, old: Ware | None, rules: AnyRulebook) -> Ware:
        assert self.price is not None
        race = rules.preset_in(self.ware, beast=True) or self.ware.lower()
        ware = old or Ware(self.ware, self.kind, self.price, race=race * (self.kind == "beast"))
        figures = {k: v for k, v in self.given("ware", "kind").items() if v is not None}
        ware = replace(ware, **figures)
        if ware.kind == "container" and not (ware.gallons or ware.id in CONTAINERS):
            raise AthasError("Say how many gallons it holds.", "gallons")
        if ware.kind == "vehicle" and not (ware.weight or ware.id in VEHICLES):
            raise AthasError("Say what it weighs.", "weight")
        return ware
