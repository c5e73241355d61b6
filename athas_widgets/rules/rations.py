"""Serving a group its water or food, and sharing it out when it falls short (R10)."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from .almanac.gifts import people_served
from .amounts import ZERO, show
from .copies import replace
from .errors import AthasError
from .goods import UNIT, Supply
from .larder import Helping, Larder, put_back
from .rationing import least, rations_of
from .turn import Turn
from .world import Member, Ration, W, World


@dataclass(frozen=True)
class Mouth:
    """One member's claim on one supply."""

    member: Member
    need: Fraction
    had: Fraction
    """What already counts against the need."""
    ration: Ration
    """The ration from the common stock."""
    most: Ration
    """The most that it may have of what would be wasted."""
    wanted: Ration
    """The ration wanted. If it is more than `ration`, the member's hoard makes up the rest."""

    @classmethod
    def of(
        cls, world: World, member: Member, supply: Supply, need: Fraction, had: Fraction
    ) -> "Mouth":
        allowed, most, chosen = rations_of(world, member, supply)
        if not chosen:
            return cls(member, need, had, allowed, most, allowed)
        return cls(member, need, had, least(allowed, chosen), least(most, chosen), chosen)

    def short_of(self, ration: Ration) -> Fraction:
        due = least(ration, self.ration).of(self.need)
        return max(ZERO, due - self.had) if self.had else due

    @property
    def beside_plenty(self) -> "Mouth":
        """R21: return the claim on leftovers.

        A member's own ration limits it; the group's does not.
        """
        return self if self.most is self.ration else replace(self, ration=self.most)

    @property
    def on_hoard(self) -> "Mouth":
        """Return the claim on the member's own private supplies, once the rest has been served."""
        return replace(self, ration=Ration.NONE if self.wanted is self.ration else self.wanted)


def short_rounds(beasts: Sequence[bool]) -> Iterator[tuple[int, Ration]]:
    """R10: yield the serving order in a shortage.

    People get half and then the rest; then beasts do.
    """
    for beast in (False, True):
        for up_to in (Ration.HALF, Ration.FULL):
            yield from ((place, up_to) for place, b in enumerate(beasts) if b == beast)


def serve_exactly(larder: Larder, member: Member, supply: Supply, amount: Fraction) -> None:
    if not larder.serve(member, amount):
        there = f"{show(larder.available(member))} {UNIT[supply]}"
        raise AthasError(
            f"{member.name} cannot have {show(amount)} {UNIT[supply]} of {supply}: "
            f"there is only {there} within reach.",
            f"{supply}.{member.id}",
        )


def serve_rationed(
    larder: Larder, member: Member, amount: Fraction, left: Fraction, turn: Turn
) -> None:
    """Serve from the common stock as far as the ration has any `left`, and then from the hoard."""
    supply, hoard = larder.supply, larder.available(member, private=True)
    # A rerun keeps what was played, even if an amendment has since cut the ration.
    if amount > left + hoard and not turn.is_rerun:
        allows = f"only {show(left)} {UNIT[supply]} more" if left else "no more"
        beside = f", beside a hoard of {show(hoard)} {UNIT[supply]}" if hoard else ""
        raise AthasError(
            f"The GM’s ration allows {member.name} {allows} {supply} today{beside}.", supply
        )
    common = min(amount, larder.available(member, private=False), max(left, amount - hoard))
    larder.serve(member, common, private=False)
    larder.serve(member, amount - common, private=True)


def serve(
    world: World,
    group: str,
    supply: Supply,
    mouths: Sequence[Mouth],
    exact: Mapping[str, Fraction],
) -> Larder:
    """Serve the exact amounts first, then bring everyone else up to their ration."""
    rationed = [mouth for mouth in mouths if mouth.member.id not in exact]

    def opened() -> Larder:
        larder = Larder(world, group, supply)
        for mouth in mouths:
            if mouth.member.id in exact:
                serve_exactly(larder, mouth.member, supply, exact[mouth.member.id])
        return larder

    larder = opened()
    in_turn = sorted(rationed, key=lambda mouth: mouth.member.beast)
    if not all(larder.serve(mouth.member, mouth.short_of(Ration.FULL)) for mouth in in_turn):
        larder = opened()
        _serve_in_rounds(larder, rationed)
    return larder


def _serve_in_rounds(larder: Larder, mouths: Sequence[Mouth]) -> None:
    for place, up_to in short_rounds([mouth.member.beast for mouth in mouths]):
        mouth = mouths[place]
        larder.serve(mouth.member, mouth.short_of(up_to) - larder.given(mouth.member))


def serve_seconds(
    world: W, group: str, supply: Supply, mouths: Sequence[Mouth]
) -> tuple[W, dict[str, Helping]]:
    """R21: those on short rations finish the sources and the excess, to the last drop."""
    larder = Larder(world, group, supply, packs=False)
    mouths = [mouth.beside_plenty for mouth in mouths]
    _serve_in_rounds(larder, mouths)
    for mouth in sorted(mouths, key=lambda mouth: mouth.member.beast):
        wanted = mouth.short_of(Ration.FULL) - larder.given(mouth.member)
        larder.serve(mouth.member, min(wanted, larder.available(mouth.member)))
    return put_back(world, group, larder), larder.helpings


def serve_from_hoards(
    world: W, group: str, supply: Supply, mouths: Sequence[Mouth]
) -> tuple[W, dict[str, Helping]]:
    """Serve from each hoard all that its owner still wants or, if it is too small, up to half."""
    larder = Larder(world, group, supply)
    for mouth in (mouth.on_hoard for mouth in mouths):
        if not larder.serve(mouth.member, mouth.short_of(Ration.FULL), private=True):
            larder.serve(mouth.member, mouth.short_of(Ration.HALF), private=True)
    return put_back(world, group, larder), larder.helpings


def feed_from_sources(
    world: W, group: str, supply: Supply, mouths: Sequence[Mouth], turn: Turn
) -> tuple[W, set[str]]:
    """Serve from the sources that give a day's need to so many, in the order of R10.

    Those for people go first.
    """
    sources = world.sources_of(group)
    offers = [(s, count, False) for s in sources if (count := people_served(s, supply))]
    offers += [(s, s.feeds, True) for s in sources if s.feeds and supply == "food"]
    if not offers:
        return world, set()
    in_turn = (mouth.beside_plenty for mouth in sorted(mouths, key=lambda m: m.member.beast))
    hungry = [mouth for mouth in in_turn if mouth.short_of(Ration.FULL)]
    fed: dict[str, Member] = {}
    for source, count, beasts_too in offers:
        if served := [mouth for mouth in hungry[:count] if beasts_too or not mouth.member.beast]:
            hungry = hungry[len(served) :]
            for mouth in served:
                member, had = world.member(mouth.member.id), mouth.ration.of(mouth.need)
                fed[member.id] = (
                    replace(member, drunk=had) if supply == "water" else replace(member, eaten=had)
                )
            kind = "source_watered" if supply == "water" else "source_fed"
            turn.tell(kind, source=source.name, **turn.naming([m.member for m in served]))
    return world.put(*fed.values()), set(fed)
