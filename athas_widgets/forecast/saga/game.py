"""A SAGA day in every run: the armor scenes, the miles, the drink, and each hero's draw."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

import numpy as np

from ...rules.amounts import total
from ...rules.caravan import untangled
from ...rules.saga.cards import AURAS, DECK
from ...rules.saga.dehydration import THIRST
from ...rules.saga.state import Saga
from ...rules.saga.travel import MILES_ON_FOOT, miles_today
from ...rules.saga.water import WEEK, daily_need
from ...rules.turn import Turn
from ...rules.world import RATIONS
from ..arrays import Array, Luck, Runs, column, positive, ration_had
from ..game import Game
from ..larder import Claims
from ..packs import GALLON, WATER
from ..plan import Trip
from .armor import ArmorCheck
from .deck import Decks
from .tables import OVERHEATING_ROWS, Reckonings, in_a_scene


class Sagas(Game):
    """Runs also have cards, and each hero's `penalty`, `overheated`, `last` row and `week`."""

    causes = (THIRST, "overheating in armor")

    def __init__(self, trip: Trip, spare: Fraction = Fraction(0)) -> None:
        super().__init__(trip)
        world: Saga = trip.world
        plan: Any = trip.plan
        self._scenes: int = plan.armor_scenes
        for key, morning in self.mornings.items():
            heroes = (h if key[1] else replace(h, armor_scene=False) for h in morning.members)
            self.mornings[key] = morning.put(*(map(in_a_scene, heroes) if self._scenes else heroes))
        needs = {
            key: {h.id: daily_need(h, w.travel(h), w.house) for h in w.present(trip.group)}
            for key, w in self.mornings.items()
        }
        pounds = [need * GALLON / 2 for day in needs.values() for need in day.values()]
        present = world.present(trip.group)
        begun = [x * GALLON for h in present for x in (h.drunk, h.week.needed / 2, h.week.drunk)]
        most = spare + max(pounds) * 2 * WEEK * len(present) + total(begun) * 2
        self.lay_out([], pounds + begun, most, list(map(Fraction, MILES_ON_FOOT.values())))
        self._heroes = heroes_ = [world.member(member.id) for member in self.packs.members]
        self._needs = {
            key: self._gallons([day[hero.id] for hero in heroes_]) for key, day in needs.items()
        }
        self._endurance = column((hero.endurance for hero in heroes_), np.int8)
        self._auras = np.array([AURAS.index(world.aura(card)) for card in DECK], np.int8)
        self._tables, self._decks = Reckonings(heroes_), Decks(world, heroes_)
        self._checks = {
            place: ArmorCheck(hero, self._decks.hands[place], self._decks, combat=plan.combat)
            for place in self.packs.sheet
            if self._scenes and (hero := heroes_[place]).armor_on
        }
        self._known_miles: dict[tuple[int, bytes], int] = {}

    def _gallons(self, amounts: list[Fraction]) -> Array:
        return column((self.packs.units(amount, "water") for amount in amounts), self.packs.dtype)

    def start(self) -> Runs:
        runs, heroes = super().start(), self._heroes
        self._decks.start(runs)
        runs.penalty = column((hero.penalty for hero in heroes), np.int8)
        runs.overheated = column(hero.overheated for hero in heroes)
        runs.last = column((RATIONS.index(hero.last_drunk) for hero in heroes), np.int8)
        days = column((hero.week.days for hero in heroes), self.packs.dtype)
        needed, drunk = [h.week.needed for h in heroes], [h.week.drunk for h in heroes]
        runs.week = np.array([days, self._gallons(needed), self._gallons(drunk)])
        return runs

    def set_out(self, runs: Runs, luck: Luck) -> None:
        self._decks.deal(runs, luck)

    def health(self, runs: Runs) -> Array:
        left: Array = self._endurance - runs.penalty
        return left

    def most_miles(self, leg: int) -> Fraction:
        return miles_today(self.mornings[leg, False], self.trip.group)

    def provide(self, runs: Runs, water: Array, food: Array) -> Array:
        travelling = np.concatenate([self.packs.hauled(runs.alive), runs.alive])
        self.unpack(runs, travelling)
        self.packs.provide(runs, water, water * travelling)
        return travelling

    def play_day(self, runs: Runs, leg: int, first: bool, luck: Luck) -> None:
        world = self.mornings[leg, first]
        for _ in range(self._scenes):
            self._armor_scene(runs, luck)
        oasis = None
        if self.trip.by_miles or self.packs.has_loose_goods(runs):
            oasis = self.travel(runs, self._miles(runs.alive, leg))
        heroes = [world.member(hero.id) for hero in self._heroes]
        weekly = self._tables.weekly.take(self._tables.cases(runs.penalty, runs.overheated))
        days, need, drunk = runs.week * weekly
        need += self._needs[leg, first]
        drunk += self._gallons([hero.drunk for hero in heroes])
        # Twin of `Mouth.short_of`, since a week's need so far differs from run to run.
        halves = column((int(world.ration(h).of(Fraction(2))) for h in heroes), need.dtype)
        half = (need + 1) // 2
        ration = np.where(halves == 2, need, half * halves)
        claims = Claims(
            positive(np.minimum(half, ration) - drunk) * runs.alive,
            positive(ration - drunk) * runs.alive,
        )
        gifts = self.gifts(runs, world, "water", claims.whole, oasis)
        drunk += self.larder.serve(runs.lots[WATER], gifts, claims)[0]
        row, reckoned = ration_had(drunk, need), ~weekly | (days + 1 >= WEEK)
        cases = self._tables.cases(runs.penalty, runs.overheated, row)
        draws = self._tables.draws.take(cases) & reckoned & runs.alive
        for hero in self.packs.sheet:
            self._draw(runs, hero, np.flatnonzero(draws[hero]), cases, luck)
        runs.overheated = self._tables.overheated.take(cases)
        runs.last = row * reckoned + runs.last * ~reckoned
        runs.week = np.array([days + 1, need, drunk]) * ~reckoned
        self._bury(runs, 1)
        self.refill(runs, gifts)

    def _draw(self, runs: Runs, hero: int, places: Array, cases: Array, luck: Luck) -> None:
        if len(places):
            auras = self._auras.take(self._decks.draw(runs, places, luck))
            runs.penalty[hero][places] = self._tables.penalty.take(cases[hero][places] + auras)

    def _armor_scene(self, runs: Runs, luck: Luck) -> None:
        cases = self._tables.cases(runs.penalty, runs.overheated, OVERHEATING_ROWS.take(runs.last))
        for hero, check in self._checks.items():
            places = np.flatnonzero(runs.alive[hero])
            failed = check.fails(runs, places, runs.penalty[hero][places], luck)
            runs.overheated[hero][failed] = True
            self._draw(runs, hero, failed, cases, luck)
            if (runs.penalty[hero][failed] >= self._endurance[hero]).any():
                self._bury(runs, 2)

    def _bury(self, runs: Runs, cause: int) -> None:
        """The first of the living on the sheet takes everything."""
        died, packs = runs.alive & (runs.penalty >= self._endurance), self.packs
        if not died.any():
            return
        runs.cause += died * np.int8(cause)
        runs.alive &= ~died
        if self.ends_at_a_death:
            return
        anyone = runs.alive.any(axis=0)
        runs.lots[:, :, packs.first :] *= anyone
        died &= anyone
        places = np.flatnonzero(died.any(axis=0))
        heirs = np.zeros(len(runs), np.intp)
        living = runs.alive.take(places, axis=-1)[packs.sheet]
        heirs[places] = packs.first + np.take(packs.sheet, living.argmax(axis=0))
        for hero in np.flatnonzero(died.any(axis=1)).tolist():
            places = np.flatnonzero(died[hero])
            self._decks.discard_hand(runs, hero, places)
            goods = packs.take_all(runs, np.full(len(places), packs.first + hero), places)
            packs.give(runs, goods, heirs[places], places)

    def _miles(self, alive: Array, leg: int) -> Array:
        """`miles_today` itself, for each way that the riders and teams can stand."""
        packs = self.packs
        if not packs.rides:
            return np.where(alive.any(axis=0), int(self.most_miles(leg)), 0)
        walking = alive[packs.beasts :].copy()
        mounted = np.zeros(alive.shape[-1], bool)
        for rider, mount, up in packs.riding(alive):
            mounted |= up
            if rider >= packs.beasts and mount >= packs.first:
                walking[rider - packs.beasts] &= ~up
        ways = walking.any(axis=0) + 2 * mounted + 4 * packs.stuck(alive)
        miles = np.zeros(8, np.int64)
        for way in np.flatnonzero(np.bincount(ways)):
            miles[way] = self._miles_with(alive[:, np.argmax(ways == way)], leg)
        made: Array = miles.take(ways) * alive.any(axis=0)
        return made

    def _miles_with(self, alive: Array, leg: int) -> int:
        if (key := (leg, alive.tobytes())) not in self._known_miles:
            world = self.mornings[leg, False]
            dead = (
                replace(world.member(self._heroes[i].id), alive=False)
                for i in np.flatnonzero(~alive)
            )
            world = untangled(world.put(*dead), Turn(world.chance, world.day))
            self._known_miles[key] = int(miles_today(world, self.trip.group))
        return self._known_miles[key]
