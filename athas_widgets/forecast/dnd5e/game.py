"""A 5e day in every run: balance the loads, forage, march, eat and drink, sleep."""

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
from ...rules.dnd5e.travel import miles_at
from ...rules.errors import AthasError
from ...rules.goods import POUNDS_PER, SUPPLIES
from ..arrays import Array, Luck, Runs, added, column, ration_had
from ..game import Game
from ..larder import Claims, Loose
from ..packs import FOOD, GALLON, WATER
from ..plan import Trip
from .balance import carriers, choose_limits, repack
from .inheritance import Inheritance
from .loads import Loads, pace_shares
from .nights import CAUSES, LEVELS, Nights
from .tables import CASES, Day, at_each_level


class Crossings(Game):
    """Runs also have each member's `plight`, its `level` of exhaustion, and `poisoned` days."""

    causes = CAUSES

    def __init__(self, trip: Trip, spare: Fraction = Fraction(0)) -> None:
        """`spare` is the most pounds that `provide` will be given."""
        super().__init__(trip)
        world: Crossing = trip.world
        for key, morning in self.mornings.items():
            if not key[1]:
                self.mornings[key] = morning.put(*(replace(m, foraged=()) for m in morning.members))
        if too_late_to_hurry(today := self.mornings[0, True], trip.group):
            group = today.group(trip.group)
            slowed = replace(group, conditions=replace(group.conditions, pace="normal"))
            self.mornings[0, True] = today.put(slowed)
        rows = sorted(world.present(trip.group), key=lambda member: not member.beast)
        self._levels = {True: [at_each_level(world.member(member.id)) for member in rows]}
        shares, paces = pace_shares(world, self._levels[True])
        conditions = [morning.group(trip.group).conditions for morning in self.mornings.values()]
        miles = [miles_at(today, share) for today in set(conditions) for share in shares]
        self.lay_out([today.land for today in conditions], *self._amounts(spare), miles)
        self._loads = Loads(world, self.packs, shares, paces)
        self._inheritance = Inheritance(world, trip.group, self._loads)
        self._nights = Nights(world.house)
        self._days: dict[tuple[int, bool], tuple[Day, Array]] = {}
        self._starts = column(range(0, CASES * len(rows), CASES), np.int16)
        self._poison = self.packs.shared > 1 or any(
            member.had_defiled or world.poisoned(member) for member in world.present(trip.group)
        )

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
            world = self.mornings[leg, first]
            if first not in self._levels:
                self._levels[first] = [
                    levels if not levels[0].foraged else at_each_level(world.member(levels[0].id))
                    for levels in self._levels[True]
                ]
            day = Day(world, self.trip.group, self.packs, self._levels[first], self._poison)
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
        team = carriers(self._loads, self.start())
        return self.packs.amount(max(0, team.limits[-1].sum()), "food")

    def provide(self, runs: Runs, water: Array, food: Array) -> Array:
        team = carriers(self._loads, runs)
        if not team.active.any():
            raise AthasError("Nobody can carry a load: all sit in a vehicle that nobody pulls.")
        self.unpack(runs, team.moving)
        roomy = replace(team, room=water * team.active)
        limits = choose_limits(self._loads, roomy, runs.level, runs.alive, water, food)
        self.packs.provide(runs, water, limits)
        runs.lots[FOOD, self.packs.clean] += self.packs.stow(runs, food, food * team.active)
        repack(self._loads, runs, runs.level)
        return team.moving

    def play_day(self, runs: Runs, leg: int, first: bool, luck: Luck) -> None:
        packs, (day, miles_at_pace) = self.packs, self._day(leg, first)
        pace_matters = (
            self.trip.by_miles
            or bool(day.march_saves)
            or any(finds.only_halted for finds in day.finds)
            or packs.has_loose_goods(runs)
        )
        if pace_matters or self._loads_matter(runs, day):
            repack(self._loads, runs, runs.level)
        miles = miles_at_pace.take(self._loads.pace(runs, runs.level)) if pace_matters else None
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
        if not any(finds.any for finds in day.finds):
            return excess
        cases = self._starts + runs.level
        if self._poison:
            cases += (runs.poisoned > 0) * np.int16(LEVELS)
        starts = day.forage_starts(cases)
        for supply, finds in enumerate(day.finds):
            if not finds.any:
                continue
            found = finds.roll(starts, luck)
            if finds.only_halted:
                found *= miles == 0
            kept = found
            if supply == WATER:
                # Each finder's own first, and then the overflow, fills as one find at a time does.
                kept = np.minimum(found, packs.free_room(runs)[packs.first :])
            runs.lots[supply, day.land, packs.first :] += kept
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
        self._bury(runs, np.int8(len(CAUSES)))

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
        runs.level = runs.plight.astype(np.int8) & np.int8(LEVELS - 1)
        self._bury(runs, cases)

    def _bury(self, runs: Runs, why: Array | np.int8) -> None:
        """`why` is a cause, or the cases of the night."""
        died = runs.alive & (runs.level == DEATH)
        if not len(places := np.flatnonzero(died)):
            return
        cause = self._nights.causes.take(why.take(places)) if why.ndim else why
        runs.cause.put(places, cause)
        runs.alive &= ~died
        if self.ends_at_a_death:
            runs.lots[:, :, self.packs.first :] *= runs.alive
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
