"""Giving a member a feature, and taking it away."""

from typing import Annotated

from ...rules.almanac.articles import name_key
from ...rules.errors import AthasError
from ...rules.turn import Turn
from ...rules.world import World
from .. import limits
from ..article_fields import feature, on_a_sheet
from ..command import Command
from ..fields import MemberId, Name, whole
from ..rulebook import AnyRulebook


class AddFeature(Command):
    """Give a member a feature from the almanac, or change how many `casts` a day it has."""

    positional = ("member", "feature")

    member: MemberId
    """A member's name."""
    feature: Name
    """Its name in the almanac."""
    casts: Annotated[int, whole(1, limits.CASTS)] = 1
    """How many times a day it is cast."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        member, new = world.member(self.member), feature(world, self.feature, self.casts)
        if any((each.id, each.casts) == (new.id, new.casts) for each in member.features):
            raise AthasError(f"{member.name} has {new.label} already.", "feature")
        features = on_a_sheet((*member.features, new))
        does = world.book.terms.says_all((*new.lent, *new.own))
        turn.tell("feature_added", member, feature=new.label, does=does)
        return world.put(member.with_features(features))


class RemoveFeature(Command):
    """Take a feature off a member's sheet."""

    positional = ("member", "feature")

    member: MemberId
    """A member's name."""
    feature: Name
    """Its name in the almanac."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        member, key = world.member(self.member), name_key("feature", self.feature)
        if not (gone := next((each for each in member.features if each.key == key), None)):
            raise AthasError(f"{member.name} does not have {self.feature}.", "feature")
        turn.tell("feature_removed", member, feature=gone.name)
        return world.put(member.with_features(tuple(f for f in member.features if f != gone)))
