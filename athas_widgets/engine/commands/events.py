"""Hazards and rolls on tables."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any

from ...rules.almanac.effects import Effect, Effects, HazardTerms
from ...rules.almanac.reading import read_hazard
from ...rules.almanac.weather import set_weather, tell_row, weather_on, weather_table
from ...rules.almanac.writing import hazard_as_given
from ...rules.dice import Dice
from ...rules.errors import AthasError
from ...rules.facts import GM_ONLY
from ...rules.turn import Turn
from ...rules.world import World
from .. import limits
from ..command import Asking, Daily, check_all_present
from ..fields import Amount, GroupId, Name, check_room, whole
from ..member_fields import MemberIds
from ..rulebook import AnyRulebook

_COSTS = ("levels", "draw", "damage", "half", "water", "food")


def _for_today(world: World, group: str, effects: Effects, turn: Turn) -> World:
    """Give a group the effects that hold for the rest of the day: any but a hazard."""
    party = world.group(group)
    if not (lasting := tuple(effect for effect in effects if not effect.hazard)):
        return world
    check_room(party.events, limits.EVENTS_A_DAY, "effects on one day")
    does = world.book.terms.says_all(lasting)
    turn.tell("for_today", group=party.name, does=does)
    return world.put(replace(party, events=party.events + lasting))


class HazardBase(Daily):
    """What both rule sets take. Each adds the save or action, and its own costs."""

    positional = ("name",)

    name: Name = "Hazard"
    """Its name."""
    members: MemberIds = []
    """Who meets it. By default, the whole group."""
    group: GroupId | None = None
    """A group's name."""
    failed: MemberIds | None = None
    """Who failed, if the table has settled it."""
    damage: int | str | None = None
    """What failure deals, such as "2d6"."""
    water: Amount | str | None = None
    """The share of their own water that those who fail lose."""

    @abstractmethod
    def strike(self, world: Any, hazard: HazardTerms, members: Sequence[Any], turn: Turn) -> World:
        """Make these members save against the hazard."""

    def _effects(self, world: World) -> Effects:
        """Return the effects of the almanac's hazard, if any.

        Costs that are given replace all of its own.
        """
        terms, article = world.book.terms, world.almanac.get("hazard", self.name)
        given = {k: v for k, v in self.given().items() if k in terms.hazard.values()}
        given = {key: value for key, value in given.items() if value is not None}
        effects = list(article.effects if article else ())
        if article and not given:
            return tuple(effects)
        name, costs = article.name if article else self.name, map(terms.hazard.get, _COSTS)
        if first := next((effect for effect in effects if effect.hazard), None):
            assert first.hazard
            usual, costs_given = hazard_as_given(first.hazard, terms), set(costs)
            replaced = costs_given if any(given.get(key or "") for key in costs_given) else set()
            replaced -= {"half"} if given.get("damage") else set()
            given = {key: v for key, v in usual.items() if key not in replaced} | given
            effects.remove(first)
        return Effect(name, "hazard", hazard=read_hazard(given, name, terms)), *effects

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        check_all_present(world, "meet a hazard", members=self.members, failed=self.failed or ())
        named = [*self.members, *(self.failed or ())]
        group = self.group or (world.member(named[0]).group if named else world.main_group.id)
        met = [
            m.id
            for m in world.present()
            if m.id in named or (not self.members and m.group == group)
        ]
        if not met:
            raise AthasError("Nobody is there to meet it.", "members")
        effects = self._effects(world)
        groups = dict.fromkeys(world.member(id).group for id in met)
        for effect in effects:
            on = [id for id in groups if world.group(id).conditions.admits(effect)]
            members = [m for m in world.present() if m.id in met and m.group in on]
            if effect.hazard and members:
                turn.tell(
                    "hazard", hazard=effect.name, **turn.naming(members, world.present()),
                    hidden={"does": world.book.terms.threatens(effect.hazard)},
                )  # fmt: skip
                world = self.strike(world, effect.hazard, members, turn)
        for id in groups:
            world = _for_today(world, id, effects, turn)
        return world


class RollTable(Daily, Asking):
    """Roll on a table of the almanac: by default, for today's weather. `roll` is a real die."""

    positional = ("table",)
    real_luck = ("roll",)

    table: Name | None = None
    """Its name in the almanac."""
    roll: Annotated[int, whole(1, 100)] | None = None
    """The face of a real die."""
    group: GroupId | None = None
    """A group's name."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        group = world.group(self.group or world.main_group.id)
        table = weather_table(world, group.id)
        if not (table := world.almanac.find("table", self.table, "table") if self.table else table):
            raise AthasError("Say which table to roll on.", "table")
        if (self.roll or 0) > table.die:
            raise AthasError(f"A d{table.die} cannot show {self.roll}.", "roll")
        roll = Dice(turn, group, [self.roll] if self.roll else []).roll(table.die, "table")
        row = table.row(roll.face)
        if row.weather or table.is_of_weather:
            under = [group] if self.group else world.groups
            world = set_weather(world, under, weather_on(world, table, roll.face), turn, roll)
            tell_row(table, roll.face, turn)
            return world
        turn.tell("rolled", rolls=[roll], table=table.name, text=row.text, audience=GM_ONLY)
        for effect in filter(group.conditions.admits, row.effects):
            if effect.hazard:
                world = rules.threaten(world, effect.hazard, world.present(group.id), turn)
        return _for_today(world, group.id, row.effects, turn)
