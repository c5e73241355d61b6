"""Changing the price list."""

from dataclasses import replace
from typing import Annotated

from ...rules.errors import AthasError
from ...rules.facts import GM_ONLY
from ...rules.goods import CONTAINERS, in_cp
from ...rules.prices import PriceKind, Ware, price_list
from ...rules.turn import Turn
from ...rules.words import spelling
from ...rules.world import VEHICLES, World
from .. import limits
from ..command import Command
from ..fields import Amount, Name, check_room, one_of
from ..rulebook import AnyRulebook
from ..spots import PlaceId


class SetPrice(Command):
    """Change a ware's price, or add one of your own. None puts ours back, or removes yours.

    A new one is gear, unless its `kind` says. A container needs `gallons`, and a vehicle `weight`.
    With `at`, it is the ware's own price at that place, and None takes that away.
    """

    positional = ("ware", "price")

    ware: Name
    """Its name on the price list."""
    price: Amount | None
    """For one, a gallon or a pound."""
    at: PlaceId | None = None
    """A place's name."""
    kind: Annotated[PriceKind, one_of(PriceKind)] = "gear"
    """What it is."""
    weight: Amount | None = None
    """Of one, in pounds."""
    gallons: Amount | None = None
    """What one holds."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        id = spelling(self.ware)
        old, others = price_list(world.wares).get(id), [w for w in world.wares if w.id != id]
        if self.at:
            new = self._priced_at(self.at, old, rules)
        elif self.price is not None:
            new = self._priced(old, rules)
        else:
            new = (ours := price_list().get(id)) and replace(ours, places=old.places if old else {})
        if new == old:
            raise AthasError("The price list is that way already.", "price")
        check_room(others, limits.WARES, "prices of your own")
        price = self.price if self.at or not new else new.price
        turn.tell(
            "priced", ware=old.name if old else self.ware, audience=GM_ONLY,
            price="" if price is None else in_cp(price), place=world.atlas.name(self.at or ""),
        )  # fmt: skip
        own = [new] if new and new != price_list().get(id) else []
        return replace(world, wares=(*others, *own))

    def _priced_at(self, place: str, old: Ware | None, rules: AnyRulebook) -> Ware | None:
        """Return the ware with its price at one place set or cleared.

        A new ware costs the same everywhere else.
        """
        if self.price is None:
            return old and replace(
                old, places={at: n for at, n in old.places.items() if at != place}
            )
        ware = self._priced(old, rules)
        listed = old.price if old else self.price
        return replace(ware, price=listed, places=ware.places | {place: self.price})

    def _priced(self, old: Ware | None, rules: AnyRulebook) -> Ware:
        assert self.price is not None
        race = rules.preset_in(self.ware, beast=True) or self.ware.lower()
        ware = old or Ware(
            self.ware, self.kind, self.price, race=race if self.kind == "beast" else ""
        )
        figures = {k: v for k, v in self.given("ware", "kind", "at").items() if v is not None}
        ware = replace(ware, **figures)
        if ware.kind == "container" and not (ware.gallons or ware.id in CONTAINERS):
            raise AthasError("Say how many gallons it holds.", "gallons")
        if ware.kind == "vehicle" and not (ware.weight or ware.id in VEHICLES):
            raise AthasError("Say what it weighs.", "weight")
        return ware
