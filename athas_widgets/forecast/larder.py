"""Serving a group in every run at once. Twin of `rules.rations.serve` and its `Larder`."""

from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from ..rules.goods import USE_ORDER, Taint
from ..rules.rations import short_rounds
from ..rules.world import Ration
from .arrays import Array, added, fill, positive
from .packs import Packs

Loose = list[tuple[int, Array]]
"""Sources and then excess, each with its kind. Serving drains them in place."""


@dataclass(frozen=True)
class Claims:
    """What brings each member up to half of the need and to all of it, within their ration."""

    half: Array
    whole: Array

    def rest(self, member: int, up_to: Ration, got: Array) -> Array:
        portion: Array = self.half[member] if up_to is Ration.HALF else self.whole[member] - got
        return portion

    def less(self, got: Array) -> "Claims":
        return Claims(positive(self.half - got), positive(self.whole - got))

    def only(self, mask: Array) -> "Claims":
        return Claims(self.half * mask, self.whole * mask)


class Larders:
    def __init__(self, packs: Packs) -> None:
        self._packs = packs
        self._people = packs.first_member + packs.beasts
        self._rounds = list(short_rounds([member.beast for member in packs.members]))
        self.in_turn = [member for member, up_to in self._rounds if up_to is Ration.FULL]

    def serve(self, lots: Array, loose: Loose, claims: Claims) -> tuple[Array, Array | None]:
        """What each member got and, where there are several kinds, who had some defiled."""
        if len(lots) == 1:
            return self._serve_alike(lots[0], [amount for _, amount in loose], claims), None
        tried, tried_loose = lots.copy(), [(kind, amount.copy()) for kind, amount in loose]
        in_full = [(member, Ration.FULL) for member in self.in_turn]
        got, defiled = self._serve_in_turn(tried, tried_loose, claims, in_full)
        enough = (got == claims.whole).all(axis=0)
        if not enough.all():
            less, also = self._serve_in_turn(lots, loose, claims, self._rounds)
            got, defiled = np.where(enough, got, less), np.where(enough, defiled, also)
        np.copyto(lots, tried, where=enough)
        for (_, amount), (_, left) in zip(loose, tried_loose, strict=True):
            np.copyto(amount, left, where=enough)
        return got, defiled

    def seconds(self, waste: Loose, claims: Claims) -> tuple[Array, Array]:
        """Twin of `serve_seconds`. Gives what each member got, and who had some defiled."""
        got, defiled = np.zeros_like(claims.whole), np.zeros(claims.whole.shape, bool)
        unnoticed, clean, foul = (
            sum(amount for kind, amount in waste if self._packs.kinds[kind][0] == taint)
            for taint in USE_ORDER
        )
        left = np.zeros_like(got[0]) + unnoticed + clean + foul
        for member, up_to in [*self._rounds, *((member, None) for member in self.in_turn)]:
            portion = claims.rest(member, up_to or Ration.FULL, got[member])
            portion = portion * (portion <= left) if up_to else np.minimum(portion, left)
            tainted = (left > clean + foul) | (left - portion < foul)
            defiled[member] |= tainted & (portion > 0)
            got[member] += portion
            left -= portion
        return got, defiled

    def from_hoards(self, lots: Array, claims: Claims) -> tuple[Array, Array]:
        """Twin of `serve_from_hoards`. Gives what each member got, and who had some defiled."""
        packs = self._packs
        got, defiled = np.zeros_like(claims.whole), np.zeros(claims.whole.shape, bool)
        hoards = lots[packs.shared_kinds :, packs.first_member :]
        there = hoards.sum(axis=0)
        portion = np.where(
            claims.whole <= there, claims.whole, claims.half * (claims.half <= there)
        )
        for (taint, _), hoard in zip(packs.kinds[packs.shared_kinds :], hoards, strict=True):
            taken = np.minimum(portion - got, hoard)
            hoard -= taken
            got += taken
            defiled |= (taken > 0) & (taint != "clean")
        return got, defiled

    def _serve_alike(self, held: Array, loose: list[Array], claims: Claims) -> Array:
        """With one kind of lot, the order in which people borrow changes nothing."""
        shelves = [*loose, *held[: self._people]]
        own = held[self._people :]
        common = sum(shelves[1:], shelves[0].copy())
        pool = common + added(own)
        enough = pool >= added(claims.whole)
        got, portions = claims.whole, []
        if not enough.all():
            got = np.zeros_like(got)
            for member, up_to in self._rounds:
                portion = claims.rest(member, up_to, got[member])
                portion = portion * (portion <= pool)
                pool -= portion
                got[member] += portion
                portions.append(portion)
        owed = got
        if common.any():
            shares = np.empty_like(got)
            shares[self.in_turn] = fill(common * enough, got[self.in_turn])
            if (short := common * ~enough).any():
                for (member, _), share in zip(self._rounds, fill(short, portions), strict=True):
                    shares[member] += share
            for shelf, taken in zip(shelves, fill(added(shares), shelves), strict=True):
                shelf -= taken
            owed = got - shares
        if len(own):
            mine = np.minimum(owed[self._packs.beasts :], own)
            own -= mine
            own -= fill(added(owed) - added(mine), own)
        return got

    def _serve_in_turn(
        self, lots: Array, loose: Loose, claims: Claims, turns: list[tuple[int, Ration]]
    ) -> tuple[Array, Array]:
        packs = self._packs
        got, defiled = np.zeros_like(claims.whole), np.zeros(claims.whole.shape, bool)
        pool = sum((x for _, x in loose), added(added(lots[: packs.shared_kinds])).copy())
        taints = [taint for taint in USE_ORDER if (taint, False) in packs.kinds]
        stocks = {taint: _Stock(packs, taint, lots, loose) for taint in taints}
        for member, up_to in turns:
            row = packs.first_member + member
            hoard = added(lots[packs.shared_kinds :, row]).copy()
            portion = claims.rest(member, up_to, got[member])
            portion = portion * (portion <= pool + hoard)
            got[member] += portion
            pool += hoard - portion
            for taint, stock in stocks.items():
                before = portion.copy()
                stock.serve(row, portion)
                if taint != "clean":
                    defiled[member] |= portion < before
            pool -= added(lots[packs.shared_kinds :, row])
        for stock in stocks.values():
            stock.put_back()
        return got, defiled


class _Stock:
    """The lots of one taint.

    What is taken from the common shelves, or borrowed from other people, always comes from the
    front of their row. So only the totals are counted, and the shelves are drained once at the end.
    """

    def __init__(self, packs: Packs, taint: Taint, lots: Array, loose: Loose) -> None:
        shared, self._people = packs.kinds.index((taint, False)), packs.first_member + packs.beasts
        self._held = lots[shared]
        self._hoards = (
            lots[packs.kinds.index((taint, True))] if (taint, True) in packs.kinds else None
        )
        self._common = [x for kind, x in loose if kind == shared] + [*self._held[: self._people]]
        # Counted back from the last, so that a holder's row picks the total up to its own shelf.
        self._up_to = list(accumulate(self._common))[-self._people :]
        self._lendable = added(self._held[self._people :]).copy()
        self._taken, self._lent, self._ahead = np.zeros((3, lots.shape[-1]), lots.dtype)

    def serve(self, row: int, portion: Array) -> None:
        """Takes what it can of the portion, which keeps the rest. People come in their order."""

        def take(there: Array) -> Array:
            part: Array = np.minimum(portion, there)
            np.subtract(portion, part, out=portion)
            return part

        if row < self._people:
            self._taken += take(positive(self._up_to[row] - self._taken))
        else:
            self._taken += take(self._up_to[-1] - self._taken)
            if row == self._people:
                self._ahead[:] = 0
            own = self._held[row]
            mine = take(np.minimum(own, positive(self._ahead + own - self._lent)))
            own -= mine
            self._lendable -= mine
            self._ahead += own
        if self._hoards is not None:
            self._hoards[row] -= take(self._hoards[row])
        if row < self._people:
            self._taken += take(self._up_to[-1] - self._taken)
        self._lent += take(self._lendable - self._lent)

    def put_back(self) -> None:
        for shelf, taken in zip(self._common, fill(self._taken, self._common), strict=True):
            shelf -= taken
        self._held[self._people :] -= fill(self._lent, self._held[self._people :])
