"""Changing a past entry, and running everything since again with the dice and cards it had."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from ..rules.conditions import with_conditions
from ..rules.errors import AthasError
from ..rules.facts import GM_ONLY
from ..rules.turn import Tape, Turn
from ..rules.world import World
from .article_fields import as_called_then
from .changes import Change, changes_between
from .commands.conditions import Conditioned
from .forms import label
from .journal import AMEND, BEGIN, Entry, Record
from .perform import perform
from .prose import Line
from .rulebook import AnyRulebook
from .story import gist

_LOOK_AHEAD = 100
"""How many entries to search for cards that a new draw must avoid.

By then the deck has often cycled.
"""
_BRIEF = 50
_CALLED = {"hot": "heat", "lost": "way", "at": "place", "to": "end", "failed": "failures"}
"""The arguments whose names are not nouns."""
_MOST_REWORDINGS = 3
_MOST_TOLD = 5
"""How many changes an amendment tells: one more than the chronicle shows."""


@dataclass(frozen=True)
class Correction:
    """What to do to an entry. An argument of None is taken out."""

    entry: int
    arguments: Mapping[str, Any]
    strike: bool = False
    reroll: bool = False
    from_then_on: bool = False
    """Whether corrected conditions carry over to the days after, or are for their own day alone."""


@dataclass(frozen=True)
class Replay:
    """A story as it would be once amended."""

    steps: list[tuple[Entry, World]]
    """Each entry and its world, from the corrected one on, and lastly the amendment's own."""
    changes: list[Change]
    """How the amended world differs from the present one."""
    reworded: int
    """How many later entries come out differently."""
    rewordings: list[Change]
    """The first line that differs, in each of the first few of those entries."""


def sets_one_day(entry: Entry, now: World) -> bool:
    """Say whether an entry holds the conditions of a day that has ended."""
    return entry.name in ("set_conditions", "end_day") and entry.day < now.day


def replay(
    start: World,
    now: World,
    story: Sequence[Entry],
    correction: Correction,
    rules: AnyRulebook,
) -> Replay:
    """Return the new story from `start`, whose first entry is the one corrected."""
    target, *later = story
    if target.name in (BEGIN, AMEND):
        raise AthasError("That entry cannot be amended. Amend the entry that it is about.")
    # New dice and ids carry on from now, so that they repeat none that the story has used.
    world, steps = replace(start, chance=now.chance), []

    def coming(place: int) -> Iterator[Tape]:
        return (entry.record.tape for entry in story[place : place + _LOOK_AHEAD])

    if not correction.strike:
        record = _corrected_record(target, correction, world, now, rules)
        if correction.reroll:
            turn = Turn(world.chance, world.day)
            world = replace(rules.before_rerun(world, coming(1), turn), chance=turn.chance)
            record = replace(record, tape={k: v for k, v in record.tape.items() if "/id/" in k})
        else:
            world = rules.before_rerun(world, coming(0), None)
        world, entry = perform(world, rules, target.name, record.arguments, earlier=record)
        steps.append((replace(entry, actor=target.actor), world))
    reworded, rewordings = 0, list[Change]()
    for place, old in enumerate(later, 1):
        world, entry = _again(rules.before_rerun(world, coming(place), None), old, rules)
        steps.append((entry, world))
        reworded += entry.facts != old.facts
        if entry.facts != old.facts and len(rewordings) < _MOST_REWORDINGS:
            rewordings += islice(_rewordings(old, entry, rules), 1)
    # A day that has not ended carries its conditions over, as the forecast expects.
    world = world.put(
        *(with_conditions(world, g, g.for_today) for g in world.groups if g.for_today),
        *(replace(member, own_usual=None) for member in world.members),
    )
    changes = changes_between(now, world)
    # The preview has them all. The chronicle has who lives, and then the briefest.
    told = sorted(
        map(str, changes), key=lambda change: (": alive: " not in change, len(change) > _BRIEF)
    )
    turn = Turn(world.chance, world.day)
    turn.tell(
        "amended", title=target.title, on=target.day, struck=correction.strike,
        rerolled=correction.reroll, changes=told[:_MOST_TOLD], audience=GM_ONLY,
        values=[_CALLED.get(name) or label(name).lower() for name in correction.arguments],
    )  # fmt: skip
    steps.append((Entry(AMEND, world.day, "gm", Record(facts=tuple(turn.facts))), world))
    return Replay(steps, changes, reworded, rewordings)


def _rewordings(old: Entry, new: Entry, rules: AnyRulebook) -> Iterator[Change]:
    for was, now in zip(old.facts, new.facts, strict=False):
        if (was.kind, was.who) != (now.kind, now.who):
            return
        before, after = (Line(fact, rules).text for fact in (was, now))
        if before and after and before != after:
            yield Change(f"Day {now.day}", before, after)


def as_called_now(then: World, now: World) -> World:
    """Return the old world with today's names, since those are what the GM will type."""
    names = {holder.id: holder.name for holder in now.holders}
    return then.put(*(replace(h, name=names.get(h.id, h.name)) for h in then.holders))


def _corrected_record(
    target: Entry, correction: Correction, then: World, now: World, rules: AnyRulebook
) -> Record:
    """Return the entry's record, with its new arguments and what carries over from them."""
    kind, renamed, was = rules.commands[target.name], as_called_now(then, now), target.record
    spelled = kind.spelled if issubclass(kind, Conditioned) else dict
    names = vars(then.groups[0].conditions)

    def read(arguments: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
        dropped = [name for name, value in changes.items() if value is None]
        dropped += kind.real_luck if correction.reroll else ()
        asked = {k: v for k, v in {**spelled(arguments), **changes}.items() if k not in dropped}
        return kind.read(asked, renamed).model_dump(mode="json", exclude_unset=True)

    def conditions(arguments: Mapping[str, Any]) -> dict[str, Any]:
        return {k: v for k, v in spelled(arguments).items() if k in names or k == "group"}

    changes = spelled(as_called_then(target.name, correction.arguments, then, now))
    arguments, new = read(was.arguments, changes), names.keys() & changes.keys()
    if not sets_one_day(target, now) or arguments.get("member") != was.arguments.get("member"):
        return replace(was, arguments=arguments, that_day=(), lasting=None)
    lasting = (conditions(was.arguments), *was.that_day) if was.lasting is None else was.lasting
    if new and changes.get("group") and not was.arguments.get("group"):
        # The entry is for every group, and this correction is for one.
        own = read({}, conditions(changes))
        arguments = read(was.arguments, {k: v for k, v in changes.items() if k not in own})
        that_day, onward = (*was.that_day, own), (*lasting, own)
    else:
        that_day = tuple({k: v for k, v in said.items() if k not in new} for said in was.that_day)
        onward = tuple(read(said, conditions(changes)) for said in lasting)
    if correction.from_then_on:
        # With no conditions to correct, it is those of the day as they stand that carry over.
        return replace(was, arguments=arguments, that_day=that_day, lasting=onward if new else None)
    return replace(was, arguments=arguments, that_day=that_day, lasting=lasting)


def _again(world: World, old: Entry, rules: AnyRulebook) -> tuple[World, Entry]:
    if old.name == AMEND:
        facts = tuple(replace(fact, day=world.day) for fact in old.facts)
        return world, replace(old, day=world.day, record=Record(facts=facts))
    try:
        world, entry = perform(world, rules, old.name, old.record.arguments, earlier=old.record)
    except AthasError as error:
        told = "".join(f" It reads “{line.text:.120}”" for line in gist(old.facts, rules)[:1])
        raise AthasError(
            f"“{old.title}” on day {old.day} would no longer fit: {error} "
            f"Amend or strike out that entry first.{told}"
        ) from None
    return world, replace(entry, actor=old.actor)
