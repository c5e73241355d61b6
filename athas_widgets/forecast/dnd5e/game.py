"""A 5e day in every run: balance the loads, forage, march, eat and drink, sleep."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

import numpy as np

from ...rules.amounts import total
from ...rules.dnd5e.day import too_late_to_hurry
from ...rules.dnd5e.exhaustion import DEATH
from ...rules.dnd5e.forage import forage_yield
from ...rules.dnd5e.load import Burden, haul_limits, thresholds
from ...rules.dnd5e.needs import mouth
from ...rules.dnd5e.state import Crossing
from ...rules.dnd5e.travel import FORCED_MARCH, miles_at
from ...rules.errors import AthasError
from ...rules.goods import POUNDS_PER, SUPPLIES
from ..arrays import Array, Luck, Runs, added, column, ration_had
from ..game import Game
from ..larder import Claims, Loose
from ..packs import FOOD, GALLON, WATER
from ..plan import Trip
from .balance import repack
from .burdens import carriers_in, choose_limits
from .cases import CASES, LEVELS
from .inheritance import Inheritance
from .loads import Loads, pace_shares
from .nights import Nights
from .tables import Day


class CrossingGame(Game):
    """Runs also have each member's `plight`, its `level` of exhaustion, and `poisoned` days."""

    causes = ("thirst", "starvation", FORCED_MARCH)

    def __init__(self, trip: Trip, spare: Fraction = Fraction(0)) -> None:
        super().__init__(trip)
        world: Crossing = trip.world
        # In the order that `Packs` will have them.
        rows = sorted(world.present(trip.group), key=lambda member: not member.beast)
        shares, paces = pace_shares(world, rows)
        conditions = [morning.group(trip.group).conditions for morning in self.mornings.values()]
        miles = [miles_at(today, share) for today in set(conditions) for share in shares]
        self.lay_out([today.land for today in conditions], *self._amounts(spare), miles)
        self._loads = Loads(world, self.packs, shares, paces)
        self._inheritance = Inheritance(world, trip.group, self._loads)
        self._nights = Nights(world.house, self.cause)
        self._days: dict[tuple[int, bool], tuple[Day, Array]] = {}
        self._starts = column(range(0, CASES * len(rows), CASES), np.int16)
        self._poison = self.packs.shared_kinds > 1 or any(
            member.had_defiled or world.poisoned(member) for member in world.present(trip.group)
        )

    def at_dawn(self, world: Crossing, *, first: bool) -> Crossing:
        if not first:
            return world.put(*(replace(member, foraged=()) for member in world.members))
        if too_late_to_hurry(world, self.trip.group):
            group = world.group(self.trip.group)
            return world.put(replace(group, conditions=replace(group.conditions, pace="normal")))
        return world

    def _amounts(self, spare: Fraction) -> tuple[list[Fraction], Fraction]:
        """The pounds to keep exact, and a bound on all that the rules can add or ask for."""
        trip = self.trip
        world: Crossing = trip.world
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
        most = spare + daily * trip.last_day + found * GALLON + max(pounds) * 4 * len(members)
        most += total([member.body_lb for member in members if member.rides])
        most += max(
            [thresholds(member)[-1] for member in members]
            + [Fraction(haul_limits(world, store)[-1]) for store in world.at_hand(trip.group)]
        )
        return pounds + [thresholds(member)[0] for member in members], most

    def _day(self, leg: int, first: bool) -> tuple[Day, Array]:
        """Its tables, and its miles at each pace."""
        today, later = self.mornings[leg, first], self.mornings[leg, False]
        if first and (today.members, today.sources, today.groups) == (
            later.members, later.sources, later.groups,
        ):  # fmt: skip
            first = False
        if (leg, first) not in self._days:
            day = Day(self.mornings[leg, first], self.trip.group, self.packs, poison=self._poison)
            miles = [int(miles_at(day.conditions, s) * self.mile) for s in self._loads.shares]
            self._days[leg, first] = day, np.array(miles)
        return self._days[leg, first]

    def start(self) -> Runs:
        runs, world = super().start(), self.trip.world
        members = [world.member(member.id) for member in self.packs.members]
        runs.plight = column(map(self._nights.plight, members), np.int32)
        runs.level = column((member.exhaustion for member in members), np.int8)
        if self._poison:
            runs.poisoned = column(max(0, m.poisoned_until - world.day + 1) for m in members)
        return runs

    def health(self, runs: Runs) -> Array:
        level: Array = runs.level
        return level

    def most_miles(self, leg: int) -> Fraction:
        return miles_at(self.mornings[leg, False].group(self.trip.group).conditions, Fraction(1))

    def most_carried(self) -> Fraction:
        carriers = carriers_in(self._loads, self.start())
        return self.packs.amount(max(0, carriers.limits[-1].sum()), "food")

    def provide(self, runs: Runs, water: Array, food: Array) -> Array:
        carriers = carriers_in(self._loads, runs)
        if not carriers.active.any():
            raise AthasError("Nobody can carry a load: all sit in a vehicle that nobody pulls.")
        self.unpack(runs, carriers.moving)
        roomy = replace(carriers, room=water * carriers.active)
        limits = choose_limits(self._loads, roomy, runs.level, water, food)
        self.packs.provide(runs, water, limits)
        runs.lots[FOOD, self.packs.clean] += self.packs.stow(runs, food, food * carriers.active)
        repack(self._loads, runs)
        return carriers.moving

    def play_day(self, runs: Runs, leg: int, first: bool, luck: Luck) -> None:
        packs, (day, miles_at_pace) = self.packs, self._day(leg, first)
        pace_matters = (
            self.trip.by_miles
            or bool(day.march_saves)
            or any(finds.only_halted for finds in day.foraging.finds)
            or packs.has_loose_goods(runs)
        )
        if pace_matters or self._loads_matter(runs, day):
            repack(self._loads, runs)
        miles = miles_at_pace.take(self._loads.pace(runs)) if pace_matters else None
        excess = self._forage(runs, day, miles, luck)
        oasis = None
        if miles is not None:
            oasis = self.travel(runs, miles)
            if day.march_saves:
                self._march(runs, day, miles > 0, luck)
        heavy = self._loads.heavy(runs)
        had, gifts, defiled = self._supper(runs, day, excess, oasis)
        self._sleep(runs, day, had, heavy, luck)
        if self._poison:
            struck = defiled & (luck.below(100, *defiled.shape) < day.world.house.poison_percent)
            runs.poisoned = np.where(struck, 1, runs.poisoned - (runs.poisoned > 0))
        self._empty_sources(runs, day, gifts)

    def _loads_matter(self, runs: Runs, day: Day) -> bool:
        """Who carries what is nothing to a day when all are fresh and all can drink their fill."""
        stock = self.packs.stock(runs)[WATER]
        return bool(
            len(self.packs.kinds) > 1
            or self.sources(day.world)
            or (day.whole[WATER] + day.had[WATER] < day.need[WATER]).any()
            or stock.min() < day.whole[WATER].sum()
            or runs.level.any()
        )

    def _forage(self, runs: Runs, day: Day, miles: Array | None, luck: Luck) -> Array:
        """Gives the excess water, by kind."""
        packs, excess = self.packs, self.excess(runs, day.world)
        if not any(finds.possible for finds in day.foraging.finds):
            return excess
        cases = self._starts + runs.level
        if self._poison:
            cases += (runs.poisoned > 0) * np.int16(LEVELS)
        starts = day.foraging.starts(cases)
        for supply, finds in enumerate(day.foraging.finds):
            if not finds.possible:
                continue
            found = finds.roll(starts, luck)
            if finds.only_halted:
                found *= miles == 0
            kept = found
            if supply == WATER:
                # Each finder's own first, and then the overflow, fills as one find at a time does.
                kept = np.minimum(found, packs.free_room(runs)[packs.first_member :])
            runs.lots[supply, day.land, packs.first_member :] += kept
            if supply == WATER:
                excess[day.land] += packs.stow_water(runs, added(found - kept), day.land)
        return excess

    def _march(self, runs: Runs, day: Day, moving: Array, luck: Luck) -> None:
        cases = self._starts + self._loads.heavy(runs) * np.int16(LEVELS)
        marching = self._loads.walking(runs.alive) & moving
        for saves in day.march_saves:
            failed = marching & (luck.draw(*cases.shape) >= saves.take(cases + runs.level))
            runs.level += failed
            runs.plight += failed
        self._bury(runs, lambda _: self.cause(FORCED_MARCH))

    def _supper(
        self, runs: Runs, day: Day, excess: Array, oasis: Array | None
    ) -> tuple[list[Array], list[Loose], Array]:
        """By supply, the ration had and what the sources have left; and who had some defiled."""
        had, gifts, defiled = [], [], day.had_defiled.repeat(len(runs), axis=1)
        for supply, name in enumerate(SUPPLIES):
            waiting = runs.alive
            if supply == FOOD and (feeds := sum(s.feeds for s in self.sources(day.world))):
                waiting = waiting.copy()
                hungry = (waiting & (day.whole[FOOD] > 0))[self.larder.in_turn]
                waiting[self.larder.in_turn] &= ~hungry | (hungry.cumsum(axis=0) > feeds)
            mask = waiting.astype(self.packs.dtype)
            claims = Claims(day.half[supply] * mask, day.whole[supply] * mask)
            gifts.append(self.gifts(runs, day.world, name, claims.whole, oasis))
            loose = [*gifts[-1], *enumerate(excess)] if supply == WATER else gifts[-1]
            got, tainted = self.larder.serve(runs.lots[supply], loose, claims)
            # Whoever a source has fed has had the whole need, and so may the dead.
            if day.had[supply].any():
                got = got + day.had[supply] * mask
            had.append(ration_had(got, day.need[supply] * mask))
            if tainted is not None:
                defiled |= tainted
        return had, gifts, defiled

    def _sleep(self, runs: Runs, day: Day, had: list[Array], heavy: Array, luck: Luck) -> None:
        saved = had[WATER] == 1
        if len(places := np.flatnonzero(saved)):
            saves = (self._starts + (heavy * np.int8(LEVELS) + runs.level)).take(places)
            saved.put(places, luck.draw_for(places, *saved.shape) < day.thirst_saves.take(saves))
        cases = self._nights.cases(runs.plight, day.rests, saved, had[WATER], had[FOOD])
        runs.plight = self._nights.after(cases)
        runs.level = self._nights.levels(runs.plight)
        self._bury(runs, lambda places: self._nights.causes.take(cases.take(places)))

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

    def _empty_sources(self, runs: Runs, day: Day, gifts: list[Loose]) -> None:
        """Each in turn, as one's water leaves less to spare for the next one's food."""
        sources = self.sources(day.world)
        for source, water, (_, food) in zip(sources, gifts[WATER], gifts[FOOD], strict=False):
            self.refill(runs, [water])
            if source.food and not source.spoils and "food" not in source.unlimited:
                self._pack_food(runs, food)
        self.refill(runs, gifts[WATER][len(sources) :])

    def _pack_food(self, runs: Runs, left: Array) -> None:
        """One holder at a time, as a rider's share adds to the mount's load."""
        packs = self.packs
        able = np.concatenate([packs.hauled(runs.alive), runs.alive])
        for row, food in enumerate(runs.lots[FOOD, packs.clean]):
            if len(places := np.flatnonzero(able[row] & (left > 0))):
                rows = np.full(len(places), row)
                allowed = self._loads.allowance(runs, rows, places, Burden.UNENCUMBERED)
                share = np.minimum(left[places], allowed)
                food[places] += share
                left[places] -= share
