"""The steps of a 5e day, in every run at once."""

import math
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial

import numpy as np

from ...forecast.arrays import Array, added, column, positive
from ...forecast.game import Game, MostProvided
from ...forecast.luck import Luck
from ...forecast.outfitting import buy_barrels, pour
from ...forecast.packs import BARREL, FOOD, GALLON, WATER
from ...forecast.plan import Trip
from ...forecast.situations import MARCH, WAY
from ...rules.almanac.effects import HazardTerms, product
from ...rules.amounts import total
from ...rules.dnd5e.exhaustion import DEATH
from ...rules.dnd5e.forage import forage_yield
from ...rules.dnd5e.load import Burden, haul_limits, thresholds
from ...rules.dnd5e.needs import mouth
from ...rules.dnd5e.state import Dnd5eWorld
from ...rules.dnd5e.travel import FORCED_MARCH, GOING, miles_at
from ...rules.dnd5e.way import in_line
from ...rules.errors import AthasError
from ...rules.goods import POUNDS_PER, SUPPLIES
from ...rules.marching import DAY_HOURS
from ...rules.rations import Mouth
from ...rules.world import RATIONS, Ration
from . import wounds
from .balance import repack, share_out
from .burdens import carriers_in, choose_limits
from .cases import CASES, LEVELS, sheet_of
from .foraging import Finds
from .inheritance import Inheritance
from .loads import Loads, pace_shares
from .nights import Nights
from .rolls import Shared
from .runs import Dnd5eRuns
from .supper import Supper
from .tables import KNOCKED_OUT, OUTSIDE, DayTables, as_all_were
from .today import Today

_MOST_HALVINGS, _FINEST_HOUR = 8, 3_600


def _march_saves(hour: int, day: DayTables) -> Array:
    return day.rolls.march[hour]


def _woken(world: Dnd5eWorld) -> Dnd5eWorld:
    down = [replace(member, hp=1) for member in world.present() if not member.hp]
    return world.put(*down) if down else world


class Dnd5eGame(Game[Dnd5eRuns]):
    runs_type = Dnd5eRuns
    usual_causes = ("thirst", "starvation", FORCED_MARCH)

    def __init__(self, trip: Trip, most_provided: MostProvided | None = None) -> None:
        super().__init__(trip, most_provided)
        world: Dnd5eWorld = trip.world
        # In the order that `Packs` will have them.
        rows = sorted(world.present(trip.group), key=lambda member: not member.beast)
        hurts = any(hazard.damage for hazard in self.dangers) or not all(m.hp for m in rows)
        self._wounds = wounds.Wounds(rows, world.house) if hurts else None
        # The tables are of members who are awake. Each run knows who is not.
        world = _woken(world)
        rows = [world.member(member.id) for member in rows]
        shares, paces = pace_shares(world, rows, world.group(trip.group).morning_pace, trip.answers)
        lands = [morning.group(trip.group).conditions.land for morning in self.mornings.values()]
        self._party = trip.answers.to(tuple(map(sheet_of, rows)), object)
        """It stands for these sheets, which are slow to compare."""
        self.lay_out(lands, *self._amounts(), self._steps(shares))
        self._first_levels = column((member.exhaustion for member in rows), np.int8)
        self._loads = Loads(world, self.packs, shares, paces)
        self._inheritance = Inheritance(world, trip.group, self._loads)
        self._nights = trip.answers.to("nights", lambda: Nights(world.house, self.usual_causes))
        self._starts = column(range(0, CASES * len(rows), CASES), np.int16)
        self._guides = [self.packs.place[m.id] for m in in_line(world, trip.group) if m.awake]
        self._poison = self.packs.shared_kinds > 1 or any(
            member.had_defiled or world.poisoned(member) for member in rows
        )
        self._shared = Shared(
            trip.group,
            self.packs,
            Finds(self.packs, world.house.yield_die),
            trip.answers,
            self._poison,
            [share * self.effort for share in shares],
            sorted({0, *(member.constitution for member in rows if self.may_meet("run"))}),
        )

    def morning(self, world: Dnd5eWorld, *, first: bool) -> Dnd5eWorld:
        world = _woken(world)
        return world if first else world.put(*(replace(m, foraged=()) for m in world.members))

    def hours(self, world: Dnd5eWorld) -> int:
        return world.group(self.trip.group).conditions.hours

    def tabulate(self, world: Dnd5eWorld, apart: int = 0) -> DayTables:
        return DayTables(world, self._shared, apart, partial(self._mouths, world, apart))

    def _mouths(self, world: Dnd5eWorld, apart: int) -> list[list[Mouth]]:
        """List the mouths, by supply and member."""
        group = self.trip.group

        def ask() -> list[list[Mouth]]:
            day = as_all_were(world, group, apart)
            members = sorted(day.present(group), key=lambda member: not member.beast)
            return [[mouth(day, member, supply) for member in members] for supply in SUPPLIES]

        today = world.day, world.group(group).conditions, world.effects(group)
        return self.trip.answers.to((self._party, today, apart), ask)

    def _steps(self, shares: list[Fraction]) -> list[Fraction]:
        steps, legs = [share / DAY_HOURS for share in shares], self.trip.route.legs
        if not self.may_meet("ignore difficult terrain"):
            return steps
        # An effort can then be halved at each leg's end.
        halved = 2 ** min(len(legs), _MOST_HALVINGS)
        ends = [Fraction(1, leg.miles.denominator) for leg in legs if leg.miles.denominator < 100]
        return [Fraction(1, step.denominator * halved) for step in steps + ends]

    def _amounts(self) -> tuple[list[Fraction], Fraction]:
        """Return the pounds to keep exact, and a bound on all that the rules can add or ask for."""
        trip = self.trip
        world: Dnd5eWorld = trip.world
        members = world.present(trip.group)
        can_be = KNOCKED_OUT * bool(self._wounds) + OUTSIDE * bool(self.may_meet("shelter"))
        amounts = {
            (amount.numerator * POUNDS_PER[supply], amount.denominator * parts)
            for each in self.extremes()
            for apart in {can_be & n for n in range(4)}
            for supply, mouths in zip(SUPPLIES, self._mouths(each, apart), strict=True)
            for its in mouths
            for amount, parts in ((its.need, 2), (its.had, 1))
        }
        pounds = [Fraction(*amount) for amount in amounts]
        pounds += [member.body_lb for member in members if member.rides]
        times = product(effect for effect in self.may_meet("yield") if effect.by > 1)
        found = sum(forage_yield(world.house.yield_die, m.wisdom, times) for m in members)
        daily = found + total([source.food for source in self.sources(world) if source.daily])
        most = daily * trip.last_day + found * GALLON + max(pounds) * 4 * len(members)
        most += total([member.body_lb for member in members if member.rides])
        most += max(
            [thresholds(member)[-1] for member in members]
            + [Fraction(haul_limits(world, store)[-1]) for store in world.at_hand(trip.group)]
        )
        return pounds + [thresholds(member)[0] for member in members], most

    def start(self) -> Dnd5eRuns:
        runs, world = super().start(), self.trip.world
        members = [world.member(member.id) for member in self.packs.members]
        runs.state = column(map(self._nights.state, members), np.int32)
        runs.level = self._first_levels.copy()
        if self._poison:
            runs.poisoned = column(max(0, m.poisoned_until - world.day + 1) for m in members)
        if self._wounds:
            runs.hp = self._wounds.at_first.copy()
        return runs

    def health(self, runs: Dnd5eRuns) -> Array:
        level: Array = runs.level
        return level

    def harm(self, runs: Dnd5eRuns) -> Array:
        more: Array = runs.level - self._first_levels
        return more

    def going(self, leg: int) -> Fraction:
        return GOING[self.conditions(leg).terrain]

    def most_effort(self, leg: int) -> Fraction:
        world, today = self.morning_on(leg), self.conditions(leg)
        return miles_at(world, self.trip.group, today, Fraction(1)) / self.going(leg)

    def most_carried(self) -> Fraction:
        carriers = carriers_in(self._loads, self.start())
        return self.packs.amount(max(0, carriers.limits[-1].sum()), "food")

    def most_borne(self) -> Fraction:
        limits = carriers_in(self._loads, self.start()).limits[Burden.ENCUMBERED]
        return self.packs.amount(positive(limits).sum(), "food")

    def bearable(self, runs: Dnd5eRuns) -> Array:
        carriers = carriers_in(self._loads, runs)
        shared = added(added(runs.lots[:, : self.packs.shared_kinds])) * carriers.moving
        within: Array = added(shared) <= added(positive(carriers.limits[Burden.ENCUMBERED]))
        return within

    def provide(self, runs: Dnd5eRuns, water: Array, food: Array) -> Array:
        packs, carriers = self.packs, carriers_in(self._loads, runs)
        if not carriers.active.any():
            raise AthasError("Nobody can carry a load: all sit in a vehicle that nobody pulls.")
        self.unpack(runs, carriers.moving)

        def limits() -> Array:
            roomy = replace(carriers_in(self._loads, runs), room=water * carriers.active)
            return choose_limits(self._loads, roomy, runs.level, water, food)

        big = carriers.limits[Burden.ENCUMBERED] >= packs.units(total(list(BARREL)))
        big[packs.first_member + packs.beasts :] = False
        buy_barrels(packs, runs, water, limits(), big)
        # Asked again, since the barrels have a weight of their own.
        pour(packs, runs, water, limits())
        runs.lots[FOOD, packs.clean] += packs.stow(runs, food, food * carriers.active)
        repack(self._loads, runs)
        return carriers.moving

    def dawn(self, runs: Dnd5eRuns, leg: int, first: bool, luck: Luck) -> Today:
        situations = self.situations[leg, first]
        weather = situations.roll(len(runs), luck)
        return Today(runs, luck, leg, first, situations, weather, self.larder.in_turn)

    def set_out(self, today: Today) -> None:
        runs, day, loads = wounds.as_they_walk(today.runs), today.days.first, self._loads
        set_out_at = day.world.group(self.trip.group).morning_pace
        if set_out_at is None and day.conditions.share_loads:
            share_out(loads, runs)
        if not self._pace_matters(today, day):
            return
        cases = (
            loads.pace(loads.weighed(runs))
            if set_out_at is None
            else np.full(len(runs), loads.shares.index(set_out_at))
        )
        if self.may_meet("run"):
            walking, can = loads.walking(runs.alive), today.own.by_member(lambda day: day.runs)
            slowest = np.where(walking, can, len(self._shared.runs) - 1).min(axis=0)
            cases = cases + slowest * len(loads.shares)
        if self.may_meet("ignore difficult terrain"):
            legs = self.legs_today(today.leg)
            rough = {self.footings[leg] for leg in legs if self.going(leg) < 1}
            sure = {
                each: today.about(MARCH, each).by_run(lambda day: day.is_sure_footed)
                for each in rough
            }
            if any(each.any() for each in sure.values()):
                today.rates = [(leg, 1 + sure.get(self.footings[leg], 0)) for leg in legs]
        today.whole_day = today.about(MARCH).look_up(lambda day: day.efforts, cases)
        today.effort = self.marching(
            today.runs, today.leg, today.first, today.whole_day, today.rates
        )

    def _hours_marched(self, today: Today) -> Fraction:
        """Return the hours that were marched today before the forecast begins."""
        return self.marched.hours.limit_denominator(_FINEST_HOUR) * today.first

    def _pace_matters(self, today: Today, day: DayTables) -> bool:
        """Say whether the pace must be worked out. A journey by days can often skip it."""
        return (
            self.follows_way
            or day.conditions.hours > DAY_HOURS
            or self._hours_marched(today) > DAY_HOURS
            or day.conditions.pace == "fast"
            or self.packs.has_loose_goods(today.runs)
        )

    def _check_cases(self, runs: Dnd5eRuns, rows: int | slice = slice(None)) -> Array:
        cases: Array = self._starts[rows] + runs.level[rows]
        if self._poison:
            cases += (runs.poisoned[rows] > 0) * np.int16(LEVELS)
        return cases

    def forage(self, today: Today) -> None:
        runs, days, packs = today.runs, today.days, self.packs
        today.excess, land = self.excess(runs, days.first.world), days.first.land
        sought = [
            n for n in (WATER, FOOD) if any(day.rolls.foraging.possible[n] for day in days.each)
        ]
        if not sought:
            return
        starts = days.look_up(lambda day: day.rolls.foraging.starts, self._check_cases(runs))
        for supply in sought:
            found = self._shared.finds.roll(supply, starts, today.luck)
            if days.first.conditions.pace == "fast":
                found *= (today.effort == 0) & (not self._hours_marched(today))
            if self._wounds:
                found *= today.awake
            if supply == WATER:
                today.excess[land] += packs.stow_finds(runs, found, land)
            else:
                runs.lots[FOOD, land, packs.first_member :] += found

    def find_way(self, today: Today) -> None:
        runs, group = today.runs, today.days.first.world.group(self.trip.group)
        if not (self.follows_way and (group.lost or group.conditions.guide)):
            return
        assert today.effort is not None
        today.lost, draws = np.full(len(runs), bool(group.lost)), today.luck.draw(1, len(runs))[0]
        for footing, unled in self.mostly_on(runs, today.leg, today.effort, today.rates):
            days = today.about(WAY, footing)
            for guide in () if footing.road else self._guides:
                found = days.look_up(lambda day: day.rolls.way, self._check_cases(runs, guide))
                today.lost |= unled & today.awake[guide] & (draws >= found)
                if not (unled := unled & ~today.awake[guide]).any():
                    break

    def march(self, today: Today) -> None:
        if today.effort is not None:
            way, today.spent = self.reach(today.runs, today.leg, today.effort, today.rates)
            today.oasis = self.travel(today.runs, today.first, today.effort, way, today.lost)

    def forced_march(self, today: Today) -> None:
        runs, luck, hours = today.runs, today.luck, today.days.first.conditions.hours
        done = self._hours_marched(today)
        if today.effort is None or max(hours, math.ceil(done)) <= DAY_HOURS:
            return
        cases = self._starts + self._loads.heavy(runs) * np.int16(LEVELS)
        walking = self._loads.walking(runs.alive)
        for hour in range(max(hours, math.ceil(done)) - DAY_HOURS):
            # Less than the day's effort is spent where the route ends.
            more, parts = (DAY_HOURS + hour - done).as_integer_ratio()
            goes_on = today.whole_day * more < today.spent * (hours * parts)
            marching = walking & (goes_on | (more < 0))
            saves = today.own.look_up(partial(_march_saves, hour), cases + runs.level)
            failed = marching & (luck.draw(*cases.shape) >= saves)
            runs.level += failed
            runs.state += failed
        self._after_harm(today, 0, FORCED_MARCH)

    def hazards(self, today: Today) -> None:
        for hazard in self.dangers:
            if any(hazard in day.exposures for day in today.own.each):
                self._suffer(today, hazard)

    def _suffer(self, today: Today, hazard: HazardTerms) -> None:
        runs, nobody = today.runs, np.zeros((len(self._starts), 1), bool)
        exposed = today.own.by_member(lambda day: day.exposures.get(hazard, nobody)) & runs.alive
        if hazard.save == "survival":
            cases = self._check_cases(runs)
        else:
            cases = self._starts + (self._loads.heavy(runs) * np.int8(LEVELS) + runs.level)
        saves = today.own.look_up(lambda day: day.rolls.against(hazard), cases)
        failed = exposed & (today.luck.draw(*cases.shape) >= saves)
        levels = np.minimum(failed * np.int8(hazard.levels), DEATH - runs.level)
        runs.level += levels
        runs.state += levels
        self.packs.spill(runs, failed, hazard)
        taken: Array | int = 0
        if hazard.damage:
            damage = wounds.roll(hazard.damage, len(runs), today.luck)
            taken = np.where(failed, damage, damage // 2 * hazard.half * exposed)
        self._after_harm(today, taken, hazard.cause)

    def _after_harm(self, today: Today, damage: Array | int, cause: str) -> None:
        if self._wounds:
            self._wounds.take(today.runs, damage, today.runs.level)
        self._bury(today.runs, lambda _: self.cause(cause))
        today.situate()

    def come_round(self, today: Today) -> None:
        if self._wounds:
            runs = today.runs
            runs.hp = np.maximum(runs.hp, np.minimum(1, self._wounds.most(runs.level)))
            today.situate()

    def eat_and_drink(self, today: Today) -> None:
        runs, today.heavy = today.runs, self._loads.heavy(today.runs)
        supper = Supper(self, self._loads, today)
        today.had, today.defiled = supper.had, supper.defiled
        runs.short |= np.minimum(*supper.had).min(axis=0) < RATIONS.index(Ration.FULL)

    def night(self, today: Today) -> None:
        runs, own, had, luck = today.runs, today.own, today.had, today.luck
        saved = had[WATER] == 1
        if len(places := np.flatnonzero(saved)):
            cases = self._starts + (today.heavy * np.int8(LEVELS) + runs.level)
            saves = own.look_up(lambda day: day.rolls.thirst, cases, places)
            saved.put(places, luck.draw_for(places, *saved.shape) < saves)
        rests = own.by_member(lambda day: day.rests)
        cases = self._nights.cases(runs.state, rests, saved, had[WATER], had[FOOD])
        runs.state = self._nights.after(cases)
        runs.level = self._nights.levels(runs.state)
        if self._wounds:
            self._wounds.take(runs, 0, self._nights.worst.take(cases))
            heals = own.by_member(lambda day: day.heals)
            runs.hp = np.where(heals, self._wounds.most(runs.level), runs.hp)
        self._bury(runs, lambda places: self._nights.causes.take(cases.take(places)))
        if self._poison:
            rolls = luck.below(100, *runs.alive.shape)
            struck = today.defiled & (rolls < self.trip.world.house.poison_percent)
            runs.poisoned = np.where(struck, 1, runs.poisoned - (runs.poisoned > 0))

    def _bury(self, runs: Dnd5eRuns, causes_at: Callable[[Array], Array | np.int8]) -> None:
        died = runs.alive & (runs.level == DEATH)
        if not len(places := np.flatnonzero(died)):
            return
        runs.cause.put(places, causes_at(places))
        runs.alive &= ~died
        if self.ends_at_a_death:
            runs.lots[:, :, self.packs.first_member :] *= runs.alive
        else:
            self._inheritance.pass_on(runs, died)
