"""The 5e rules, as the engine sees them."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from ...rules.amounts import show
from ...rules.dnd5e import load, travel
from ...rules.dnd5e.death import die
from ...rules.dnd5e.equipment import EQUIPMENT
from ...rules.dnd5e.exhaustion import DEATH, effects, max_hp
from ...rules.dnd5e.needs import daily_need
from ...rules.dnd5e.presets import PRESETS
from ...rules.dnd5e.state import Crossing
from ...rules.goods import SUPPLIES, Supply
from ...rules.turn import Turn
from ...rules.world import Holder
from ..ruleset import Ruleset
from .fields import spell_hit_dice, spell_spent


class Dnd5e(Ruleset[Crossing]):
    name = "5e"
    title = "D&D 5e"
    dashboard = "gm_screen.ipynb"
    supplies = SUPPLIES
    presets = PRESETS
    package = __package__
    world_type = Crossing

    def need(self, world: Crossing, member: str, supply: Supply) -> Fraction:
        who = world.member(member)
        return daily_need(who, supply, world.house, hot=world.conditions(who).hot)

    def allowance(self, world: Crossing, holder: Holder) -> Fraction:
        return load.allowance(world, holder)

    def miles_today(self, world: Crossing, group: str) -> Fraction:
        return travel.stretch_today(world, group).miles

    def catalogue(self, world: Crossing) -> dict[str, Fraction]:
        return EQUIPMENT | super().catalogue(world)

    def kill(self, world: Crossing, member: str, cause: str, turn: Turn) -> Crossing:
        return die(world, {member: cause}, turn)

    def revive(self, world: Crossing, member: str, turn: Turn) -> Crossing:
        risen = world.member(member)
        return world.put(replace(risen, hp=1, exhaustion=min(risen.exhaustion, DEATH - 1)))

    def after_rearranging(self, before: Crossing, after: Crossing) -> Crossing:
        return travel.set_out_afresh(before, after)

    def before_consuming(self, world: Crossing, group: str, turn: Turn) -> Crossing:
        return travel.set_out(world, group, turn)

    def condition(self, world: Crossing, member: str) -> dict[str, str]:
        figures, stored = self.figures(world, member), world.member(member)
        return {
            "exhaustion": str(stored.exhaustion),
            "hit points": f"{stored.hp} of {figures['max_hp']}",
            "hit dice left": str(stored.hit_dice_left),
            "days without food": show(stored.days_without_food),
            "poisoned": "yes" if figures["poisoned"] else "no",
            "speed": f"{figures['speed']} ft",
        }

    def figures(self, world: Crossing, member: str) -> dict[str, Any]:
        who = world.member(member)
        return {
            "speed": load.speed(world, who),
            "max_hp": max_hp(who, world.house),
            "carried_lb": load.load(world, who),
            "capacity": load.capacity(who),
            "push_drag_lift": load.thresholds(who)[-1],
            "burden": load.burden(world, who).name.lower().replace("_", " "),
            "effects": effects(who.exhaustion, world.house),
            "poisoned": world.poisoned(who),
            "hit_dice": spell_hit_dice(who.hit_dice),
            "hit_dice_spent": spell_spent(who),
            "gear_lb": who.pack.gear_lb,
            "coins": who.pack.coins,
        }

    def conceal(self, world: Crossing, member: str) -> Crossing:
        unnoticed = (g for g in world.groups if g.conditions.land == "unnoticed")
        return world.put(
            *(replace(g, conditions=replace(g.conditions, land="clean")) for g in unnoticed)
        )


RULES = Dnd5e()
