"""How each member or crew is faring, for whichever page says so."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ..rules.crews import Crew, crews
from ..rules.grammar import number_word, plural_of, series, upper_first
from ..rules.world import AnyWorld, Member
from .rulebook import AnyRulebook
from .subjects import in_a_sentence

WELL = "well"


class Faring(NamedTuple):
    crew: Crew[Member]
    counts: Counter[str]
    """Each is counted once, under their gravest trouble or as `WELL`."""
    worst: Member
    troubles: list[str]
    """Those of the worst off."""

    @property
    def well(self) -> int:
        return self.counts[WELL]

    @property
    def tally(self) -> str:
        """Such as "nine well, two exhausted and one dead"."""
        order = sorted(self.counts, key=lambda words: (words != WELL, words == "dead"))
        return series(f"{number_word(self.counts[words])} {words}" for words in order)


def faring(world: AnyWorld, crew: Crew[Member], rules: AnyRulebook) -> Faring:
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


class Muster(NamedTuple):
    """The party as it would be called over: those in trouble, and the names of the rest."""

    troubled: list[Faring]
    well: list[Crew[Member]]

    @property
    def well_count(self) -> int:
        return sum(len(crew.members) for crew in self.well)

    @property
    def well_named(self) -> str:
        """Such as "Sefa, Korgan and the guards"."""
        names = (
            f"the {plural_of(in_a_sentence(crew.members[0].crew))}" if crew.many else crew.name
            for crew in self.well
        )
        return upper_first(series(names))


def muster(world: AnyWorld, members: Iterable[Member], rules: AnyRulebook) -> Muster:
    every = [faring(world, crew, rules) for crew in crews(members)]
    return Muster(
        [each for each in every if each.well < len(each.crew.members)],
        [each.crew for each in every if each.well == len(each.crew.members)],
    )
