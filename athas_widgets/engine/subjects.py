"""Several members as the subject of one sentence: "Sefa and nine of the guards"."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..rules.grammar import number_word, plural_of, series, upper_first


class Person(NamedTuple):
    name: str
    crew: str = ""
    crew_size: int = 0

    @property
    def is_nameless(self) -> bool:
        """Say whether this is one of a crew who is known only by a number."""
        label, _, number = self.name.rpartition(" ")
        crew = upper_first(self.crew)
        return bool(crew) and (self.name == crew or (label == crew and number.isdecimal()))


class Subject(NamedTuple):
    words: str
    many: bool


def in_a_sentence(crew: str) -> str:
    """Write a crew's name for the middle of a sentence.

    A name of several words may have capitals of its own, as in "House Vordon guard".
    """
    return crew if " " in crew else crew.lower()


def _some_of(crew: Sequence[Person], *, new: bool) -> str:
    first, count = crew[0], len(crew)
    if count == 1 and (new or first.crew_size <= 1):
        return first.name
    nouns = plural_of(in_a_sentence(first.crew))
    if new:
        return f"{number_word(count)} {nouns}"
    return f"the {nouns}" if count >= first.crew_size else f"{number_word(count)} of the {nouns}"


def subject(people: Iterable[Person], *, new: bool = False) -> Subject:
    """Name these people as a sentence's subject.

    Those who are `new` have not been heard of, and so are "twelve guards".
    """
    people, crews = list(people), dict[str, list[Person]]()
    for person in (person for person in people if person.is_nameless):
        crews.setdefault(person.crew, []).append(person)
    names = [person.name for person in people if not person.is_nameless]
    return Subject(series(names + [_some_of(c, new=new) for c in crews.values()]), len(people) > 1)
