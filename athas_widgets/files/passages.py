"""A game night, or some days, as a story: a passage for each day or run of like days."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby, takewhile, zip_longest
from operator import itemgetter
from typing import Annotated, Any, NamedTuple

from ..engine.actors import Actor, facts_for
from ..engine.fields import whole
from ..engine.forms import Form
from ..engine.journal import Entry
from ..engine.prose import Line
from ..engine.story import Teller
from ..rules.amounts import MOST
from ..rules.errors import AthasError
from ..rules.facts import Fact
from ..rules.goods import in_cp
from ..rules.world import World
from ..storage.repository import Repository

Number = Annotated[int, whole(1, MOST)]
Told = tuple[Entry, list[tuple[int, Line | None]]]
"""An entry, with each fact's day and its line if a recap may tell it."""
_SETTING_UP = ("joined", "gained", "looted", "placed")
_MARCHES = ("travelled", "journeyed")


class Passage(NamedTuple):
    first: int
    last: int
    lines: list[Line]

    @property
    def days(self) -> str:
        if self.first == self.last:
            return f"Day {self.first}"
        return f"Days {self.first} {'and' if self.last == self.first + 1 else 'to'} {self.last}"


@dataclass(frozen=True)
class Story:
    night: dict[str, Any]
    """Its `number` and `title`, if it is a game night."""
    passages: list[Passage]
    days: tuple[int, int]
    reckoned: tuple[int, int]
    """The days that `before` and `after` span: those that passed as one have no states between."""
    before: World
    """The world as it began, once the GM had put the groups on the map."""
    after: World


class Recap(Form):
    night: Number | None = None
    first_day: Number | None = None
    last_day: Number | None = None

    def covers(self, day: int) -> bool:
        return (self.first_day or 0) <= day <= (self.last_day or day)

    def choices(self, story: Iterable[Told], nights: int) -> Iterator[list[Told]]:
        """Yield the entries asked for, newest first.

        With nothing said, it yields each game night in turn.
        """
        by_days = self.first_day or self.last_day
        if self.night and by_days:
            raise AthasError("Give either a game night or days, not both.", "night")
        if (self.night or 0) > nights:
            raise AthasError(f"There is no game night {self.night}: the last is {nights}.", "night")
        found: list[Told] = []
        for entry, told in story:
            covered = any(map(self.covers, _days([(entry, told)])))
            if entry.day < (self.first_day or 0) and not covered:
                break
            if covered:
                found.append((entry, told))
            if entry.name == "begin_game_night" and not by_days:
                if self.night in (None, nights):
                    yield found
                found, nights = [], nights - 1
        if found and not self.night:
            yield found


def _days(entries: Iterable[Told]) -> set[int]:
    return {day for entry, told in entries for day in (entry.day, *(day for day, _ in told))}


def _after_setting_up(told: Iterable[tuple[int, Line]]) -> Iterator[tuple[int, Line]]:
    """Leave out the filling in of sheets before the first march, which is no part of the story."""
    under_way = False
    for day, line in told:
        under_way = under_way or day > 1 or "miles" in line.fact.data
        if under_way or line.fact.kind not in _SETTING_UP:
            yield day, line


def _is_routine(line: Line) -> bool:
    return line.written("daily") == "routine"


def _place_in(kinds: tuple[str, ...], line: Line) -> int:
    return (*kinds, line.fact.kind).index(line.fact.kind)


def _as_it_happened(told: list[tuple[int, Line | None]]) -> list[tuple[int, Line]]:
    """Put lines in order, since an entry gives a halt before the places passed on the way to it."""
    lines = [(day, line) for day, line in told if line]
    return sorted(lines, key=lambda each: (each[0], not _is_routine(each[1])))


def _without_idle_halts(lines: list[Line]) -> list[Line]:
    """Keep a halt only if something happened there, or if it is at a place told nowhere else."""

    def is_idle(line: Line, following: Line | None) -> bool:
        if following and following.fact.kind == "halted" and line.fact.kind == "oasis_reached":
            return bool(line.fact.data.get("places") == [following.fact.data["place"]])
        if following and line.fact.kind == following.fact.kind == "placed":
            return bool(line.fact.data["group"] == following.fact.data["group"])
        if line.fact.kind != "halted" or not following:
            return False
        moved_on = following.fact.kind == "halted" or _is_routine(following)
        ends_here = following.fact.kind in ("arrived", "camped")
        return ends_here or (moved_on and not line.fact.data["place"])

    return [
        line for line, following in zip_longest(lines, lines[1:]) if not is_idle(line, following)
    ]


def _with(line: Line, **data: object) -> Line:
    return Line(replace(line.fact, data={**line.fact.data, **data}), line.rules)


def _without_hollow_rests(lines: list[Line]) -> list[Line]:
    """Leave out a night's rest that only undoes some of the same day's harm."""
    worse = {x.fact.who for x in lines if "exhaustion" in x.fact.data and x.tone == "bad"}
    return [
        x
        for x in lines
        if not (x.fact.kind == "recovered" and x.fact.who in worse and x.fact.data["exhaustion"])
    ]


def _with_whole_stays(told: Iterable[tuple[int, Line]]) -> list[tuple[int, Line]]:
    """Tell a stay once, at its end, however many times days were passed in it."""
    found, last = list[tuple[int, Line]](), None
    for day, line in told:
        if line.fact.kind == "passed":
            now, was = line.fact.data, last[1].fact.data if last else {}
            place = now.get("place")
            if last and place and place == was.get("place") and last[0] == day - now["done"]:
                bills: dict[str, Fraction] = {}
                for purse, price in (*was.get("bills", ()), *now.get("bills", ())):
                    bills[purse] = bills.get(purse, 0) + Fraction(price)
                paid = [(purse, in_cp(price)) for purse, price in bills.items()]
                line = _with(line, done=was["done"] + now["done"], bills=paid)
                found.remove(last)
            last = day, line
        found.append((day, line))
    return found


def _with_escapes(
    told: Iterable[tuple[int, Line]], facts: Iterable[Fact]
) -> Iterator[tuple[int, Line]]:
    """Mark each hazard that nobody failed against, or what follows would read as its doing."""
    results: dict[tuple[int, str], list[bool]] = {}
    for fact in facts:
        if fact.kind in ("hazard_save", "hazard_ruled") or fact.data.get("purpose") == "hazard":
            name = fact.data.get("hazard") or fact.data.get("what", "")
            if "success" in fact.data:
                results.setdefault((fact.day, name), []).append(fact.data["success"])
    for day, line in told:
        if line.fact.kind == "hazard":
            tried = results.get((day, line.fact.data["hazard"]), [])
            line = _with(line, escaped=all(tried) and len(tried) >= len(line.fact.data["names"]))
        yield day, line


def _outset(entries: Sequence[Entry], before: World) -> Entry | None:
    """Return the last entry that put a group on the map before any march or night, if any did."""

    def is_still(entry: Entry) -> bool:
        return not any(fact.kind in (*_MARCHES, "halted", "day_ended") for fact in entry.facts)

    # A group that is not yet on the map is put there by setting out.
    kinds = ("placed",) if before.main_group.position.spot else ("placed", "set_out")
    placing = (e for e in takewhile(is_still, entries) if any(f.kind in kinds for f in e.facts))
    return max(placing, key=lambda entry: entry.id, default=None)


def _passages(told: Sequence[tuple[int, Line]]) -> list[Passage]:
    teller, runs = Teller(recap=True), list[Passage]()
    last: object = None
    for day, of_day in groupby(sorted(told, key=itemgetter(0)), key=itemgetter(0)):
        lines = _without_hollow_rests(_without_idle_halts([line for _, line in of_day]))
        news = [line for line in lines if not _is_routine(line) and teller.likeness(line)]
        like: object = {*map(teller.likeness, news)}
        if not all(line.written("daily") for line in news):
            # It stands alone, and its miles are the least of it.
            like, lines = day, [line for line in lines if line.fact.kind not in _MARCHES]
        if like == last and runs[-1].last == day - 1:
            runs[-1] = runs[-1]._replace(last=day)
            runs[-1].lines.extend(lines)
        else:
            runs.append(Passage(day, day, lines))
        last = like

    def retold(lines: list[Line]) -> list[Line]:
        is_march = any(line.fact.kind in _MARCHES for line in lines)
        first = (*_MARCHES, "oasis_reached") if is_march else ()
        return teller.retell(sorted(lines, key=lambda line: _place_in(first, line)), lines)

    return [run._replace(lines=lines) for run in runs if (lines := retold(run.lines))]


def story_of(repo: Repository, reader: Actor, asked: Recap) -> Story:
    """Tell the story as that reader may know it.

    By default, the last game night in which something happened.
    """

    def recapped(fact: Fact, entry: Entry) -> Line | None:
        # No other player's page shows the loot that a player has noted.
        if entry.name == "add_gear" and entry.actor != "gm":
            fact = replace(fact, audience=entry.actor)
        known = (Line(each, repo.rules) for each in facts_for((fact,), reader))
        return next((line for line in known if line.written("recap")), None)

    def passages(entries: list[Told]) -> list[Passage]:
        told = (each for _, lines in reversed(entries) for each in _as_it_happened(lines))
        # The morning's weather is rolled the night before.
        dated = ((day + line.fact.data.get("tomorrow", 0), line) for day, line in told)
        days = set(filter(asked.covers, _days(entries)))
        asked_for = (each for each in _after_setting_up(dated) if each[0] in days)
        facts = (fact for entry, _ in entries for fact in entry.facts)
        return _passages(_with_whole_stays(_with_escapes(asked_for, facts)))

    with repo.reading() as store:
        story = (
            (entry, [(fact.day, recapped(fact, entry)) for fact in entry.facts])
            for entry in store.story(repo.head.entry.id)
        )
        entries, found = list[Told](), list[Passage]()
        for choice in asked.choices(story, repo.head.world.game_nights):
            found = passages(choice)
            entries = choice if found or not entries else entries
            if found or asked.night:
                break
        if not entries:
            raise AthasError("Nothing happened on those days.", "first_day")
        first, last = entries[-1][0], entries[0][0]
        is_night = first.name == "begin_game_night" and not (asked.first_day or asked.last_day)
        shown = set(filter(asked.covers, days := _days(entries)))
        before = store.world_before(first.id)
        outset = _outset([entry for entry, _ in reversed(entries)], before)
        return Story(
            first.facts[0].data if is_night else {},
            found,
            (min(shown), max(shown)),
            (min(days), max(days)),
            store.world(outset.id) if outset else before,
            store.world(last.id),
        )
