"""A SAGA day: its conditions, armor scenes, its end, and desperation."""

from dataclasses import replace
from typing import Annotated

from ...rules.errors import AthasError
from ...rules.facts import GM_ONLY
from ...rules.saga.action import drop_action, propose
from ...rules.saga.armor import armor_difficulty
from ...rules.saga.day import Orders, call_desperation, end_day
from ...rules.saga.desperation import calmed, desperation_difficulty, is_check, is_mad, with_grief
from ...rules.saga.state import WATER, Saga
from ...rules.turn import Turn
from ...rules.world import AnyWorld
from ..command import Command, Daily, check_all_present, check_present
from ..commands.days import Conditioned, SettingConditions
from ..fields import Amount, GroupId, MemberId, MemberIds, Name, whole
from ..ruleset import AnyRuleset
from .actions import call, settle_checks
from .fields import Draws, TerrainName, TravelName


class DayConditions(Conditioned):
    travel: TravelName | None = None
    terrain: TerrainName | None = None


class SetConditions(SettingConditions, DayConditions):
    """Set conditions for every group, one `group`, or one `member` (None is "as the group")."""

    def apply(self, world: Saga, turn: Turn, rules: AnyRuleset) -> AnyWorld:
        return self.set(world, turn)


class EndDay(Daily, DayConditions):
    """End the day for everyone. Conditions given here carry over; the rest is for today only.

    `water` is exact gallons by hero. `cards` are real cards, or just their auras, by hero.
    """

    real_luck = ("cards",)

    water: dict[MemberId, Amount] = {}
    cards: dict[MemberId, Draws] = {}

    def orders(self, world: Saga) -> Orders:
        check_all_present(world, "take part in the day’s end", water=self.water, cards=self.cards)
        return Orders(self.water, self.cards)

    def apply(self, world: Saga, turn: Turn, rules: AnyRuleset) -> Saga:
        return end_day(self.for_groups(world, turn), self.orders(world), turn)


class ArmorScene(Daily):
    """Call an Endurance action for everyone in armor, or for the `members` named."""

    positional = ("members",)

    members: MemberIds = []
    group: GroupId | None = None
    combat: bool = False
    skilled: MemberIds = []
    degrees: Annotated[int, whole(-6, 6)] = 0

    def apply(self, world: Saga, turn: Turn, rules: AnyRuleset) -> Saga:
        check_all_present(world, "be in a scene", members=self.members)
        named = [world.member(id) for id in dict.fromkeys(self.members)]
        for hero in named:
            if not hero.armor_on:
                raise AthasError(f"{hero.name} is not wearing armor.", "members")
        if not (wearers := named or [h for h in world.present(self.group) if h.armor_on]):
            raise AthasError("Nobody is wearing armor.")
        for hero in wearers:
            skilled = hero.id in self.skilled
            target = armor_difficulty(
                hero.armor, combat=self.combat, skilled=skilled, degrees=self.degrees
            )
            action = propose(hero, "endurance", target, id=turn.new_id(hero.id), purpose="armor")
            world = call(world.put(replace(world.member(hero.id), armor_scene=True)), action, turn)
            world = settle_checks(world, hero.id, turn)
        return world


class CallDesperation(Command):
    """Call a desperation check for any lack: food, an antidote, air."""

    positional = ("member", "lack")

    member: MemberId
    lack: Name = WATER

    def apply(self, world: Saga, turn: Turn, rules: AnyRuleset) -> Saga:
        hero = world.member(self.member)
        check_present(hero, "be desperate", "member")
        if hero.beast or hero.unconscious or is_mad(hero, self.lack):
            state = (
                "a beast" if hero.beast else "unconscious" if hero.unconscious else "already mad"
            )
            raise AthasError(f"{hero.name} is {state}, and makes no desperation check.", "member")
        if any(is_check(action, hero, self.lack) for action in world.actions):
            raise AthasError(f"{hero.name} owes that check already.", "lack")
        return call_desperation(world, hero, self.lack, turn)


class WaiveDesperation(Command):
    """Let one hero, or everyone, off the desperation checks that they owe."""

    positional = ("member",)

    member: MemberId | None = None

    def apply(self, world: Saga, turn: Turn, rules: AnyRuleset) -> Saga:
        owed = [
            a for a in world.actions if a.purpose == "desperation" and self.member in (None, a.hero)
        ]
        if not owed:
            who = f"{world.member(self.member).name} owes no" if self.member else "Nobody owes a"
            raise AthasError(f"{who} desperation check.")
        for action in owed:
            turn.tell("waived", world.member(action.hero), purpose=action.purpose)
            world = drop_action(world, action)
        return world


class EndDesperation(Command):
    """End a hero's desperation or madness over one lack."""

    positional = ("member", "lack")

    member: MemberId
    lack: Name = WATER

    def apply(self, world: Saga, turn: Turn, rules: AnyRuleset) -> Saga:
        hero = world.member(self.member)
        if (calm := calmed(hero, self.lack)) == hero:
            raise AthasError(f"{hero.name} is not desperate for {self.lack}.", "lack")
        turn.tell("calmed", hero, lack=self.lack)
        return world.put(calm)


class ResetDesperation(Command):
    """Put desperation checks back to Average after a death of thirst, or make them Challenging."""

    positional = ("thirst_has_killed",)

    thirst_has_killed: bool = False

    def apply(self, world: Saga, turn: Turn, rules: AnyRuleset) -> Saga:
        target = desperation_difficulty(thirst_has_killed=self.thirst_has_killed)
        turn.tell("desperation_reset", difficulty=target, audience=GM_ONLY)
        return with_grief(world, self.thirst_has_killed)
