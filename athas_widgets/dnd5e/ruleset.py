"""The 5e rule set, as the rest of the package sees it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict

from ..engine.command import commands_in
from ..engine.rulebook import Ailment, HealthScale
from ..engine.shared_commands import SHARED_COMMANDS
from ..rules.almanac.effects import HazardTerms
from ..rules.amounts import show
from ..rules.dnd5e import load, travel
from ..rules.dnd5e.day import STEPS
from ..rules.dnd5e.death import die
from ..rules.dnd5e.equipment import EQUIPMENT
from ..rules.dnd5e.exhaustion import DEATH, effects, max_hp
from ..rules.dnd5e.hazards import Saves, is_exposed, suffer
from ..rules.dnd5e.needs import daily_need
from ..rules.dnd5e.presets import PRESETS
from ..rules.dnd5e.state import Character, Dnd5eWorld
from ..rules.dnd5e.supper import room_at_a_source
from ..rules.goods import SUPPLIES, Supply
from ..rules.marching import Stretch
from ..rules.turn import Turn
from ..rules.world import Holder
from ..ruleset import Ruleset
from .commands import balance, conditions, day, forage, hazard, house, imports, saves, sheet
from .commands import health as health_commands
from .commands.fields import spell_hit_dice, spell_spent

if TYPE_CHECKING:
    from ..files.formats import Formats
    from ..forecast.plan import Plan
    from ..widgets.core.views import Views


class Figures(TypedDict):
    speed: int
    max_hp: int
    carried_lb: Fraction
    capacity: int
    push_drag_lift: Fraction
    burden: str
    effects: tuple[str, ...]
    poisoned: bool
    hit_dice: str
    hit_dice_spent: str
    gear_lb: Fraction
    coins: int
    features: tuple[str, ...]


class Dnd5eRuleset(Ruleset[Dnd5eWorld]):
    name = "5e"
    title = "D&D 5e"
    dashboard = "gm_screen.ipynb"
    supplies = SUPPLIES
    presets = PRESETS
    class_name = "Dnd5eCampaign"
    commands = SHARED_COMMANDS | commands_in(
        balance, conditions, day, forage, hazard, health_commands, house, imports, saves, sheet
    )
    steps = STEPS
    health = HealthScale("exhaustion", "Exhaustion", DEATH, 1)
    tracked = {"hp": "Hit points", "load": "Pounds carried"}
    folder = Path(__file__).parent
    world_type = Dnd5eWorld

    def plan(self) -> type["Plan"]:
        from .forecast.plan import Dnd5ePlan

        return Dnd5ePlan

    def formats(self) -> "Formats":
        from .files.formats import FORMATS

        return FORMATS

    def views(self) -> "Views[Dnd5eWorld]":
        from .widgets.views import Dnd5eViews

        return Dnd5eViews()

    def need(self, world: Dnd5eWorld, member: str, supply: Supply) -> Fraction:
        who = world.member(member)
        return daily_need(world, who, supply, world.conditions(who))

    def allowance(self, world: Dnd5eWorld, holder: Holder) -> Fraction:
        return load.allowance(world, holder)

    def room_at_a_source(
        self, world: Dnd5eWorld, holder: Holder, supply: Supply
    ) -> Fraction | None:
        return room_at_a_source(world, holder, supply)

    def rest_of_march(self, world: Dnd5eWorld, group: str) -> Stretch:
        return travel.stretch_today(world, group)

    def catalogue(self, world: Dnd5eWorld) -> dict[str, Fraction]:
        return EQUIPMENT | super().catalogue(world)

    def kill(self, world: Dnd5eWorld, member: str, cause: str, turn: Turn) -> Dnd5eWorld:
        return die(world, {member: cause}, turn)

    def threaten(
        self, world: Dnd5eWorld, hazard: HazardTerms, members: Sequence[Character], turn: Turn
    ) -> Dnd5eWorld:
        exposed = [member for member in members if is_exposed(world, member, hazard)]
        return suffer(world, hazard, exposed, Saves(), turn)

    def revive(self, world: Dnd5eWorld, member: str, turn: Turn) -> Dnd5eWorld:
        risen = world.member(member)
        return world.put(replace(risen, hp=1, exhaustion=min(risen.exhaustion, DEATH - 1)))

    def after_rearranging(self, before: Dnd5eWorld, after: Dnd5eWorld) -> Dnd5eWorld:
        return travel.set_out_afresh(before, after)

    def set_out(self, world: Dnd5eWorld, group: str, turn: Turn, morning: Dnd5eWorld) -> Dnd5eWorld:
        party = (world := travel.set_out(world, group, turn)).group(group)
        return world.put(replace(party, morning_pace=travel.morning_pace(morning, group)))

    def condition(self, world: Dnd5eWorld, member: str) -> dict[str, str]:
        figures, stored = self.figures(world, member), world.member(member)
        return {
            "exhaustion": str(stored.exhaustion),
            "hit points": f"{stored.hp} of {figures['max_hp']}",
            "hit dice left": str(stored.hit_dice_left),
            "days without food": show(stored.days_without_food),
            "poisoned": "yes" if figures["poisoned"] else "no",
            "speed": f"{figures['speed']} ft",
        }

    def ailments(self, world: Dnd5eWorld, member: str) -> list[Ailment]:
        who = world.member(member)
        most = max_hp(who, world.house)
        hurt = 0.7 * (1 - who.hp / most) if 0 < who.hp * 2 <= most else 0
        return [
            Ailment("unconscious", not who.hp),
            Ailment("badly hurt", hurt, f"down to {who.hp} of {most} hit points"),
            Ailment("exhausted", who.exhaustion / DEATH, f"at exhaustion {who.exhaustion}"),
            Ailment("starving", 0.4 if who.starving else 0),
            Ailment("going hungry", 0.05 if who.days_without_food and not who.starving else 0),
            Ailment("poisoned", 0.1 if world.poisoned(who) else 0),
        ]

    def figures(self, world: Dnd5eWorld, member: str) -> Figures:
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
            "features": tuple(feature.label for feature in who.features),
        }

    def track(self, world: Dnd5eWorld, member: str, figure: str) -> Fraction:
        who = world.member(member)
        return Fraction(who.hp) if figure == "hp" else load.load(world, who)

    def conceal(self, world: Dnd5eWorld, member: str) -> Dnd5eWorld:
        unnoticed = (g for g in world.groups if g.conditions.land == "unnoticed")
        seen = ((group, replace(group.conditions, land="clean")) for group in unnoticed)
        return world.put(*(replace(g, conditions=clean, standing=clean) for g, clean in seen))

    def faults(self, world: Dnd5eWorld) -> Iterator[str]:
        if any(max(group.conditions.hours, group.standing.hours) > 24 for group in world.groups):
            yield "a day of over 24 hours"
        if any(pool.left < 0 for member in world.members for pool in member.hit_dice):
            yield "more hit dice spent than owned"
        ahead = (member.rolled.faces for member in world.members if member.rolled)
        if any(not 1 <= face <= 20 for faces in ahead for face in faces):
            yield "a die that no d20 shows"

    def upgrade_state(self, version: int, state: dict[str, Any]) -> None:
        if version == 2:
            for group in state["groups"]:
                group["conditions"] |= {"share_loads": True, "travel": "day"}
            for member in state["members"]:
                member["rolled"] = None
            state["rolls_called"] = False
        if version == 3:
            for member in state["members"]:
                member["own_choices"] = []

    def upgrade_record(self, version: int, command: str, record: dict[str, Any]) -> None:
        if (version, command) == (2, "pass_days"):
            record["arguments"]["hit_dice"] = False
        if (version, command) == (2, "forage_all"):
            # Format 1 ignored the dice of someone who was not set to look.
            made = {(fact.get("who"), fact["data"].get("supply")) for fact in record["facts"]}
            for supply in SUPPLIES:
                dice = record.get("arguments", {}).get(f"{supply}_rolls", {})
                for who in [who for who in dice if (who, supply) not in made]:
                    del dice[who]


RULES = Dnd5eRuleset()
