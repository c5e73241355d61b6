"""What came of a member's own rolls and acts, to be shown where each was pressed."""

from dataclasses import dataclass, field
from itertools import islice

from ...engine.actors import Actor, facts_for
from ...engine.journal import Entry
from ...engine.prose import Line, lines
from ...storage.repository import Repository

_NIGHTS = ("end_day", "pass_days")
_LOOK_BACK, _LAST_FACTS = 1000, 50


@dataclass(frozen=True)
class Result:
    entry: int
    """The entry's id, which must not reach a player's page: it counts the secret entries too."""
    line: Line
    then: list[Line]
    """What else the same entry says of them, after that."""


@dataclass(frozen=True)
class Results:
    today: dict[str, Result] = field(default_factory=dict)
    """The latest of each kind of fact, by that kind. One of a supply is also "foraged water"."""
    last_night: list[Line] = field(default_factory=list)
    """Last night's lines that have dice or cards."""


class ResultReader:
    """Remembers what it has read, so that a redraw reads only the new entries."""

    def __init__(self) -> None:
        self._told: dict[tuple[Actor, int, bytes], list[Line]] = {}

    def of(self, player: Actor, repo: Repository) -> Results:
        found, day, told = Results(), repo.head.world.day, {}
        with repo.reading() as store:
            for stored in islice(store.stored_story(repo.head.entry.id), _LOOK_BACK):
                if stored.day < day and stored.name not in _NIGHTS:
                    break
                if (mine := self._told.get(key := (player, stored.id, stored.record))) is None:
                    mine = _about(player, store.entry(stored.id), repo)
                told[key] = mine
                if stored.day < day:
                    found.last_night.extend(x for x in mine if x.has_luck and x.fact.day == day - 1)
                    break
                for place, line in reversed(list(enumerate(mine))):
                    kind, supply = line.fact.kind, line.fact.data.get("supply")
                    for name in (kind, f"{kind} {supply}") if supply else (kind,):
                        found.today.setdefault(name, Result(stored.id, line, mine[place + 1 :]))
        self._told = told
        return found


def _about(player: Actor, entry: Entry, repo: Repository) -> list[Line]:
    mine = tuple(fact for fact in entry.facts if fact.who == player.member)
    return lines(facts_for(mine[-_LAST_FACTS:], player), repo.rules)
