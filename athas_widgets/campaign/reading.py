"""What can be read of a campaign at one moment."""

from abc import ABC, abstractmethod
from fractions import Fraction
from typing import Any

from ..engine.display import card
from ..rules.amounts import show
from ..rules.atlas.places import Place
from ..rules.atlas.whereabouts import whereabouts
from ..rules.calendar import Date
from ..rules.goods import UNIT, in_cp
from ..rules.money import local_price, purse
from ..rules.prices import price_list
from ..rules.world import World
from ..storage.repository import Repository
from .party import Party


class CampaignReader(ABC):
    repo: Repository

    @property
    @abstractmethod
    def world(self) -> World: ...

    @property
    def rules(self) -> str:
        return self.repo.rules.name

    @property
    def name(self) -> str:
        return self.world.name

    @property
    def day(self) -> int:
        return self.world.day

    @property
    def water(self) -> Fraction:
        """Gallons within reach of every group."""
        return self.world.stock("water")

    @property
    def food(self) -> Fraction:
        return self.world.stock("food")

    @property
    def miles(self) -> Fraction:
        """Those of the first group that has anyone in it."""
        return self.world.main_group.miles

    @property
    def coins(self) -> Fraction:
        """Ceramic pieces within reach of every group."""
        return purse(self.world.within_reach())

    @property
    def wages_owed(self) -> dict[str, Fraction]:
        """By the name of the crew or the member."""
        return dict(self.world.wages_owed)

    @property
    def date(self) -> Date:
        return self.world.date

    @property
    def whereabouts(self) -> str:
        """The first group's, such as "38 miles to Silver Spring". Empty if it is not on the map."""
        return whereabouts(self.world, self.world.main_group)

    @property
    def places(self) -> dict[str, Place]:
        return {place.name: place for place in self.world.atlas.places}

    @property
    def prices(self) -> dict[str, Fraction]:
        """By ware, where the first group is."""
        world, wares = self.world, price_list(self.world.wares).values()
        return {ware.name: local_price(world, world.main_group.id, ware) for ware in wares}

    @property
    def party(self) -> Party[Any]:
        return Party(self.world, self.repo.rules)

    def _repr_html_(self) -> str:
        stock = [f"{show(self.world.stock(s))} {UNIT[s]} of {s}" for s in self.repo.rules.supplies]
        lines = [f"Day {self.day}: {self.date}", self.whereabouts]
        lines.append(", ".join([*stock, f"{in_cp(self.coins)} cp"]))
        return card(self.name, lines, [member.row() for member in self.party.values()])


class Seen(CampaignReader):
    """A campaign as a player may see it. It has no commands and no journal."""

    def __init__(self, repo: Repository, world: World) -> None:
        self.repo, self._world = repo, world

    @property
    def world(self) -> World:
        return self._world
