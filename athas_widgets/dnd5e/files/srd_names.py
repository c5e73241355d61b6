"""Finding the SRD's gear and packs by the names that sheets give them."""

import re
from functools import cache

from ...engine.fields import fold
from ...rules.dnd5e.equipment import EQUIPMENT
from ...rules.dnd5e.equipment_packs import PACKS

_FILLERS = ("of", "set", "bag", "ft", "feet", "foot", "armor", "armour")
_ALSO_CALLED = {
    "rope": "Rope, hempen (50 ft)",
    "hemp rope": "Rope, hempen (50 ft)",
    "bolt": "Crossbow bolt",
    "tent": "Tent, two-person",
    "plate mail": "Plate armor",
    "chainmail": "Chain mail",
}
_ARMORED = re.compile(r"armou?r|mail|half|studded|\+ ?\d|adamant|mithr|dwarven|magic")
_PACK = re.compile(r"(?:an? )?([a-z]+?)\W?s?\W? ?packs?(?: ?\(.*\))?")


def _words(name: str) -> list[str]:
    words = re.findall(r"[a-z]+", re.sub(r"\(.*\)|['’]s?", "", fold(name)))
    singular = (re.sub(r"(?<=ch)es$|(?<!s)s$", "", word) for word in words)
    return [word for word in singular if word not in _FILLERS]


@cache
def _by_words() -> dict[frozenset[str], str]:
    names = {name: name for name in EQUIPMENT} | _ALSO_CALLED
    return {frozenset(_words(called)): name for called, name in names.items()}


def listed_as(name: str) -> str | None:
    """The SRD's name for it: "light crossbows" are "Crossbow, light"."""
    return _by_words().get(frozenset(_words(name)))


def variant_of(name: str) -> str | None:
    """The plain thing that "Flame Tongue Longsword" or "Mace of Terror" is a kind of."""
    words = _words(re.split(r"(?i) of |,", name)[0])
    endings = (_by_words().get(frozenset(words[n:])) for n in range(len(words)))
    plain = next(filter(None, endings), None)
    # A clay plate is no plate armor.
    return None if plain and "armor" in plain and not _ARMORED.search(fold(name)) else plain


def pack_named(name: str) -> str | None:
    owner = _PACK.fullmatch(fold(name))
    return next((pack for pack in PACKS if owner and fold(pack) == f"{owner[1]}'s pack"), None)
