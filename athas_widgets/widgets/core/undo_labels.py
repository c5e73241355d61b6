"""Saying what Undo would take back, and what it took."""

from collections.abc import Iterable
from dataclasses import dataclass

from ...engine.actors import Actor, facts_for
from ...engine.journal import AMEND, Entry
from ...engine.prose import Line
from ...engine.speech import plural
from ...engine.story import gist
from ...storage.entries import Head
from ...storage.repository import Repository

_LOOK_BACK, _MOST_SHOWN, _FIRST_FACTS = 12, 3, 50


@dataclass(frozen=True)
class Undoing:
    """What the GM is shown beside Undo and Redo."""

    head: Head
    would_go: str
    went: str
    """What Redo would bring back."""
    went_with: str
    """Its first line in the chronicle."""

    @classmethod
    def of(cls, repo: Repository) -> "Undoing":
        head = repo.head
        if not head.redo:
            return cls(head, undo_title(head.entry, repo), "", "")
        told = gist(repo.undone_with(head.redo)[0].facts[:_FIRST_FACTS], repo.rules)
        first = told[0].aloud if told else ""
        return cls(head, undo_title(head.entry, repo), undo_title(head.redo, repo), first)


def undo_title(entry: Entry, repo: Repository) -> str:
    """Name an entry and whatever is undone with it, such as "Forage, by Sefa’s player"."""
    first, *rest = repo.undone_with(entry)
    player = repo.head.world.names.get(first.actor)
    more = f" and {plural(len(rest), 'more step')}" if rest else ""
    return first.title + more + (f", by {player}’s player" if player else "")


def undone_for(player: Actor, repo: Repository) -> list[tuple[str, Line]]:
    """List what the GM has undone that concerned a player, until they act or the day ends."""
    name = repo.head.world.names.get(player.member)
    found = []
    for entry in _lately_undone(player, repo):
        own = [
            fact
            for fact in facts_for(entry.facts, player)
            if player.member in (entry.actor, fact.who) or name in fact.data.values()
        ]
        found += [(entry.title, line) for line in gist(own[:_FIRST_FACTS], repo.rules)[:1]]
    return found[:_MOST_SHOWN]


def _lately_undone(player: Actor, repo: Repository) -> Iterable[Entry]:
    found: list[Entry] = []
    with repo.reading() as store:
        later: set[int] = set()
        for entry in store.story(repo.head.entry.id, most=_LOOK_BACK):
            at = entry.id
            while (redo := store.redo_of(at)) and redo not in later and len(found) < _LOOK_BACK:
                found += store.undone_with(at := redo)
            # What came before an amendment has been run again, and not taken back.
            if entry.actor == player.member or entry.name in (AMEND, "end_day", "pass_days"):
                break
            later.add(entry.id)
    return found
