"""A day's lack of water."""

from ..world import Ration

THIRST_DC = 15


def thirst_levels(drunk: Ration, *, saved: bool, already_exhausted: bool) -> int:
    """Levels of exhaustion gained from a day's lack of water."""
    if drunk is Ration.FULL or (drunk is Ration.HALF and saved):
        return 0
    return 2 if already_exhausted else 1
