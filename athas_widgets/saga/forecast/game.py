"""A SAGA day in every run: the armor scenes, the miles, the drink, and each hero's draw."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

import numpy as np

from ...forecast.arrays import Array, added, column, positive, ration_had
from ...forecast.game import Game, MostProvided
from ...forecast.larder import Claims
from ...forecast.luck import Luck
from ...forecast.outfitting import buy_barrels, pour
from ...forecast.packs import GALLON, WATER
from ...forecast.plan import Trip
from ...forecast.situations import CAMP, MARCH, WAY, Days, Situations
from ...rules.almanac.effects import HazardTerms
from ...rules.amounts import total
from ...rules.marching import DAY_HOURS
from ...rules.saga.cards import AURAS, DECK
from ...rules.saga.day import without_days_marks
from ...rules.saga.dehydration import THIRST
from ...rules.saga.outcomes import gallons_found
from ...rules.saga.state import SagaWorld
from ...rules.saga.travel import MILES_ON_FOOT, miles_a_day
from ...rules.saga.water import WEEK, daily_need
from ...rules.saga.wilds import in_line
from ...rules.world import RATIONS, Ration, Store
from .checks import Check
from .day import NO_ACTION, Actions, DayTables
from .deck import Decks
from .efforts import Efforts
from .runs import SagaRuns
from .tables import OVERHEATING_ROWS, Reckonings, in_a_scene

_OVERHEATING = "overheating in armor"


@dataclass
class Today:
    """A batch's day, and what each step leaves for the later ones."""

    runs: SagaRuns
    luck: Luck
    leg: int
    first: bool
    situations: Situations[DayTables]
    weather: Array
    effort: Array | None = None
    lost: Array | None = None
    oasis: Array | None = None
    excess: Array = field(init=False)
    weekly: Array = field(init=False)

    def __post_init__(self) -> None:
        self.situate()

    def situate(self) -> None:
        """Sort the runs into situations, whenever someone may have died."""
        self.days: Days[DayTables] = self.situations.of(self.weather, self.runs.alive, CAMP)


class SagaGame(Game[SagaRuns]):
    runs_type = SagaRuns
    usual_causes = (THIRST, _OVERHEATING)

    def __init__(self, trip: Trip, most_provided: MostProvided | None = None) -> None:
        world: SagaWorld = trip.world
        self._plan: Any = trip.plan
        super().__init__(trip, most_provided)
        cases = [(day, hero) for day in self.extremes() for hero in day.present(trip.group)]
        pounds = [daily_need(*case) * GALLON / 2 for case in cases]
        finds = [gallons_found(*case) * GALLON for case in cases]
        present = world.present(trip.group)
        begun = [x * GALLON for h in present for x in (h.drunk, h.week.needed / 2, h.week.drunk)]
        most = (max(pounds) * 2 * WEEK + max(finds)) * len(present) + total(begun) * 2
        self.lay_out([], list({*pounds, *finds, *begun}), most, [])
        self._heroes = heroes = [world.member(member.id) for member in self.packs.members]
        self._endurance = column((hero.endurance for hero in heroes), np.int8)
        self._auras = np.array([AURAS.index(world.aura(card)) for card in DECK], np.int8)
        self._tables, self._decks = Reckonings(heroes), Decks(world, heroes)
        self._guides = [self.packs.place[h.id] for h in in_line(world, trip.group) if h.awake]
        self._efforts = {
            day: Efforts(morning, trip.group, self.packs) for day, morning in self.mornings.items()
        }

    def hours(self, world: SagaWorld) -> int:
        return DAY_HOURS

    def morning(self, world: SagaWorld, *, first: bool) -> SagaWorld:
        heroes = world.members if first else map(without_days_marks, world.members)
        return world.put(*(map(in_a_scene, heroes) if self._plan.armor_scenes else heroes))

    def tabulate(self, world: SagaWorld) -> DayTables:
        return DayTables(world, self.trip.group, self.packs, self.effort, combat=self._plan.combat)

    def _gallons(self, amounts: list[Fraction]) -> Array:
        return column((self.packs.units(amount, "water") for amount in amounts), self.packs.dtype)

    def start(self) -> SagaRuns:
        runs, heroes = super().start(), self._heroes
        self._decks.start(runs)
        runs.penalty = column((hero.penalty for hero in heroes), np.int8)
        runs.overheated = column(hero.overheated for hero in heroes)
        runs.last_drunk = column((RATIONS.index(hero.last_drunk) for hero in heroes), np.int8)
        days = column((hero.week.days for hero in heroes), self.packs.dtype)
        needed, drunk = [h.week.needed for h in heroes], [h.week.drunk for h in heroes]
        runs.week = np.array([days, self._gallons(needed), self._gallons(drunk)])
        return runs

    def deal(self, runs: SagaRuns, luck: Luck) -> None:
        self._decks.deal(runs, luck)

    def health(self, runs: SagaRuns) -> Array:
        left: Array = self._endurance - runs.penalty
        return left

    def harm(self, runs: SagaRuns) -> Array:
        more: Array = runs.penalty - column((hero.penalty for hero in self._heroes), np.int8)
        return more

    def going(self, leg: int) -> Fraction:
        return Fraction(MILES_ON_FOOT[self.conditions(leg).terrain])

    def most_effort(self, leg: int) -> Fraction:
        world, terrain = self.morning_on(leg), self.conditions(leg).terrain
        return miles_a_day(world, self.trip.group, terrain) / self.going(leg)

    def provide(self, runs: SagaRuns, water: Array, food: Array) -> Array:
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

    def dawn(self, runs: SagaRuns, leg: int, first: bool, luck: Luck) -> Today:
        situations = self.situations[leg, first]
        today = Today(runs, luck, leg, first, situations, situations.roll(len(runs), luck))
        for _ in range(self._plan.armor_scenes):
            self._armor_scene(today)
        return today

    def _play(
        self, today: Today, actions: list[Actions], targets: Array, hero: int, among: Array
    ) -> tuple[Array, Array]:
        """Return the runs, of those marked, in which the hero makes the action, and fails it."""
        runs = today.runs
        if not (action := next(filter(None, (its.each[hero] for its in actions)), None)):
            return np.zeros(0, np.intp), np.zeros(0, np.intp)
        places = np.flatnonzero(among & (targets[hero] != NO_ACTION))
        if action.hazard and not action.hazard.dc:
            return places, places
        hand = slice(0, 0) if action.purpose == "way" else self._decks.hands[hero]
        check = Check(self._heroes[hero], action, hand, self._decks)
        target, penalty = (x[hero].take(places, mode="clip") for x in (targets, runs.penalty))
        return places, check.fails(runs, places, target, penalty, today.luck)

    def _each_plays(
        self, today: Today, of: Callable[[DayTables], Actions]
    ) -> Iterator[tuple[int, Array, Array]]:
        days = today.days
        actions, targets = list(map(of, days.each)), days.by_member(lambda day: of(day).targets)
        for hero in self.packs.sheet_order:
            made, failed = self._play(today, actions, targets, hero, today.runs.alive[hero])
            if len(made):
                yield hero, made, failed

    def search(self, today: Today) -> None:
        runs, packs = today.runs, self.packs
        today.excess, lucky = self.excess(runs, today.days.first.world), np.zeros_like(runs.alive)
        for hero, made, failed in self._each_plays(today, lambda day: day.searches):
            lucky[hero][made], lucky[hero][failed] = True, False
        if lucky.any():
            found = today.days.by_member(lambda day: day.finds) * lucky
            today.excess[packs.clean] += packs.stow_finds(runs, found, packs.clean)

    def find_way(self, today: Today) -> None:
        runs, group = today.runs, today.days.first.world.group(self.trip.group)
        if not (self.follows_way and (group.lost or group.conditions.guide)):
            return
        today.lost, effort = np.full(len(runs), bool(group.lost)), self._effort(today)
        for footing, on in self.mostly_on(runs, today.leg, effort):
            days = today.situations.of(today.weather, runs.alive, WAY, footing=footing)
            unled, ways = on & (effort > 0), [day.ways for day in days.each]
            targets = days.by_member(lambda day: day.ways.targets)
            for guide in () if footing.road else self._guides:
                leading = unled & runs.alive[guide]
                today.lost[self._play(today, ways, targets, guide, leading)[1]] = True
                if not (unled := unled & ~runs.alive[guide]).any():
                    break

    def _effort(self, today: Today) -> Array:
        """Return what is left of the day's effort. It is kept, as a late group counts its days."""
        if today.effort is None:
            days = self._efforts[today.leg, today.first].made(today.runs.alive)
            going = today.situations.of(today.weather, today.runs.alive, MARCH)
            whole_day = days * going.by_run(lambda day: day.effort)
            today.effort = self.marching(today.runs, today.leg, today.first, whole_day)
        return today.effort

    def march(self, today: Today) -> None:
        runs = today.runs
        if self.follows_way or self.packs.has_loose_goods(runs):
            way, _ = self.reach(runs, today.leg, effort := self._effort(today))
            today.oasis = self.travel(runs, today.first, effort, way, today.lost)

    def drink(self, today: Today) -> None:
        runs = today.runs
        today.weekly = self._tables.weekly.take(self._tables.cases(runs.penalty, runs.overheated))
        runs.week *= today.weekly.astype(runs.week.dtype)
        _, need, drunk = runs.week
        need += today.days.by_member(lambda day: day.needs)
        drunk += today.days.first.drunk
        self._drink(today, need, drunk)
        runs.short |= ((drunk < need) & runs.alive).any(axis=0)

    def dehydration(self, today: Today) -> None:
        runs = today.runs
        days, need, drunk = runs.week
        days += 1
        row, reckoned = ration_had(drunk, need), ~today.weekly | (days >= WEEK)
        cases = self._tables.cases(runs.penalty, runs.overheated, row)
        draws = self._tables.draws.take(cases) & reckoned & runs.alive
        for hero in self.packs.sheet_order if draws.any() else ():
            self._draw(runs, hero, np.flatnonzero(draws[hero]), cases, today.luck)
        runs.overheated = self._tables.overheated.take(cases)
        runs.last_drunk = row * reckoned + runs.last_drunk * ~reckoned
        runs.week *= (~reckoned).astype(need.dtype)

    def deaths(self, today: Today) -> None:
        self._bury(today.runs, THIRST)

    def hazards(self, today: Today) -> None:
        """Meet each hazard. Those with no action strike first, and the others wait for cards."""
        for hazard in sorted(self.dangers, key=lambda hazard: hazard.dc > 0):
            self._suffer(today, hazard)

    def _suffer(self, today: Today, hazard: HazardTerms) -> None:
        runs, tables = today.runs, self._tables
        for hero, _, failed in self._each_plays(today, lambda day: day.against(hazard)):
            if hazard.water:
                spilling = np.zeros_like(runs.alive)
                spilling[hero][failed] = True
                self.packs.spill(runs, spilling, hazard)
            penalty, most = runs.penalty[hero], self._endurance[hero]
            penalty[failed] = np.minimum(penalty[failed] + np.int8(hazard.levels), most)
            if hazard.draw:
                cases = tables.cases(runs.penalty, runs.overheated, RATIONS.index(Ration.HALF))
                self._draw(runs, hero, failed, cases, today.luck)
            if (penalty[failed] >= most).any():
                self._bury(runs, hazard.cause)

    def desperation(self, today: Today) -> None:
        """Nothing to do: desperation changes only Nature, which no forecast depends on."""

    def _drink(self, today: Today, need: Array, drunk: Array) -> None:
        """Twin of `evening_meal`. Adds to `drunk`."""
        runs, day, oasis = today.runs, today.days.first, today.oasis
        mouths = day.mouths
        claims = most = _claims([its.ration for its in mouths], need, drunk, runs.alive)
        rationed = [its.beside_plenty is not its for its in mouths]
        excess = list(enumerate(today.excess)) if today.excess.any() else []
        sources, given = self.sources(day.world), today.situations.gifts(today.weather, runs.alive)
        plenty = oasis is not None or excess or sources or given
        if any(rationed) and plenty:
            most = _claims([its.beside_plenty.ration for its in mouths], need, drunk, runs.alive)
        gifts = self.gifts(runs, sources, given, "water", most.whole, oasis)
        got, _ = self.larder.serve(runs.lots[WATER], gifts + excess, claims)
        self.note_thirst(runs, got, claims.whole)
        for kind, left in gifts:
            left[:] = self.packs.stow_water(runs, left, kind)
        drunk += got
        if most is not claims:
            drunk += self.larder.seconds(gifts + excess, most.less(got).only(column(rationed)))[0]
        if any(its.wanted is not its.ration for its in mouths):
            claims = _claims([its.on_hoard.ration for its in mouths], need, drunk, runs.alive)
            drunk += self.larder.from_hoards(runs.lots[WATER], claims)[0]

    def _draw(self, runs: SagaRuns, hero: int, places: Array, cases: Array, luck: Luck) -> None:
        if len(places):
            auras = self._auras.take(self._decks.draw(runs, places, luck))
            runs.penalty[hero][places] = self._tables.penalty.take(cases[hero][places] + auras)

    def _armor_scene(self, today: Today) -> None:
        runs = today.runs
        cases = self._tables.cases(
            runs.penalty, runs.overheated, OVERHEATING_ROWS.take(runs.last_drunk)
        )
        for hero, _, failed in self._each_plays(today, lambda day: day.armor):
            runs.overheated[hero][failed] = True
            self._draw(runs, hero, failed, cases, today.luck)
            if (runs.penalty[hero][failed] >= self._endurance[hero]).any():
                self._bury(runs, _OVERHEATING)
        today.situate()

    def _bury(self, runs: SagaRuns, cause: str) -> None:
        """Mark the newly dead. The first of the living on the sheet takes all that they had."""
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
    half, whole = (need + 1) >> 1, need
    if any(ration is not Ration.FULL for ration in rations):
        halves = column((int(ration.of(Fraction(2))) for ration in rations), need.dtype)
        whole = np.where(halves == 2, need, half * halves)
        half = np.minimum(half, whole)
    living = alive.astype(need.dtype)
    return Claims(positive(half - drunk) * living, positive(whole - drunk) * living)
