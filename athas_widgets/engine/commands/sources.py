"""Spells, wells and inns."""

from dataclasses import replace
from typing import Annotated

from ...rules.almanac.articles import Article, name_key
from ...rules.almanac.effects import CAST_AHEAD
from ...rules.almanac.gifts import gift, people_served
from ...rules.almanac.weather import without_todays_effects
from ...rules.amounts import ZERO, show
from ...rules.errors import AthasError
from ...rules.goods import SUPPLIES, UNIT
from ...rules.turn import Turn
from ...rules.world import Source, World
from .. import limits
from ..command import Command, Daily, PlayerAccess
from ..fields import (
    Amount,
    Count,
    GroupId,
    MemberId,
    Name,
    SourceId,
    SupplyName,
    check_room,
    fold,
    several,
)
from ..rulebook import AnyRulebook
from .goods import check_supplies


def left_to_give(source: Source, rules: AnyRulebook) -> list[str]:
    """List what a source has left to give today, a phrase each."""
    phrases = []
    for supply in rules.supplies:
        if supply in source.unlimited:
            phrases.append(f"unlimited {supply}")
        elif left := source.left(supply):
            phrases.append(f"{show(left)} {UNIT[supply]} of {supply}")
        if people := people_served(source, supply):
            phrases.append(f"{supply} for {people} people")
    feeds = source.feeds and "food" in rules.supplies
    return phrases + ([f"food for {source.feeds}"] if feeds else [])


def of_spell(spell: Article, source: Source) -> Source:
    """Return the source, giving what one cast of the spell does."""
    given = gift(tuple(e for e in spell.effects if e.kind in CAST_AHEAD)) or Source(name="")
    return replace(source, water=given.water, food=given.food, feeds=given.feeds)


def on_offer(world: World) -> list[Source]:
    """List the sources that can be added by name alone."""
    spells = (feature for feature in world.almanac.section("feature") if feature.can_cast)
    return [
        *(of_spell(each, Source(name=each.name, spoils=True, spell=True)) for each in spells),
        *(Source(name=name, unlimited=("water",)) for name in ("Well", "Oasis")),
        Source(name="Inn", unlimited=SUPPLIES),
    ]


class AddSource(Command):
    """Add a source, for today or `daily`.

    A spell of the almanac, such as Create Water, needs only its name, as do Well, Oasis and Inn.
    One of those three that is added where the group stands ends when the group marches on.
    """

    positional = ("name",)

    name: Name
    """Its name."""
    water: Amount = ZERO
    """Gallons of water."""
    food: Amount = ZERO
    """Pounds of food."""
    feeds: Count = 0
    """How many it feeds in full."""
    unlimited: Annotated[tuple[SupplyName, ...], several()] = ()
    """The supplies that it gives without end."""
    spoils: bool = False
    """Whether its food does not keep."""
    daily: bool = False
    """Whether it gives again every day."""
    group: GroupId | None = None
    """A group's name."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        check_room(world.sources, limits.SOURCES, "sources")
        check_supplies(rules, food=self.food or self.feeds)
        group = self.group or world.main_group.id
        known = next((s for s in on_offer(world) if fold(s.name) == fold(self.name)), None)
        source = known or Source(name=self.name)
        if self.water or self.food or self.feeds or self.unlimited:
            source = Source(name=source.name, spoils=source.spoils)
        elif known and not known.spell and self.daily:
            source = replace(
                source, stays=not rules.rest_of_march(without_todays_effects(world), group).miles
            )
        source = replace(source, **self.given("name", "group"), id=turn.new_id(), group=group)
        if not (gives := left_to_give(source, rules)):
            raise AthasError(f"Say what {source.name} gives.", "water")
        turn.tell("source_added", source=source.name, gives=gives, daily=source.daily)
        return replace(world, sources=(*world.sources, source))


class MoveSource(Command):
    """A source follows its caster to another group."""

    positional = ("source", "group")

    source: SourceId
    """A source's name."""
    group: GroupId
    """A group's name."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        source = world.source(self.source)
        turn.tell("split", names=[source.name], group=world.group(self.group).name)
        return world.put(replace(source, group=self.group))


class RemoveSource(Command):
    """A source gives no more, today or after."""

    positional = ("source",)

    source: SourceId
    """A source's name."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        source = world.source(self.source)
        turn.tell("source_ended", source=source.name)
        return replace(world, sources=tuple(s for s in world.sources if s is not source))


class Cast(Daily):
    """Cast a feature's source now, so that it can be drawn on before the evening."""

    player_access = PlayerAccess("pack", "member", "feature day")
    positional = ("member", "feature")

    member: MemberId
    """A member's name."""
    feature: Name
    """Its name in the almanac."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        member, key = world.member(self.member), name_key("feature", self.feature)
        if not (spell := next((f for f in member.features if f.key == key and f.can_cast), None)):
            raise AthasError(f"{member.name} has no cast of {self.feature} left today.", "feature")
        in_force = filter(world.group(member.group).conditions.admits, spell.effects)
        given = gift(tuple(effect for effect in in_force if effect.kind in CAST_AHEAD))
        if not (given and member.awake):
            raise AthasError(f"{member.name} cannot cast {spell.name} now.", "feature")
        check_room(world.sources, limits.SOURCES, "sources")
        source = Source(
            id=turn.new_id(), name=spell.name, group=member.group, water=given.water,
            food=given.food, feeds=given.feeds, spoils=True,
        )  # fmt: skip
        turn.tell("cast", member, source=spell.name, gives=left_to_give(source, rules))
        features = (replace(f, spent=f.spent + 1) if f is spell else f for f in member.features)
        world = world.put(replace(member, features=tuple(features)))
        return replace(world, sources=(*world.sources, source))
