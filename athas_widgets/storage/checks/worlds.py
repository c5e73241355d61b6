"""Checking a state."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from ...engine import limits
from ...engine.rulebook import AnyRulebook
from ...engine.sheets import sheet_lines
from ...rules.copies import field_names
from ...rules.goods import Pack
from ...rules.world import Holder, Member, Source, World
from .articles import check_articles
from .atlas import all_legs, check_atlas
from .values import ID, UnsoundError, changed_fields, check_fields, require

_CHECKED_APART = {"members", "stores", "chance", "name", "prepared"}
_UNRANGED = {"pack", "drunk", "eaten", "foraged"}
"""A member's fields that change daily, and have no part in any line that `edit_member` checks."""
_FREE = ("coins", "name", "race", "crew", "edge_in")
"""Not checked by `edit_member`, since play can take them past what one command accepts."""


def check_world(world: World, before: World | None, rules: AnyRulebook) -> None:
    """Refuse a world that play could not have made.

    What has not changed since `before`, which is sound, is passed over.
    """
    if before and _context(before) != _context(world):
        before = None
    known = {holder.id: holder for holder in before.holders} if before else {}
    changed = [(holder, changed_fields(holder, known.get(holder.id))) for holder in world.holders]
    require(
        len(world.members) <= limits.MEMBERS
        and 0 < len(world.groups) <= limits.GROUPS
        and len(world.sources) <= limits.SOURCES
        and len(world.routes) <= limits.ROUTES,
        "more members, groups, sources or routes than a campaign holds",
    )
    require(world.day > 0, "a day before the first")
    check_fields(world, before, set(changed_fields(world, before)) - _CHECKED_APART)
    for holder, names in changed:
        check_fields(holder, known.get(holder.id), names)
    _check_ids(world)
    _check_prepared(world)
    check_articles(world, before)
    check_atlas(world)
    for holder, names in changed:
        if "pack" in names:
            _check_pack(holder.pack)
        if isinstance(holder, Member) and not _UNRANGED.issuperset(names):
            lines = sheet_lines(world, holder.id, rules)
            ranged = {k: v for k, v in lines.items() if k not in _FREE and type(v) is not Fraction}
            rules.commands["edit_member"].read({**ranged, "member": holder.id}, world)
    checked = list(_conditions(before)) if before else []
    for conditions in _conditions(world):
        if conditions and conditions not in checked:
            _check_conditions(conditions, world, rules)
    if not before:
        _check_house(world, rules)
    for fault in rules.faults(world):
        raise UnsoundError(fault)


def _context(world: World) -> tuple[object, ...]:
    """Return what the other parts are checked against.

    When it changes, they must be checked again.
    """
    return world.articles, world.own_atlas, _house(world)


def _check_ids(world: World) -> None:
    placed: list[Holder | Source] = [*world.holders, *world.sources]
    ids = [thing.id for thing in placed] + [group.id for group in world.groups]
    ids += [note.id for note in world.prepared]
    require(
        len(set(ids)) == len(ids)
        and all(ID.fullmatch(id) and int(id[1:]) <= world.chance.last_id for id in ids)
        and world.chance.last_id < 10**11,
        "an id that is repeated or was never given out",
    )
    groups = {group.id for group in world.groups}
    stores = {None, *(store.id for store in world.stores)}
    mounts = stores | {member.id for member in world.members if not member.rides}
    require(
        all(thing.group in groups for thing in placed)
        and all(member.rides in mounts and member.hauls in stores for member in world.members),
        "a group, mount or vehicle that is not there",
    )


def _check_prepared(world: World) -> None:
    groups = {group.id for group in world.groups}
    require(len(world.prepared) <= limits.PREPARED, "more prepared notes than a campaign holds")
    for note in world.prepared:
        check_fields(note, None, field_names(note).keys() - {"text"})
        require(
            # Normalising can lengthen a text.
            len(note.text) <= limits.PREPARED_LETTERS * 5
            and (note.group in groups or not (note.group or note.in_miles)),
            "a prepared note that cannot be",
        )


def _check_pack(pack: Pack) -> None:
    require(
        pack.room >= 0
        and all(container.gallons for container in pack.containers)
        and all(thing.count for thing in pack.containers + pack.gear),
        "water without a container, or a container without room",
    )


def _conditions(world: World) -> Iterator[Mapping[str, Any]]:
    """Yield the conditions that are stored by name, and so have no types."""
    yield from (leg.conditions for leg in all_legs(world))
    for group in world.groups:
        yield from (group.overrides, group.for_today, group.marched.conditions or {})


def _check_conditions(stored: Mapping[str, Any], world: World, rules: AnyRulebook) -> None:
    setting = rules.commands["set_conditions"]
    # A guide may have left the sheet since.
    given = {name: value for name, value in stored.items() if name != "guide"}
    require(stored.keys() <= vars(world.groups[0].standing).keys(), "conditions that cannot be")
    require(setting.read(given, world).given() == given, "conditions that cannot be")
    require(isinstance(stored.get("guide", ""), str), "conditions that cannot be")


def _house(world: Any) -> dict[str, Any]:
    return dict(vars(world.house))


def _check_house(world: Any, rules: AnyRulebook) -> None:
    rules.commands["set_house_rules"].read(_house(world), world)
    for name, book in vars(type(world.house)()).items():
        if isinstance(book, dict):
            require(_house(world)[name].keys() == book.keys(), "a table with rows missing")
