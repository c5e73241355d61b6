"""Foraging: the land, each one's exact chance, and one click for everyone."""

from fractions import Fraction
from functools import partial
from typing import Any

import traitlets

from ..campaign.campaign import Campaign
from ..engine.dnd5e.forage import ForageAll
from ..rules.amounts import read_amount, total
from ..rules.dnd5e.d20 import D20Test
from ..rules.dnd5e.forage import forage_check, forage_dc, foragers, why_not
from ..rules.dnd5e.state import Character, Crossing
from ..rules.errors import AthasError
from ..rules.facts import Fact
from ..rules.goods import Supply
from .conditioned import ConditionedWidget
from .drafts import Draft
from .table import Table

_BOTTOMLESS = 1_000_000


class ForageRoller(ConditionedWidget):
    """`value` is today's tries, a dict each. With no campaign it is a plain forage roller.

    `abundance` is the land's, for both food and water; `forage_water` and `forage_food` set them
    apart. `land` is "clean", "defiled" or "unnoticed".
    """

    page, title, only_rules = "forage_roller", "Forage", "5e"
    inputs = ("abundance", "forage_water", "forage_food", "land")

    abundance = traitlets.Unicode(None, allow_none=True).tag(sync=True)
    forage_water = traitlets.Unicode(None, allow_none=True).tag(sync=True)
    forage_food = traitlets.Unicode(None, allow_none=True).tag(sync=True)
    land = traitlets.Unicode(None, allow_none=True).tag(sync=True)

    def __init__(self, campaign: Campaign | Table | None = None, **traits: Any) -> None:
        self._alone, self._draft = campaign is None, Draft()
        self._tries: list[Fact] = []
        if campaign is None:
            campaign = Campaign.create(None, "5e")
            campaign.set_conditions(abundance="limited", pace="halted")
            _add_forager(campaign, "Forager")
        super().__init__(campaign, **traits)

    def context(self, world: Crossing) -> dict[str, Any]:
        draft, trouble = self._draft.read(world), ""
        try:
            occasions = ForageAll.read(draft, world)
        except AthasError as error:
            occasions, trouble = ForageAll.read({}, world), str(error)

        def check(member: Character, supply: Supply) -> D20Test:
            abundance = world.conditions(member).abundance(supply)
            test = forage_check(world, member, supply, abundance)
            return test.on(occasions.occasion(member.id)) if draft else test

        self._tries = self._todays_tries(world)
        return {
            "alone": self._alone,
            "trouble": trouble,
            "typing": any(draft.values()),
            "check": check,
            "why_not": partial(why_not, world),
            "dc": partial(forage_dc, house=world.house),
            "anyone": any(foragers(world)),
            "tries": {(fact.who, fact.data["supply"]): fact for fact in self._tries},
            "found": {supply: self._found(supply) for supply in ("water", "food")},
        }

    def _todays_tries(self, world: Crossing) -> list[Fact]:
        tries: list[Fact] = []
        sought = {(member.id, supply) for member in world.members for supply in member.foraged}
        if not sought:
            return tries
        with self.keeper.reading() as store:
            for entry in store.story(self.keeper.head.entry.id, first_day=world.day):
                tries[:0] = [fact for fact in entry.facts if fact.kind == "foraged"]
                if sought <= {(fact.who, fact.data["supply"]) for fact in tries}:
                    break
        return tries

    def _found(self, supply: str) -> Fraction:
        return total(
            [read_amount(f.data["found"]) for f in self._tries if f.data["supply"] == supply]
        )

    def current_value(self, world: Crossing) -> list[dict[str, Any]]:
        return [
            {
                **{key: fact.data[key] for key in ("name", "supply", "success")},
                **{key: read_amount(fact.data[key]) for key in ("found", "excess")},
                "rolls": [roll.face for roll in fact.rolls],
            }
            for fact in self._tries
        ]

    def do_draft(self, draft: object) -> None:
        self._draft.write(draft, self.world)
        self.redraw()

    def do_add_forager(self, **_: object) -> None:
        if self._alone and self.table.campaign:
            _add_forager(self.table.campaign, self.world.free_name("Forager"))


def _add_forager(campaign: Campaign, name: str) -> None:
    """Someone who needs nothing and can hold anything, so that only the rolls matter."""
    campaign.add_member(name, water_need=0, food_need=0)
    campaign.add_container(name, gallons=_BOTTOMLESS)
