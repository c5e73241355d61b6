"""What a hazard costs under either rule set."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from ..dice import Dice
from ..facts import EVERYONE
from ..goods import POUNDS_PER, SUPPLIES
from ..turn import Named, Turn
from ..world import M
from .effects import HazardTerms


def pounds_lost(pounds: Any, share: Fraction) -> Any:
    """Return a share of some pounds, rounded down to whole pounds. Takes a number or an array."""
    return pounds * share.numerator // share.denominator


def spill(member: M, hazard: HazardTerms, turn: Turn) -> M:
    pack, lost = member.pack, {}
    private = any(lot.private for lot in pack.lots)
    for supply, share in zip(SUPPLIES, (hazard.water, hazard.food), strict=True):
        had, each = pack.amount(supply), POUNDS_PER[supply]
        lost[supply] = had if share == 1 else Fraction(pounds_lost(had * each, share), each)
        pack, _ = pack.take(supply, lost[supply])
    if any(lost.values()):
        turn.tell(
            "spilled", member, hazard=hazard.name, water=lost["water"], food=lost["food"],
            change={supply: -amount for supply, amount in lost.items()},
            audience=member.id if private else EVERYONE,
        )  # fmt: skip
    return replace(member, pack=pack)


def roll_damage(hazard: HazardTerms, who: Named, turn: Turn) -> int:
    if not (damage := hazard.damage):
        return 0
    dice = Dice(turn, who, (), "damage")
    rolls = [dice.roll(damage.sides, "damage") for _ in range(damage.dice)]
    amount = sum(roll.face for roll in rolls) + damage.plus
    if rolls:
        turn.tell("damage_rolled", rolls=rolls, hazard=hazard.name, dice=str(damage), amount=amount)
    return amount
