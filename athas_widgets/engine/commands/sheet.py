"""Writing on a member's sheet, in what the rule sets share."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, ClassVar

from ...rules.amounts import ZERO
from ...rules.facts import GM_ONLY
from ...rules.goods import Lot, Pack
from ...rules.road.articles import Article, name_key
from ...rules.turn import Turn
from ...rules.world import AnyWorld, Member
from .. import limits
from ..command import Command
from ..fields import GroupId, MemberId, Name, Total, check_free, check_room, fold
from ..road import FeatureNames, read_features
from ..rulebook import AnyRulebook
from ..sheets import sheet_lines
from .edits import change, differences
from .goods import check_supplies


def _features(world: AnyWorld, member: Member, labels: Iterable[str]) -> tuple[Article, ...]:
    """One that the member has keeps its casts, unless the label says."""
    had = {each.key: each for each in member.features}

    def with_casts(label: str) -> str:
        old = had.get(name_key("feature", label))
        return old.label if old else label

    return read_features(world, map(with_casts, labels))


class Sheet(Command):
    """What can be written on any member's sheet. Each rule set adds its own lines."""

    name: Name = ""
    race: Name = "human"
    beast: bool = False
    off_screen: bool = False
    drunk: Total = ZERO
    features: FeatureNames = ()

    def _written(self, world: AnyWorld, member: Any, lines: dict[str, Any], turn: Turn) -> AnyWorld:
        if "features" in lines:
            member = member.with_features(_features(world, member, lines["features"]))
            lines = lines | {"features": member.features}
        return self.write(world, member, lines, turn)

    @abstractmethod
    def write(self, world: Any, member: Any, lines: dict[str, Any], turn: Turn) -> AnyWorld:
        """The world with these lines written on the member's sheet."""


class AddMemberBase(Sheet):
    """Adding a member: the race's preset, and over it whatever was given."""

    positional = ("name",)
    kind: ClassVar[type[Member]]

    name: Name
    group: GroupId | None = None
    water: Total = ZERO
    food: Total = ZERO

    def apply(self, world: AnyWorld, turn: Turn, rules: AnyRulebook) -> AnyWorld:
        return self.join(world, turn.new_id(), turn, rules)

    def in_effect(self, before: AnyWorld, after: AnyWorld, rules: AnyRulebook) -> dict[str, Any]:
        return sheet_lines(after, after.members[-1].id, rules)

    def join(self, world: AnyWorld, id: str, turn: Turn, rules: AnyRulebook) -> AnyWorld:
        check_free(world.holders, self.name)
        check_room(world.members, limits.MEMBERS, "members")
        check_supplies(rules, food=self.food)
        pack = Pack().plus(Lot("water", self.water), Lot("food", self.food)).with_canteens()
        member = self.kind(
            id=id,
            name=self.name,
            group=self.group or world.main_group.id,
            pack=pack,
        )
        turn.tell("joined", member, goods=pack.listed(), change=change(Pack(), pack))
        lines = {**(rules.preset(self.race) or {}), **self.given("group", "water", "food")}
        read = type(self).read(lines, world).given()
        return self._written(replace(world, members=(*world.members, member)), member, read, turn)


class EditMemberBase(Sheet):
    """Correcting a sheet. A new race brings its body, and leaves the scores alone."""

    positional = ("member",)
    body: ClassVar[dict[str, Any]]
    """The fields that change with the race, and the default of each if the preset has none."""

    member: MemberId

    def in_effect(self, before: AnyWorld, after: AnyWorld, rules: AnyRulebook) -> dict[str, Any]:
        return sheet_lines(after, self.member, rules)

    def apply(self, world: AnyWorld, turn: Turn, rules: AnyRulebook) -> AnyWorld:
        member, lines = world.member(self.member), self.given("member")
        if "name" in lines:
            check_free(world.holders, self.name, member.id)
        preset = rules.preset(self.race)
        if "race" in lines and fold(self.race) != fold(member.race) and preset is not None:
            brought = {line: preset.get(line, usual) for line, usual in self.body.items()}
            lines = (
                type(self).read({**brought, **lines, "member": member.id}, world).given("member")
            )
        place = len(turn.facts)
        after = self._written(world, member, lines, turn)

        def shown(state: AnyWorld) -> dict[str, Any]:
            figures, stored = rules.figures(state, member.id), state.member(member.id)
            return {k: figures[k] if k in figures else getattr(stored, k) for k in lines}

        turn.tell(
            "edited", member, changes=differences(shown(world), shown(after)), audience=GM_ONLY
        )
        turn.facts.insert(place, turn.facts.pop())
        return after
