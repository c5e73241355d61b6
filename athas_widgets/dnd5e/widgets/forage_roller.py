"""Foraging: the land, each one's exact chance, and one click for everyone."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple, Unpack

import traitlets

from ...campaign.api import Campaign
from ...rules.amounts import read_amount, total
from ...rules.crews import Crew, crews_of
from ...rules.dnd5e.d20 import D20Test
from ...rules.dnd5e.forage import forage_check, forage_dc, foragers, why_not
from ...rules.dnd5e.state import Character, Conditions, Dnd5eWorld
from ...rules.errors import AthasError
from ...rules.facts import Fact
from ...rules.goods import SUPPLIES, Supply
from ...widgets.core.conditioned import ConditionedWidget
from ...widgets.core.drafts import DayDraft
from ...widgets.core.rendered import Options
from ...widgets.core.table import Table
from ..commands.forage import ForageAll

_BOTTOMLESS = 1_000_000


class ForageTry(NamedTuple):
    """One member's try for one supply: made already, ruled out, or still to be rolled."""

    supply: Supply
    made: Fact | None
    obstacle: str
    test: D20Test | None


class Forager(NamedTuple):
    member: Character
    tries: list[ForageTry]


class CrewTry(NamedTuple):
    """A crew's tries for one supply."""

    supply: Supply
    chances: list[Fraction]
    """The chance of each member who can still try."""
    tried: int
    found: Fraction
    obstacle: str
    is_set: bool
    """Whether they look for it when all forage."""


def _crew_try(crew: list[Forager], supply: Supply) -> CrewTry:
    tries = [one for forager in crew for one in forager.tries if one.supply == supply]
    made = [read_amount(one.made.data["found"]) for one in tries if one.made]
    return CrewTry(
        supply,
        [one.test.chance for one in tries if one.test],
        len(made),
        total(made),
        tries[0].obstacle,
        any(supply in forager.member.forages for forager in crew),
    )


@dataclass(frozen=True)
class ForageView:
    alone: bool
    trouble: str
    typing: bool
    anyone: bool
    dcs: dict[str, dict[Supply, int]]
    """The DCs by group, where there is anything to find."""
    foragers: list[Crew[Forager]]
    crew_tries: dict[str, list[CrewTry]]
    found: dict[Supply, Fraction]
    """What has been found, which is empty until someone has tried."""


class ForageOptions(Options, total=False):
    abundance: str
    forage_water: str
    forage_food: str
    land: str


class ForageRoller(ConditionedWidget):
    """`value` is today's tries, a dict each. With no campaign it is a plain forage roller.

    `abundance` is the land's, for both food and water; `forage_water` and `forage_food` set them
    apart. `land` is "clean", "defiled" or "unnoticed".
    """

    page, title, only_rules = "dnd5e/widgets/forage_roller", "Forage", "5e"
    inputs = ("abundance", "forage_water", "forage_food", "land")

    abundance = traitlets.Unicode(None, allow_none=True).tag(sync=True)
    forage_water = traitlets.Unicode(None, allow_none=True).tag(sync=True)
    forage_food = traitlets.Unicode(None, allow_none=True).tag(sync=True)
    land = traitlets.Unicode(None, allow_none=True).tag(sync=True)

    def __init__(
        self, campaign: Campaign | Table | None = None, **traits: Unpack[ForageOptions]
    ) -> None:
        self._alone, self._draft = campaign is None, DayDraft()
        self._tries: list[Fact] = []
        if campaign is None:
            campaign = Campaign.create(None, "5e")
            campaign.set_conditions(abundance="limited", pace="halted")
            _add_forager(campaign, "Forager")
        super().__init__(campaign, traits)

    def view_model(self, world: Dnd5eWorld) -> ForageView:
        draft, trouble = self._draft.read(world), ""
        try:
            occasions = ForageAll.read(draft, world)
        except AthasError as error:
            occasions, trouble = ForageAll.read({}, world), str(error)

        self._tries = self._todays_tries(world)
        made = {(fact.who, fact.data["supply"]): fact for fact in self._tries}

        def one_try(member: Character, supply: Supply) -> ForageTry:
            if fact := made.get((member.id, supply)):
                return ForageTry(supply, fact, "", None)
            land = world.conditions(member).abundance(supply)
            if why := why_not(world, member, supply, land):
                why = f"no {supply}" if land == "none" else why.removeprefix("is ")
                return ForageTry(supply, None, why, None)
            test = forage_check(world, member, supply, land)
            return ForageTry(
                supply, None, "", test.on(occasions.occasion(member.id)) if draft else test
            )

        def dcs(today: Conditions) -> dict[Supply, int]:
            lands = {supply: today.abundance(supply) for supply in SUPPLIES}
            return {
                s: forage_dc(s, land, world.house) for s, land in lands.items() if land != "none"
            }

        each = (Forager(m, [one_try(m, supply) for supply in SUPPLIES]) for m in world.present())
        crews = crews_of(each, lambda forager: forager.member)
        return ForageView(
            self._alone,
            trouble,
            typing=any(draft.values()),
            anyone=any(foragers(world)),
            dcs={group.id: dcs(group.conditions) for group in world.peopled},
            foragers=crews,
            crew_tries={c.id: [_crew_try(c.members, s) for s in SUPPLIES] for c in crews if c.many},
            found={supply: self._found(supply) for supply in SUPPLIES if self._tries},
        )

    def _todays_tries(self, world: Dnd5eWorld) -> list[Fact]:
        tries: list[Fact] = []
        sought = {(member.id, supply) for member in world.members for supply in member.foraged}
        if not sought:
            return tries
        with self.repo.reading() as store:
            for entry in store.story(self.repo.head.entry.id, first_day=world.day):
                tries[:0] = [fact for fact in entry.facts if fact.kind == "foraged"]
                if sought <= {(fact.who, fact.data["supply"]) for fact in tries}:
                    break
        return tries

    def _found(self, supply: str) -> Fraction:
        return total(
            [read_amount(f.data["found"]) for f in self._tries if f.data["supply"] == supply]
        )

    def current_value(self, world: Dnd5eWorld) -> list[dict[str, Any]]:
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
    """Add someone who needs nothing and can hold anything, so that only the rolls matter."""
    campaign.run("add_member", name=name, water_need=0, food_need=0)
    campaign.add_container(name, gallons=_BOTTOMLESS)
