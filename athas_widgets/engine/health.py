"""How each member or crew is faring, for whichever page says so."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ..rules.crews import Crew, crews
from ..rules.grammar import number_word, plural_of, series, upper_first
from ..rules.world import Member, World
from .rulebook import Ailment, AnyRulebook
from .subjects import in_a_sentence

WELL = "well"
_DEAD = 2
"""The degree of being dead, which is graver than any ailment."""
_MOST_FIGURES, _MOST_NAMED, _FIRST_NAMED = 5, 6, 3


class Faring(NamedTuple):
    crew: Crew[Member]
    counts: Counter[str]
    """How many are in each state.

    Each is counted once, under their gravest trouble or as `WELL`.
    """
    worst: Member
    troubles: list[str]
    """The troubles of the worst off."""

    @property
    def well(self) -> int:
        return self.counts[WELL]

    @property
    def tally(self) -> str:
        """Count the crew in words, such as "nine well, two exhausted and one dead"."""
        order = sorted(self.counts, key=lambda words: (words != WELL, words == "dead"))
        return series(f"{number_word(self.counts[words])} {words}" for words in order)


def faring(world: World, crew: Crew[Member], rules: AnyRulebook) -> Faring:
    def gravest(member: Member) -> tuple[float, str]:
        if not member.alive:
            return -1, "dead"
        worst = max(rules.ailments(world, member.id), key=lambda each: each.degree)
        return worst.degree, worst.words if worst.degree else WELL

    found = list(map(gravest, crew.members))
    worst = crew.members[found.index(max(found))]
    return Faring(
        crew, Counter(words for _, words in found), worst, rules.troubles(world, worst.id)
    )


class Trouble(NamedTuple):
    """What ails some members alike."""

    names: list[str]
    words: list[str]
    """The words for it, which follow "is" or "are"."""
    is_dire: bool
    is_everyone: bool

    @property
    def verb(self) -> str:
        return "are" if self.names[1:] and not self.is_everyone else "is"

    @property
    def who(self) -> str:
        return "Everyone" if self.is_everyone else series(self.names)

    @property
    def briefly(self) -> str:
        if self.is_everyone or len(self.names) <= _MOST_NAMED:
            return self.who
        return series([*self.names[:_FIRST_NAMED], f"{len(self.names) - _FIRST_NAMED} others"])


def _ailments(world: World, member: Member, rules: AnyRulebook) -> list[Ailment]:
    if not member.alive:
        return [Ailment("dead", _DEAD)]
    return [each for each in rules.ailments(world, member.id) if each.degree]


def _troubles(
    world: World, members: list[Member], rules: AnyRulebook, out_of: int
) -> list[Trouble]:
    """List the members' troubles, each once and the gravest first.

    Of many figures, only the worst is given.
    """
    ailing = [(m, each) for m in members for each in _ailments(world, m, rules)]
    ailing.sort(key=lambda pair: -pair[1].degree)
    figures: dict[str, dict[str, None]] = {}
    for _, each in ailing:
        figures.setdefault(each.words, {})[each.exactly] = None
    sufferers: dict[str, list[str]] = {}
    for member, each in ailing:
        worst, *others = figures[each.words]
        is_exact = each.exactly == worst or len(others) < _MOST_FIGURES
        sufferers.setdefault((is_exact and each.exactly) or each.words, []).append(member.id)
    alike: dict[frozenset[str], list[str]] = {}
    for words, ids in sufferers.items():
        alike.setdefault(frozenset(ids), []).append(words)
    return [
        Trouble(
            [member.name for member in members if member.id in ids],
            words,
            is_dire=not any(world.member(id).awake for id in ids),
            is_everyone=len(ids) == out_of > 2,
        )
        for ids, words in alike.items()
    ]


class Muster(NamedTuple):
    """The party as it would be called over: those in trouble, and the names of the rest."""

    troubles: list[Trouble]
    """The troubles of those who are in no crew."""
    troubled_crews: list[Faring]
    well: list[Crew[Member]]

    @property
    def well_count(self) -> int:
        return sum(len(crew.members) for crew in self.well)

    @property
    def well_named(self) -> str:
        """Name those who are well, such as "Sefa, Korgan and the guards"."""
        names = (
            f"the {plural_of(in_a_sentence(crew.members[0].crew))}" if crew.many else crew.name
            for crew in self.well
        )
        return upper_first(series(names))


def muster(world: World, members: Iterable[Member], rules: AnyRulebook) -> Muster:
    every = [faring(world, crew, rules) for crew in crews(members)]
    alone = [each.worst for each in every if not each.crew.many]
    return Muster(
        _troubles(world, alone, rules, sum(len(each.crew.members) for each in every)),
        [each for each in every if each.crew.many and each.well < len(each.crew.members)],
        [each.crew for each in every if each.well == len(each.crew.members)],
    )
