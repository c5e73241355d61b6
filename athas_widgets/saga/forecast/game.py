"""A SAGA day in every run: the armor scenes, the miles, the drink, and each hero's draw."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

import numpy as np

from ...forecast.arrays import Array, Luck, Runs, added, column, positive, ration_had
from ...forecast.game import Game
from ...forecast.larder import Claims
from ...forecast.outfitting import buy_barrels, pour
from ...forecast.packs import GALLON, WATER
from ...forecast.plan import Trip
from ...rules.amounts import total
from ...rules.saga.cards import AURAS, DECK
from ...rules.saga.dehydration import THIRST
from ...rules.saga.state import SagaWorld
from ...rules.saga.travel import MILES_ON_FOOT
from ...rules.saga.water import WEEK, daily_need, mouth
from ...rules.world import RATIONS, Ration, Store
from .armor import ArmorCheck
from .deck import Decks
from .efforts import Efforts
from .tables import OVERHEATING_ROWS, Reckonings, in_a_scene

_OVERHEATING = "overheating in armor"


@dataclass
class Today:
    """A batch's day, and what each step leaves for the later ones."""

    runs: Runs
    luck: Luck
    leg: int
    world: SagaWorld
    needs: Array
    oasis: Array | None = None
    weekly: Array = field(init=False)


class SagaGame(Game):
    """Runs also have cards, and each hero's `penalty`, `overheated`, `last_drunk` and `week`."""

    causes = (THIRST, _OVERHEATING)

    def __init__(self, trip: Trip, most_provided: int | None = None) -> None:
        world: SagaWorld = trip.world
        plan: Any = trip.plan
        self._scenes: int = plan.armor_scenes
        super().__init__(trip, most_provided)
        needs = {
            key: {h.id: daily_need(h, w.travel(h), w.house) for h in w.present(trip.group)}
            for key, w in self.mornings.items()
        }
        pounds = [need * GALLON / 2 for day in needs.values() for need in day.values()]
        present = world.present(trip.group)
        begun = [x * GALLON for h in present for x in (h.drunk, h.week.needed / 2, h.week.drunk)]
        most = max(pounds) * 2 * WEEK * len(present) + total(begun) * 2
        self.lay_out([], pounds + begun, most, [])
        self._heroes = heroes = [world.member(member.id) for member in self.packs.members]
        self._needs = {
            key: self._gallons([day[hero.id] for hero in heroes]) for key, day in needs.items()
        }
        self._endurance = column((hero.endurance for hero in heroes), np.int8)
        self._auras = np.array([AURAS.index(world.aura(card)) for card in DECK], np.int8)
        self._tables, self._decks = Reckonings(heroes), Decks(world, heroes)
        self._checks = {
            place: ArmorCheck(hero, self._decks.hands[place], self._decks, combat=plan.combat)
            for place in self.packs.sheet_order
            if self._scenes and (hero := heroes[place]).armor_on
        }
        self._efforts = [
            Efforts(self.mornings[leg, False], trip.group, self.packs)
            for leg in range(len(trip.route.legs))
        ]

    def morning(self, world: SagaWorld, *, first: bool) -> SagaWorld:
        heroes = (h if first else replace(h, armor_scene=False) for h in world.members)
        return world.put(*(map(in_a_scene, heroes) if self._scenes else heroes))

    def _gallons(self, amounts: list[Fraction]) -> Array:
        return column((self.packs.units(amount, "water") for amount in amounts), self.packs.dtype)

    def start(self) -> Runs:
        runs, heroes = super().start(), self._heroes
        self._decks.start(runs)
        runs.penalty = column((hero.penalty for hero in heroes), np.int8)
        runs.overheated = column(hero.overheated for hero in heroes)
        runs.last_drunk = column((RATIONS.index(hero.last_drunk) for hero in heroes), np.int8)
        days = column((hero.week.days for hero in heroes), self.packs.dtype)
        needed, drunk = [h.week.needed for h in heroes], [h.week.drunk for h in heroes]
        runs.week = np.array([days, self._gallons(needed), self._gallons(drunk)])
        return runs

    def deal(self, runs: Runs, luck: Luck) -> None:
        self._decks.deal(runs, luck)

    def health(self, runs: Runs) -> Array:
        left: Array = self._endurance - runs.penalty
        return left

    def harm(self, runs: Runs) -> Array:
        more: Array = runs.penalty - column((hero.penalty for hero in self._heroes), np.int8)
        return more

    def going(self, leg: int) -> Fraction:
        return Fraction(MILES_ON_FOOT[self.conditions(leg).terrain])

    def most_effort(self, leg: int) -> Fraction:
        return Fraction(self._efforts[leg].with_all)

    def provide(self, runs: Runs, water: Array, food: Array) -> Array:
        packs = self.packs
        travelling = np.concatenate([packs.hauled(runs.alive), runs.alive])
        self.unpack(runs, travelling)
        bulk = travelling & column(
            h.kind == "vehicle" if isinstance(h, Store) else self.trip.world.member(h.id).beast
            for h in packs.holders
        )
        # With no beast or wagon to take it, the new water is spread evenly.
        room = packs.free_room(runs) * travelling
        gallon, hands = packs.units(1, "water"), int(travelling[:, 0].sum())
        each = -(-positive(water - added(room)) // gallon // hands) * gallon
        limits = np.where(bulk, water, room + each) * travelling
        buy_barrels(packs, runs, water, limits, bulk)
        pour(packs, runs, water, limits)
        return travelling

    def dawn(self, runs: Runs, leg: int, first: bool, luck: Luck) -> Today:
        for _ in range(self._scenes):
            self._armor_scene(runs, luck)
        return Today(runs, luck, leg, self.mornings[leg, first], self._needs[leg, first])

    def march(self, today: Today) -> None:
        runs, efforts = today.runs, self._efforts[today.leg]
        if self.trip.by_miles or self.packs.has_loose_goods(runs):
            today.oasis = self.travel(runs, self.held_up(runs, efforts.made(runs.alive)))

    def drink(self, today: Today) -> None:
        runs = today.runs
        today.weekly = self._tables.weekly.take(self._tables.cases(runs.penalty, runs.overheated))
        runs.week = runs.week * today.weekly
        _, need, drunk = runs.week
        need += today.needs
        drunk += self._gallons([today.world.member(hero.id).drunk for hero in self._heroes])
        self._drink(runs, today.world, need, drunk, today.oasis)
        runs.short |= ((drunk < need) & runs.alive).any(axis=0)

    def dehydration(self, today: Today) -> None:
        runs = today.runs
        days, need, drunk = runs.week
        row, reckoned = ration_had(drunk, need), ~today.weekly | (days + 1 >= WEEK)
        cases = self._tables.cases(runs.penalty, runs.overheated, row)
        draws = self._tables.draws.take(cases) & reckoned & runs.alive
        for hero in self.packs.sheet_order:
            self._draw(runs, hero, np.flatnonzero(draws[hero]), cases, today.luck)
        runs.overheated = self._tables.overheated.take(cases)
        runs.last_drunk = row * reckoned + runs.last_drunk * ~reckoned
        runs.week = np.array([days + 1, need, drunk]) * ~reckoned

    def deaths(self, today: Today) -> None:
        self._bury(today.runs, THIRST)

    def desperation(self, today: Today) -> None:
        """Nothing to do: desperation changes only Nature, which no forecast depends on."""

    def _drink(
        self, runs: Runs, world: SagaWorld, need: Array, drunk: Array, oasis: Array | None
    ) -> None:
        """Twin of `evening_meal`. Adds to `drunk`."""
        mouths = [mouth(world, world.member(hero.id)) for hero in self._heroes]
        claims = most = _claims([its.ration for its in mouths], need, drunk, runs.alive)
        rationed = [its.beside_plenty is not its for its in mouths]
        if any(rationed) and (oasis is not None or self.sources(world)):
            most = _claims([its.beside_plenty.ration for its in mouths], need, drunk, runs.alive)
        gifts = self.gifts(runs, world, "water", most.whole, oasis)
        got, _ = self.larder.serve(runs.lots[WATER], gifts, claims)
        self.refill(runs, gifts)
        drunk += got
        if most is not claims:
            drunk += self.larder.seconds(gifts, most.less(got).only(column(rationed)))[0]

    def _draw(self, runs: Runs, hero: int, places: Array, cases: Array, luck: Luck) -> None:
        if len(places):
            auras = self._auras.take(self._decks.draw(runs, places, luck))
            runs.penalty[hero][places] = self._tables.penalty.take(cases[hero][places] + auras)

    def _armor_scene(self, runs: Runs, luck: Luck) -> None:
        cases = self._tables.cases(
            runs.penalty, runs.overheated, OVERHEATING_ROWS.take(runs.last_drunk)
        )
        for hero, check in self._checks.items():
            places = np.flatnonzero(runs.alive[hero])
            failed = check.fails(runs, places, runs.penalty[hero][places], luck)
            runs.overheated[hero][failed] = True
            self._draw(runs, hero, failed, cases, luck)
            if (runs.penalty[hero][failed] >= self._endurance[hero]).any():
                self._bury(runs, _OVERHEATING)

    def _bury(self, runs: Runs, cause: str) -> None:
        """The first of the living on the sheet takes everything."""
        died, packs = runs.alive & (runs.penalty >= self._endurance), self.packs
        if not died.any():
            return
        runs.cause += died * self.cause(cause)
        runs.alive &= ~died
        if self.ends_at_a_death:
            return
        anyone = runs.alive.any(axis=0)
        runs.lots[:, :, packs.first_member :] *= anyone
        died &= anyone
        places = np.flatnonzero(died.any(axis=0))
        heirs = np.zeros(len(runs), np.intp)
        living = runs.alive.take(places, axis=-1)[packs.sheet_order]
        heirs[places] = packs.first_member + np.take(packs.sheet_order, living.argmax(axis=0))
        for hero in np.flatnonzero(died.any(axis=1)).tolist():
            places = np.flatnonzero(died[hero])
            self._decks.discard_hand(runs, hero, places)
            goods = packs.take_all(runs, np.full(len(places), packs.first_member + hero), places)
            packs.give(runs, goods, heirs[places], places)


def _claims(rations: list[Ration], need: Array, drunk: Array, alive: Array) -> Claims:
    """Twin of `Mouth.short_of`, since a week's need so far differs from run to run."""
    halves = column((int(ration.of(Fraction(2))) for ration in rations), need.dtype)
    half = (need + 1) // 2
    allowed = np.where(halves == 2, need, half * halves)
    return Claims(
        positive(np.minimum(half, allowed) - drunk) * alive, positive(allowed - drunk) * alive
    )
