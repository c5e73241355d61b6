"""What commands and storage need from a rule set. `Ruleset` adds what the rest needs."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Generic, Literal, NamedTuple

from pydantic import TypeAdapter

from ..rules.almanac.effects import HazardTerms
from ..rules.amounts import total
from ..rules.goods import Supply
from ..rules.marching import Stretch
from ..rules.nightfall import Step
from ..rules.turn import Tape, Turn
from ..rules.world import Holder, W
from .forms import Form


class HealthScale(NamedTuple):
    """The figure that charts use for a member's health: exhaustion or Endurance."""

    field: str
    title: str
    top: int
    worsens_by: Literal[1, -1]


class Ailment(NamedTuple):
    words: str
    """The words for it, which follow "is" or "are", and have no figure."""
    degree: float
    """From 0, for one who does not suffer from it, to 1 for one who is helpless."""
    exactly: str = ""


class Rulebook(ABC, Generic[W]):
    name: ClassVar[str]
    title: ClassVar[str]
    supplies: ClassVar[tuple[Supply, ...]]
    presets: ClassVar[Mapping[str, Mapping[str, Any]]]
    commands: ClassVar[Mapping[str, type[Form]]]
    steps: ClassVar[Sequence[Step[Any]]]
    """The steps of ending a day, in order."""
    health: ClassVar[HealthScale]
    tracked: ClassVar[Mapping[str, str]] = {}
    """The titles of any other figures of a member that can be charted, by name."""
    folder: ClassVar[Path]
    """Holds prose.toml, rulings.toml, demo.toml and widgets/."""
    cards: ClassVar[frozenset[object]] = frozenset()
    """Its deck, if it has one, and any names that stand for a card."""
    world_type: type[W]

    @cached_property
    def codec(self) -> TypeAdapter[W]:
        return TypeAdapter(self.world_type)

    def preset(self, race: str) -> Mapping[str, Any] | None:
        """Find a race's preset, however its name is spaced or hyphenated."""

        def letters(name: str) -> str:
            return "".join(filter(str.isalpha, name.casefold()))

        return next((p for name, p in self.presets.items() if letters(name) == letters(race)), None)

    def preset_in(self, text: str, *, beast: bool | None = None) -> str | None:
        """Return the preset that is named among other words, as in "Athasian Half-Giant"."""
        words = " ".join(re.findall(r"[^\W\d_]+", text.casefold()))
        for name in sorted(self.presets, key=len, reverse=True):
            spelled = name.replace("thri-", "(?:thri-)?").replace("-", " ?")
            fits = beast in (None, self.presets[name].get("beast", False))
            if fits and re.search(rf"(?<!half )\b{spelled}s?\b", words):
                return name
        return None

    def begin(self, world: W, turn: Turn) -> W:
        """Set up whatever a new campaign needs before its first command."""
        return world

    @abstractmethod
    def need(self, world: W, member: str, supply: Supply) -> Fraction:
        """Return a member's daily need under today's conditions."""

    @abstractmethod
    def allowance(self, world: W, holder: Holder) -> Fraction | None:
        """Return the pounds that a holder can pick up, or None where the rules have no weight."""

    @abstractmethod
    def rest_of_march(self, world: W, group: str) -> Stretch:
        """Return what End day would march today."""

    @abstractmethod
    def kill(self, world: W, member: str, cause: str, turn: Turn) -> W: ...

    @abstractmethod
    def revive(self, world: W, member: str, turn: Turn) -> W:
        """Give a member, already marked alive, the least that they need to stay so."""

    @abstractmethod
    def threaten(self, world: W, hazard: HazardTerms, members: Sequence[Any], turn: Turn) -> W:
        """Make these members face a hazard, with no say from the table."""

    def room_at_a_source(self, world: W, holder: Holder, supply: Supply) -> Fraction | None:
        """Return the pounds that a holder packs from a source, or None where there is no limit."""
        return None

    def dismiss(self, world: W, member: str) -> W:
        """Before a member is removed, take back what they hold, such as cards."""
        return world

    def after_drinking(self, world: W, member: str, turn: Turn) -> W:
        return world

    def after_rearranging(self, before: W, after: W) -> W:
        return after

    def set_out(self, world: W, group: str, turn: Turn, morning: W) -> W:
        """Fix the day's pace as it was in the `morning`, so that no meal quickens it."""
        return world

    @abstractmethod
    def condition(self, world: W, member: str) -> dict[str, str]:
        """Return the figures that tell how a member is, by label."""

    @abstractmethod
    def ailments(self, world: W, member: str) -> Iterable[Ailment]:
        """List all that a living member can suffer from."""

    def troubles(self, world: W, member: str) -> list[str]:
        if not world.member(member).alive:
            return ["dead"]
        return [each.exactly or each.words for each in self.ailments(world, member) if each.degree]

    def distress(self, world: W, member: str) -> list[float]:
        """Return a key that sorts whoever is worst off last."""
        return sorted((each.degree for each in self.ailments(world, member)), reverse=True)

    @abstractmethod
    def figures(self, world: W, member: str) -> Mapping[str, Any]:
        """Return what `Campaign.party` adds to a member's stored fields, as a TypedDict."""

    def track(self, world: W, member: str, figure: str) -> Fraction:
        """Return one of a member's `tracked` figures."""
        raise NotImplementedError

    def before_rerun(self, world: W, coming: Iterable[Tape], turn: Turn | None) -> W:
        """Ready an amended story for its next command. `coming` are the tapes still to be played.

        With a `turn`, the command is being rerolled.
        """
        return world

    def conceal(self, world: W, member: str) -> W:
        """Return the world without this rule set's secrets, for a player or a table screen."""
        return world

    @abstractmethod
    def faults(self, world: W) -> Iterator[str]:
        """Yield what is wrong with a stored state, beyond what its commands would refuse."""

    def upgrade_state(self, version: int, state: dict[str, Any]) -> None:
        """Do this rule set's part of bringing a stored state up to that format from the last."""

    def upgrade_record(self, version: int, command: str, record: dict[str, Any]) -> None:
        """Do this rule set's part of bringing a journal entry up to that format from the last."""

    def catalogue(self, world: W) -> dict[str, Fraction]:
        """Return the gear on offer, and the weight of each."""
        return {item.name: item.weight for item in world.own_items}

    def daily_need(self, world: W, supply: Supply, group: str | None = None) -> Fraction:
        return total([self.need(world, member.id, supply) for member in world.present(group)])


AnyRulebook = Rulebook[Any]
