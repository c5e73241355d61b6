"""How two states differ, in words. Every field is compared, so no difference can be left out."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from fractions import Fraction
from typing import Any

from ..rules.almanac.articles import Article
from ..rules.almanac.effects import Effects
from ..rules.amounts import show
from ..rules.atlas.position import Position
from ..rules.goods import SUPPLIES, UNIT, Pack, in_cp
from ..rules.world import Group, Holder, Member, World
from .commands.edits import in_words
from .forms import label

_UNNAMED = ("conditions", "members", "stores", "groups", "sources", "pack", "route")
"""Fields that are left out of a change's label, since their contents have clear names."""
_WORDS = {
    "own": "own conditions",
    "own_usual": "from tomorrow",
    "standing": "usual",
    "waters": "places reached today",
    "house": "house rules",
    "own_atlas": "map",
    "spot": "place",
    "marched": "today",
    "odd_bits": "bits left over from sharing",
}
_MOST_LISTED = 12
_POINT = re.compile(r"^(-?[\d.]+),(-?[\d.]+)$")


@dataclass(frozen=True)
class Change:
    what: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.what}: {self.before} → {self.after}"


def changes_between(before: World, after: World) -> list[Change]:
    """List every difference but the state of the dice, which no GM sees."""
    places = {place.id: place.name for world in (before, after) for place in world.atlas.places}
    comparison = _Comparison(before.names | after.names | places, after.book.terms.says_all)
    before, after = (replace(world, own_atlas=world.atlas) for world in (before, after))
    before = replace(before, chance=after.chance)
    # Whose turn it is for an odd bit is worth a line only if nothing else differs.
    changes = list(comparison.of([], replace(before, odd_bits=after.odd_bits), after))
    return changes or list(comparison.of([], before, after))


@dataclass(frozen=True)
class _Comparison:
    names: Mapping[str, str]
    says: Callable[[Effects], list[str]]

    def of(self, path: list[str], old: Any, new: Any) -> Iterator[Change]:
        if old == new:
            return
        if isinstance(old, Pack):
            yield from self._packs(path, old, new)
        elif (
            isinstance(old, Group)
            and old.standing != new.standing
            and (same := _shown_once(old, new)) != old
        ):
            yield from self.of(path, same, new)
        elif isinstance(old, Member) and old.alive != new.alive and old.position != new.position:
            # The dead lie where they fell and the living are with their group, as all know.
            yield from self.of(path, replace(old, position=new.position), new)
        elif isinstance(old, Position) and isinstance(new, Position):
            yield self._change(path, old, new)
        elif isinstance(old, Article) and old.id == _id(new) and old.effects != new.effects:
            yield self._change(path, *(self.says(each.effects) for each in (old, new)))
            yield from self.of(path, old, replace(new, effects=old.effects))
        elif is_dataclass(old) and is_dataclass(new) and _id(old) == _id(new):
            for name in (field.name for field in fields(old)):
                word = _WORDS.get(name) or label(name.removeprefix("own_").removeprefix("base_"))
                word = "left at" if name == "position" and isinstance(old, Holder) else word
                inner = path if name in _UNNAMED else [*path, word[:1].lower() + word[1:]]
                yield from self.of(inner, getattr(old, name), getattr(new, name))
        elif isinstance(old, dict) and isinstance(new, dict):
            for key in old | new:
                yield from self.of(
                    [*path, self.names.get(key) or label(key).lower()], old.get(key), new.get(key)
                )
        elif isinstance(old, tuple) and isinstance(new, tuple) and is_dataclass((old + new)[0]):
            yield from self._lists(path, old, new)
        else:
            yield self._change(path, old, new)

    def _lists(self, path: list[str], *lists: tuple[Any, ...]) -> Iterator[Change]:
        """Compare two lists, matching things by id or, where they have none, by place."""
        old, new = ({_id(x) or n: x for n, x in enumerate(xs, 1)} for xs in lists)
        for key, thing in (old | new).items():
            called = self._called(thing) if isinstance(key, str) else f"number {key}"
            if key in old and key in new:
                yield from self.of([*path, called], old[key], new[key])
            else:
                there = ["there", "not there"] if key in old else ["not there", "there"]
                yield Change(_joined([*path, called]), *there)
        orders = [[key for key in one if key in old and key in new] for one in (old, new)]
        if orders[0] != orders[1]:
            yield self._change([*path, "order"], *orders)

    def _packs(self, path: list[str], old: Pack, new: Pack) -> Iterator[Change]:
        found = []
        for supply in SUPPLIES:
            if old.amount(supply) != new.amount(supply):
                change = self._change([*path, supply], old.amount(supply), new.amount(supply))
                unit = UNIT[supply]
                found += [Change(change.what, f"{change.before} {unit}", f"{change.after} {unit}")]
        yield from found
        if old.purse != new.purse:
            yield Change(_joined([*path, "purse"]), *(f"{in_cp(p.purse)} cp" for p in (old, new)))
        elif old.coins != new.coins:
            yield self._change([*path, "whole coins"], old.coins, new.coins)
        was, now = (Pack(containers=pack.containers, gear=pack.gear) for pack in (old, new))
        had, has = was.listed(), now.listed()
        gone, come = [x for x in had if x not in has], [x for x in has if x not in had]
        if gone or come:
            yield self._change([*path, "goods"], gone, come)
        else:
            yield from self.of([*path, "containers"], was.containers, now.containers)
            yield from self.of([*path, "gear"], was.gear, now.gear)
        if old.lots != new.lots and (old.marked or new.marked or not found):
            yield self._change([*path, "kinds of supply"], *map(_lots, (old, new)))

    def _called(self, thing: Any) -> str:
        owner = self.names.get(getattr(thing, "hero", ""))
        return f"{owner}’s {thing.name or thing.purpose}" if owner else str(thing.name)

    def _change(self, path: list[str], old: Any, new: Any) -> Change:
        before, after = self._words(old), self._words(new)
        if before == after:
            exact = isinstance(old, Fraction)
            before, after = (str(old), str(new)) if exact else (before, f"{after}, changed")
        return Change(_joined(path), before, after)

    def _position(self, at: Position) -> str:
        start, end = self._words(at.spot), self._words(at.toward)
        mapped = f"{float(at.share):.0%} of the way from {start} to {end}" if at.share else start
        beyond = f"{show(at.beyond)} miles {'beyond ' + mapped if at.spot else 'out'}"
        return beyond if at.beyond or not at.spot else mapped

    def _words(self, value: Any) -> str:
        if value is None or value == "":
            return "none"
        if type(value) in (tuple, list):
            if len(value) > _MOST_LISTED and not isinstance(value[0], str):
                return f"{len(value)} cards"
            return ", ".join(map(self._words, value)) or "none"
        if isinstance(value, Position):
            return self._position(value)
        if isinstance(value, dict):
            return (
                ", ".join(f"{self._words(k)} {self._words(v)}" for k, v in value.items())
                or "none set"
            )
        if is_dataclass(value):
            return (self._called(value) if hasattr(value, "name") else "") or "set"
        if isinstance(value, str):
            return self.names.get(value) or _POINT.sub(_bearings, value)
        return str(value) if isinstance(value, tuple) else in_words(value)


def _shown_once(old: Group, new: Group) -> Group:
    """Hide a change to a standing condition that the conditions in force show already."""
    was, now = vars(old.conditions), vars(new.conditions)
    shown = {k: v for k, v in vars(new.standing).items() if was[k] != now[k] == v}
    return replace(old, standing=replace(old.standing, **shown))


def _bearings(point: re.Match[str]) -> str:
    east, north = (float(miles) for miles in point.groups())
    across, up = "west" if east < 0 else "east", "south" if north < 0 else "north"
    return f"{abs(east):g} miles {across} and {abs(north):g} {up}"


def _id(thing: object) -> str:
    return getattr(thing, "id", "")


def _lots(pack: Pack) -> list[str]:
    return [
        f"{show(lot.amount)} {UNIT[lot.supply]} {lot.taint}{' private' if lot.private else ''}"
        for lot in pack.lots
    ]


def _joined(path: list[str]) -> str:
    text = ": ".join(path)
    return text[:1].upper() + text[1:]
