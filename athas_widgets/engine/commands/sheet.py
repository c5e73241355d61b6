"""Writing on a member's sheet, in what the rule sets share."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator

from ...rules.almanac.articles import Article, name_key
from ...rules.amounts import ZERO
from ...rules.errors import AthasError
from ...rules.facts import GM_ONLY
from ...rules.goods import Lot, Pack
from ...rules.grammar import count_and_name, singular_of, upper_first
from ...rules.turn import Turn
from ...rules.wages import with_debt_moved
from ...rules.words import read_text
from ...rules.world import Member, World
from .. import limits
from ..article_fields import FeatureNames, read_features
from ..command import Command
from ..crew_command import CrewCommand
from ..fields import Amount, GroupId, Name, Total, check_free, check_room, fold, whole
from ..member_fields import ids_of
from ..rulebook import AnyRulebook
from ..sheets import sheet_lines
from .edits import change, differences
from .goods import check_supplies
from .imports import ImportSheetsBase


def _features(world: World, member: Member, labels: Iterable[str]) -> tuple[Article, ...]:
    """Read a sheet's features. One that the member has keeps its casts, unless the label says."""
    had = {each.key: each for each in member.features}

    def with_casts(label: str) -> str:
        old = had.get(name_key("feature", label))
        return old.label if old else label

    return read_features(world, map(with_casts, labels))


def _crew_name(said: object) -> str:
    """Return a crew's name in the singular.

    One of several words keeps its capitals, for the middle of a sentence.
    """
    crew = singular_of(read_text(said)) if said else ""
    return crew if " " in crew else upper_first(crew)


CrewName = Annotated[str, BeforeValidator(_crew_name)]


class Sheet(Command):
    """What can be written on any member's sheet. Each rule set adds its own lines."""

    name: Name = ""
    """Its name."""
    race: Name = "human"
    """A race or kind of beast. One with a preset brings its figures."""
    beast: bool = False
    """Whether it is an animal."""
    crew: CrewName = ""
    """What each of their crew is called, such as "Guard". Empty for none."""
    hired: bool = False
    """Whether they are hired, and so have no share of the purse."""
    wage: Amount = ZERO
    """Ceramic pieces a day. One who has a wage is hired."""
    off_screen: bool = False
    """Whether the member is away, and not reckoned."""
    drunk: Total = ZERO
    """Gallons so far today."""
    features: FeatureNames = ()
    """Names from the almanac. Casts are written as in "Goodberry ×2"."""

    def _written(self, world: World, member: Any, lines: dict[str, Any], turn: Turn) -> World:
        if "features" in lines:
            member = member.with_features(_features(world, member, lines["features"]))
            lines = lines | {"features": member.features}
        if lines.get("wage"):
            lines = {"hired": True} | lines
        return self.write(world, member, lines, turn)

    @abstractmethod
    def write(self, world: Any, member: Any, lines: dict[str, Any], turn: Turn) -> World:
        """Return the world with these lines written on the member's sheet."""


def next_name(world: World, crew: str, own_id: str = "") -> str:
    taken = {fold(holder.name) for holder in world.holders if holder.id != own_id}
    names = (f"{upper_first(crew):.74} {number}" for number in range(1, len(taken) + 2))
    return next(name for name in names if fold(name) not in taken)


class AddMemberBase(Sheet):
    """Adding a member: the race's preset, and over it whatever was given."""

    positional = ("name",)
    kind: ClassVar[type[Member]]
    of_a_crew: ClassVar[dict[str, Any]] = {}
    """The lines in which a crew differs from a hero, unless they are given."""

    name: Name
    """Its name."""
    count: Annotated[int, whole(1, limits.MEMBERS)] | None = None
    """How many, for a crew."""
    group: GroupId | None = None
    """A group's name."""
    water: Total = ZERO
    """Gallons of water."""
    food: Total = ZERO
    """Pounds of food."""

    def _crew_and_count(self, world: World) -> tuple[str, int]:
        """Return the crew's name, and how many to add.

        The crew is empty for one member who keeps the name as it is.
        """
        count, name = (self.count, self.name) if self.count else count_and_name(self.name)
        crew = _crew_name(name)
        known = next((m.crew for m in world.members if fold(m.crew) == fold(crew)), "")
        if count is None or (count == 1 and self.count):
            is_free = fold(self.name) not in (fold(holder.name) for holder in world.holders)
            return (known if is_free else ""), 1
        if not count:
            raise AthasError("A crew needs at least one member.", "name")
        return known or crew, count

    def _as_the_others(self, world: World, crew: str, rules: AnyRulebook) -> dict[str, Any]:
        """Return the sheet for recruits: their crew's, without what play has done to it."""
        first = next((member for member in world.members if member.crew == crew), None)
        if not first or fold(self.given().get("race", first.race)) != fold(first.race):
            return {}
        importing = rules.commands["import_sheets"]
        assert issubclass(importing, ImportSheetsBase)
        known, played = type(self).model_fields.keys(), {*importing.survival_state, "coins"}
        lines = sheet_lines(world, first.id, rules)
        return {line: value for line, value in lines.items() if line in known - played}

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        crew, count = self._crew_and_count(world)
        if not crew:
            return self.join(world, turn.new_id(), turn, rules)
        check_room(range(len(world.members) + count - 1), limits.MEMBERS, "members")
        # "4 kanks" need not say their race again.
        race = {"race": preset} if (preset := rules.preset_in(crew)) else {}
        lines = {**race, **self.of_a_crew, **self._as_the_others(world, crew, rules)}
        lines |= self.given("count")
        for _ in range(count):
            one = self.read(lines | {"name": next_name(world, crew), "crew": crew}, world)
            world = one.join(world, turn.new_id(), turn, rules)
        return world

    def in_effect(self, before: World, after: World, rules: AnyRulebook) -> dict[str, Any]:
        return sheet_lines(after, after.members[-1].id, rules)

    def join(self, world: World, id: str, turn: Turn, rules: AnyRulebook) -> World:
        check_free(world.holders, self.name)
        check_room(world.members, limits.MEMBERS, "members")
        check_supplies(rules, food=self.food)
        pack = Pack().plus(Lot("water", self.water), Lot("food", self.food)).with_canteens()
        member = self.kind(
            id=id,
            name=self.name,
            group=self.group or world.main_group.id,
            pack=pack,
            crew=self.crew,
        )
        turn.tell("joined", member, goods=pack.itemised(), change=change(Pack(), pack))
        lines = {**(rules.preset(self.race) or {}), **self.given("count", "group", "water", "food")}
        read = type(self).read(lines, world).given()
        return self._written(replace(world, members=(*world.members, member)), member, read, turn)


class EditMemberBase(CrewCommand, Sheet):
    """Correcting a sheet. A new race brings its body, and leaves the scores alone."""

    positional = ("member",)
    body: ClassVar[dict[str, Any]]
    """The fields that change with the race, and the default of each if the preset has none."""

    def in_effect(self, before: World, after: World, rules: AnyRulebook) -> dict[str, Any]:
        return sheet_lines(after, ids_of(self.member)[0], rules)

    def apply_to(self, world: World, member: Member, turn: Turn, rules: AnyRulebook) -> World:
        lines = self.given("member", "count")
        if "name" in lines and not isinstance(self.member, str):
            crew = _crew_name(self.name)
            lines |= {"crew": crew, "name": next_name(world, crew, member.id)}
        if "name" in lines:
            check_free(world.holders, lines["name"], member.id)
        preset = rules.preset(self.race)
        if "race" in lines and fold(self.race) != fold(member.race) and preset is not None:
            brought = {line: preset.get(line, usual) for line, usual in self.body.items()}
            lines = (
                type(self).read({**brought, **lines, "member": member.id}, world).given("member")
            )
        place = len(turn.facts)
        after = self._written(world, member, lines, turn)

        def shown(state: World) -> dict[str, Any]:
            figures, stored = rules.figures(state, member.id), state.member(member.id)
            return {k: figures[k] if k in figures else getattr(stored, k) for k in lines}

        changes = differences(shown(world), shown(after))
        if not isinstance(self.member, str):
            # So that it reads the same for all of them, and is told once.
            changes = [[what, "", to] for what, _, to in changes if what != "name"]
        turn.tell("edited", member, changes=changes, audience=GM_ONLY)
        turn.facts.insert(place, turn.facts.pop())
        return with_debt_moved(after, member)
