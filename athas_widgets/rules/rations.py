"""Serving a group its water or food, and sharing it out when it falls short (R10)."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from .amounts import ZERO, show
from .errors import AthasError
from .frozen import replace
from .goods import UNIT, Supply
from .larder import Helping, Larder
from .turn import Turn
from .world import RATIONS, Member, Ration, W


@dataclass(frozen=True)
class Mouth:
    """One member's claim on one supply."""

    member: Member
    need: Fraction
    ration: Ration
    had: Fraction
    """What already counts against the need."""

    def short_of(self, ration: Ration) -> Fraction:
        due = min(ration, self.ration, key=RATIONS.index).of(self.need)
        return max(ZERO, due - self.had) if self.had else due


def short_rounds(beasts: Sequence[bool]) -> Iterator[tuple[int, Ration]]:
    """R10: whose turn it is, and up to what. Halves, then top-ups; people before beasts."""
    for beast in (False, True):
        for up_to in (Ration.HALF, Ration.FULL):
            yield from ((place, up_to) for place, b in enumerate(beasts) if b == beast)


def serve_exactly(larder: Larder[W], member: Member, supply: Supply, amount: Fraction) -> None:
    if not larder.serve(member, amount):
        there = f"{show(larder.available(member))} {UNIT[supply]}"
        raise AthasError(
            f"{member.name} cannot have {show(amount)} {UNIT[supply]} of {supply}: "
            f"there is only {there} within reach.",
            f"{supply}.{member.id}",
        )


def serve(
    world: W, group: str, supply: Supply, mouths: Sequence[Mouth], exact: Mapping[str, Fraction]
) -> tuple[W, dict[str, Helping]]:
    """Serve the exact amounts first, then bring everyone else up to their ration."""
    rationed = [mouth for mouth in mouths if mouth.member.id not in exact]

    def opened() -> Larder[W]:
        larder = Larder(world, group, supply)
        for mouth in mouths:
            if mouth.member.id in exact:
                serve_exactly(larder, mouth.member, supply, exact[mouth.member.id])
        return larder

    larder = opened()
    in_turn = sorted(rationed, key=lambda mouth: mouth.member.beast)
    if not all(larder.serve(mouth.member, mouth.short_of(Ration.FULL)) for mouth in in_turn):
        larder = opened()
        for place, up_to in short_rounds([mouth.member.beast for mouth in rationed]):
            mouth = rationed[place]
            given = larder.helpings.get(mouth.member.id, Helping()).amount
            larder.serve(mouth.member, mouth.short_of(up_to) - given)
    return larder.put_back(), larder.helpings


def feed_from_sources(
    world: W, group: str, mouths: Sequence[Mouth], turn: Turn
) -> tuple[W, set[str]]:
    """A source that feeds so many gives a whole day's food each, in the order of R10."""
    if not (sources := [s for s in world.sources if s.group == group and s.feeds]):
        return world, set()
    hungry = [m for m in sorted(mouths, key=lambda m: m.member.beast) if m.short_of(Ration.FULL)]
    fed: dict[str, Member] = {}
    for source in sources:
        if hungry:
            served, hungry = hungry[: source.feeds], hungry[source.feeds :]
            fed |= {m.member.id: replace(world.member(m.member.id), eaten=m.need) for m in served}
            turn.tell("source_fed", source=source.name, names=[m.member.name for m in served])
    return world.put(*fed.values()), set(fed)
