"""Ending a day: the march, the meal, and each member's night."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, partial

from ..amounts import ZERO
from ..errors import AthasError
from ..facts import GM_ONLY
from ..goods import SUPPLIES, Supply
from ..larder import Helping
from ..nightfall import empty_sources, groups_to_reckon, next_morning, travel
from ..rations import feed_from_sources, serve
from ..turn import Dice, Turn
from ..world import Ration, ration_had
from .d20 import ORDINARY, D20Test, Occasion
from .death import die
from .exhaustion import DEATH, constitution_save, max_hp
from .load import Burden, allowance, burden
from .needs import mouth
from .night import Night, reckon
from .rest import Spending, dice_to_spend, long_rest, long_rest_allows_hit_dice, takes_long_rest
from .starvation import hunger_limit
from .state import Character, Crossing
from .thirst import THIRST_DC
from .travel import forced_march, hurrying, march_hours, miles_today, morning_pace, slowest


@dataclass(frozen=True)
class Orders:
    """What is said for this day only, by member id."""

    exact: Mapping[Supply, Mapping[str, Fraction]] = field(default_factory=dict)
    hit_dice: Mapping[str, Spending] = field(default_factory=dict)
    rolls: Mapping[str, Sequence[int]] = field(default_factory=dict)
    march_rolls: Mapping[str, Sequence[int]] = field(default_factory=dict)
    occasions: Mapping[str, Occasion] = field(default_factory=dict)


@dataclass(frozen=True)
class Evening:
    """A member who has eaten and drunk, with the night still to come."""

    world: Crossing
    member: Character
    needs: dict[Supply, Fraction]
    helpings: dict[Supply, Helping]
    heavily_encumbered: bool
    occasion: Occasion

    @cached_property
    def _rations(self) -> dict[Supply, Ration]:
        return {s: ration_had(self.member.had(s), self.needs[s]) for s in SUPPLIES}

    def had(self, supply: Supply) -> Ration:
        return self._rations[supply]

    def save(self, exhaustion: int) -> D20Test | None:
        """Half water calls for one."""
        if self.had("water") is not Ration.HALF:
            return None
        return constitution_save(
            THIRST_DC, self.member.con_save, exhaustion, self.world.house,
            heavily_encumbered=self.heavily_encumbered,
        ).on(self.occasion)  # fmt: skip

    @property
    def rests(self) -> bool:
        return takes_long_rest(self.member, wanted=self.world.conditions(self.member).long_rest)

    def night(self, exhaustion: int, *, saved: bool) -> Night:
        return reckon(
            exhaustion,
            self.member.days_without_food,
            starving=self.member.starving,
            limit=hunger_limit(self.member.constitution),
            drunk=self.had("water"),
            eaten=self.had("food"),
            saved=saved,
            long_rest=self.rests,
            house=self.world.house,
        )


def end_day(world: Crossing, orders: Orders, turn: Turn) -> Crossing:
    for group in groups_to_reckon(world):
        world = _march(world, group, orders, turn)
        world, evenings = supper(world, group, orders, turn)
        nights = [_sleep(evening, orders, turn) for evening in evenings]
        causes = {member.id: cause for member, cause in nights if cause}
        world = die(world.put(*(member for member, _ in nights)), causes, turn)
        world = empty_sources(world, group, partial(allowance, up_to=Burden.UNENCUMBERED), turn)
    world = world.put(*(replace(m, foraged=()) for m in world.members if m.foraged))
    return next_morning(world, {m.id: m.exhaustion for m in world.members}, turn)


def marchers(world: Crossing, group: str) -> list[Character]:
    """Those who walk past the eighth hour today."""
    if not march_hours(world.group(group).conditions) or not miles_today(world, group):
        return []
    return [member for member in world.present(group) if not member.rides]


def too_late_to_hurry(world: Crossing, group: str) -> str:
    """R11: why the group cannot end this day at a fast pace, or nothing."""
    forager = next((member for member in world.present(group) if member.foraged), None)
    if not (forager and hurrying(world, group)):
        return ""
    return f"{forager.name} has foraged today, which a fast pace rules out. Slow down, or undo it."


def _march(world: Crossing, group: str, orders: Orders, turn: Turn) -> Crossing:
    miles, today = miles_today(world, group), world.group(group).conditions
    if obstacle := too_late_to_hurry(world, group):
        raise AthasError(obstacle)
    held = slowest(world, group).holder if morning_pace(world, group) < 1 else None
    turn.tell(
        "travelled", group=world.group(group).name, miles=miles, held_by=held.name if held else "",
        pace=today.pace,
        terrain=today.terrain, hours=today.hours, hot=today.hot, shelter=today.shelter,
    )  # fmt: skip
    marching, tired = {member.id for member in marchers(world, group)}, []
    for member in world.present(group):
        dice = Dice(turn, member, orders.march_rolls.get(member.id, ()), "march_rolls")
        if member.id in marching:
            heavy = burden(world, member) >= Burden.HEAVILY_ENCUMBERED
            occasion, hours = orders.occasions.get(member.id, ORDINARY), march_hours(today)
            member = forced_march(
                member, hours, occasion, dice, world.house, turn, heavily_encumbered=heavy
            )
            tired.append(replace(member, hp=min(member.hp, max_hp(member, world.house))))
        dice.put_away(20)
    world = travel(world.put(*tired), group, miles, turn)
    return die(world, {m.id: "a forced march" for m in tired if m.exhaustion == DEATH}, turn)


def supper(
    world: Crossing, group: str, orders: Orders, turn: Turn
) -> tuple[Crossing, list[Evening]]:
    """Eat and drink. Loads are judged before it."""
    members = world.present(group)
    heavy = {m.id: burden(world, m) >= Burden.HEAVILY_ENCUMBERED for m in members}
    mouths = {supply: [mouth(world, m, supply) for m in members] for supply in SUPPLIES}
    exact = {supply: orders.exact.get(supply, {}) for supply in SUPPLIES}
    rationed = [m for m in mouths["food"] if m.member.id not in exact["food"]]
    world, fed = feed_from_sources(world, group, rationed, turn)
    helpings = {}
    for supply in SUPPLIES:
        waiting = [m for m in mouths[supply] if supply == "water" or m.member.id not in fed]
        world, helpings[supply] = serve(world, group, supply, waiting, exact[supply])
    return world, [
        Evening(
            world,
            world.member(member.id),
            {supply: mouths[supply][place].need for supply in SUPPLIES},
            {supply: helpings[supply].get(member.id, Helping()) for supply in SUPPLIES},
            heavy[member.id],
            orders.occasions.get(member.id, ORDINARY),
        )
        for place, member in enumerate(members)
    ]


def hit_dice_tonight(evening: Evening, orders: Orders) -> list[int]:
    """The dice that a member asked to spend, if tonight allows any."""
    member, world = evening.member, evening.world
    sizes = dice_to_spend(member, orders.hit_dice.get(member.id, 0))
    shelter = world.conditions(member).shelter
    allowed = shelter == "permanent" or long_rest_allows_hit_dice(shelter, world.house)
    if sizes and not (evening.rests and allowed):
        lack = "has no shelter" if evening.rests else "takes no long rest"
        raise AthasError(
            f"{member.name} {lack} tonight, and cannot spend hit dice.", f"hit_dice.{member.id}"
        )
    return sizes


def _sleep(evening: Evening, orders: Orders, turn: Turn) -> tuple[Character, str]:
    """The member next morning, and the cause if they did not live to see it."""
    member, house = evening.member, evening.world.house
    sizes = hit_dice_tonight(evening, orders)
    dice = Dice(turn, member, orders.rolls.get(member.id, ()))
    test = evening.save(member.exhaustion)
    save = test.roll(dice, "thirst save") if test else None
    night = evening.night(member.exhaustion, saved=bool(save and save.success))
    turn.tell(
        "meal", member, drunk=member.drunk, eaten=member.eaten, water_need=evening.needs["water"],
        food_need=evening.needs["food"],
        change={supply: ZERO - evening.helpings[supply].from_packs for supply in SUPPLIES},
    )  # fmt: skip
    if save:
        turn.tell(
            "thirst_save", member, rolls=save.rolls, hidden={"dc": THIRST_DC}, levels=night.thirst,
            exhaustion=min(DEATH, member.exhaustion + night.thirst), **save.details(),
        )  # fmt: skip
    elif night.thirst:
        level = min(DEATH, member.exhaustion + night.thirst)
        turn.tell("thirst", member, levels=night.thirst, exhaustion=level)
    if night.days_without_food != member.days_without_food:
        turn.tell(
            "starved" if night.hunger else "hunger", member, before=member.days_without_food,
            count=night.days_without_food, limit=hunger_limit(member.constitution),
            exhaustion=night.exhaustion + night.recovered,
            freed=member.starving and not night.starving,
        )  # fmt: skip
    # Hit points above a halved maximum are lost before the rest can lift the level.
    worst = replace(member, exhaustion=night.exhaustion + night.recovered)
    member = replace(
        member,
        exhaustion=night.exhaustion,
        days_without_food=night.days_without_food,
        starving=night.starving,
        hp=min(member.hp, max_hp(worst, house)),
    )
    if not night.cause_of_death:
        if member.had_defiled:
            member = _risk_poison(member, dice, house.poison_percent, turn)
        if night.recovered:
            turn.tell("recovered", member, exhaustion=member.exhaustion)
        if evening.rests:
            shelter = evening.world.conditions(member).shelter
            member = long_rest(member, shelter, sizes, dice, house, turn)
    dice.put_away(100 if member.had_defiled else 20)
    return member, night.cause_of_death


def _risk_poison(member: Character, dice: Dice, percent: int, turn: Turn) -> Character:
    """R14: poisoned until the end of the next day."""
    roll = dice.roll(100, "poison roll")
    poisoned = roll.face <= percent
    turn.tell(
        "poisoned" if poisoned else "not_poisoned", member, rolls=[roll], face=roll.face,
        percent=percent, audience=GM_ONLY,
    )  # fmt: skip
    return replace(member, poisoned_until=turn.day + 1) if poisoned else member
