"""Where a mouthful comes from: the order in which a group's stock drains."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Generic

from .amounts import ZERO, total
from .goods import USE_ORDER, Lot, Supply, Taint, merged_lots
from .world import Member, W

_SOURCE, _EXCESS, _CARRIED, _PERSON = range(4)
_ENDLESS = Fraction(10**12)


@dataclass
class _Shelf:
    place: int
    owner: str
    lot: Lot
    left: Fraction


def _rank(shelf: _Shelf) -> tuple[int, int]:
    return USE_ORDER.index(shelf.lot.taint), shelf.place


@dataclass
class Helping:
    """What one member has been given."""

    amount: Fraction = ZERO
    from_packs: Fraction = ZERO
    taint: Taint = "clean"


class Larder(Generic[W]):
    """A group's water or food, laid out for serving. `put_back` gives the world afterwards.

    Sources and excess go first, then piles, vehicles and beasts, then one's own, then the
    others'. Unnoticed supplies go before all of those, and those known to be defiled after.
    """

    def __init__(self, world: W, group: str, supply: Supply) -> None:
        self._world, self._group, self._supply = world, group, supply
        self.helpings: dict[str, Helping] = {}
        shelves = []
        for source in world.sources:
            left = _ENDLESS if supply in source.unlimited else source.left(supply)
            if source.group == group and left:
                shelves.append(_Shelf(_SOURCE, source.id, Lot(supply, left), left))
        kept = [(_EXCESS, group, world.group(group).excess)]
        for holder in world.within_reach(group):
            person = isinstance(holder, Member) and not holder.beast
            kept.append((_PERSON if person else _CARRIED, holder.id, holder.pack.lots))
        for place, owner, lots in kept:
            shelves += [_Shelf(place, owner, x, x.amount) for x in lots if x.supply == supply]
        self._shelves = shelves
        self._ranks: dict[tuple[int, int], list[_Shelf]] = {}
        for shelf in sorted(shelves, key=_rank):
            self._ranks.setdefault(_rank(shelf), []).append(shelf)
        self._pool = total([shelf.left for shelf in shelves if not shelf.lot.private])
        self._hoards = [shelf for shelf in shelves if shelf.lot.private]

    def available(self, member: Member) -> Fraction:
        hoard = [shelf.left for shelf in self._hoards if shelf.owner == member.id]
        return total([self._pool, *hoard])

    def _open_to(self, member: Member) -> Iterator[_Shelf]:
        for (_, place), shelves in self._ranks.items():
            while shelves and not shelves[0].left:
                del shelves[0]
            if place == _PERSON:
                yield from [shelf for shelf in shelves if shelf.owner == member.id and shelf.left]
            yield from (
                s for s in shelves if s.left and (not s.lot.private or s.owner == member.id)
            )

    def serve(self, member: Member, portion: Fraction) -> bool:
        """Give the whole portion, or nothing if it does not fit."""
        if portion.numerator <= 0:
            return True
        if portion > self.available(member):
            return False
        helping = self.helpings.setdefault(member.id, Helping())
        helping.amount += portion
        for shelf in self._open_to(member):
            taken = min(shelf.left, portion)
            shelf.left -= taken
            portion -= taken
            if not shelf.lot.private:
                self._pool -= taken
            if shelf.place >= _CARRIED:
                helping.from_packs += taken
            if shelf.lot.taint != "clean":
                helping.taint = shelf.lot.taint
            if not portion:
                break
        return True

    def put_back(self) -> W:
        world, supply = self._world, self._supply
        used: dict[str, list[Lot]] = {}
        for shelf in self._shelves:
            if shelf.left != shelf.lot.amount:
                less = replace(shelf.lot, amount=shelf.left - shelf.lot.amount)
                used.setdefault(shelf.owner, []).append(less)
        group = world.group(self._group)
        changed = [replace(group, excess=merged_lots([*group.excess, *used.get(group.id, [])]))]
        sources = []
        for source in world.sources:
            if source.id in used and supply not in source.unlimited:
                less = used[source.id][0]
                sources.append(
                    replace(source, used_water=source.used_water - less.amount)
                    if supply == "water"
                    else replace(source, used_food=source.used_food - less.amount)
                )
        holders = []
        for holder in world.holders:
            if holder.id in used:
                holder = replace(holder, pack=holder.pack.plus(*used[holder.id]))
            if isinstance(holder, Member) and holder.id in self.helpings:
                holder = _after(holder, supply, self.helpings[holder.id])
            holders.append(holder)
        return world.put(*changed, *sources, *holders)


def _after(member: Member, supply: Supply, helping: Helping) -> Member:
    defiled = member.had_defiled or helping.taint != "clean"
    if supply == "water":
        return replace(member, drunk=member.drunk + helping.amount, had_defiled=defiled)
    return replace(member, eaten=member.eaten + helping.amount, had_defiled=defiled)
