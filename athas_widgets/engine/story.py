"""Telling like things once: "Nine of the guards go thirsty, and three of them weaken"."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import groupby

from ..rules.amounts import total
from ..rules.facts import Fact
from ..rules.grammar import is_plural, number_word, upper_first
from .prose import Line
from .rulebook import AnyRulebook
from .subjects import Person, Subject, subject

_FEW, _FEW_ROLLS = 2, 6
"""So many heroes are still told one by one, and more of them if each has dice to show."""
_DEEDS = 3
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
    def is_secret(self) -> bool:
        return any(line.is_secret for line in self.parts)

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


def _group_of(line: Line) -> str:
    """Return the name of whoever its recap leaves out, if that is a group or a purse."""
    return str(line.fact.data.get(line.written("subject"), ""))


def _joined(clauses: Iterable[str]) -> str:
    *first, last = clauses
    return ", ".join([*first, f"and {last}"]) if first else last


def _retold(said: str, clauses: Sequence[_Clause]) -> Retold:
    lines = tuple(line for clause in clauses for line in clause.lines)
    fact = replace(lines[0].fact, rolls=(), cards=())
    return Retold(fact, lines[0].rules, said if fact.kind == "note" else upper_first(said), lines)


class Teller:
    """Retells the lines of a day, or of a run of like days. In a `recap`, all are brief."""

    def __init__(self, *, recap: bool) -> None:
        self._recap = recap
        self._likeness: dict[Line, str] = {}

    def _words(self, line: Line, **given: object) -> str:
        """Return what a line's subject does or, where it has no such part, the whole sentence."""
        in_full = not (self._recap or "crew" in line.fact.data)
        return line.filled(
            self._part(line), spoken=True, recap=self._recap, in_full=in_full, **given
        )

    def _part(self, line: Line) -> str:
        return line.brief_part if self._recap else line.crowd_part

    def likeness(self, line: Line) -> str:
        """Return a key shared by lines that differ only in their subject, or in what adds up."""
        if line not in self._likeness:
            amounts = ((name, line.fact.data[name]) for name in line.written("adds").split())
            blank: dict[str, object] = {name: int(amount != "0") for name, amount in amounts}
            blank |= {name: ["it"] for name in line.written("lists").split()}
            blank |= {"gathered": []} if line.written("gathers") else {}
            words = self._words(line, name="they", many=True, **blank)
            self._likeness[line] = words and f"{_group_of(line)} {words}"
        return self._likeness[line]

    def _crowd(self, lines: Sequence[Line]) -> set[Line]:
        """Pick the lines that the chronicle tells together."""
        able = [x for x in lines if x.is_about_one and (x.written("does") or not x.has_luck)]

        def among(line: Line) -> Hashable:
            crew = line.fact.data.get("crew")
            return (crew[0],) if crew else self.likeness(line)

        counts = Counter(key for key, _ in {(among(line), line.fact.who) for line in able})
        # Like lines are all told together or none are, or the sentence would leave someone out.
        rolled = {among(line) for line in able if line.has_luck}
        most = {
            x: 1 if "crew" in x.fact.data else _FEW_ROLLS if among(x) in rolled else _FEW
            for x in able
        }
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
                repeats[same] += not any(map(line.written, ("does", "daily", "adds")))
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
        sums: dict[str, object] = {
            name: total([Fraction(line.fact.data[name]) for line in clause.lines])
            for name in first.written("adds").split()
        }
        for name in first.written("lists").split():
            each = ((line.fact.data | line.fact.hidden).get(name, []) for line in clause.lines)
            sums[name] = [x for some in each for x in ([some] if isinstance(some, str) else some)]
        if names := first.written("gathers").split():
            sums["gathered"] = [[line.fact.data[name] for name in names] for line in clause.lines]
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
        if self._part(first) == "does":
            followers = sorted(clause.followers, key=lambda each: -len(each.people))
            parts = [said, *(self._follower(each, clause, who) for each in followers)]
            said = f"{who.words} {_joined(parts)}."
        return _retold(said, [clause, *clause.followers])

    def _deeds(self, clauses: list[_Clause], *, alone: bool) -> Iterator[Retold]:
        """Tell what one group does, a few things to a sentence."""
        fact, name = clauses[0].lines[0].fact, _group_of(clauses[0].lines[0])
        who = Subject(name, many=is_plural(name) and name != fact.data.get("name"))
        if name == "Party":
            who = Subject("they", many=True) if alone else Subject("the party", many=False)
        for start in range(0, len(clauses), _DEEDS):
            some = clauses[start : start + _DEEDS]
            yield _retold(f"{who.words} {_joined(self._said_of(c, who) for c in some)}.", some)

    def retell(self, lines: Sequence[Line], every: Iterable[Line]) -> list[Line]:
        """Merge like lines into shared sentences. `every` line of those days says who was there."""
        roll_call: dict[str, set[str]] = {}
        for line in (line for line in every if line.written("subject") == "everyone"):
            roll_call.setdefault(line.fact.kind, set()).add(line.fact.who)
        clauses, told = list(self._clauses(lines)), list[Line]()
        if not self._recap:
            return [x if isinstance(x, Line) else self._sentence(x, roll_call) for x in clauses]
        alone = len({*map(_group_of, lines)} - {""}) == 1
        briefly = [clause for clause in clauses if isinstance(clause, _Clause)]
        for group, run in groupby(briefly, key=lambda clause: _group_of(clause.lines[0])):
            if group:
                told += self._deeds(list(run), alone=alone)
            else:
                told += (self._sentence(clause, roll_call) for clause in run)
        return told


def gist(facts: Sequence[Fact], rules: AnyRulebook) -> list[Line]:
    """Tell an entry in short: without its quiet lines or, for Pass days, its routine ones."""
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


def most_important(told: Sequence[Line], most: int) -> list[Line]:
    """Keep about `most` of the lines, in order.

    Bad news is kept before good, and what is vital always.
    """
    ranked = sorted(told, key=lambda line: (line.tone != "bad", line.fact.kind != "recovered"))
    kept = set(ranked[:most])
    shown = [line for line in told if line in kept or line.is_vital]
    # A button for one more line would take that line's room.
    return shown if len(told) - len(shown) > 1 else list(told)
