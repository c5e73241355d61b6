"""Playing out one member's night: the saves, the poison roll and the long rest."""

from ..almanac.kinds import notes_for_fact
from ..copies import replace
from ..dice import Dice
from ..errors import AthasError
from ..facts import GM_ONLY
from ..goods import SUPPLIES
from ..turn import Turn
from .exhaustion import DEATH, within_maximum
from .needs import need_notes
from .orders import Orders
from .rest import dice_to_spend, long_rest, long_rest_allows_hit_dice, shedding_effect
from .starvation import hunger_limit
from .state import Character
from .supper import Evening
from .thirst import THIRST_DC


def hit_dice_tonight(evening: Evening, orders: Orders) -> list[int]:
    """Return the dice that a member asked to spend, if tonight allows any."""
    member, world = evening.member, evening.world
    if member.id not in orders.hit_dice:
        return []
    sizes = dice_to_spend(member, orders.hit_dice[member.id])
    shelter = world.conditions(member).shelter
    allowed = shelter == "permanent" or long_rest_allows_hit_dice(shelter, world.house)
    if sizes and not (evening.rests and allowed):
        lack = "has no shelter" if evening.rests else "takes no long rest"
        raise AthasError(
            f"{member.name} {lack} tonight, and cannot spend hit dice.", f"hit_dice.{member.id}"
        )
    return sizes


def sleep(evening: Evening, orders: Orders, turn: Turn) -> tuple[Character, str]:
    """Play the night, and return the member next morning, and the cause if they died."""
    member, house = evening.member, evening.world.house
    sizes = hit_dice_tonight(evening, orders)
    dice = Dice(turn, member, orders.rolls.get(member.id, ()))
    test = evening.save(member.exhaustion)
    # The GM's dice come first. A player's own are kept apart, so that none becomes a hit die.
    ahead = member.rolled.thirst if member.rolled and member.id not in orders.rolls else ()
    own = Dice(turn, member, ahead, "thirst_rolls") if ahead else dice
    save = test.roll(own, "thirst save") if test else None
    night = evening.night(member.exhaustion, saved=bool(save and save.success))
    notes = dict.fromkeys(n for s in SUPPLIES for n in need_notes(evening.world, member, s))
    turn.tell(
        "meal", member, drunk=member.drunk, eaten=member.eaten, water_need=evening.needs["water"],
        food_need=evening.needs["food"], **notes_for_fact(notes),
        change={supply: -evening.helpings[supply].from_packs for supply in SUPPLIES},
    )  # fmt: skip
    if save:
        turn.tell(
            "thirst_save", member, rolls=save.rolls, hidden={"dc": THIRST_DC}, levels=night.thirst,
            exhaustion=min(DEATH, member.exhaustion + night.thirst), **save.details(),
        )  # fmt: skip
    elif night.thirst:
        level = min(DEATH, member.exhaustion + night.thirst)
        turn.tell("thirst", member, levels=night.thirst, exhaustion=level)
    if hunger_changed := night.days_without_food != member.days_without_food:
        turn.tell(
            "starved" if night.hunger else "hunger", member, before=member.days_without_food,
            count=night.days_without_food, limit=hunger_limit(member.constitution),
            exhaustion=night.exhaustion + night.recovered,
            freed=member.starving and not night.starving,
        )  # fmt: skip
    if hunger_changed or night.thirst or night.hunger or night.recovered or member.starving:
        # Hit points above a halved maximum are lost before the rest can lift the level.
        worst = replace(member, exhaustion=night.exhaustion + night.recovered)
        member = replace(
            member,
            exhaustion=night.exhaustion,
            days_without_food=night.days_without_food,
            starving=night.starving,
            hp=within_maximum(worst, house, turn).hp,
        )
    if not night.cause_of_death:
        if member.had_defiled:
            member = _risk_poison(member, dice, house.poison_percent, turn)
        if night.recovered:
            shed = (
                shedding_effect(evening.world, member) if night.recovered > evening.rests else None
            )
            turn.tell(
                "recovered", member, exhaustion=member.exhaustion, levels=night.recovered,
                **notes_for_fact([shed.name] if shed else []),
            )  # fmt: skip
        if evening.rests:
            shelter = evening.world.conditions(member).shelter
            member = long_rest(
                member, shelter, None if orders.heal else sizes, dice, evening.world, turn
            )
    dice.put_away(100 if member.had_defiled else 20)
    return member, night.cause_of_death


def _risk_poison(member: Character, dice: Dice, percent: int, turn: Turn) -> Character:
    """R14: roll for poison, which lasts until the end of the next day."""
    roll = dice.roll(100, "poison roll")
    poisoned = roll.face <= percent
    turn.tell(
        "poisoned" if poisoned else "not_poisoned", member, rolls=[roll], face=roll.face,
        percent=percent, audience=GM_ONLY,
    )  # fmt: skip
    return replace(member, poisoned_until=turn.day + 1) if poisoned else member
