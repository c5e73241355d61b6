"""Changing a past entry, and running everything since again with the dice and cards it had."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..rules.errors import AthasError
from ..rules.facts import GM_ONLY
from ..rules.turn import Tape, Turn
from ..rules.world import AnyWorld
from .journal import AMEND, BEGIN, Entry, Record
from .perform import perform
from .prose import gist
from .ruleset import AnyRuleset

_LOOK_AHEAD = 100
"""Entries. By then the deck has been through many times."""


@dataclass(frozen=True)
class Change:
    what: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.what}: {self.before} → {self.after}"


@dataclass(frozen=True)
class Correction:
    """What to do to an entry. An argument of None is taken out."""

    entry: int
    arguments: Mapping[str, Any]
    strike: bool = False
    reroll: bool = False


def changes_between(before: AnyWorld, after: AnyWorld, rules: AnyRuleset) -> list[Change]:
    old, new = rules.summary(before), rules.summary(after)
    return [
        Change(what, old.get(what, "–"), new.get(what, "–"))
        for what in {**old, **new}
        if old.get(what) != new.get(what)
    ]


def retell(
    start: AnyWorld,
    now: AnyWorld,
    story: Sequence[Entry],
    correction: Correction,
    rules: AnyRuleset,
) -> tuple[list[tuple[Entry, AnyWorld]], list[Change]]:
    """The new story from `start`, whose first entry is the one corrected, and what it changes."""
    target, *later = story
    if target.name in (BEGIN, AMEND):
        raise AthasError("That entry cannot be amended. Amend the entry that it is about.")
    # New dice and ids carry on from now, so that they repeat none that the story has used.
    world, steps = replace(start, chance=now.chance), []

    def coming(place: int) -> Iterator[Tape]:
        return (entry.record.tape for entry in story[place : place + _LOOK_AHEAD])

    if not correction.strike:
        arguments, tape = _corrected(target, correction, world, now, rules), target.record.tape
        if correction.reroll:
            turn = Turn(world.chance, world.day)
            world = replace(rules.before_rerun(world, coming(1), turn), chance=turn.chance)
            tape = {key: values for key, values in tape.items() if "/id/" in key}
        else:
            world = rules.before_rerun(world, coming(0), None)
        world, entry = perform(world, rules, target.name, arguments, earlier=tape)
        steps.append((replace(entry, actor=target.actor), world))
    for place, old in enumerate(later, 1):
        world, entry = _again(rules.before_rerun(world, coming(place), None), old, rules)
        steps.append((entry, world))
    changes = changes_between(now, world, rules)
    turn = Turn(world.chance, world.day)
    turn.tell(
        "amended", title=target.title, on=target.day, struck=correction.strike,
        rerolled=correction.reroll, changes=[str(change) for change in changes], audience=GM_ONLY,
    )  # fmt: skip
    steps.append((Entry(AMEND, world.day, "gm", Record(facts=tuple(turn.facts))), world))
    return steps, changes


def _corrected(
    target: Entry, correction: Correction, then: AnyWorld, now: AnyWorld, rules: AnyRuleset
) -> dict[str, Any]:
    """The GM names members as they are called now."""
    kind = rules.commands[target.name]
    dropped = [name for name, value in correction.arguments.items() if value is None]
    dropped += kind.real_luck if correction.reroll else ()
    asked = {**target.record.arguments, **correction.arguments}
    names = {holder.id: holder.name for holder in now.holders}
    renamed = then.put(*(replace(h, name=names.get(h.id, h.name)) for h in then.holders))
    command = kind.read({k: v for k, v in asked.items() if k not in dropped}, renamed)
    return command.model_dump(mode="json", exclude_unset=True)


def _again(world: AnyWorld, old: Entry, rules: AnyRuleset) -> tuple[AnyWorld, Entry]:
    if old.name == AMEND:
        facts = tuple(replace(fact, day=world.day) for fact in old.facts)
        return world, replace(old, day=world.day, record=Record(facts=facts))
    try:
        world, entry = perform(
            world, rules, old.name, old.record.arguments, earlier=old.record.tape
        )
    except AthasError as error:
        told = "".join(f" It reads “{line.text:.120}”" for line in gist(old.facts, rules)[:1])
        raise AthasError(
            f"“{old.title}” on day {old.day} would no longer fit: {error} "
            f"Amend or strike out that entry first.{told}"
        ) from None
    return world, replace(entry, actor=old.actor)
