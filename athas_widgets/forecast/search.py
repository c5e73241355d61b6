"""Looking for the best load: a glance at many, and then ever more runs of ever fewer."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from .advice import Wish
from .aims import lacks_nothing, ranking_for, reaches, survives_mishaps
from .packer import AS_IT_IS, Load, LoadsToTry, Packer, Tried
from .ranking import best, in_order, is_certain
from .trials import Tick, scaled


class Round(NamedTuple):
    runs: int
    stride: float = 0
    """Between the loads tried about the best so far, as a share of it."""
    reach: int = 0
    """In strides."""


GLANCE, CLOSE_CALL = Round(12), Round(240, 1 / 40, 1)
ROUNDS = (GLANCE, Round(32, 1 / 14, 2), Round(100, 1 / 40, 2), CLOSE_CALL, Round(700))
"""A plain search skips the close call."""
_WATERS = (0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.85, 1, 1.2, 1.45, 1.75, 2.2, 3)
_FOODS = (0, 0.3, 0.6, 1, 1.6)
"""For the glance, as shares of full rations."""
_LEAPS = ((1.4, 1.3), (1.8, 1.5), (2.2, 1.6))
"""Times the water, and the food."""
_LUCKY = 1.06
_PLENTY = 1.5
"""So many times full rations are enough for any journey that nothing slows."""
DOUBT = 1.5
"""A load is advised only if it clears the target by so many standard errors."""
_ENOUGH_IF_ALIKE = 32
"""Runs, for a party whose journeys have all gone the same way."""


class LoadSearch:
    """A search for one party's load. `tried` has its latest round, played on the same dice."""

    def __init__(self, packer: Packer, wish: Wish, *, wary: bool = True) -> None:
        self.packer, self.wish, self.ranking = packer, wish, ranking_for(wish)
        self._for_fit = wish.aim == "fit"
        self._wary = wary and self._for_fit
        self.tried: list[Tried] = []
        self.as_it_is: Tried | None = None
        """A party with no new beasts can always do nothing, whatever the budget."""
        spare = wish.spare_days * self._for_fit
        self._water_days = [math.ceil(days) + spare for days in packer.stretches]
        self._usual = packer.rations(max(self._water_days), packer.days + spare)
        if (money := self._money()) is not None:
            gallon, pound = (max(packer.prices[id], 1e-3) for id in ("canteen", "food"))
            room = sum(holder.pack.gallons for holder in packer.game.packs.holders)
            most = Load(int(room + money / gallon), int(packer.have.food + money / pound))
            self._usual = Load(*(max(0, min(pair)) for pair in zip(self._usual, most, strict=True)))

    def _money(self) -> float | None:
        """Return what the budget leaves for supplies, on the quickest journey."""
        budget = self.wish.budget
        return None if budget is None else float(budget - self.packer.overheads(None))

    def is_affordable(self, tried: Tried) -> bool:
        if self.wish.budget is None or (tried.load == AS_IT_IS and not self.packer.outfit.count):
            return True
        return tried.cost <= self.wish.budget + Fraction(1, 1000)

    def doubting(self, doubt: float) -> list[Tried]:
        return [replace(tried, doubt=doubt) for tried in self.tried]

    @property
    def leader(self) -> Tried:
        return best(self.tried, self.ranking)

    @property
    def is_content(self) -> bool:
        return lacks_nothing(self.leader, self.wish)

    @property
    def is_plain(self) -> bool:
        """Whether the odds change so sharply with the load that few runs place it."""
        return self.is_content and not self.packer.game.has_setbacks

    def entry(self, round: Round) -> LoadsToTry:
        packer, runs = self.packer, round.runs
        loads = list(self._kept() if self.tried else self._glance())
        if round.reach and not self._for_fit:
            loads += self._about_least(round)
        elif round.reach:
            loads += self._about(leader := self.leader, round)
            lowest = leader.showing.lowest
            if (lowest == lowest[:, :1]).all() and is_certain(leader.showing):
                runs = _ENOUGH_IF_ALIKE
        loads = list(dict.fromkeys(map(packer.within_bounds, loads)))
        if (money := self._money()) is not None:
            loads = packer.affordable(loads, money)
        return LoadsToTry(loads, scaled(runs, packer.trip), self._wary)

    def take(self, tried: list[Tried]) -> None:
        self.as_it_is = next((x for x in tried if x.load == AS_IT_IS), self.as_it_is)
        self.tried = list(filter(self.is_affordable, tried))
        if not self.tried and self.as_it_is and self.is_affordable(self.as_it_is):
            self.tried = [self.as_it_is]

    def _full_rations(self) -> list[Load]:
        """List full rations for journeys of several lengths. Fit loads lie near these."""
        packer = self.packer
        dry = max(packer.stretches) / max(1, packer.days)
        eighths = range(8, 12 if self._is_unslowed else 21)
        return [
            packer.rations(math.ceil(days * dry) + spare, days + spare)
            for days in sorted({round(packer.days * n / 8) for n in eighths})
            for spare in sorted({0, self.wish.spare_days})
        ]

    def heaviest_bearable(self) -> list[Load]:
        """List the heaviest bearable loads. If none keeps the spare days, no load will."""
        packer, usual = self.packer, self._usual
        limits = (packer.carried, packer.game.most_borne())
        # Foragers need less of one supply, and so have room for more of the other.
        mixes = (Load(usual.gallons, round(usual.food * share)) for share in (0.4, 1, 1.6))
        filling = [
            Load(int(mix.gallons * pounds / mix.pounds), int(mix.food * pounds / mix.pounds))
            for mix, limit in product(mixes, limits)
            if limit and mix.pounds
            for pounds in (limit, limit * Fraction(9, 10))
        ]
        loads = map(packer.within_bounds, [*self._full_rations(), *filling])
        return packer.bearable(list(dict.fromkeys(loads)))

    @property
    def _is_unslowed(self) -> bool:
        packer = self.packer
        light = packer.carried is None or packer.carried >= self._usual.pounds
        return light and not (packer.game.has_setbacks or packer.trip.plan.late)

    def _glance(self) -> Iterator[Load]:
        packer, usual, (first, *_) = self.packer, self._usual, self._water_days
        most = _PLENTY if self._is_unslowed else math.inf
        grid = [
            packer.within_bounds(Load(round(usual.gallons * water), round(usual.food * food)))
            for water, food in product(_WATERS, _FOODS)
            if max(water / (1 + bool(packer.mishaps[1:])), food) <= most
        ]
        # A party that staggers is slow to play, and seldom does better.
        loads = packer.bearable(grid)
        loads = loads if len(loads) > len(grid) / 4 else grid
        if self._for_fit:
            yield AS_IT_IS
            loads += (
                x for each in self._full_rations() for x in (each, each.at_least(packer.have))
            )
        yield from loads
        if (share := first / max(1, *self._water_days)) < 1:
            # Containers that are needed only after a well can go there empty.
            shares = [share] if self._for_fit else [share, share / 2, 0]
            for load, full in product(loads[:: 1 + self._for_fit], shares):
                gallons = math.ceil(load.gallons * full)
                yield Load(gallons, load.food, load.gallons - gallons)

    def _kept(self) -> Iterator[Load]:
        """Yield the best load, and those that would be best if the dice so far have misled."""
        doubts = (0, DOUBT, 2 * DOUBT) if self._for_fit else (-1, 1, 2 * DOUBT)
        least, *_, most = leaders = [best(self.doubting(x), self.ranking).load for x in doubts]
        yield from leaders
        for share in () if AS_IT_IS in leaders else (0.5,) if self._for_fit else (0.25, 0.55):
            yield Load(*(math.ceil(a + (b - a) * share) for a, b in zip(least, most, strict=True)))
        if not self.is_content:
            yield from (tried.load for tried in islice(in_order(self.tried, self.ranking), 2))
        if not self.is_plain:
            yield self._surest().load
        if least != AS_IT_IS and any(map(self._fails_only_in_mishaps, self.tried)):
            # Mishaps get few runs, so the least load that has survived them may have been lucky.
            yield least._replace(gallons=math.ceil(least.gallons * _LUCKY))

    def _fails_only_in_mishaps(self, tried: Tried) -> bool:
        return reaches(tried, self.wish) and not survives_mishaps(tried, self.wish)

    def _surest(self) -> Tried:
        """Pick the load with most margin. With few runs many tie, and the leader is the least."""

        def safety(tried: Tried) -> tuple[float, ...]:
            showing, in_hand = tried.showing, min(tried.in_hand(1), self.wish.spare_days + 1)
            chances = 3 * showing.all_arrive + showing.all_fit + showing.fed + showing.lasted
            return chances, tried.bearable, in_hand, -tried.amounts.pounds

        return max(self.tried, key=safety)

    def _moved(self, load: Load, round: Round, ways: Iterable[Sequence[int]]) -> list[Load]:
        """Move a load by so many strides in water, in food and in empty containers."""
        usual = self._usual
        sizes = max(load.gallons + load.empty, usual.gallons / 2), max(load.food, usual.food / 2)
        water, food = (max(1, int(size * round.stride + 0.5)) for size in sizes)
        return [
            Load(load.gallons + a * water, load.food + b * food, load.empty + c * water)
            for a, b, c in ways
        ]

    def _refilling(self, round: Round) -> list[tuple[int, int, int]]:
        """List strides that matter only with a well: the water in containers, or their number."""
        steps = [*range(-round.reach, 0), *range(1, round.reach + 1)]
        ways = [way for n in steps for way in ((n, 0, -n), (0, 0, n))]
        return ways if self.packer.stretches[1:] else []

    def _about_least(self, round: Round) -> list[Load]:
        """List loads near the least. Food can stand in for water, so the best lie on a curve."""
        at = best(self.doubting(-DOUBT / 2), self.ranking).load
        ways = [(n * sign, 0, 0) for n in (1, 2, 4) for sign in (-1, 1)]
        ways += [(n, food, 0) for n in (-1, 0, 1) for food in (-5, 5)]
        ways += [(n, n, 0) for n in (-7, 3, 7)]
        ways += self._refilling(round)
        return [
            at,
            at._replace(food=0),
            at._replace(food=at.food // 2),
            *self._moved(at, round, ways),
        ]

    def _about(self, leader: Tried, round: Round) -> list[Load]:
        have, content, trimmed = self.packer.have, self.is_content, list(self._trimmed(leader))
        at = trimmed[len(trimmed) // 2] if trimmed else leader.amounts
        ways = [*product((-1, 0, 1), (-1, 0, 1), [0]), (2, 2, 0), (4, 4, 0)]
        loads = [*trimmed, *self._moved(at, round, [*ways, *self._refilling(round)])]
        if not content:
            # Far as well as near, since the odds may change slowly.
            far = [(n * w, n * f, 0) for n in (-6, -2, 2, 6) for w, f in ((1, 0), (0, 1), (1, 1))]
            far += [
                (-1, 0, 0),
                (1, 0, 0),
                (-1, 6, 0),
                (1, -6, 0),
                (0, 0, 6 * bool(self._refilling(round))),
            ]
            loads += self._moved(surest := self._surest().amounts, round, far)
            if not is_certain(leader.showing):
                # Past a slower pace the odds can rise again.
                loads += (Load(int(surest.gallons * w), int(surest.food * f)) for w, f in _LEAPS)
        elif leader.mishaps[1:] and leader.amounts.gallons > at.gallons:
            # It may be for a dry well that the leader has more than its spare days.
            wetter = leader.amounts._replace(food=at.food)
            loads += self._moved(wetter, round, [(-n, 0, 0) for n in range(4)])
        if content and not leader.dumped:
            return [load.at_least(have) for load in loads]
        return [*loads, at.at_least(have), leader.amounts.at_least(have)]

    def _trimmed(self, leader: Tried) -> Iterator[Load]:
        """Yield the leader less what all but a few of its runs had beyond the spare days."""
        if leader.in_hand(self.wish.target) < 0:
            return
        packer, load = self.packer, leader.amounts
        packs, failing = packer.game.packs, leader.may_fail(self.wish.target)
        over = np.sort(leader.showing.lowest) - packer.daily * self.wish.spare_days
        unfit = round(leader.showing.runs * (1 - leader.showing.all_fit))
        for share in (1, 2, 4):
            place = unfit + (failing - unfit) // share
            less = [int(over[n, place] // packs.units(1, s)) for n, s in enumerate(packs.supplies)]
            yield Load(load.gallons - less[0], load.food - sum(less[1:]), load.empty)


def play_round(searches: Sequence[LoadSearch], round: Round, tick: Tick) -> None:
    """Play one round of searches that are for the same party, in one batch."""
    if round is CLOSE_CALL and all(search.is_plain for search in searches):
        return
    entries = [search.entry(round) for search in searches]
    for search, tried in zip(searches, searches[0].packer.try_out(entries, tick), strict=True):
        search.take(tried)
