"""A save for everyone, and what failing it costs."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ..almanac.effects import HazardTerms, hazards_in
from ..almanac.losses import roll_damage, spill
from ..dice import Dice
from ..turn import Turn
from .d20 import ORDINARY, D20Test, Occasion
from .death import die
from .exhaustion import DEATH, ability_check, saving_throw, within_maximum
from .load import Burden, burden
from .state import Character, Dnd5eWorld, modifier

_BODILY = ("strength", "dexterity", "constitution")


@dataclass(frozen=True)
class Saves:
    """What the table has said of a hazard's saves, by member."""

    dice: Mapping[str, Dice] = field(default_factory=dict)
    occasions: Mapping[str, Occasion] = field(default_factory=dict)
    failed: Collection[str] | None = None
    """Who has failed. If given, nobody rolls but those in `dice`."""


def hazard_save(
    world: Dnd5eWorld, member: Character, level: int, *, heavy: bool, hazard: HazardTerms
) -> D20Test | None:
    """Return a member's save against a hazard, or None for one who cannot but fail.

    A score that is not on the sheet adds nothing.
    """
    dc, save, house = hazard.dc, hazard.save, world.house
    if not dc or (not member.hp and save in ("strength", "dexterity", "survival")):
        return None
    if save == "survival":
        test = ability_check(dc, member.survival, level, house, poisoned=world.poisoned(member))
    else:
        bonus = member.con_save if save == "constitution" else modifier(getattr(member, save, 10))
        test = saving_throw(dc, bonus, level, house, heavily_encumbered=heavy and save in _BODILY)
    return test.with_effects(world.effects_on(member), "hazard")


def is_exposed(world: Dnd5eWorld, member: Character, hazard: HazardTerms) -> bool:
    return not hazard.unsheltered or world.conditions(member).shelter == "none"


def daily_hazards(world: Dnd5eWorld, member: Character) -> list[HazardTerms]:
    """List the hazards that today's weather, the ground or a feature brings on this member."""
    return [h for h in hazards_in(world.effects_on(member)) if is_exposed(world, member, h)]


def _saves(
    world: Dnd5eWorld, member: Character, hazard: HazardTerms, said: Saves, turn: Turn
) -> bool:
    heavy = burden(world, member) >= Burden.HEAVILY_ENCUMBERED
    test = hazard_save(world, member, member.exhaustion, heavy=heavy, hazard=hazard)
    if not test or (said.failed is not None and member.id not in said.dice):
        success = said.failed is not None and member.id not in said.failed
        if hazard.dc:
            turn.tell("hazard_ruled", member, hazard=hazard.name, success=success)
        return success
    dice = said.dice.get(member.id) or Dice(turn, member, (), "hazard_rolls")
    save = test.on(said.occasions.get(member.id, ORDINARY)).roll(dice, "save")
    turn.tell(
        "hazard_save", member, rolls=save.rolls, hazard=hazard.name, save=hazard.save,
        hidden={"dc": test.dc}, **save.details(),
    )  # fmt: skip
    return save.success


def suffer(
    world: Dnd5eWorld, hazard: HazardTerms, members: Sequence[Character], said: Saves, turn: Turn
) -> Dnd5eWorld:
    """Make these members save against a hazard, and take what it costs.

    The damage is rolled once for all.
    """
    saved = [_saves(world, member, hazard, said, turn) for member in members]
    hurt = members and (hazard.half or not all(saved))
    damage = roll_damage(hazard, world.group(members[0].group), turn) if hurt else 0
    struck = []
    for member, success in zip(members, saved, strict=True):
        taken = (damage // 2 if hazard.half else 0) if success else damage
        levels = 0 if success else hazard.levels
        member = replace(member, exhaustion=min(DEATH, member.exhaustion + levels))
        member = replace(member, hp=max(0, member.hp - taken))
        if levels:
            turn.tell("worn_down", member, hazard=hazard.name, exhaustion=member.exhaustion)
        if taken:
            turn.tell("damaged", member, amount=taken, hp=member.hp)
        member = within_maximum(member, world.house, turn)
        struck.append(member if success else spill(member, hazard, turn))
    causes = {member.id: hazard.cause for member in struck if member.exhaustion == DEATH}
    return die(world.put(*struck), causes, turn)
