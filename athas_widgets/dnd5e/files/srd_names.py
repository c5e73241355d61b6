"""Finding the SRD's gear and packs by the names that sheets give them."""

import re

from ...engine.fields import fold
from ...engine.gear_list import GearList
from ...rules.dnd5e.equipment import EQUIPMENT
from ...rules.dnd5e.equipment_packs import PACKS

_GEAR = GearList(EQUIPMENT)
_NOT_ITS_NAME = re.compile(r"\(.*\)|\+ ?\d|(?<![a-z])(?:bags?|ft|feet|foot|armou?r)\b|[\d,]")
_ARMORED = re.compile(r"armou?r|mail|half|studded|\+ ?\d|adamant|mithr|dwarven|magic")
_PACK = re.compile(r"(?:an? )?([a-z]+?)\W?s?\W? ?packs?(?: ?\(.*\))?")


def listed_as(name: str) -> str | None:
    """Return the SRD's name for a thing: "light crossbows" are "Crossbow, light"."""
    bare = _NOT_ITS_NAME.sub(" ", fold(name))
    return _GEAR.find(bare) or _GEAR.find(f"{bare} armor")


def variant_of(name: str) -> str | None:
    """Return the plain thing that "Flame Tongue Longsword" or "Mace of Terror" is a kind of."""
    head = _NOT_ITS_NAME.sub(" ", re.split(" of |,", fold(name))[0])
    # A clay plate is no plate armor.
    armored = _ARMORED.search(fold(name))
    return _GEAR.shorter(head) or (_GEAR.shorter(f"{head} armor") if armored else None)


def pack_named(name: str) -> str | None:
    owner = _PACK.fullmatch(fold(name))
    return next((pack for pack in PACKS if owner and fold(pack) == f"{owner[1]}'s pack"), None)
