"""A crew as one row of the party sheet."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from ...engine.health import Faring, faring
from ...engine.rulebook import AnyRulebook
from ...rules.amounts import total
from ...rules.crews import Crew
from ...rules.grammar import plural_of
from ...rules.world import Member, World

_OF_SOME = {"no wage": "with no wage"}


class CrewRow(NamedTuple):
    faring: Faring
    about: list[str]
    """Phrases such as "12 humans", "hired" and "4 riding"."""
    present: bool
    some_ride: bool
    some_haul: bool
    water: Fraction
    gallons: Fraction
    food: Fraction


def crew_row(world: World, crew: Crew[Member], rules: AnyRulebook) -> CrewRow:
    members, size = crew.members, len(crew.members)
    ((race, _),) = Counter(member.race for member in members).most_common(1)
    counts = {
        "hired": sum(member.hired for member in members),
        "no wage": sum(member.hired and not member.wage for member in members),
        "riding": sum(bool(member.rides) for member in members),
        "hauling": sum(bool(member.hauls) for member in members),
        "off-screen": sum(member.off_screen for member in members),
    }
    states = (
        what if n == size else f"{n} {_OF_SOME.get(what, what)}" for what, n in counts.items() if n
    )
    return CrewRow(
        faring(world, crew, rules),
        [f"{size} {plural_of(race)}", *states],
        counts["off-screen"] < size,
        bool(counts["riding"]),
        bool(counts["hauling"]),
        total([member.pack.water for member in members]),
        total([member.pack.gallons for member in members]),
        total([member.pack.food for member in members]),
    )
