"""Where a mouthful comes from: the order in which a group's stock drains."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from .amounts import ZERO
from .copies import replace
from .goods import USE_ORDER, Lot, Supply, merged_lots
from .world import Holder, Member, Source, W, World

_SOURCE, _EXCESS, _CARRIED, _PERSON = range(4)
_ENDLESS = Fraction(10**12)


@dataclass
class _Shelf:
    place: int
    owner: str
    lot: Lot
    left: int = 0
    taken: int = 0
    passes_for_clean: bool = False

    @property
    def rank(self) -> tuple[int, int]:
        return USE_ORDER.index("clean" if self.passes_for_clean else self.lot.taint), self.place


@dataclass
class Helping:
    """What one member has been given."""

    amount: Fraction = ZERO
    from_packs: Fraction = ZERO
    defiled: bool = False

    def __add__(self, more: "Helping") -> "Helping":
        return Helping(
            self.amount + more.amount,
            self.from_packs + more.from_packs,
            self.defiled or more.defiled,
        )


class Larder:
    """A group's water or food, laid out for serving. `put_back` gives the world afterwards.

    Sources and excess go first, then piles, vehicles and beasts, then one's own, then the
    others'. Unnoticed supplies go before all of those, and those known to be defiled after.
    Amounts are kept as integers over one denominator, which is much quicker than fractions.
    With `packs` off, it offers only the sources and the excess. With `as_seen`, unnoticed supplies
    take their turn with the clean, so that a player cannot tell them by which pack gets lighter.
    """

    def __init__(
        self,
        world: World,
        group: str,
        supply: Supply,
        *,
        packs: bool = True,
        as_seen: bool = False,
    ) -> None:
        self._world, self._group, self.supply = world, group, supply
        self.helpings: dict[str, Helping] = {}
        self._shelves = [shelf for shelf in self._laid_out() if packs or shelf.place < _CARRIED]
        for shelf in self._shelves if as_seen else ():
            shelf.passes_for_clean = shelf.lot.taint == "unnoticed"
        self._parts = math.lcm(*[shelf.lot.amount.denominator for shelf in self._shelves])
        self._owned: dict[str, list[_Shelf]] = {}
        self._ranks: dict[tuple[int, int], list[_Shelf]] = {}
        for shelf in sorted(self._shelves, key=lambda shelf: shelf.rank):
            shelf.left = self._in_parts(shelf.lot.amount)
            self._owned.setdefault(shelf.owner, []).append(shelf)
            self._ranks.setdefault(shelf.rank, []).append(shelf)

    def _laid_out(self) -> Iterator[_Shelf]:
        world, supply = self._world, self.supply
        for source in world.sources:
            left = _ENDLESS if supply in source.unlimited else source.left(supply)
            if source.group == self._group and left:
                yield _Shelf(_SOURCE, source.id, Lot(supply, left))
        kept = [(_EXCESS, self._group, world.group(self._group).excess)]
        for holder in world.within_reach(self._group):
            person = isinstance(holder, Member) and not holder.beast
            kept.append((_PERSON if person else _CARRIED, holder.id, holder.pack.lots))
        yield from (
            _Shelf(place, owner, lot)
            for place, owner, lots in kept
            for lot in lots
            if lot.supply == supply
        )

    def _in_parts(self, amount: Fraction) -> int:
        """Return the amount as an integer. The shared denominator grows first, if it has to."""
        over, under = amount.as_integer_ratio()
        if self._parts % under:
            finer = under // math.gcd(self._parts, under)
            self._parts *= finer
            for shelf in self._shelves:
                shelf.left, shelf.taken = shelf.left * finer, shelf.taken * finer
        return over * self._parts // under

    def _open_to(self, member: Member) -> Iterator[_Shelf]:
        own = self._owned.get(member.id, ())
        for rank, shelves in self._ranks.items():
            while shelves and not shelves[0].left:
                del shelves[0]
            if rank[1] == _PERSON:
                yield from (shelf for shelf in own if shelf.rank == rank)
                yield from (s for s in shelves if s.owner != member.id and not s.lot.private)
            else:
                yield from (s for s in shelves if s.owner == member.id or not s.lot.private)

    def _among(self, member: Member, private: bool | None) -> Iterator[_Shelf]:
        shelves = self._open_to(member)
        return shelves if private is None else (s for s in shelves if s.lot.private == private)

    def available(self, member: Member, *, private: bool | None = None) -> Fraction:
        return Fraction(sum(shelf.left for shelf in self._among(member, private)), self._parts)

    def serve(self, member: Member, portion: Fraction, *, private: bool | None = None) -> bool:
        """Give the whole portion, or nothing if it does not fit.

        `private` asks for the member's hoard alone or, if False, for the common stock alone.
        """
        wanted, takings = self._in_parts(portion), []
        if wanted <= 0:
            return True
        for shelf in self._among(member, private):
            if taken := min(shelf.left, wanted):
                takings.append((shelf, taken))
                wanted -= taken
            if not wanted:
                break
        else:
            return False
        for shelf, taken in takings:
            shelf.left, shelf.taken = shelf.left - taken, shelf.taken + taken
        packed = sum(taken for shelf, taken in takings if shelf.place >= _CARRIED)
        defiled = any(shelf.lot.taint != "clean" for shelf, _ in takings)
        helping = Helping(portion, Fraction(packed, self._parts), defiled)
        first = self.helpings.get(member.id)
        self.helpings[member.id] = first + helping if first else helping
        return True

    def given(self, member: Member) -> Fraction:
        return helping.amount if (helping := self.helpings.get(member.id)) else ZERO

    def drew_on(self, owner: str) -> bool:
        return any(shelf.taken for shelf in self._owned.get(owner, ()))

    def left_to(self, owner: str, lots: Sequence[Lot]) -> list[Lot]:
        """Return an owner's lots, with what is left of this supply in place of what there was."""
        return [lot for lot in lots if lot.supply != self.supply] + [
            replace(shelf.lot, amount=Fraction(shelf.left, self._parts))
            for shelf in self._owned.get(owner, ())
        ]

    def drawn(self, source: Source) -> Source:
        taken = sum(shelf.taken for shelf in self._owned.get(source.id, ()))
        return source.less(self.supply, Fraction(taken, self._parts))


def put_back(world: W, group: str, *larders: Larder) -> W:
    """Return the world once a group has had what was served: from one larder for each supply."""
    party, sources = world.group(group), world.sources_of(group)
    excess: Sequence[Lot] = party.excess
    for larder in larders:
        excess, sources = larder.left_to(group, excess), list(map(larder.drawn, sources))
    holders = (_after(holder, larders) for holder in world.within_reach(group))
    return world.put(replace(party, excess=merged_lots(excess)), *sources, *holders)


def _after(holder: Holder, larders: Sequence[Larder]) -> Holder:
    lots: Sequence[Lot] = holder.pack.lots
    changes: dict[str, Any] = {}
    for larder in larders:
        if larder.drew_on(holder.id):
            lots = larder.left_to(holder.id, lots)
        if isinstance(holder, Member) and (helping := larder.helpings.get(holder.id)):
            had = holder.had(larder.supply) + helping.amount
            changes["drunk" if larder.supply == "water" else "eaten"] = had
            if helping.defiled:
                changes["had_defiled"] = True
    if lots is not holder.pack.lots:
        changes["pack"] = holder.pack.with_lots(lots)
    return replace(holder, **changes) if changes else holder
