"""Serving a group in every run at once. Twin of `rules.rations.serve` and its `Larder`."""

from dataclasses import dataclass

import numpy as np

from ..rules.goods import USE_ORDER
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


class Larder:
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
        stocked = np.argwhere(lots.any(axis=-1)).tolist()
        for member, up_to in turns:
            row = packs.first_member + member
            portion = claims.rest(member, up_to, got[member])
            portion = portion * (portion <= pool + added(lots[packs.shared_kinds :, row]))
            got[member] += portion
            for kind, shelf in self._open_to(row, lots, loose, stocked):
                if not portion.any():
                    break
                taken = np.minimum(shelf, portion)
                shelf -= taken
                portion -= taken
                if kind < packs.shared_kinds:
                    pool -= taken
                if packs.kinds[kind][0] != "clean":
                    defiled[member] |= taken > 0
        return got, defiled

    def _open_to(self, row: int, lots: Array, loose: Loose, stocked: list[list[int]]) -> Loose:
        """The shelves that a member may take from, in order."""
        packs, ranked = self._packs, []
        for kind, holder in stocked:
            if kind < packs.shared_kinds or holder == row:
                anothers = holder >= self._people and holder != row
                ranked.append((anothers, holder, kind))
        shelves = [*loose, *((kind, lots[kind, holder]) for _, holder, kind in sorted(ranked))]
        return sorted(shelves, key=lambda shelf: USE_ORDER.index(packs.kinds[shelf[0]][0]))
