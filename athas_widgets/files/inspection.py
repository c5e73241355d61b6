"""Whether a stranger's states and entries are ones that play could have made."""

import re
from collections.abc import Iterable
from dataclasses import fields, is_dataclass
from fractions import Fraction
from itertools import islice
from typing import Any

from ..engine import limits
from ..engine.actors import Actor, facts_for
from ..engine.journal import AMEND, BEGIN, Entry
from ..engine.legs import read_legs
from ..engine.prose import tell
from ..engine.ruleset import AnyRuleset
from ..rules.dnd5e.state import Crossing
from ..rules.facts import EVERYONE, GM_ONLY, Fact
from ..rules.goods import Pack
from ..rules.route import Route
from ..rules.saga.cards import AURAS, DECK, Card
from ..rules.saga.state import Saga
from ..rules.world import AnyWorld, Holder, Member, Source
from .sheets import sheet_lines

_ID = re.compile(r"#[0-9]{1,12}")
_EXPONENT_OR_ESCAPE = re.compile(rb"[eE][-+]?[0-9_\x80-\xff]{4}|\\u")
_LARGEST, _FINEST = 10**15, 10**100
"""Sums of typed amounts can pass the limit on any one of them, so these are wider."""
_LONGEST_NAME = limits.NAME_LETTERS * 2
"""A pile's name is made from a member's."""
_SIGNED = ("own_survival", "own_con_save")
_CARDS = {*map(str, DECK), *AURAS}


class UnsoundError(ValueError):
    """Its message is what was found."""


def _require(sound: object, found: str) -> None:
    if not sound:
        raise UnsoundError(found)


def inspect_json(data: bytes) -> None:
    """We write no exponents and hardly an escape. Reading thousands of 1e4000 would take long."""
    suspects = _EXPONENT_OR_ESCAPE.finditer(data)
    _require(not any(islice(suspects, limits.NOTE_LETTERS, None)), "numbers out of range")


def inspect_world(world: AnyWorld, before: AnyWorld | None, rules: AnyRuleset) -> None:
    """What has not changed since `before`, which has been inspected, is passed over."""
    known = {holder.id: holder for holder in before.holders} if before else {}
    changed = [holder for holder in world.holders if known.get(holder.id) != holder]
    _require(
        len(world.members) <= limits.MEMBERS
        and len(world.stores) <= limits.STORES * 10  # Deaths leave piles past the limit.
        and 0 < len(world.groups) <= limits.GROUPS
        and len(world.sources) <= limits.SOURCES
        and len(world.routes) <= limits.ROUTES,
        "more members, piles, groups, sources or routes than a campaign holds",
    )
    _require(world.day > 0, "a day before the first")
    for field in fields(world):
        value = getattr(world, field.name)
        if field.name not in ("members", "stores", "chance", "name") and (
            not before or value != getattr(before, field.name)
        ):
            _inspect_values(value)
    _inspect_values(changed)
    _inspect_ids(world)
    for holder in changed:
        _inspect_pack(holder.pack)
        if isinstance(holder, Member):
            lines = sheet_lines(world, holder.id, rules)
            ranged = {k: v for k, v in lines.items() if k != "coins" and type(v) is not Fraction}
            rules.commands["edit_member"].read({**ranged, "member": holder.id}, world)
    checked = _routes(before) if before else []
    for route in _routes(world):
        if route not in checked:
            _inspect_route(route, world, rules)
    if not before or _house(world) != _house(before):
        _inspect_house(world, rules)
    if isinstance(world, Crossing):
        _inspect_crossing(world)
    if isinstance(world, Saga):
        _inspect_saga(world)


def _inspect_values(value: Any) -> None:
    if isinstance(value, Card):
        _require(value in DECK, "a card that is not in the Fate Deck")
    elif isinstance(value, str):
        _require(len(value) <= _LONGEST_NAME, "a name that is too long")
    elif isinstance(value, int | Fraction):
        _require(0 <= value <= _LARGEST and value.denominator <= _FINEST, "a number out of range")
    elif isinstance(value, tuple | list | dict):
        for inner in value.values() if isinstance(value, dict) else value:
            _inspect_values(inner)
    elif is_dataclass(value):
        _inspect_values([getattr(value, f.name) for f in fields(value) if f.name not in _SIGNED])


def _inspect_ids(world: AnyWorld) -> None:
    placed: list[Holder | Source] = [*world.holders, *world.sources]
    ids = [thing.id for thing in placed] + [group.id for group in world.groups]
    _require(
        len(set(ids)) == len(ids)
        and all(_ID.fullmatch(id) and int(id[1:]) <= world.chance.last_id for id in ids)
        and world.chance.last_id < 10**11,
        "an id that is repeated or was never given out",
    )
    groups = {group.id for group in world.groups}
    stores = {None, *(store.id for store in world.stores)}
    mounts = stores | {member.id for member in world.members if not member.rides}
    _require(
        all(thing.group in groups for thing in placed)
        and all(member.rides in mounts and member.hauls in stores for member in world.members),
        "a group, mount or vehicle that is not there",
    )


def _inspect_pack(pack: Pack) -> None:
    _require(
        pack.room >= 0
        and all(container.gallons for container in pack.containers)
        and all(thing.count for thing in pack.containers + pack.gear),
        "water without a container, or a container without room",
    )


def _routes(world: AnyWorld) -> list[Route]:
    return [*world.routes, *(group.journey.route for group in world.groups if group.journey)]


def _inspect_route(route: Route, world: AnyWorld, rules: AnyRuleset) -> None:
    _require(0 < len(route.legs) <= limits.LEGS, "a route with no legs, or too many")
    read = read_legs([{**leg.conditions, "miles": leg.miles} for leg in route.legs], world, rules)
    _require(
        [leg.conditions for leg in read.legs] == [leg.conditions for leg in route.legs],
        "a route with conditions that cannot be",
    )


def _house(world: Any) -> dict[str, Any]:
    return dict(vars(world.house))


def _inspect_house(world: Any, rules: AnyRuleset) -> None:
    rules.commands["set_house_rules"].read(_house(world), world)
    for name, book in vars(type(world.house)()).items():
        if isinstance(book, dict):
            _require(_house(world)[name].keys() == book.keys(), "a table with rows missing")


def _inspect_crossing(world: Crossing) -> None:
    _require(all(group.conditions.hours <= 24 for group in world.groups), "a day of over 24 hours")
    pools = (pool for member in world.members for pool in member.hit_dice)
    _require(all(pool.left >= 0 for pool in pools), "more hit dice spent than owned")


def _inspect_saga(world: Saga) -> None:
    hands = [card for hero in world.members for card in hero.hand]
    played = [card for action in world.actions for card in action.on_table]
    _require(
        sorted([*world.pile, *world.discards, *hands, *played]) == sorted(DECK),
        "a deck with cards missing or repeated",
    )
    _require(all(len(hero.hand) <= hero.hand_size for hero in world.members), "an overfull hand")
    heroes = {hero.id for hero in world.members}
    _require(
        all(
            action.hero in heroes and _ID.fullmatch(action.id)
            for action in (*world.actions, world.last_action)
            if action
        ),
        "an action by a hero who is not there",
    )


def inspect_entry(entry: Entry, rules: AnyRuleset) -> None:
    _require(entry.name in (BEGIN, AMEND) or entry.name in rules.commands, "an unknown command")
    _require(entry.actor == GM_ONLY or _ID.fullmatch(entry.actor), "an unknown actor")
    _require(0 < entry.day <= _LARGEST, "a day before the first")
    for key, values in entry.record.tape.items():
        _require(all(_is_taped(key, value) for value in values), "dice or cards that cannot be")
    for fact in entry.facts:
        _inspect_fact(fact)
    # A player's page tells a fact without its hidden part, so both tellings must work.
    hiding = tuple(fact for fact in entry.facts if fact.hidden)
    _tell_all((*entry.facts, *facts_for(hiding, Actor("screen"))), rules)


def _is_taped(key: str, value: Any) -> bool:
    """An id, a card, a die as [face, typed], or the faces that were typed."""
    if "/id/" in key:
        return isinstance(value, str) and bool(_ID.fullmatch(value))
    return isinstance(value, list) and (
        tuple(value) in DECK or all(isinstance(n, int) and 0 <= n <= 100 for n in value)
    )


def _inspect_fact(fact: Fact) -> None:
    _require(
        0 < fact.day <= _LARGEST
        and (not fact.who or _ID.fullmatch(fact.who))
        and (fact.audience in (EVERYONE, GM_ONLY) or _ID.fullmatch(fact.audience)),
        "an event about nobody",
    )
    _require(
        all(1 <= roll.face <= roll.sides <= 100 for roll in fact.rolls)
        and _CARDS.issuperset(fact.cards),
        "dice or cards that cannot be",
    )
    _inspect_values([abs(fact.water), abs(fact.food)])


def _tell_all(facts: Iterable[Fact], rules: AnyRuleset) -> None:
    for fact in facts:
        try:
            tell(fact, rules)
        except Exception as error:  # A template can fail in any way on data that it never expects.
            raise UnsoundError("an event that cannot be told") from error
