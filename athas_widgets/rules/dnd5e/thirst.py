"""A day's lack of water."""

from ..world import Ration
from .d20 import D20Test
from .exhaustion import saving_throw
from .state import Character, Dnd5eWorld

THIRST_DC = 15


def thirst_save(world: Dnd5eWorld, member: Character, level: int, *, heavy: bool) -> D20Test:
    save = saving_throw(THIRST_DC, member.con_save, level, world.house, heavily_encumbered=heavy)
    return save.with_effects(world.effects_on(member), "thirst")


def thirst_levels(drunk: Ration, *, saved: bool, already_exhausted: bool) -> int:
    """Return the levels of exhaustion gained from a day's lack of water."""
    if drunk is Ration.FULL or (drunk is Ration.HALF and saved):
        return 0
    return 2 if already_exhausted else 1
