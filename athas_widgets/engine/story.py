"""Telling like things once: "Nine of the guards go thirsty, and three of them weaken"."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import groupby

from ..rules.amounts import read_amount, total
from ..rules.facts import Fact
from ..rules.grammar import number_word, upper_first
from .prose import Line
from .rulebook import AnyRulebook
from .subjects import Person, Subject, subject

_FEW, _FEW_ROLLS = 2, 6
"""So many heroes are still told one by one, and more of them if each has dice to show."""
_TONES = ("quiet", "plain", "good", "bad", "dire")


@dataclass(frozen=True, eq=False)
class Retold(Line):
    """One sentence for several facts. `fact` is the first, without its dice."""

    said: str
    parts: tuple[Line, ...]

    @property
    def text(self) -> str:
        return self.said

    @property
    def aloud(self) -> str:
        return self.said

    @property
    def tone(self) -> str:
        return max((line.tone for line in self.parts), key=_TONES.index)

    @property
    def is_vital(self) -> bool:
        return any(line.is_vital for line in self.parts)

    @property
    def about(self) -> set[str]:
        return {line.fact.who for line in self.parts}


def _person(fact: Fact) -> Person:
    return Person(fact.data["name"], *fact.data.get("crew", ()))


@dataclass
class _Clause:
    lines: list[Line] = field(default_factory=list)
    followers: list["_Clause"] = field(default_factory=list)

    @property
    def people(self) -> dict[str, Person]:
        return {line.fact.who: _person(line.fact) for line in self.lines if line.fact.who}


class Teller:
    """Retells the lines of a day, or of a run of like days. In a `recap`, all are brief."""

    def __init__(self, *, recap: bool) -> None:
        self._recap = recap
        self._likeness: dict[Line, str] = {}

    def _words(self, line: Line, **given: object) -> str:
        """What its subject does or, where it has no such part, the whole sentence."""
        own = self._recap and line.written("recap") != "="
        part = "does" if line.written("does") else "recap" if own else "text"
        in_full = not (self._recap or "crew" in line.fact.data)
        return line.filled(part, spoken=True, recap=self._recap, in_full=in_full, **given)

    def likeness(self, line: Line) -> str:
        """The same for all lines that differ only in whom they are about, or in what adds up."""
        if line not in self._likeness:
            blank = {line.written("adds"): 1} if line.adds else {}
            self._likeness[line] = self._words(line, name="they", crew=None, many=True, **blank)
        return self._likeness[line]

    def _crowd(self, lines: Sequence[Line]) -> set[Line]:
        """Those that the chronicle tells together."""
        able = [x for x in lines if x.is_about_one and (x.written("does") or not x.has_luck)]

        def among(line: Line) -> Hashable:
            crew = line.fact.data.get("crew")
            return (crew[0],) if crew else self.likeness(line)

        counts = Counter(key for key, _ in {(among(line), line.fact.who) for line in able})
        most = {x: 1 if "crew" in x.fact.data else _FEW_ROLLS if x.has_luck else _FEW for x in able}
        return {line for line in able if counts[among(line)] > most[line]}

    def _clauses(self, lines: Sequence[Line]) -> Iterator[Line | _Clause]:
        crowd = set(lines) if self._recap else self._crowd(lines)
        clauses: dict[Hashable, _Clause] = {}
        latest: dict[str, dict[str, Hashable]] = {}
        repeats = Counter[Hashable]()
        for line in lines:
            if line not in crowd:
                yield line
            elif like := self.likeness(line):
                earlier = latest.setdefault(line.fact.who, {})
                follows = line.written("follows").split()
                cause = next((earlier[kind] for kind in reversed(earlier) if kind in follows), None)
                # Two like purchases are both told, where two like nights are not.
                same = like, line.is_about_one and line.fact.who
                repeats[same] += not (line.written("does") or line.is_daily)
                key = (like, cause, repeats[same])
                if key not in clauses:
                    clauses[key] = _Clause()
                    if cause:
                        clauses[cause].followers.append(clauses[key])
                    else:
                        yield clauses[key]
                clauses[key].lines.append(line)
                earlier.pop(line.fact.kind, None)
                if not cause:
                    earlier[line.fact.kind] = key

    def _said_of(self, clause: _Clause, who: Subject) -> str:
        first = clause.lines[0]
        sums: dict[str, Fraction] = {
            name: total([read_amount(line.fact.data[name]) for line in clause.lines])
            for name in first.written("adds").split()
        }
        named = {"name": who.words} if first.is_about_one else {}
        return self._words(first, many=who.many, **named, **sums)

    def _follower(self, clause: _Clause, lead: _Clause, leader: Subject) -> str:
        people, all_of_them = clause.people, lead.people.values()
        if len(people) == len(all_of_them):
            return self._said_of(clause, leader)
        who = subject(people.values())
        if len({p.crew for p in all_of_them}) == 1 and all(p.is_nameless for p in all_of_them):
            who = who._replace(words=f"{number_word(len(people))} of them")
        return f"{who.words} {self._said_of(clause, who)}"

    def _sentence(self, clause: _Clause, roll_call: dict[str, set[str]]) -> Retold:
        first, people = clause.lines[0], clause.people
        who = subject(people.values(), new=first.written("subject") == "new")
        if len(people) > _FEW and people.keys() == roll_call.get(first.fact.kind):
            who = Subject("everyone", many=False)
        said = self._said_of(clause, who)
        if first.written("does"):
            followers = sorted(clause.followers, key=lambda each: -len(each.people))
            *parts, last = [said, *(self._follower(each, clause, who) for each in followers)]
            said = f"{who.words} {', '.join([*parts, f'and {last}']) if parts else last}."
        lines = (*clause.lines, *(line for each in clause.followers for line in each.lines))
        fact = replace(first.fact, rolls=(), cards=())
        said = said if fact.kind == "note" else upper_first(said)
        return Retold(fact, first.rules, said, lines)

    def retell(self, lines: Sequence[Line], every: Iterable[Line]) -> list[Line]:
        """`every` line of those days says who was there."""
        roll_call: dict[str, set[str]] = {}
        for line in (line for line in every if line.written("subject") == "everyone"):
            roll_call.setdefault(line.fact.kind, set()).add(line.fact.who)
        clauses = list(self._clauses(lines))
        return [x if isinstance(x, Line) else self._sentence(x, roll_call) for x in clauses]


def gist(facts: Sequence[Fact], rules: AnyRulebook) -> list[Line]:
    """An entry in short: without its quiet lines or, for Pass days, its routine ones."""
    every, teller = [Line(fact, rules) for fact in facts], Teller(recap=False)

    def retold(lines: Sequence[Line], *left_out: str) -> list[Line]:
        told = []
        for _, same_day in groupby(lines, key=lambda line: line.fact.day):
            day = list(same_day)
            told += teller.retell([line for line in day if line.tone not in left_out], day)
        return [line for line in told if line.text]

    if facts and (facts[0].day < facts[-1].day or facts[-1].kind == "passed"):
        return [*retold(every[-1:]), *retold(every[:-1], "quiet", "plain")] or retold(every)
    return retold(every, "quiet") or retold(every) or [line for line in every if line.text]


def foremost(told: Sequence[Line], most: int) -> list[Line]:
    """About `most` of them, in order. Bad news is kept before good, and what is vital always."""
    ranked = sorted(told, key=lambda line: (line.tone != "bad", line.fact.kind != "recovered"))
    kept = set(ranked[:most])
    shown = [line for line in told if line in kept or line.is_vital]
    # A button for one more line would take that line's room.
    return shown if len(told) - len(shown) > 1 else list(told)
