"""The steps of a 5e day, in every run at once."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from fractions import Fraction

import numpy as np

from ...forecast.arrays import Array, Luck, Runs, added, column, positive
from ...forecast.game import Game
from ...forecast.outfitting import buy_barrels, pour
from ...forecast.packs import BARREL, FOOD, GALLON, WATER
from ...forecast.plan import Trip
from ...rules.amounts import total
from ...rules.dnd5e.exhaustion import DEATH
from ...rules.dnd5e.forage import forage_yield
from ...rules.dnd5e.load import Burden, haul_limits, thresholds
from ...rules.dnd5e.needs import mouth
from ...rules.dnd5e.state import Conditions, Dnd5eWorld
from ...rules.dnd5e.travel import DAY_HOURS, FORCED_MARCH, GOING, conditions_today, miles_at
from ...rules.errors import AthasError
from ...rules.goods import POUNDS_PER, SUPPLIES
from ...rules.world import RATIONS, Ration
from .balance import repack, share_out
from .burdens import carriers_in, choose_limits
from .cases import CASES, LEVELS
from .inheritance import Inheritance
from .loads import Loads, pace_shares
from .nights import Nights
from .supper import Supper
from .tables import Day


def _effort(conditions: Conditions, share: Fraction) -> Fraction:
    """A day's effort, in miles of normal terrain."""
    return miles_at(conditions, share) / GOING[conditions.terrain]


@dataclass
class Today:
    """A batch's day, and what each step leaves for the later ones."""

    runs: Runs
    luck: Luck
    day: Day
    efforts: Array
    effort: Array | None = None
    """None where the pace changes nothing."""
    oasis: Array | None = None
    start: Array = field(init=False)
    excess: Array = field(init=False)
    heavy: Array = field(init=False)
    supper: Supper = field(init=False)


class Dnd5eGame(Game):
    """Runs also have each member's `state`, its `level` of exhaustion, and `poisoned` days."""

    causes = ("thirst", "starvation", FORCED_MARCH)

    def __init__(self, trip: Trip, most_provided: int | None = None) -> None:
        super().__init__(trip, most_provided)
        world: Dnd5eWorld = trip.world
        # In the order that `Packs` will have them.
        rows = sorted(world.present(trip.group), key=lambda member: not member.beast)
        shares, paces = pace_shares(world, rows, world.group(trip.group).morning_pace)
        conditions = [morning.group(trip.group).conditions for morning in self.mornings.values()]
        hourly = [_effort(c, share) / (c.hours or 1) for c in set(conditions) for share in shares]
        self.lay_out([today.land for today in conditions], *self._amounts(), hourly)
        self._first_levels = column((member.exhaustion for member in rows), np.int8)
        self._loads = Loads(world, self.packs, shares, paces)
        self._inheritance = Inheritance(world, trip.group, self._loads)
        self._nights = Nights(world.house, self.cause)
        self._days: dict[tuple[int, bool], tuple[Day, Array]] = {}
        self._starts = column(range(0, CASES * len(rows), CASES), np.int16)
        self._poison = self.packs.shared_kinds > 1 or any(
            member.had_defiled or world.poisoned(member) for member in world.present(trip.group)
        )

    def morning(self, world: Dnd5eWorld, *, first: bool) -> Dnd5eWorld:
        if not first:
            return world.put(*(replace(member, foraged=()) for member in world.members))
        group = world.group(self.trip.group)
        return world.put(replace(group, conditions=conditions_today(world, group.id)))

    def _amounts(self) -> tuple[list[Fraction], Fraction]:
        """The pounds to keep exact, and a bound on all that the rules can add or ask for."""
        trip = self.trip
        world: Dnd5eWorld = trip.world
        members = world.present(trip.group)
        mouths = [
            (mouth(morning, morning.member(member.id), supply), POUNDS_PER[supply])
            for morning in self.mornings.values()
            for member in members
            for supply in SUPPLIES
        ]
        pounds = [x * each for its, each in mouths for x in (its.need / 2, its.had)]
        pounds += [member.body_lb for member in members if member.rides]
        found = sum(forage_yield(world.house.yield_die, member.wisdom) for member in members)
        daily = found + total([source.food for source in self.sources(world) if source.daily])
        most = daily * trip.last_day + found * GALLON + max(pounds) * 4 * len(members)
        most += total([member.body_lb for member in members if member.rides])
        most += max(
            [thresholds(member)[-1] for member in members]
            + [Fraction(haul_limits(world, store)[-1]) for store in world.at_hand(trip.group)]
        )
        return pounds + [thresholds(member)[0] for member in members], most

    def _day(self, leg: int, first: bool) -> tuple[Day, Array]:
        """Its tables, and its effort at each pace."""
        today, later = self.mornings[leg, first], self.mornings[leg, False]
        if first and (today.members, today.sources, today.groups) == (
            later.members, later.sources, later.groups,
        ):  # fmt: skip
            first = False
        if (leg, first) not in self._days:
            day = Day(self.mornings[leg, first], self.trip.group, self.packs, poison=self._poison)
            efforts = [int(_effort(day.conditions, s) * self.effort) for s in self._loads.shares]
            self._days[leg, first] = day, np.array(efforts)
        return self._days[leg, first]

    def start(self) -> Runs:
        runs, world = super().start(), self.trip.world
        members = [world.member(member.id) for member in self.packs.members]
        runs.state = column(map(self._nights.state, members), np.int32)
        runs.level = self._first_levels.copy()
        if self._poison:
            runs.poisoned = column(max(0, m.poisoned_until - world.day + 1) for m in members)
        return runs

    def health(self, runs: Runs) -> Array:
        level: Array = runs.level
        return level

    def harm(self, runs: Runs) -> Array:
        more: Array = runs.level - self._first_levels
        return more

    def going(self, leg: int) -> Fraction:
        return GOING[self.conditions(leg).terrain]

    def most_effort(self, leg: int) -> Fraction:
        return _effort(self.conditions(leg), Fraction(1))

    def most_carried(self) -> Fraction:
        carriers = carriers_in(self._loads, self.start())
        return self.packs.amount(max(0, carriers.limits[-1].sum()), "food")

    def bearable(self, runs: Runs) -> Array:
        carriers = carriers_in(self._loads, runs)
        shared = added(added(runs.lots[:, : self.packs.shared_kinds])) * carriers.moving
        within: Array = added(shared) <= added(positive(carriers.limits[Burden.ENCUMBERED]))
        return within

    def provide(self, runs: Runs, water: Array, food: Array) -> Array:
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

    def dawn(self, runs: Runs, leg: int, first: bool, luck: Luck) -> Today:
        return Today(runs, luck, *self._day(leg, first))

    def set_out(self, today: Today) -> None:
        runs, day = today.runs, today.day
        set_out_at = day.world.group(self.trip.group).morning_pace
        if set_out_at is None and day.conditions.share_loads:
            share_out(self._loads, runs)
        if self._pace_matters(runs, day):
            pace = (
                self._loads.pace(self._loads.weighed(runs))
                if set_out_at is None
                else np.full(len(runs), self._loads.shares.index(set_out_at))
            )
            today.effort = self.held_up(runs, today.efforts.take(pace))

    def _pace_matters(self, runs: Runs, day: Day) -> bool:
        """Whether the pace must be worked out. A journey by days can often skip it."""
        return (
            self.trip.by_miles
            or bool(day.march_saves)
            or any(finds.only_halted for finds in day.foraging.finds)
            or self.packs.has_loose_goods(runs)
        )

    def forage(self, today: Today) -> None:
        runs, day, packs = today.runs, today.day, self.packs
        today.excess = self.excess(runs, day.world)
        if not any(finds.possible for finds in day.foraging.finds):
            return
        cases = self._starts + runs.level
        if self._poison:
            cases += (runs.poisoned > 0) * np.int16(LEVELS)
        starts = day.foraging.starts(cases)
        for supply, finds in enumerate(day.foraging.finds):
            if not finds.possible:
                continue
            found = finds.roll(starts, today.luck)
            if finds.only_halted:
                found *= today.effort == 0
            kept = found
            if supply == WATER:
                # Fill each finder's containers, then share the overflow, as the rules do.
                kept = np.minimum(found, packs.free_room(runs)[packs.first_member :])
            runs.lots[supply, day.land, packs.first_member :] += kept
            if supply == WATER:
                today.excess[day.land] += packs.stow_water(runs, added(found - kept), day.land)

    def march(self, today: Today) -> None:
        today.start = today.runs.way
        if today.effort is not None:
            today.oasis = self.travel(today.runs, today.effort)

    def forced_march(self, today: Today) -> None:
        runs, day, effort, luck = today.runs, today.day, today.effort, today.luck
        if effort is None or not day.march_saves:
            return
        # Less than the day's effort is made where the route ends.
        made = runs.way - today.start
        cases = self._starts + self._loads.heavy(runs) * np.int16(LEVELS)
        walking, hours = self._loads.walking(runs.alive), day.conditions.hours
        for done, saves in enumerate(day.march_saves, DAY_HOURS):
            marching = walking & (effort * done < made * hours)
            failed = marching & (luck.draw(*cases.shape) >= saves.take(cases + runs.level))
            runs.level += failed
            runs.state += failed
        self._bury(runs, lambda _: self.cause(FORCED_MARCH))

    def eat_and_drink(self, today: Today) -> None:
        runs, today.heavy = today.runs, self._loads.heavy(today.runs)
        today.supper = Supper(self, self._loads, runs, today.day, today.excess, today.oasis)
        runs.short |= np.minimum(*today.supper.had).min(axis=0) < RATIONS.index(Ration.FULL)

    def night(self, today: Today) -> None:
        runs, day, had, heavy, luck = (
            today.runs,
            today.day,
            today.supper.had,
            today.heavy,
            today.luck,
        )
        saved = had[WATER] == 1
        if len(places := np.flatnonzero(saved)):
            saves = (self._starts + (heavy * np.int8(LEVELS) + runs.level)).take(places)
            saved.put(places, luck.draw_for(places, *saved.shape) < day.thirst_saves.take(saves))
        cases = self._nights.cases(runs.state, day.rests, saved, had[WATER], had[FOOD])
        runs.state = self._nights.after(cases)
        runs.level = self._nights.levels(runs.state)
        self._bury(runs, lambda places: self._nights.causes.take(cases.take(places)))
        if self._poison:
            rolls = luck.below(100, *runs.alive.shape)
            struck = today.supper.defiled & (rolls < day.world.house.poison_percent)
            runs.poisoned = np.where(struck, 1, runs.poisoned - (runs.poisoned > 0))

    def _bury(self, runs: Runs, causes_at: Callable[[Array], Array | np.int8]) -> None:
        died = runs.alive & (runs.level == DEATH)
        if not len(places := np.flatnonzero(died)):
            return
        runs.cause.put(places, causes_at(places))
        runs.alive &= ~died
        if self.ends_at_a_death:
            runs.lots[:, :, self.packs.first_member :] *= runs.alive
        else:
            self._inheritance.pass_on(runs, died)
